package read_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/xuri/excelize/v2"

	"stepcheck/fixtures/trial"
	"stepcheck/grader/read"
	"stepcheck/grader/sheet"
)

const first = "Sheet1"

func must(err error) { trial.Must(0, err) }

func saved(file *excelize.File) []byte { return trial.Must(file.WriteToBuffer()).Bytes() }

func bookOf(content []byte) *sheet.Book { return trial.Must(read.File("file", content)) }

func formulasOf(s *sheet.Sheet) map[string]string {
	formulas := map[string]string{}
	for _, cell := range s.Cells {
		if !cell.Formula.IsZero() {
			formulas[cell.At.String()] = cell.Formula.Text()
		}
	}
	return formulas
}

func TestHiddenSheetsAreReadAndSaySo(t *testing.T) {
	t.Parallel()
	file := excelize.NewFile()
	for name, isVeryHidden := range map[string]bool{"hidden": false, "very hidden": true} {
		trial.Must(file.NewSheet(name))
		must(file.SetCellInt(name, "A1", 1))
		must(file.SetSheetVisible(name, false, isVeryHidden))
	}
	book := bookOf(saved(file))
	got := map[string]bool{}
	for _, s := range book.Sheets {
		got[s.Name] = s.Hidden
	}
	want := map[string]bool{first: false, "hidden": true, "very hidden": true}
	if !cmp.Equal(want, got) || book.Cells() != 2 {
		t.Errorf("got %v, with %d cells", got, book.Cells())
	}
}

func TestCellsKeepTheirFormulas(t *testing.T) {
	t.Parallel()
	// The master of 1 shows nothing, and comes after a copy.
	book := bookOf(trial.Workbook(`
		<row r="2"><c r="A2"><v>1</v></c><c r="B2"><f t="shared" si="0" ref="B2:C3">$A2*B$1</f><v>2</v></c>
			<c r="C2"><f t="shared" si="0"/><v>3</v></c><c r="D2"><f t="shared" si="1"/><v>4</v></c></row>
		<row r="3"><c r="A3"><f>A2&lt;1</f><v>0</v></c><c r="B3"><v>9</v></c>
			<c r="C3"><f t="shared" si="0"/><v>5</v></c>
			<c r="D3" t="str"><f t="shared" si="1" ref="D2:D3">IF(A3,A3,"")</f><v></v></c>
			<c r="E3"><f t="array" ref="E3">SUM(A2:A3^2)</f><v>1</v></c><c r="F3"><f>A2+1</f></c></row>`))
	want := map[string]string{
		"B2": "$A2*B$1", "C2": "$A2*C$1", "D2": `IF(A2,A2,"")`,
		"A3": "A2<1", "C3": "$A3*C$1", "E3": "SUM(A2:A3^2)", "F3": "A2+1",
	}
	if diff := cmp.Diff(want, formulasOf(book.Sheets[0])); diff != "" {
		t.Error(diff)
	}
}

func TestSharedFormulasAgreeWithLibreOffice(t *testing.T) {
	t.Parallel()
	var rows strings.Builder
	masters := []string{`LOG10($H1)+H$9*1.5`, `SUM($H$1:H1)/COUNT(H:H)`, `IF(H1="H1",$H$1,SUM(20:21))`}
	for id, master := range masters {
		row := 2*id + 1
		fmt.Fprintf(&rows, `<row r="%d"><c r="A%[1]d"><f t="shared" si="%d" ref="A%[1]d:B%[3]d">%s</f></c></row>`,
			row, id, row+1, master)
		fmt.Fprintf(&rows, `<row r="%d"><c r="B%[1]d"><f t="shared" si="%d"/></c></row>`, row+1, id)
	}
	content := trial.Workbook(rows.String())
	theirs := trial.Open(trial.Resave(t, content)[0])
	ours := formulasOf(bookOf(content).Sheets[0])
	for _, at := range []string{"B2", "B4", "B6"} {
		if want := trial.Must(theirs.GetCellFormula(first, at)); want == "" || ours[at] != want {
			t.Errorf("%s is %q, want %q", at, ours[at], want)
		}
	}
}

func TestAFormulaFromExcelizeIsWorkedOut(t *testing.T) {
	t.Parallel()
	file := excelize.NewFile()
	must(file.SetCellValue("Sheet1", "A1", 3))
	must(file.SetCellFormula("Sheet1", "B1", "A1/2"))
	if got := cells(t, trial.Must(file.WriteToBuffer()).Bytes()); got != "A1=3 B1=1.5" {
		t.Errorf("got %s", got)
	}
}

