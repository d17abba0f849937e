package locate

import (
	"iter"
	"slices"

	"stepcheck/reference"
)

// Trial is a frame with the models that it could be work on, the likeliest first.
type Trial struct {
	Frame  *Frame
	Models []*Model
}

// guess returns the best guess at a frame's state, and the best of those that its headers suggest.
func (t Trial) guess(isFree func(*Cell) bool) (best, labelled *draft) {
	var drafts []*draft
	for d := range t.drafts(isFree) {
		drafts = append(drafts, d)
		if !d.isTable {
			continue
		}
		for _, guess := range d.guessesByLabel() {
			tried := d.tried(guess)
			if tried.isUnlikelyByPass() {
				continue
			}
			if labelled = better(labelled, tried); labelled.isFlawless() {
				return labelled, labelled
			}
		}
		if labelled != nil && labelled.hasOnlySlips() {
			return labelled, labelled
		}
	}
	for _, d := range drafts {
		for _, guess := range d.guessesByKey() {
			best = better(best, d.tried(guess))
		}
		if best != nil && best.isFlawless() {
			break
		}
	}
	if best != nil && best.evidence().bits >= margin {
		best = best.mended()
	}
	if labelled != nil && !best.overrules(labelled) {
		best = labelled
	}
	return best, labelled
}

// overrules reports whether the numbers are clear enough to go against the headers.
func (d *draft) overrules(labelled *draft) bool {
	return d != nil && d.isAnchored() && d.bits() > labelled.bits()+margin
}

// drafts yields an empty draft of the frame for each model, at each pace.
func (t Trial) drafts(isFree func(*Cell) bool) iter.Seq[*draft] {
	return func(yield func(*draft) bool) {
		g := t.Frame.grain(t.Models[0].least)
		for _, m := range t.Models {
			for _, p := range t.Frame.paces(m) {
				if !yield(newDraft(t.Frame, m, p, g, isFree)) {
					return
				}
			}
		}
	}
}

// isFlawless reports whether nothing could be gained by trying further guesses.
func (d *draft) isFlawless() bool { return d.isBeyondDoubt() && d.evidence().misses == 0 }

// hasOnlySlips reports whether a guess by the problem's own names leaves so little unexplained that no other could win.
func (d *draft) hasOnlySlips() bool {
	const fitsPerMiss = 4
	evidence := d.evidence()
	return d.isBeyondDoubt() && d.hasOwnNames() && d.isSound() && evidence.fits >= fitsPerMiss*evidence.misses
}

func (d *draft) isBeyondDoubt() bool {
	isOdd := func(l lane) bool { return l.multiple != 1 || l.misses > 0 && d.model.kind(l.column) == reference.Given }
	isWhole := len(d.leading) == len(d.model.state) && !d.missesStart
	return isWhole && !slices.ContainsFunc(d.others, isOdd) && d.evidence().bits >= d.index.chance()+4*margin
}

func (d *draft) isWholeState() bool { return d.isAnchored() && len(d.leading) == len(d.model.state) }

// guessByPosition is for work that leaves the key at once. In blocks, the labels beside the cells come first.
func (t Trial) guessByPosition(isFree func(*Cell) bool) *draft {
	var best *draft
	for d := range t.drafts(isFree) {
		if !d.isTable {
			best = better(best, d.bestOf(d.guessesByLabel()))
		}
		if d.isTable || best == nil || !best.isWholeState() {
			best = better(best, d.bestOf(append(d.guessesByPosition(), d.withoutState()...)))
		}
	}
	return best
}

// withoutState is the guess that a table shows only working.
func (d *draft) withoutState() [][]lane {
	if d.model.AnyStart || !d.isTable || len(d.fields) > widestTable/4 {
		return nil
	}
	return [][]lane{{}}
}

// guessByMistake tries the keys of the known mistakes.
func (t Trial) guessByMistake(isFree func(*Cell) bool) *draft {
	var best *draft
	for d := range t.drafts(isFree) {
		if d.hasTooManyPasses() {
			continue
		}
		for _, d.model = range d.model.mistaken() {
			for _, guess := range d.guessesByKey() {
				if len(guess) == len(d.model.state) {
					best = better(best, d.tried(guess))
				}
			}
		}
	}
	return best
}
