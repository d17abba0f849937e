package marked_test

import (
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"stepcheck/fixtures/simulated"
	"stepcheck/fixtures/trial"
	"stepcheck/grader/marked"
	"stepcheck/grader/report"
	"stepcheck/grader/sheet"
)

func mark(t *testing.T, contents ...[]byte) (*report.Report, [][]byte) {
	t.Helper()
	files := trial.Files(contents...)
	r := trial.Must(trial.Grader("worksheet").Check(files))
	return r, trial.Must(marked.Workbooks(r, files.Books))
}

func comments(file *excelize.File) map[string]string {
	found := map[string]string{}
	for _, c := range trial.Must(file.GetComments(file.GetSheetName(0))) {
		found[c.Cell] = c.Text
		for _, run := range c.Paragraph {
			found[c.Cell] += run.Text
		}
	}
	return found
}

func TestFormulasAndFormatsSurvive(t *testing.T) {
	t.Parallel()
	own := trial.Open(trial.Content("tables/formula-workbook-slip.xlsx"))
	name := own.GetSheetName(0)
	italic := &excelize.Style{CustomNumFmt: new("0.000"), Font: &excelize.Font{Italic: true}}
	trial.Must(0, own.SetCellStyle(name, "G6", "H7", trial.Must(own.NewStyle(italic))))
	r, copies := mark(t, trial.Must(own.WriteToBuffer()).Bytes())
	file := trial.Open(copies[0])
	style := func(at string) *excelize.Style {
		return trial.Must(file.GetStyle(trial.Must(file.GetCellStyle(name, at))))
	}
	fill := func(at string) string {
		id := file.Styles.CellXfs.Xf[trial.Must(file.GetCellStyle(name, at))].FillID
		return file.Styles.Fills.Fill[*id].PatternFill.FgColor.RGB
	}
	want := trial.Must(own.GetCellFormula(name, "H7"))
	if got := trial.Must(file.GetCellFormula(name, "H7")); got != want || want == "" {
		t.Errorf("H7 holds %q, want %q", got, want)
	}
	wrong := style("G6")
	isKept := *wrong.CustomNumFmt == "0.000" && wrong.Font.Italic
	if !isKept || fill("G6") != "FFFFB4AE" || fill("H7") == fill("G6") {
		t.Errorf("G6 looks like %+v", wrong)
	}
	summary := trial.Must(file.GetCellValue(sheet.SummaryName, "A1"))
	if !strings.Contains(summary, "7.2 of 36") || !strings.Contains(comments(file)["G6"], "wrong") {
		t.Errorf("the summary is %q, and the comments are %v", summary, comments(file))
	}
	if again, _ := mark(t, copies[0]); again.Summary() != r.Summary() || again.Unmarked != nil {
		t.Errorf("checked again, the copy gets %s, %v", again.Summary(), again.Unmarked)
	}
}

func TestTheStudentsOwnCommentsSurvive(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"layouts/workbook-with-a-comment.xlsx", "layouts/openpyxl-comments.xlsx"} {
		own := comments(trial.Open(trial.Content(name)))
		_, copies := mark(t, trial.Content(name))
		wantComments := func(t *testing.T, content []byte) {
			t.Helper()
			got := comments(trial.Open(content))
			for at, text := range own {
				if !strings.Contains(got[at], text) {
					t.Errorf("%s: %s lost %q", name, at, text)
				}
			}
			if len(own) == 0 || !strings.Contains(got["E4"], "wrong") {
				t.Errorf("%s: %v became %v", name, own, got)
			}
		}
		wantComments(t, copies[0])
		t.Run("LibreOffice "+name, func(t *testing.T) { wantComments(t, trial.Resave(t, copies[0])[0]) })
	}
}

func TestTextStaysTextAndNothingIsRevealed(t *testing.T) {
	t.Parallel()
	table := simulated.Line.Work(simulated.Student{Style: simulated.Style{Decimals: 4}})
	table.Rows[2][6], table.Rows[3][3] = "-53", `=HYPERLINK("x")`
	_, copies := mark(t, []byte(table.CSV()), []byte(simulated.Exponential.Work(simulated.Student{}).CSV()))
	if sheets := trial.Open(copies[0]).GetSheetList(); len(copies) != 1 || len(sheets) != 3 {
		t.Errorf("two text files became %d workbooks, with %v", len(copies), sheets)
	}
	for name, part := range trial.Unzip(copies[0]) {
		if strings.Contains(part, "<f>") || strings.Contains(part, "50.21") {
			t.Errorf("%s holds a formula or the right value", name)
		}
	}
}
