package printed

import (
	"slices"
	"strings"
)

var namesOfSteps = []string{"step", "iter", "iteration", "epoch"}

func isNameOfSteps(name string) bool {
	return slices.ContainsFunc(namesOfSteps, func(word string) bool { return strings.EqualFold(name, word) })
}

// step returns the count that opens a line such as "Epoch 3: w = 0.5".
func (s *scanned) step() (count int, isCounted bool) {
	if len(s.figures) < 2 || !isNameOfSteps(nameIn(s.figures[0].before)) {
		return 0, false
	}
	return s.figures[0].count()
}

// withoutInterruptions drops the words, such as "saved", that a loop prints between two of its steps.
func withoutInterruptions(lines []scanned) []scanned {
	kept := lines[:0]
	last := -1 // the latest line with a number
	for _, line := range lines {
		isAfterGap := last >= 0 && len(kept) > last+1
		if isAfterGap && line.goesOnFrom(&kept[last]) && blanksAt(kept[last+1:]) < len(kept[last+1:]) {
			kept = kept[:last+1]
		}
		if line.figures != nil {
			last = len(kept)
		}
		kept = append(kept, line)
	}
	return kept
}

func (s *scanned) goesOnFrom(earlier *scanned) bool {
	own, isCounted := s.step()
	before, wasCounted := earlier.step()
	return isCounted && wasCounted && s.shape == earlier.shape && own > before
}

// tellApartByName keeps the array under "Weights:" from being taken for the like of one under "Gradient:".
func tellApartByName(lines []scanned) {
	for i := 1; i < len(lines); i++ {
		line := &lines[i]
		isAlone := i+1 == len(lines) || lines[i+1].shape != line.shape
		if lines[i-1].isName() && isAlone && line.isBare() {
			line.shape = lines[i-1].Text + line.shape
		}
	}
}

// isName reports whether a line only announces what is under it.
func (s *scanned) isName() bool {
	return s.figures == nil && (strings.HasSuffix(s.Text, ":") || strings.HasSuffix(s.Text, "="))
}
