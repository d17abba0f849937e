package task

import (
	"cmp"
	"slices"

	"stepcheck/grader/report"
)

// attempt is a piece that has been judged.
type attempt struct {
	*Marks
	piece     *Piece
	isEarlier bool
	// isDisputed is set where one of its answers is left to a person because another disagrees.
	isDisputed bool
	// isOutranked is set for a run that was not judged, since others promised more.
	isOutranked bool
}

// attempts is all of one student's work on one problem.
type attempts []*attempt

func judge(p *Problem, s *Submission, pieces []*Piece) attempts {
	var all attempts
	for _, piece := range slices.SortedStableFunc(slices.Values(pieces), likelierFirst) {
		a := &attempt{Marks: newMarks(p), piece: piece, isEarlier: s.IsEarlier(piece)}
		if a.isOutranked = all.outrank(a); !a.isOutranked {
			piece.Write(a.Marks)
		}
		if a.isOutranked || a.Attempted || slices.ContainsFunc(a.answers, (*Answer).isGiven) {
			all = append(all, a)
		}
	}
	asWritten := func(a, b *attempt) int { return slices.Index(pieces, a.piece) - slices.Index(pieces, b.piece) }
	slices.SortFunc(all, asWritten)
	return all
}

// likelierFirst orders pieces by how well they promise to score.
func likelierFirst(a, b *Piece) int {
	switch {
	case a.Complete && !b.Complete:
		return -1
	case b.Complete && !a.Complete:
		return 1
	}
	return cmp.Or(b.Fitting*a.Size-a.Fitting*b.Size, b.Fitting-a.Fitting)
}

// outrank reports whether a run need not be judged: its slot is full, or has several likelier runs already.
func (all attempts) outrank(a *attempt) bool {
	const mostRivals = 4
	if a.piece.Final == nil {
		return false
	}
	rivals := 0
	for _, other := range all {
		if other.isEarlier != a.isEarlier || !other.piece.Repeats(a.piece) {
			continue
		}
		rivals++
		if share, _ := other.share(a.piece.Slots[0]); share == 1 || rivals == mostRivals {
			return true
		}
	}
	return false
}

func (a *Answer) isGiven() bool { return a.Verdict != report.Missing }

// share returns what the attempt earns in a slot, and whether it answers it at all.
func (a *attempt) share(in Slot) (share float64, isAnswered bool) {
	for _, c := range a.credits {
		if c.slot == in {
			share = max(share, c.share)
			isAnswered = true
		}
	}
	for _, answer := range a.answers {
		if answer.Slot != in || !answer.isGiven() {
			continue
		}
		if answer.IsClaim && answer.Verdict == report.Wrong {
			return 0, true
		}
		share = max(share, answer.Share)
		isAnswered = true
	}
	return share, isAnswered
}

// best returns the attempt that counts for a slot, or nil. A later version comes before a better mark.
func (all attempts) best(in Slot) *attempt {
	var best *attempt
	for _, a := range all {
		if _, isAnswered := a.share(in); isAnswered && (best == nil || a.beats(best, in)) {
			best = a
		}
	}
	return best
}

func (a *attempt) beats(other *attempt, in Slot) bool {
	share, _ := a.share(in)
	otherShare, _ := other.share(in)
	switch {
	case a.isEarlier != other.isEarlier:
		return other.isEarlier
	case share != otherShare:
		return share > otherShare
	}
	return a.piece.Fitting > other.piece.Fitting
}

// dropReplaced takes out each blank that another list fills, and each answer that a later version gives again.
func (all attempts) dropReplaced() {
	best := map[Slot]*attempt{}
	for _, a := range all {
		for _, answer := range a.answers {
			if _, isKnown := best[answer.Slot]; !isKnown && answer.Slot != "" {
				best[answer.Slot] = all.best(answer.Slot)
			}
		}
	}
	for _, a := range all {
		a.answers = slices.DeleteFunc(a.answers, func(answer *Answer) bool {
			counted := best[answer.Slot]
			if counted == nil || counted == a {
				return false
			}
			return !answer.isGiven() || a.isEarlier && !counted.isEarlier
		})
	}
}

func (all attempts) allAnswers() []*Answer {
	var answers []*Answer
	for _, a := range all {
		answers = append(answers, a.answers...)
	}
	return answers
}

// choose parts the attempts that are reported from those that others make needless.
func (all attempts) choose(slots []Requirement) (reported, passedOver attempts) {
	counts := map[*attempt]bool{}
	hasOpenSlot := false
	for _, r := range slots {
		best := all.best(r.Slot)
		counts[best] = true
		hasOpenSlot = hasOpenSlot || best == nil && !r.Optional
	}
	for _, a := range all {
		// What earns nothing, or cannot be marked, may have been meant for the slot that is open.
		explainsGap := hasOpenSlot && a.fillsNoSlot(slots)
		if counts[a] || explainsGap || a.bearsOnOthers() {
			reported = append(reported, a)
		} else {
			passedOver = append(passedOver, a)
		}
	}
	return reported, passedOver
}

func (a *attempt) fillsNoSlot(slots []Requirement) bool {
	isEmptied := !a.Attempted && !slices.ContainsFunc(a.answers, (*Answer).isGiven)
	return !isEmptied && !slices.ContainsFunc(slots, func(r Requirement) bool {
		_, isAnswered := a.share(r.Slot)
		return isAnswered
	})
}

// bearsOnOthers reports whether the attempt may explain another's marks, even though it earns none itself.
func (a *attempt) bearsOnOthers() bool {
	return a.isDisputed || slices.ContainsFunc(a.answers, func(answer *Answer) bool { return answer.IsClaim })
}

// hasRivalRuns reports whether the attempt itself holds several runs for one slot.
func (a *attempt) hasRivalRuns() bool {
	credited := map[Slot]bool{}
	for _, c := range a.credits {
		if credited[c.slot] {
			return true
		}
		credited[c.slot] = true
	}
	under := map[Slot]string{}
	for _, answer := range a.answers {
		if first, found := under[answer.Slot]; found && first != answer.Under {
			return true
		}
		under[answer.Slot] = answer.Under
	}
	return false
}
