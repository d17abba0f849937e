package follow

import (
	"stepcheck/grader/report"
	"stepcheck/reference"
	"stepcheck/reference/number"
)

// isLoose reports whether a bare value of the state is accepted only because there is room for nearly any small step.
// One that is the key's, or is just what rounding the step would give, is not.
func (t *Trail) isLoose(c *cell, own number.Interval, room number.Wide) bool {
	o := t.outcomes[0]
	if t.method.kind(c.at) != reference.State || !o.bridged || c.isRepeat || t.isKey(c, own) {
		return false
	}
	if c.row > t.lastRow+1 { // a gap has a test of its own
		return false
	}
	const severalTimes = 2
	worked := o.tight.Mid()
	if room.Scale(severalTimes).Less(worked.Sub(t.accounts[0].facts[c.step.slot].shown).Abs()) {
		return false
	}
	// After a wrong cell, a memory that is not shown could be anything.
	isFree := o.cause != NoCause && t.HidesMemory()
	return isFree || !own.Contains(t.fromShown(t.accounts[0], &c.step.main))
}

// uncheckLoose leaves to a person a run in which many steps are loose, since invented numbers would look the same.
func (t *Trail) uncheckLoose() {
	const leastLoose = 3
	// Firm steps elsewhere vouch for a few loose ones, but less so beside a wrong cell.
	oneIn := 2
	if t.Count(report.Wrong) > 0 {
		oneIn = 4
	}
	loose, states := 0, 0
	for _, m := range t.Marks {
		if m.isLoose {
			loose++
		}
		if t.KindOf(m) == reference.State && !m.IsRepeat {
			states++
		}
	}
	for i, m := range t.Marks {
		if m.isLoose && loose >= max(leastLoose, states/oneIn) {
			t.Marks[i].Verdict = report.Unchecked
		}
	}
}

// fromShown works a formula from its inputs as they are written.
func (t *Trail) fromShown(a *account, f *formula) number.Wide {
	t.scratch = append(t.scratch[:0], a.tight...)
	for _, input := range f.inputs {
		t.scratch[input] = number.Point(a.facts[input].shown)
	}
	return f.run(t.scratch).Mid()
}
