package read_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"stepcheck/fixtures/trial"
	"stepcheck/grader/read"
	"stepcheck/grader/sheet"
)

func TestOnlyTheFormulasThatDependOnAMendAreWorkedAgain(t *testing.T) {
	t.Parallel()
	// B1 comes before the cell that it reads. E1 has a function that is not worked out here.
	content := trial.Workbook(`<row r="1"><c r="A1"><v>2</v></c><c r="B1"><f>C1*10</f><v>50</v></c>
		<c r="C1"><f>SUM(A1:A3)</f><v>5</v></c><c r="D1"><f>A1+1</f><v>3</v></c>
		<c r="E1"><f>FACT(A2)</f><v>6</v></c></row>
		<row r="2"><c r="A2"><v>3</v></c></row>`)
	for _, c := range []struct {
		at, text string
		want     map[string]string
	}{
		{"A1", "4", map[string]string{"A1": "4", "B1": "70", "C1": "7", "D1": "5"}},
		{"A1", "", map[string]string{"A1": "", "B1": "30", "C1": "3", "D1": "1"}},
		{"A3", "=A1*A2", map[string]string{"A3": "6", "B1": "110", "C1": "11"}},
		{"A2", "1", map[string]string{"A2": "1", "B1": "30", "C1": "3", "E1": "=FACT(A2)"}},
		{"C1", "=B1", map[string]string{"B1": "=C1*10", "C1": "=B1"}},
	} {
		book := trial.Must(read.File("work", content))
		page := book.Sheets[0]
		got := map[string]string{}
		for _, cell := range read.Mend(book, read.Changes{page: {trial.Must(sheet.ParseAddress(c.at)): c.text}})[page] {
			got[cell.At.String()] = page.Cell(cell.At).Text
		}
		if diff := cmp.Diff(c.want, got); diff != "" {
			t.Errorf("%s to %q (-want +got):\n%s", c.at, c.text, diff)
		}
	}
}
