package follow

import (
	"stepcheck/grader/report"
	"stepcheck/grader/written"
	"stepcheck/reference"
	"stepcheck/reference/expr"
	"stepcheck/reference/number"
)

// fit is how well a cell agrees with one account, best first.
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

func (t *Trail) judgeCell(c *cell) {
	if c.Kind == written.Overflow {
		t.judgeOverflow(c)
		return
	}
	var space [maxAccounts]fitting
	fittings := space[:len(t.accounts)]
	own := withUnderflow(c.Interval(t.Least))
	best := t.fitAll(c, own, fittings, t.fitDirectly)
	if best != follows {
		if t.isKey(c, own) {
			t.acceptAsKey(c, own)
			return
		}
		best = t.fitAll(c, own, fittings, t.fitOtherwise)
	}
	mark := c.mark(verdictOfFit[best])
	mark.Early = best == followsEarly
	if t.screened == nil && best > followsEarly {
		mark.Working = t.working(c)
		t.Work.Budget.Spend(costOfFault)
	}
	for _, o := range t.outcomes {
		mark.Room = mark.Room.Add(o.tight.Width()).Add(own.Width())
	}
	if best <= followsEarly && !t.isMistaken() {
		mark.isLoose = t.isLoose(c, own, t.outcomes[0].tight.Width().Add(own.Width()))
	}
	if best == fails {
		mark.Passed = own
		t.fork(c, own)
	} else {
		t.keepFitting(c, own, &mark, best, fittings)
	}
	if best == fails || t.isMistaken() || t.method.kind(c.at) != reference.Given {
		t.Marks = append(t.Marks, mark)
	}
}

type fitter func(c *cell, own number.Interval, account int) fitting

func (t *Trail) fitAll(c *cell, own number.Interval, fittings []fitting, fitOne fitter) fit {
	best := fails
	for i := range t.accounts {
		fittings[i] = fitOne(c, own, i)
		best = min(best, fittings[i].fit)
	}
	return best
}

// keepFitting passes the cell's value on in each account, and counts it against those that do not give it.
func (t *Trail) keepFitting(c *cell, own number.Interval, mark *Mark, best fit, fittings []fitting) {
	chosen := fitting{fit: fails}
	for _, f := range fittings {
		if f.fit == best && (chosen.fit == fails || f.cause < chosen.cause) {
			chosen = f
		}
	}
	for i, f := range fittings {
		if f.fit == fails && c.isRepeat { // either place may be the one that was used
			continue
		}
		if f.fit == fails {
			t.accounts[i].misses++
			f = chosen
		}
		t.accounts[i].set(c.step.slot, f.passed, c.Number, f.cause)
	}
	if len(fittings) > 1 && t.method.kind(c.at).IsCarried() {
		t.keepBestAccounts()
	}
	mark.Cause = chosen.cause
	mark.Passed = chosen.passed
	if mark.Cause != NoCause && mark.Verdict == report.Correct && !t.isKey(c, own) {
		mark.Verdict = report.Carried
	}
}

// passOn is the hull of the written value and the part of the result that it could stand for.
func passOn(c *cell, result, own number.Interval) number.Interval {
	return written.WithNoise(result.Nearest(own).Hull(number.Point(c.Number)))
}

// tolerated widens a result by the tolerance. For the state that is a share of the
// step, or a small step in the wrong direction would pass.
func (t *Trail) tolerated(c *cell, result number.Interval, before number.Wide) number.Interval {
	size := result.Mid()
	if t.method.kind(c.at) == reference.State && !c.isRepeat && !c.taken {
		size = size.Sub(before)
	}
	if !size.IsFinite() {
		return result
	}
	return result.Widen(size.Abs().Scale(t.Marking.Tolerance))
}

func (t *Trail) meets(c *cell, result, own number.Interval, account int) bool {
	return own.Meets(result) || own.Meets(t.tolerated(c, result, t.accounts[account].facts[c.step.slot].shown))
}

func (t *Trail) fitDirectly(c *cell, own number.Interval, account int) fitting {
	o := t.outcomes[account]
	switch {
	case !t.meets(c, o.tight, own, account):
		return fitting{fit: fails}
	case t.isTooWide(c, o, own):
		return fitting{unsure, own, o.cause}
	}
	return fitting{follows, passOn(c, o.tight, own), o.cause}
}

