package calculate_test

import (
	"fmt"
	"html"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"stepcheck/fixtures/trial"
	"stepcheck/grader/calculate"
	"stepcheck/grader/read"
	"stepcheck/grader/sheet"
)

// The first row has 1, -2.5, a blank, a word and 0.29.
const givens = `<row r="1"><c r="A1"><v>1</v></c><c r="B1"><v>-2.5</v></c>` +
	`<c r="D1" t="inlineStr"><is><t>w</t></is></c><c r="E1"><v>0.29</v></c></row>`

func workbookOf(formulas []string) []byte {
	rows := []string{givens}
	for i, formula := range formulas {
		const row = `<row r="%d"><c r="A%[1]d"><f>%s</f></c></row>`
		rows = append(rows, fmt.Sprintf(row, i+2, html.EscapeString(formula)))
	}
	return trial.Workbook(strings.Join(rows, ""))
}

func resultsOf(content []byte) func(int) sheet.Cell {
	page := trial.Must(read.File("file", content)).Sheets[0]
	return func(i int) sheet.Cell { return page.Cell(sheet.Address{Row: i + 2, Col: 1}) }
}

func trusted() []string {
	formulas := []string{
		"PI()", "-2^2", "2^3^2", "2^-1", "1-2-3", "8/4/2", "1+2*3^2", "+A1--B1", "50%*B1",
		"C1+1", "C1", "-C1", "1E-3*2",
		"0.1+0.2-0.3", "0.1+0.2=0.3", "(A1>B1)*2", "A1<>1", "A1<=1", "A1>=2", "A1<D1", `D1="W"`, `C1=""`, "Sheet1!$B$1",
		"IF(B1,1,2)", "IF(0,1/0,2)", "IF(A1<0,1)", `IF(C1="","none",C1)`, "IF(TRUE,A1,2)", "TRUNC(B1)", "INT(E1*100)",
		"SUMPRODUCT(A1:B1,A1:B1)", "SUMPRODUCT((A1:C1-E1)^2)", "SUMPRODUCT(ABS(A1:B1))", "SUM(A1,2,B1*2)", "MAX(C1:D1)",
		"LN(E1)", "LOG(E1)", "SQRT(E1)", "POWER(B1,3)", "POWER(E1,0.5)", "MOD(0.3,0.1)",
	}
	for _, x := range []string{"1", "0", "0.0988", "-0.0988", "E1", "B1", "1.005", "2.675", "4.35*100", "-1234.5"} {
		for _, name := range []string{"ABS", "COS", "INT", "SIGN", "SIN", "TAN", "TANH"} {
			formulas = append(formulas, name+"("+x+")")
		}
		for _, name := range []string{"ROUND", "ROUNDDOWN", "ROUNDUP", "TRUNC"} {
			for _, places := range []string{"-1", "0", "2", "4"} {
				formulas = append(formulas, name+"("+x+","+places+")")
			}
		}
		formulas = append(formulas, "MOD("+x+",3)", "MOD("+x+",-2)", "EXP("+x+"/10)")
	}
	for _, name := range []string{"AVERAGE", "COUNT", "MAX", "MIN", "PRODUCT", "SUM", "SUMSQ"} {
		formulas = append(formulas, name+"(A1:E1)", name+"(A1:B1,7)", name+"(B1,C1)")
	}
	return formulas
}

func TestEveryFunctionAgreesWithLibreOffice(t *testing.T) {
	t.Parallel()
	formulas := trusted()
	for _, name := range calculate.Functions() {
		if !slices.ContainsFunc(formulas, func(f string) bool { return strings.HasPrefix(f, name+"(") }) {
			t.Errorf("%s is trusted, but not checked", name)
		}
	}
	content := workbookOf(formulas)
	ours := resultsOf(content)
	theirs := resultsOf(trial.Resave(t, content)[0])
	for i, formula := range formulas {
		if got, want := ours(i).Text, theirs(i).Text; got != want && !areClose(got, want) {
			t.Errorf("%s is %s, and %s in LibreOffice", formula, got, want)
		}
	}
}

// areClose allows for the 15 digits that LibreOffice saves.
func areClose(a, b string) bool {
	x, aErr := strconv.ParseFloat(a, 64)
	y, bErr := strconv.ParseFloat(b, 64)
	return aErr == nil && bErr == nil && math.Abs(x-y) <= 1e-14*math.Abs(y)
}

func TestWhatIsInDoubtIsLeftUncalculated(t *testing.T) {
	t.Parallel()
	formulas := []string{
		"A2", "0^0", "LN(0)", "EXP(1000)", "D1+1", "A1:B1", "A1:B1*2", "SUM(A1:B1*2)", "SUMPRODUCT(IF(A1:B1>0,1,0))",
		"SUMPRODUCT(A1:B1,A1:C1)", "VLOOKUP(1,A1:B1,2)", `A1&"x"`, "SUM(A:A)",
		"Other!A1", "nameless", "SUM(B1:XFD99999)",
		"ABS(1,2)", "SUM()", "1+", ")", "AVERAGE(C1:D1)",
	}
	result := resultsOf(workbookOf(formulas))
	for i, formula := range formulas {
		if got := result(i); got.Kind != sheet.Uncalculated {
			t.Errorf("%s gives %s", formula, got.Text)
		}
	}
}

func TestALongChainIsWorkedFromEitherEnd(t *testing.T) {
	t.Parallel()
	formulas := make([]string, calculate.MaxFormulas)
	for i := range formulas {
		formulas[i] = fmt.Sprintf("A%d+1", i+3)
	}
	if got := resultsOf(workbookOf(formulas))(0).Text; got != "10000" {
		t.Errorf("got %s", got)
	}
}
