package mistake

import (
	"slices"

	"stepcheck/grader/follow"
	"stepcheck/grader/report"
	"stepcheck/reference"
	"stepcheck/reference/number"
)

// addSlips gives each wrong cell outside the habits a cause, and a name if one fits.
func (d *diagnoser) addSlips() {
	open := d.open()
	first := len(d.Causes)
	for _, i := range open {
		if name := d.nameSlip(i); name != nil {
			d.Names[i] = name
		}
		if !d.joinEarlierSlip(i, d.Causes[first:]) {
			d.Causes = append(d.Causes, Cause{Mistake: d.Names[i], Charge: reference.Slip, Marks: []int{i}})
		}
	}
}

// nameSlip names a lone wrong cell, by a formula that reproduces it or else by its look.
func (d *diagnoser) nameSlip(i int) *reference.Mistake {
	m := d.Marks[i]
	if d.tracer != nil && d.tracer.isTypedOver(i) {
		return typedOver
	}
	for _, e := range d.explanations {
		if !e.explains(i) {
			continue
		}
		d.mayBeHabit = d.mayBeHabit || e.breaks == 0
		if e.namesAlone(i) && !d.IsTaken(m) && !m.IsRepeat {
			return e.mistake
		}
	}
	switch {
	case !m.IsNumber():
		return nil
	case d.IsTaken(m):
		return miscopiedGiven
	case d.staleRow(m) >= 0:
		return d.Mistake(reference.StaleState)
	case m.IsRepeat && d.KindOf(m) == reference.State:
		return miscopiedState
	}
	return SlipIn(m.Value, d.Least, m.Span)
}

// joinEarlierSlip reports whether a wrong cell is only another sign of a slip that is charged already.
func (d *diagnoser) joinEarlierSlip(i int, slips []Cause) bool {
	m := d.Marks[i]
	// A given that is miscopied alike in every pass is one slip.
	if d.KindOf(m) == reference.Given {
		at := slices.IndexFunc(slips, func(c Cause) bool {
			other := d.Marks[c.Marks[0]]
			return other.Column == m.Column && d.PointOf(other.Row) == d.PointOf(m.Row) && other.Number == m.Number
		})
		if at >= 0 {
			slips[at].Marks = append(slips[at].Marks, i)
		}
		return at >= 0
	}
	if len(slips) == 0 {
		return false
	}
	latest := &slips[len(slips)-1]
	first := latest.Marks[0]
	switch other := d.Marks[first]; {
	case other.Row != m.Row || d.quantityOf(first) != d.quantityOf(i):
		return false
	case d.staleRow(m) >= 0 && d.staleRow(m) == d.staleRow(other):
		latest.Marks = append(latest.Marks, i)
		return true
	case d.areOffInProportion(first, i):
		latest.IsShared = true
		latest.Mistake = nil
		delete(d.Names, first)
		delete(d.Names, i)
		d.Marks[i].Verdict = report.Carried
		d.Marks[i].Cause = first
		return true
	}
	return false
}

// staleRow returns the earlier row whose value of the state a wrong cell repeats to many digits, or -1.
func (d *diagnoser) staleRow(m follow.Mark) int {
	const rowsBack, leastFigures = 3, 4
	if !m.IsRepeat || d.KindOf(m) != reference.State || m.Figures < leastFigures {
		return -1
	}
	position, _ := d.Work.Find(m.Row)
	for _, row := range slices.Backward(d.Work.Rows[max(0, position-rowsBack):position]) {
		if earlier := row.Cells[m.Column]; earlier.IsWritten() && earlier.Number == m.Number {
			return row.Index
		}
	}
	return -1
}

// areOffInProportion reports whether two cells of a row miss by the same share of their value, or of
// their step. One slip in a factor that they have in common, and that is not shown, does that.
func (d *diagnoser) areOffInProportion(a, b int) bool {
	first, firstIsKnown := d.share(a)
	second, secondIsKnown := d.share(b)
	// Shares that are vague beside how far they are from 1 would meet by chance.
	const severalTimes = 3
	vagueness := first.Width().Add(second.Width())
	isSharp := vagueness.Scale(severalTimes).Less(first.Mid().Sub(number.Float(1)).Abs())
	return firstIsKnown && secondIsKnown && isSharp && first.Meets(second)
}

func (d *diagnoser) share(i int) (share number.Interval, isKnown bool) {
	m := d.Marks[i]
	hasFormula := d.Names[i] != nil && d.Names[i].Rewrite != nil
	if hasFormula || m.Inputs == nil || !m.IsNumber() || !d.Work.Has(m.Row-1) && m.Row > 0 {
		return share, false
	}
	var from number.Interval
	if d.KindOf(m) == reference.State {
		from = d.Typical.Blur(number.Point(m.Before))
	}
	return m.Interval(d.Least).Sub(from).Div(m.Span.Sub(from)), !m.Span.Meets(from)
}

// gatherSlips makes one cause of the slips in a quantity, where they would cost more than a habit.
func (d *diagnoser) gatherSlips() {
	slips := map[reference.Quantity][]int{}
	for at, cause := range d.Causes {
		if cause.Charge == reference.Slip {
			quantity := d.quantityOf(cause.Marks[0])
			slips[quantity] = append(slips[quantity], at)
		}
	}
	const noise = 1e-9
	for _, causes := range slips {
		if float64(len(causes))*d.Marking.Slip <= d.Marking.Method+noise {
			continue
		}
		gathered := Cause{Charge: reference.Slip, IsGathered: true}
		for _, at := range causes {
			gathered.Marks = append(gathered.Marks, d.Causes[at].Marks...)
			d.Causes[at].Marks = nil
		}
		slices.Sort(gathered.Marks)
		d.Causes = append(d.Causes, gathered)
		// Among so many wrong cells, a few look like something by chance.
		for _, i := range gathered.Marks {
			delete(d.Names, i)
		}
	}
	d.Causes = slices.DeleteFunc(d.Causes, func(c Cause) bool { return c.Marks == nil })
}
