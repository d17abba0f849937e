package follow

import (
	"maps"
	"slices"

	"stepcheck/reference/number"
)

// account is one story of what the student was working with. A wrong cell
// makes two: it was used, or it was only miscopied.
type account struct {
	// tight allows for the rounding that the student evidently uses, and loose for the least precision.
	tight, loose []number.Interval
	facts        []fact
	// misses counts the cells of working that it has failed to give since the state last moved.
	misses int
	// through is the account at the end of the row in hand, where that has been bridged as a whole.
	through *account
	// meant holds, by slot, what a wrong value that is carried should have been. People who use
	// a wrong copy in their working may still update the right one.
	meant map[int]meant
}

type meant struct {
	row   int
	value number.Interval
}

type fact struct {
	shown   number.Wide // as written, or else as worked out
	cause   int
	bridged bool // worked out for a cell that is not written
}

func newAccount(slots int) *account {
	intervals := make([]number.Interval, 2*slots)
	return &account{
		meant: map[int]meant{},
		tight: intervals[:slots:slots],
		loose: intervals[slots:],
		facts: slices.Repeat([]fact{{cause: NoCause}}, slots),
	}
}

func (a *account) clone() *account {
	other := *a
	other.tight = slices.Clone(a.tight)
	other.loose = slices.Clone(a.loose)
	other.facts = slices.Clone(a.facts)
	other.meant = maps.Clone(a.meant)
	return &other
}

func (a *account) set(slot int, value number.Interval, shown number.Wide, cause int) {
	a.tight[slot] = value
	a.loose[slot] = value
	a.facts[slot] = fact{shown: shown, cause: cause}
}

// outcome is a formula's value in one account.
type outcome struct {
	tight, loose number.Interval
	cause        int
	bridged      bool
}

func exactly(value number.Interval) outcome {
	return outcome{tight: value, loose: value, cause: NoCause}
}

func (a *account) recall(slot int) outcome {
	return outcome{a.tight[slot], a.loose[slot], a.facts[slot].cause, a.facts[slot].bridged}
}

func (a *account) evaluate(f *formula) outcome {
	o := exactly(f.run(a.tight))
	for _, input := range f.inputs {
		o.cause = max(o.cause, a.facts[input].cause)
		o.bridged = o.bridged || a.facts[input].bridged
	}
	if o.bridged {
		o.loose = f.run(a.loose)
	}
	return o
}

// absorb merges other into a where nothing later could tell them apart.
func (a *account) absorb(other *account, carried []int) bool {
	if slices.ContainsFunc(carried, func(slot int) bool { return !a.tight[slot].Meets(other.tight[slot]) }) {
		return false
	}
	for _, slot := range carried {
		a.tight[slot] = a.tight[slot].Hull(other.tight[slot])
		a.loose[slot] = a.loose[slot].Hull(other.loose[slot])
		a.facts[slot].cause = min(a.facts[slot].cause, other.facts[slot].cause)
	}
	return true
}

func (t *Trail) mergeAccounts() {
	for i := len(t.accounts) - 1; i > 0; i-- {
		absorbs := func(a *account) bool { return a.absorb(t.accounts[i], t.method.carried) }
		if slices.ContainsFunc(t.accounts[:i], absorbs) {
			t.accounts = slices.Delete(t.accounts, i, i+1)
		}
	}
}

// keepBestAccounts drops those that the working has ruled out. Until the state moves, each cell
// of working may follow any of them, since a wrong value can be used in one place and not in the next.
func (t *Trail) keepBestAccounts() {
	fewest := slices.MinFunc(t.accounts, func(a, b *account) int { return a.misses - b.misses }).misses
	t.accounts = slices.DeleteFunc(t.accounts, func(a *account) bool { return a.misses > fewest })
	for _, a := range t.accounts {
		a.misses = 0
	}
}
