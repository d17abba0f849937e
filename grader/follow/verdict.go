package follow

import (
	"stepcheck/grader/report"
	"stepcheck/grader/written"
	"stepcheck/reference"
	"stepcheck/reference/expr"
	"stepcheck/reference/number"
)

// fit is how well a cell agrees with one reading, best first.
type fit int

const (
	follows fit = iota
	followsEarly
	coarse
	unsure
	fails
)

var verdictOfFit = [...]report.Verdict{report.Correct, report.Correct, report.Imprecise, report.Unchecked, report.Wrong}

type fitting struct {
	fit    fit
	passed number.Interval
	cause  int
}

func (j *judge) judgeCell(c *cell) {
	if c.Kind == written.Overflow {
		j.judgeOverflow(c)
		return
	}
	var space [maxReadings]fitting
	fittings, own := space[:len(j.readings)], c.Interval(j.least)
	best := j.fitAll(c, own, fittings, j.fitDirectly)
	if best != follows {
		if j.isKey(c, own) {
			j.acceptAsKey(c, own, fittings)
			return
		}
		best = j.fitAll(c, own, fittings, j.fitOtherwise)
	}
	mark := Mark{Entry: c.Entry, Row: c.row, Column: c.column, Echo: c.echo, Verdict: verdictOfFit[best], Early: best == followsEarly, Cause: noCause}
	if best > followsEarly && j.screened == nil {
		mark.Working = j.working(c)
		j.work.Budget.Spend(costOfFault)
	}
	if j.mistake != nil && j.screened == nil && j.method.role(c.at) == reference.RoleWeight {
		const parts = 2
		step := c.Number.Sub(j.lastWritten(c.column)).Abs()
		mark.isClose = best == follows && c.row > 0 && j.outcomes[0].tight.Width().Add(own.Width()).Scale(parts).Less(step)
	}
	if best == fails {
		mark.Passed = own
		j.fork(c, own)
	} else {
		j.keepFitting(c, own, &mark, best, fittings)
	}
	if isGiven := j.method.role(c.at) == reference.RoleGiven; !isGiven || best == fails || j.mistake != nil {
		j.marks = append(j.marks, mark)
	}
}

// lastWritten returns a weight's latest value on paper, or its start.
func (j *judge) lastWritten(column int) number.Wide {
	for i := len(j.marks) - 1; i >= max(0, len(j.marks)-2*len(j.Table.Columns)); i-- {
		if j.marks[i].Column == column && j.marks[i].IsNumber() {
			return j.marks[i].Number
		}
	}
	return j.Key(0, column)
}

func (j *judge) fitAll(c *cell, own number.Interval, fittings []fitting, fitOne func(*cell, number.Interval, int) fitting) fit {
	best := fails
	for i := range j.readings {
		fittings[i] = fitOne(c, own, i)
		best = min(best, fittings[i].fit)
	}
	return best
}

// keepFitting drops the readings that the cell rules out, and passes its value on in the others.
func (j *judge) keepFitting(c *cell, own number.Interval, mark *Mark, best fit, fittings []fitting) {
	kept, first := j.readings[:0], true
	for i, f := range fittings {
		if f.fit == best && (first || f.cause < mark.Cause) {
			mark.Cause, mark.Passed, first = f.cause, f.passed, false
		}
		if f.fit != fails {
			j.readings[i].set(c.step.slot, f.passed, c.Number, f.cause)
			kept = append(kept, j.readings[i])
		}
	}
	j.readings = kept
	if mark.Cause != noCause && mark.Verdict == report.Correct && !j.isKey(c, own) {
		mark.Verdict = report.Carried
	}
}

// passOn is the hull of the written value and the part of the result that it could stand for.
func passOn(c *cell, result, own number.Interval) number.Interval {
	return written.WithNoise(result.Nearest(own).Hull(number.Point(c.Number)))
}

