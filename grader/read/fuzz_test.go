package read_test

import (
	"errors"
	"testing"

	"stepcheck/fixtures/trial"
	"stepcheck/grader/read"
	"stepcheck/grader/sheet"
)

// fuzz checks that whatever is packed into a file gives a refusal, or cells that are in order and each have a place.
func fuzz(f *testing.F, pack func(string) []byte, seeds ...string) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		content := pack(text)
		read.ExhibitsOf("file", content)
		book, err := read.File("file", content)
		if _, isRefusal := errors.AsType[*sheet.Refusal](err); isRefusal {
			return
		}
		for _, page := range book.Sheets {
			var last sheet.Address
			for _, cell := range page.Cells {
				_, err := sheet.ParseAddress(cell.At.String())
				hasPlace := page.Origins == nil || page.Origins.Of(cell.At).Unit != ""
				if err != nil || cell.At.Compare(last) <= 0 || cell.Text == "" || !hasPlace {
					t.Fatalf("%+v comes after %s", cell, last)
				}
				last = cell.At
			}
		}
	})
}

func asItIs(text string) []byte { return []byte(text) }

func FuzzText(f *testing.F) {
	fuzz(f, asItIs, "t;w\n0;\"1,5\"\n", "   w  L\n0  1  2\n1  3  4\n", "w = [1 2]\nw = [3 4]\n", report)
}

func FuzzProse(f *testing.F) {
	pack := func(text string) []byte { return notebook(prose(text)) }
	fuzz(f, pack, "Case 1\nw = 1 - 1 = 0\nno: η > 2\n\nCase 2\nw = $\\frac{1}{2}$\nno: η = 3\n\n"+
		"Case 3\nw = 2\nno: 1 < η")
}

func FuzzNotebook(f *testing.F) {
	whole := notebook(prose(report), code("eta = 1", stream("stdout", "1\n2\n"), shown("text/html", dataFrame), plot()))
	fuzz(f, asItIs, string(whole))
}

func FuzzCode(f *testing.F) {
	pack := func(source string) []byte { return notebook(code(source, stream("stdout", "1\n"))) }
	fuzz(f, pack, "def f(w):\n  return w**2\na, b = 1, 2 # case 1\nfor x in y: w -= f(eta=np.array([1, 2]))",
		"def run(a, n=3):\n  w -= a\n  ws.append(w)\nrun(0.5)")
}

func FuzzHTML(f *testing.F) {
	fuzz(f, func(html string) []byte { return notebook(code("df", shown("text/html", html))) }, dataFrame)
}

func FuzzWord(f *testing.F) { fuzz(f, wordFile, wordBody) }

func FuzzOpenSpreadsheet(f *testing.F) { fuzz(f, openSpreadsheet, openTables) }

func FuzzWorkbook(f *testing.F) {
	fuzz(f, trial.Workbook, `<row r="1"><c r="A1"><v>2</v></c><c t="inlineStr"><is><t>a&amp;b</t></is></c></row>
		<row><c><f t="shared" si="0" ref="A2:B2">IF(A1>1,-A1^2%,SUMPRODUCT(A1:A1*2))</f></c>
		<c><f t="shared" si="0"/></c>
		<c><f t="array" ref="C2:D3">ROUND(A2:B2/3,2)</f></c></row>`)
}
