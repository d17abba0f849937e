package table

import (
	"fmt"
	"slices"

	"stepcheck/grader/locate"
	"stepcheck/grader/report"
	"stepcheck/grader/task"
	"stepcheck/reference"
)

// writeDoubts asks for a person where the marks may have been lost to the reading, and not to the work.
func (j *judgement) writeDoubts(m *task.Marks) {
	where := j.run.regions[0].Source()
	if j.looksMisread() {
		m.Doubt(fmt.Sprintf("Most rows of %s hold a wrong cell that nothing explains, so it may have been misread.", where))
	}
	if j.Count(report.Missing) > 0 && j.run.setsNumbersAside() {
		m.Doubt(fmt.Sprintf("Cells are missing from %s, and some of its columns were not recognised.", where))
	}
}

// looksMisread reports whether more than half of the rows hold a wrong cell that no habit explains.
// In a very short table, a slip or two among many right cells is no sign of it.
func (j *judgement) looksMisread() bool {
	const fewSlips = 2
	faulty := map[int]bool{}
	slips := 0
	for _, cause := range j.Causes {
		if cause.Charge == reference.Slip {
			for _, i := range cause.Marks {
				if cause.IsGathered || i == cause.Marks[0] {
					faulty[j.Marks[i].Row] = true
					slips++
				}
			}
		}
	}
	worked := map[int]bool{}
	cells := 0
	for _, mark := range j.Marks {
		if mark.IsWritten() && !j.IsTaken(mark) {
			worked[mark.Row] = true
			cells++
		}
	}
	return 2*len(faulty) > len(worked) && (slips > fewSlips || 2*slips > cells)
}

func (r *run) setsNumbersAside() bool {
	return slices.ContainsFunc(r.reading.Parts, func(part locate.Part) bool {
		return slices.ContainsFunc(part.Fields, isSetAside)
	})
}

func isSetAside(f locate.Field) bool { return f.Column < 0 && f.Varies && !f.IsCounter }
