package calculate_test

import (
	"math"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"stepcheck/fixtures/trial"
	"stepcheck/grader/calculate"
	"stepcheck/grader/read"
	"stepcheck/grader/sheet"
)

// worked has 3, 5 and 7 in A1:A3, and formulas beside them. C2 shares the formula of C1.
const worked = `<row r="1"><c r="A1"><v>3</v></c><c r="B1"><f>-A1^2</f><v>9</v></c>` +
	`<c r="C1"><f t="shared" ref="C1:C2" si="0">A1*$A$3</f><v>21</v></c><c r="D1"><f>SUM(A1:A2)+B1</f><v>17</v></c></row>` +
	`<row r="2"><c r="A2"><v>5</v></c><c r="B2"><f>-A1^2</f><v>9</v></c><c r="C2"><f t="shared" si="0"/><v>35</v></c></row>` +
	`<row r="3"><c r="A3"><v>7</v></c></row>`

func TestAFormulaIsWorkedAgainWithOtherReferences(t *testing.T) {
	t.Parallel()
	file := trial.Must(read.File("work.xlsx", trial.Workbook(worked)))
	book := calculate.Open(file)
	formulaAt := func(at string) *calculate.Formula {
		return book.Formula(calculate.Cell{Sheet: file.Sheets[0], Address: trial.Must(sheet.ParseAddress(at))})
	}
	square, total := formulaAt("B1"), formulaAt("D1")
	moving := func(ref *calculate.Reference, rows, columns int) map[*calculate.Reference]calculate.Area {
		return map[*calculate.Reference]calculate.Area{ref: ref.Moved(rows, columns)}
	}
	through := func(rows, columns int) calculate.Change {
		redone := map[calculate.Cell]*calculate.Formula{square.At: square}
		return calculate.Change{Pointing: moving(square.References[0], rows, columns), Redone: redone}
	}
	for name, c := range map[string]struct {
		formula *calculate.Formula
		change  calculate.Change
		want    float64
	}{
		"a sign binds before a power": {square, calculate.Change{}, 9},
		"a shared formula":            {formulaAt("C2"), calculate.Change{}, 5 * 7},
		"a cell further down":         {square, calculate.Change{Pointing: moving(square.References[0], 1, 0)}, 25},
		"a range further down": {total, calculate.Change{Pointing: moving(total.References[0], 1, 0)},
			5 + 7 + 9},
		"through another formula": {total, through(2, 0), 8 + 49},
		"round in a circle":       {total, through(0, 1), math.NaN()},
	} {
		if got := book.Value(c.formula, c.change); !cmp.Equal(got, c.want, cmpopts.EquateNaNs()) {
			t.Errorf("%s gives %v, want %v", name, got, c.want)
		}
	}
	if !formulaAt("C2").IsCopyOf(formulaAt("C1")) || formulaAt("B2").IsCopyOf(square) ||
		!formulaAt("B2").IsLike(square) {
		t.Error("C2 is filled down from C1, and B2 is only like B1")
	}
}
