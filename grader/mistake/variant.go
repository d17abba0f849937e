package mistake

import (
	"slices"

	"stepcheck/grader/follow"
	"stepcheck/reference"
)

// variant is a mistaken method that a student may have followed.
type variant struct {
	*follow.Method
	mistake *reference.Mistake
	// fromStart is set where it shows only in the first rows.
	fromStart bool
	// isFitted is set where it was read off one cell, which it cannot fail to explain.
	isFitted bool
	// isAllOrNothing is set where it cannot be made in some rows and not in others.
	isAllOrNothing bool
	// touches lists the columns whose formulas are changed; nil means that any cell may be affected.
	touches []int
}

func (v *variant) freeValues() int {
	if v.isFitted {
		return 1
	}
	return 0
}

func newVariant(right *follow.Method, other *reference.Recurrence, mistake *reference.Mistake) *variant {
	touches, isComparable := right.Differences(other)
	if !isComparable {
		return &variant{Method: follow.NewMethod(other), mistake: mistake}
	}
	return &variant{Method: right.Varied(other, touches), mistake: mistake, touches: touches}
}

// rewritesOf compiles every distinct mistaken rewriting of r.
func rewritesOf(r *follow.Method) []*variant {
	var variants []*variant
	for mistake, other := range r.Rewritings() {
		variants = append(variants, newVariant(r, other, mistake))
	}
	return variants
}

// fitsTo returns the variants that depend on what this student wrote.
func fitsTo(t *follow.Trail) []*variant {
	variants := fitParameters(t)
	for _, mistake := range fittedMistakes {
		for _, v := range mistake.fit(t) {
			v.mistake = mistake.Mistake
			variants = append(variants, v)
		}
	}
	return variants
}

// rank orders the mistakes that explain the same cells.
func rank(r *reference.Recurrence, m *reference.Mistake) int {
	if at := slices.Index(r.Mistakes, m); at >= 0 {
		return at
	}
	if at := slices.IndexFunc(fittedMistakes, func(f fitted) bool { return f.Mistake == m }); at >= 0 {
		return len(r.Mistakes) + at
	}
	return len(r.Mistakes) + len(fittedMistakes)
}

// hasFreeValue reports whether a mistake is fitted to the work, so that it has room to fit nearly anything.
func hasFreeValue(r *reference.Recurrence, m *reference.Mistake) bool {
	return m.ID == WrongFormula || slices.ContainsFunc(r.Parameters, func(p reference.Parameter) bool {
		return p.Mistake == m.ID
	})
}
