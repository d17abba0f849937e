package task_test

import (
	"testing"

	"stepcheck/grader/layout"
	"stepcheck/grader/report"
	"stepcheck/grader/sheet"
	"stepcheck/grader/task"
	"stepcheck/problems"
)

type oneRun struct{}

func (oneRun) Find(*task.Submission) []*task.Piece { return nil }
func (oneRun) Slots() []task.Requirement           { return []task.Requirement{{Slot: "the run"}} }

func runEarning(share float64, doubt string) *task.Piece {
	region := task.Region{View: &layout.View{Book: &sheet.Book{Name: "work"}, Sheet: &sheet.Sheet{}}}
	return &task.Piece{Regions: []task.Region{region}, Write: func(m *task.Marks) {
		m.Add(report.Cell{Verdict: report.Correct})
		m.Credit("the run", share)
		m.Doubt(doubt)
	}}
}

func TestADoubtNeedsAPersonOnlyWhereItsRunCounts(t *testing.T) {
	t.Parallel()
	p := &task.Problem{Problem: &problems.Problem{ID: "p", Marks: 1}}
	doubtful := runEarning(0.2, "Most rows do not follow.")
	for other, needsPerson := range map[float64]bool{0.1: true, 0.9: false} {
		marked := task.Mark(p, oneRun{}, &task.Submission{}, []*task.Piece{doubtful, runEarning(other, "")})
		r := report.Report{Problems: []report.Problem{marked}}
		r.AddUp()
		if r.NeedsPerson() != needsPerson || (r.Warnings() != nil) != needsPerson || r.Score != max(other, 0.2) {
			t.Errorf("beside %v: score %v, review %v", other, r.Score, r.Review)
		}
	}
}
