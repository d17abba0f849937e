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
	const fewSlips, mostLost = 3, 0.5
	slips := j.slips()
	losesMuch := len(slips) > fewSlips || len(j.Causes) > 1 && j.score.Lost() > mostLost
	switch {
	case j.spoilMostRows(slips):
		m.Doubt("Most rows of " + where + " hold a wrong cell that nothing explains, so it may have been misread.")
	case losesMuch && !j.run.reading.HasOwnNames:
		m.Doubt(where + " was read by its numbers alone, and many do not follow, so it may have been misread.")
	}
	if j.Count(report.Missing) > 0 && j.run.setsNumbersAside() {
		m.Doubt(fmt.Sprintf("Cells are missing from %s, and some of its columns were not recognised.", where))
	}
}

// slips lists the wrong cells that no habit explains, one for each cause that is not gathered.
func (j *judgement) slips() []int {
	var slips []int
	for _, cause := range j.Causes {
		if cause.IsGathered {
			slips = append(slips, cause.Marks...)
		} else if cause.Charge == reference.Slip {
			slips = append(slips, cause.Marks[0])
		}
	}
	return slips
}

// spoilMostRows reports whether more than half of the rows hold a slip.
// In a very short table, a slip or two among many right cells does not count as that.
func (j *judgement) spoilMostRows(slips []int) bool {
	const aSlipOrTwo = 2
	faulty := map[int]bool{}
	for _, i := range slips {
		faulty[j.Marks[i].Row] = true
	}
	worked := map[int]bool{}
	cells := 0
	for _, mark := range j.Marks {
		if mark.IsWritten() && !j.IsTaken(mark) {
			worked[mark.Row] = true
			cells++
		}
	}
	return 2*len(faulty) > len(worked) && (len(slips) > aSlipOrTwo || 2*len(slips) >= cells)
}

func (r *run) setsNumbersAside() bool {
	return slices.ContainsFunc(r.reading.Parts, func(part locate.Part) bool {
		return slices.ContainsFunc(part.Fields, isSetAside)
	})
}

func isSetAside(f locate.Field) bool { return f.Column < 0 && f.Varies && !f.IsCounter }
