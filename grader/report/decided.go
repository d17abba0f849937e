package report

import (
	"math"
	"slices"
)

// AgreeWithOverrides is for a report into which the marks of a person have been put. It adds them up again, and
// takes out the arithmetic, the findings and the warnings that those marks have answered.
func (r *Report) AgreeWithOverrides() {
	r.AddUp()
	sum := 0.0
	for _, p := range r.Problems {
		sum += p.Points
	}
	isTotalReplaced := r.Total != nil && differ(r.Total.Points, sum)
	hasUnreadWork := slices.ContainsFunc(r.Review, func(reason Reason) bool { return reason.Cause == UnreadWork })
	hasOverride := r.Total != nil || slices.ContainsFunc(r.ForPerson, func(i Item) bool { return i.Override != nil })
	for i := range r.Problems {
		p := &r.Problems[i]
		p.InTotal = isTotalReplaced
		p.MayBeUnread = hasUnreadWork && !p.Attempted
		if p.Override != nil || r.Total != nil {
			hasOverride = true
			isFull := r.Total == nil && p.Points == p.MaxPoints || r.Points == r.MaxPoints
			p.dropAnswered(isTotalReplaced || differ(p.Points, p.Score*p.MaxPoints), isFull)
		}
	}
	if !hasOverride || len(r.Review) > 0 {
		return
	}
	r.Unmarked = nil
	r.Notes = slices.DeleteFunc(r.Notes, func(note string) bool {
		return slices.ContainsFunc(r.Unread, func(u Unread) bool {
			return u.Message == note && u.Kind == UnreadPicture && r.PendingPoints == 0
		})
	})
}

// differ compares marks as they are shown, to two decimals.
func differ(a, b float64) bool { return math.Abs(a-b) > 0.005+1e-9 }

func (p *Problem) dropAnswered(isReplaced, isFull bool) {
	isAnswered := func(v Verdict) bool {
		isFault := v != "" && !v.Accepted()
		return v.NeedsPerson() || isReplaced && v == Missing || isFull && isFault
	}
	if isReplaced {
		p.Arithmetic = nil
	}
	p.Findings = slices.DeleteFunc(p.Findings, func(f Finding) bool { return isAnswered(f.Verdict) })
	p.Cells = slices.DeleteFunc(p.Cells, func(c Cell) bool { return isAnswered(c.Verdict) })
	for _, table := range p.Tables {
		for _, row := range table.Rows {
			for i := range row {
				if isAnswered(row[i].Verdict) {
					row[i].Verdict = ""
				}
			}
		}
	}
}
