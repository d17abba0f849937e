package follow

import (
	"math"
	"slices"

	"stepcheck/grader/report"
	"stepcheck/reference"
	"stepcheck/reference/number"
)

const (
	maxAccounts = 8
	// After manyForks wrong cells, more than two accounts only slow things down.
	manyForks = 200
)

// fork splits each account at a wrong cell: it was used, or it was only miscopied.
// Where a memory is not shown, the slip may also have been in that.
func (t *Trail) fork(c *cell, own number.Interval) {
	cause, slot := len(t.Marks), c.step.slot
	if !t.method.steps[slot].feeds || c.Entry == t.screened {
		return
	}
	if t.method.kind(c.at) == reference.Given {
		own = number.Point(c.Number)
	}
	most := maxAccounts
	if t.forks++; t.forks > manyForks {
		most = 2
	}
	for i, a := range t.accounts {
		o := t.outcomes[i]
		if len(t.accounts) < most && o.tight.IsDefined() {
			t.accounts = append(t.accounts, t.asMiscopied(a, c, o))
		}
		if c.isRepeat || t.method.kind(c.at) == reference.Memory {
			a.meant[slot] = meant{c.row, t.Typical.Blur(o.tight)}
		}
		a.set(slot, own, c.Number, cause)
		if memory := c.step.memory; memory >= 0 && a.facts[memory].bridged && len(t.accounts) < most {
			shift := own.Sub(o.tight).Div(number.Point(c.step.perMemory))
			slipped := a.clone()
			slipped.tight[memory] = a.tight[memory].Add(shift)
			slipped.loose[memory] = a.loose[memory].Add(shift)
			slipped.facts[memory].cause = cause
			t.accounts = append(t.accounts, slipped)
		}
	}
	t.accounts = t.accounts[:min(len(t.accounts), most)]
}

func (t *Trail) asMiscopied(a *account, c *cell, o outcome) *account {
	meant := o.tight
	// Nobody copies so many digits by hand, nor then goes on from a rough value.
	const mostByHand = 9
	if c.Figures > mostByHand {
		meant = t.Typical.Blur(meant)
	} else if !c.taken {
		meant = t.miscopied.Blur(meant)
	}
	miscopied := a.clone()
	miscopied.set(c.step.slot, meant, o.tight.Mid(), o.cause)
	return miscopied
}

// judgeOverflow accepts NaN and inf where the value, or one that it is worked from, is past a float's range.
func (t *Trail) judgeOverflow(c *cell) {
	mark := c.mark(report.Wrong)
	for i, a := range t.accounts {
		isPast := func(input int) bool { return overflows(a.facts[input].shown) }
		if overflows(t.outcomes[i].tight.Mid()) || slices.ContainsFunc(c.step.main.inputs, isPast) {
			mark.Verdict = report.Carried
			mark.Cause = t.outcomes[i].cause
			break
		}
	}
	keyOverflows := !t.isMistaken() && overflows(t.Value(c.row, c.column))
	if keyOverflows || mark.Verdict == report.Carried && mark.Cause == NoCause {
		mark.Verdict = report.Correct
	}
	if mark.Verdict == report.Wrong {
		mark.Working = t.working(c)
	}
	for i, a := range t.accounts {
		o := t.outcomes[i]
		if mark.Verdict != report.Wrong {
			// A point, because nothing written will narrow the interval again.
			o.tight = number.Point(o.tight.Mid())
		} else if len(t.accounts) < maxAccounts {
			used, noValue := a.clone(), number.Float(math.NaN())
			used.set(c.step.slot, number.Point(noValue), noValue, len(t.Marks))
			t.accounts = append(t.accounts, used)
		}
		a.set(c.step.slot, o.tight, o.tight.Mid(), o.cause)
	}
	t.Marks = append(t.Marks, mark)
}
