package score_test

import (
	"testing"

	"stepcheck/fixtures/simulated"
	"stepcheck/fixtures/trial"
	"stepcheck/grader/follow"
	"stepcheck/grader/mistake"
	"stepcheck/grader/report"
	"stepcheck/grader/score"
	"stepcheck/grader/sheet"
	"stepcheck/grader/written"
	"stepcheck/problems"
)

// lineTable returns a function that judges a simulated student's line table, already read and lined up.
func lineTable(s simulated.Student) func() *mistake.Diagnosis {
	p := trial.Must(problems.Load("line-table")).Problems[0]
	known := mistake.Prepare(p.Table(problems.Choices{}))
	var work follow.Work
	for i, texts := range simulated.Line.Work(s).Rows {
		row := follow.Row{Index: i + 1}
		for _, text := range texts[1:] {
			row.Cells = append(row.Cells, &follow.Entry{Value: written.Style{}.Read(sheet.Cell{Text: text})})
		}
		work.Rows = append(work.Rows, row)
	}
	return func() *mistake.Diagnosis { return known.Diagnose(known.Follow(work, p.Marking)) }
}

func student(slip *simulated.Slip) simulated.Student {
	return simulated.Student{Style: simulated.Style{Decimals: 4}, Slip: slip, Random: simulated.Seeded(1)}
}

func TestASlipSpoilsOnlyWhatIsWorkedFromIt(t *testing.T) {
	t.Parallel()
	// Loss in the last row feeds two gradients and two weights.
	for miscopied, want := range map[bool]int{false: 4, true: 0} {
		result := lineTable(student(&simulated.Slip{Row: 9, Column: 4, Miscopied: miscopied}))()
		if len(result.Causes) != 1 || len(result.Causes[0].Spoiled) != want ||
			result.Marks[55].Verdict != report.Wrong {
			t.Errorf("miscopied = %v: got %+v, want %d spoiled", miscopied, result.Causes, want)
		}
	}
}

func TestScoreArithmetic(t *testing.T) {
	t.Parallel()
	deductions := []score.Deduction{{For: "a habit", Count: 1, Share: 0.3}, {For: "2 slips", Count: 2, Share: 0.1}}
	for want, s := range map[string]score.Score{
		"30 of 60 cells marked × (100% − 30% for a habit − 20% for 2 slips) = 25%": {
			Cells: 60, Judged: 30, Holding: 28, Deductions: deductions},
		"100% − 10% for 1 slip = 90%; but only 3 of the 4 cells hold, so 75%": {
			Cells: 4, Judged: 4, Holding: 3, Deductions: []score.Deduction{{For: "1 slip", Count: 1, Share: 0.1}}},
		"100% − 120% for slips = 0%": {
			Cells: 6, Judged: 6, Deductions: []score.Deduction{{For: "slips", Count: 12, Share: 0.1}}},
		"100%, with nothing taken off": {Cells: 6, Judged: 6, Holding: 6},
	} {
		if got := s.Arithmetic(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func BenchmarkJudge(b *testing.B) {
	for name, slip := range map[string]*simulated.Slip{"right": nil, "slip": {Row: 2, Column: 6}} {
		b.Run(name, func(b *testing.B) {
			for judge := lineTable(student(slip)); b.Loop(); {
				score.Of(judge())
			}
		})
	}
}