func TestDefinedNames(t *testing.T) {
	t.Parallel()
	file := excelize.NewFile()
	trial.Must(file.NewSheet("own"))
	must(file.SetDefinedName(&excelize.DefinedName{Name: "eta", RefersTo: "own!$A$1", Scope: "own"}))
	must(file.SetDefinedName(&excelize.DefinedName{Name: "eta", RefersTo: "Sheet1!$A$1"}))
	must(file.SetDefinedName(&excelize.DefinedName{Name: "start", RefersTo: "Sheet1!$A$1"}))
	parts := trial.Unzip(saved(file))
	parts["xl/worksheets/sheet1.xml"] = `<worksheet><row><c><v>4</v></c><c><f>start*2</f></c></row></worksheet>`
	book := bookOf(trial.Zip(parts))
	for i, want := range []string{"Sheet1!$A$1", "own!$A$1"} {
		if got, _ := book.RefersTo("ETA", book.Sheets[i]); got != want {
			t.Errorf("on sheet %d it is %q, want %q", i, got, want)
		}
	}
	if got, found := book.RefersTo("beta", book.Sheets[0]); found {
		t.Errorf("an unknown name is %q", got)
	}
	if got := cells(t, trial.Zip(parts)); got != "A1=4 B1=8" {
		t.Error(got)
	}
}

func TestDatesAndSharedText(t *testing.T) {
	t.Parallel()
	file := excelize.NewFile()
	styles := []excelize.Style{
		{NumFmt: 14}, {CustomNumFmt: new("d-mmm")}, {CustomNumFmt: new(`0 "days"`)}, {NumFmt: 2},
	}
	for i, style := range styles {
		at := fmt.Sprint("A", i+1)
		must(file.SetCellInt(first, at, 45292))
		must(file.SetCellStyle(first, at, at, trial.Must(file.NewStyle(&style))))
	}
	must(file.SetCellRichText(first, "A5", []excelize.RichTextRun{{Text: "w"}, {Text: "0"}}))
	must(file.SetCellStr(first, "A6", "new|w"))
	parts := trial.Unzip(saved(file))
	parts["xl/sharedStrings.xml"] = strings.Replace(parts["xl/sharedStrings.xml"], "|", "_x000A_", 1)
	const want = "A1=2024-01-01 (date) A2=2024-01-01 (date) A3=45292 A4=45292 A5=w0 A6=new\nw"
	if got := cells(t, trial.Zip(parts)); got != want {
		t.Errorf("got %q", got)
	}
}

func TestADamagedPartIsRefused(t *testing.T) {
	t.Parallel()
	file := excelize.NewFile()
	must(file.SetCellStr(first, "A1", "w"))
	content := saved(file)
	for _, name := range []string{"workbook.xml", "_rels/workbook.xml.rels", "styles.xml", "sharedStrings.xml"} {
		parts := trial.Unzip(content)
		whole := parts["xl/"+name]
		parts["xl/"+name] = whole[:len(whole)/2]
		if _, err := read.File("file", trial.Zip(parts)); err == nil || !strings.Contains(err.Error(), "damaged") {
			t.Errorf("half of %s gives %v", name, err)
		}
	}
}

// blocks returns a workbook whose rows each have a number and nine shared formulas with saved values.
func blocks(sheets, rows int) []byte {
	file := excelize.NewFile()
	for i := 2; i <= sheets; i++ {
		trial.Must(file.NewSheet(fmt.Sprint("Sheet", i)))
	}
	var data strings.Builder
	for row := 1; row <= rows; row++ {
		fmt.Fprintf(&data, `<row r="%d"><c r="A%[1]d"><v>%[1]d</v></c>`, row)
		for col := 'B'; col <= 'J'; col++ {
			formula := `<f t="shared" si="0"/>`
			if row == 1 && col == 'B' {
				formula = fmt.Sprintf(`<f t="shared" si="0" ref="B1:J%d">A1/7</f>`, rows)
			}
			fmt.Fprintf(&data, `<c r="%c%d">%s<v>%.17g</v></c>`, col, row, formula, float64(row)/float64(col))
		}
		data.WriteString("</row>")
	}
	parts := trial.Unzip(saved(file))
	worksheet := "<worksheet><sheetData>" + data.String() + "</sheetData></worksheet>"
	for i := 1; i <= sheets; i++ {
		parts[fmt.Sprintf("xl/worksheets/sheet%d.xml", i)] = worksheet
	}
	return trial.Zip(parts)
}

var ordinarySizes = []struct{ sheets, rows int }{{1, 10}, {25, 60}, {1, 1500}}

func TestOrdinaryWorkbooksAreNotTooLarge(t *testing.T) {
	t.Parallel()
	for _, size := range ordinarySizes {
		book := bookOf(blocks(size.sheets, size.rows))
		if book.Cells() != size.sheets*size.rows*10 || book.Workbook == nil {
			t.Errorf("%v has %d cells, and is kept for editing: %v", size, book.Cells(), book.Workbook != nil)
		}
	}
}

func BenchmarkWorkbook(b *testing.B) {
	for _, size := range ordinarySizes {
		content := blocks(size.sheets, size.rows)
		b.Run(fmt.Sprintf("%d sheets of %d rows", size.sheets, size.rows), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				bookOf(content)
			}
		})
	}
}