// tolerated widens a result by the tolerance. For a weight that is a share of the
// step, or a small step in the wrong direction would pass.
func (j *judge) tolerated(c *cell, result number.Interval, before number.Wide) number.Interval {
	size := result.Mid()
	if j.method.role(c.at) == reference.RoleWeight && !c.echo && !c.taken {
		size = size.Sub(before)
	}
	if !size.IsFinite() {
		return result
	}
	return result.Widen(size.Abs().Scale(j.marking.Tolerance))
}

func (j *judge) meets(c *cell, result, own number.Interval, reading int) bool {
	return own.Meets(result) || own.Meets(j.tolerated(c, result, j.readings[reading].facts[c.step.slot].shown))
}

func (j *judge) fitDirectly(c *cell, own number.Interval, reading int) fitting {
	o := j.outcomes[reading]
	switch {
	case !j.meets(c, o.tight, own, reading):
		return fitting{fit: fails}
	case j.isTooWide(c, o, own):
		return fitting{unsure, own, o.cause}
	}
	return fitting{follows, passOn(c, o.tight, own), o.cause}
}

// isTooWide reports whether bridging has left so little to go on that meeting the result proves nothing.
func (j *judge) isTooWide(c *cell, o outcome, own number.Interval) bool {
	width := o.tight.Width()
	if !width.IsFinite() {
		return true
	}
	const severalUnits = 4
	if !o.bridged || !o.tight.Mid().Abs().Scale(0.1).Less(width) {
		return false
	}
	unit := j.typical.Unit(c.Number)
	near := own.Widen(unit)
	return unit.Scale(severalUnits).Less(width) && !isNear(near, o.tight.Mid(), farFromKey) &&
		(j.mistake != nil || !isNear(near, j.Key(c.row, c.column), farFromKey))
}

func (j *judge) isKey(c *cell, own number.Interval) bool {
	if j.mistake != nil {
		return false
	}
	key := number.Point(j.Key(c.row, c.column))
	return own.Meets(key) || c.row > 0 && own.Meets(j.tolerated(c, key, j.Key(c.row-1, c.column)))
}

// acceptAsKey keeps every reading, since a cell that matches the key says nothing about them.
func (j *judge) acceptAsKey(c *cell, own number.Interval, fittings []fitting) {
	passed := passOn(c, number.Point(j.Key(c.row, c.column)), own)
	for i := range fittings {
		j.readings[i].set(c.step.slot, passed, c.Number, noCause)
	}
	j.marks = append(j.marks, Mark{Entry: c.Entry, Row: c.row, Column: c.column, Echo: c.echo, Verdict: report.Correct, Cause: noCause, Passed: passed})
}

// fitOtherwise tries, for a cell that does not follow as it stands, all that comes before calling it wrong.
func (j *judge) fitOtherwise(c *cell, own number.Interval, reading int) fitting {
	r, o := j.readings[reading], j.outcomes[reading]
	if direct := j.fitDirectly(c, own, reading); direct.fit != fails {
		return direct
	}
	if !c.taken && !c.echo {
		for i := range c.step.shortcuts {
			other := r.evaluate(&c.step.shortcuts[i])
			if isNarrow := other.tight.Width().Less(other.tight.Size().Scale(farFromKey)); isNarrow && j.meets(c, other.tight, own, reading) {
				return fitting{follows, passOn(c, other.tight, own), other.cause}
			}
		}
		if redone, ok := j.redoRounded(r, &c.step.main, own); ok {
			return fitting{followsEarly, passOn(c, redone, own), o.cause}
		}
	}
	if c.IsCoarse(j.least) && j.method.role(c.at) != reference.RoleGiven {
		digits := c.OwnInterval()
		if c.Number.IsZero() {
			digits = j.coarseZero
		}
		if digits.Meets(o.tight) {
			return fitting{coarse, passOn(c, o.tight, digits), o.cause}
		}
	}
	if o.bridged && j.meets(c, o.loose, own, reading) {
		return fitting{unsure, own, o.cause}
	}
	return fitting{fit: fails}
}