// isTooWide reports whether bridging has left so little to go on that meeting the result proves nothing.
func (t *Trail) isTooWide(c *cell, o outcome, own number.Interval) bool {
	const wideShare, severalUnits = 0.1, 4
	width := o.tight.Width()
	if !width.IsFinite() {
		return true
	}
	if !o.bridged || !o.tight.Mid().Abs().Scale(wideShare).Less(width) {
		return false
	}
	unit := t.Typical.Unit(c.Number)
	near := own.Widen(unit)
	if !unit.Scale(severalUnits).Less(width) || isNear(near, o.tight.Mid(), farFromKey) {
		return false
	}
	return t.isMistaken() || !isNear(near, t.Value(c.row, c.column), farFromKey)
}

func (t *Trail) isKey(c *cell, own number.Interval) bool {
	if t.isMistaken() {
		return false
	}
	key := number.Point(t.Value(c.row, c.column))
	return own.Meets(key) || c.row > 0 && own.Meets(t.tolerated(c, key, t.Value(c.row-1, c.column)))
}

// acceptAsKey keeps every account, since a cell that matches the key says nothing about them.
func (t *Trail) acceptAsKey(c *cell, own number.Interval) {
	mark := c.mark(report.Correct)
	mark.Passed = passOn(c, number.Point(t.Value(c.row, c.column)), own)
	for _, a := range t.accounts {
		a.set(c.step.slot, mark.Passed, c.Number, NoCause)
	}
	t.Marks = append(t.Marks, mark)
}

// fitOtherwise tries, for a cell that does not follow as it stands, all that comes before calling it wrong.
func (t *Trail) fitOtherwise(c *cell, own number.Interval, account int) fitting {
	if direct := t.fitDirectly(c, own, account); direct.fit != fails {
		return direct
	}
	if !c.taken && !c.isRepeat {
		if other := t.fitAnotherWay(c, own, account); other.fit != fails {
			return other
		}
	}
	o := t.outcomes[account]
	if c.IsCoarse(t.Least) && t.method.kind(c.at) != reference.Given {
		digits := c.OwnInterval()
		if c.Number.IsZero() {
			digits = t.coarseZero
		}
		if digits.Meets(o.tight) {
			return fitting{coarse, passOn(c, o.tight, digits), o.cause}
		}
	}
	if o.bridged && t.meets(c, o.loose, own, account) {
		return fitting{unsure, own, o.cause}
	}
	return fitting{fit: fails}
}

// fitAnotherWay works the cell by its shortcuts, and then with early rounding.
func (t *Trail) fitAnotherWay(c *cell, own number.Interval, account int) fitting {
	a := t.accounts[account]
	for i := range c.step.shortcuts {
		other := a.evaluate(&c.step.shortcuts[i])
		if !isNarrow(other.tight) {
			// Short inputs leave too wide a range to go by, but may have been used just as they are written.
			if exact := t.asShown(a, &c.step.shortcuts[i]); isNarrow(exact) && t.meets(c, exact, own, account) {
				return fitting{follows, own, other.cause}
			}
		} else if t.meets(c, other.tight, own, account) {
			return fitting{follows, passOn(c, other.tight, own), other.cause}
		}
	}
	if earlier, isKnown := a.meant[c.step.slot]; isKnown && earlier.row == c.row-1 {
		t.scratch = append(t.scratch[:0], a.tight...)
		t.scratch[c.step.slot] = earlier.value
		if result := c.step.main.run(t.scratch); t.meets(c, result, own, account) {
			return fitting{follows, passOn(c, result, own), t.outcomes[account].cause}
		}
	}
	if redone, ok := t.redoRounded(a, &c.step.main, own); ok {
		return fitting{followsEarly, passOn(c, redone, own), t.outcomes[account].cause}
	}
	return fitting{fit: fails}
}

func isNarrow(i number.Interval) bool { return i.Width().Less(i.Size().Scale(farFromKey)) }

func (t *Trail) asShown(a *account, f *formula) number.Interval {
	t.scratch = append(t.scratch[:0], a.tight...)
	for _, input := range f.inputs {
		if t.method.Columns[input].Formula != nil {
			t.scratch[input] = number.Point(a.facts[input].shown)
		}
	}
	return f.run(t.scratch)
}

// working records the first account, which is the one that takes every cell as written.
func (t *Trail) working(c *cell) *Working {
	a, o := t.accounts[0], t.outcomes[0]
	w := &Working{Expected: o.tight.Mid(), Span: o.tight, Before: a.facts[c.step.slot].shown}
	switch {
	case c.isRepeat:
		w.Expected = w.Before
	case c.taken:
		w.Expected = t.method.fixed(c.row, c.at)
	case !t.isMistaken():
		w.Inputs = make(map[expr.Name]number.Wide, len(c.step.main.inputs))
		for _, input := range c.step.main.inputs {
			w.Inputs[t.Columns[input].Name] = a.facts[input].shown
		}
		w.Expected = t.fromShown(a, &c.step.main)
	}
	return w
}