// fork splits each reading at a wrong cell: it was used, or it was only miscopied.
// Where a velocity is not shown, the slip may also have been in that.
func (j *judge) fork(c *cell, own number.Interval) {
	cause, slot := len(j.marks), c.step.slot
	if !j.method.steps[slot].feeds || c.Entry == j.screened {
		return
	}
	if j.method.role(c.at) == reference.RoleGiven {
		own = number.Point(c.Number)
	}
	used, most := j.readings, maxReadings
	if j.forks++; j.forks > longTable { // by now they only slow things down
		most = 2
	}
	for i, r := range used {
		o := j.outcomes[i]
		if len(j.readings) < most && o.tight.IsDefined() {
			miscopied, meant := r.clone(), o.tight
			if !c.taken {
				meant = j.miscopied.Blur(meant)
			}
			miscopied.set(slot, meant, o.tight.Mid(), o.cause)
			j.readings = append(j.readings, miscopied)
		}
		r.set(slot, own, c.Number, cause)
		if v := c.step.velocity; v >= 0 && r.facts[v].bridged && len(j.readings) < most && !c.step.perVelocity.IsZero() {
			slipped := r.clone()
			shift := own.Sub(o.tight).Div(number.Point(c.step.perVelocity))
			slipped.tight[v], slipped.loose[v], slipped.facts[v].cause = r.tight[v].Add(shift), r.loose[v].Add(shift), cause
			j.readings = append(j.readings, slipped)
		}
	}
	j.readings = j.readings[:min(len(j.readings), most)]
}

// judgeOverflow accepts NaN and inf where the value, or one that it is worked from, is past float64's range.
func (j *judge) judgeOverflow(c *cell) {
	mark := Mark{Entry: c.Entry, Row: c.row, Column: c.column, Echo: c.echo, Verdict: report.Wrong, Cause: noCause}
	for i, r := range j.readings {
		overflows := j.outcomes[i].tight.Mid().Overflows()
		for _, input := range c.step.main.inputs {
			overflows = overflows || r.facts[input].shown.Overflows()
		}
		if overflows && mark.Verdict == report.Wrong {
			mark.Verdict, mark.Cause = report.Carried, j.outcomes[i].cause
		}
	}
	if mark.Verdict == report.Carried && mark.Cause == noCause || j.mistake == nil && j.Key(c.row, c.column).Overflows() {
		mark.Verdict = report.Correct
	}
	if mark.Verdict == report.Wrong {
		mark.Working = j.working(c)
	}
	for i, r := range j.readings {
		o := j.outcomes[i]
		if mark.Verdict != report.Wrong {
			// A point, because nothing written will narrow the interval again.
			o.tight = number.Point(o.tight.Mid())
		} else if len(j.readings) < maxReadings {
			used := r.clone()
			used.set(c.step.slot, point(number.Number{}), number.Number{}.Wide(), len(j.marks))
			j.readings = append(j.readings, used)
		}
		r.set(c.step.slot, o.tight, o.tight.Mid(), o.cause)
	}
	j.marks = append(j.marks, mark)
}

// working records the first reading, which is the one that takes every cell as written.
func (j *judge) working(c *cell) *Working {
	r, o := j.readings[0], j.outcomes[0]
	w := &Working{Expected: o.tight.Mid(), span: o.tight, before: r.facts[c.step.slot].shown}
	switch {
	case c.echo:
		w.Expected = w.before
	case c.taken:
		w.Expected = j.method.fixed(c.row, c.at)
	case j.mistake == nil:
		w.Inputs = make(map[expr.Name]number.Wide, len(c.step.main.inputs))
		shown := make([]number.Interval, len(r.facts))
		for _, input := range c.step.main.inputs {
			w.Inputs[j.method.Columns[input].Name], shown[input] = r.facts[input].shown, number.Point(r.facts[input].shown)
		}
		w.Expected = c.step.main.run(shown).Mid()
	}
	return w
}
