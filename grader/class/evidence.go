package class

import (
	"slices"

	"stepcheck/grader"
	"stepcheck/grader/alike"
	"stepcheck/grader/key"
	"stepcheck/problems"
)

// evidence is what is kept of one student's files until the whole class can be compared.
type evidence struct {
	signs []alike.Sign
	trace alike.Trace
	// keyFile names a file that is a key.
	keyFile string
	// madeFor is whom the files say that they were handed out to.
	madeFor []problems.StudentID
	// startsElsewhere lists the problems that set out from other numbers than the student's.
	startsElsewhere []problems.ID
	// fits has each problem whose work may be on another's numbers, by its place in the set.
	fits map[int]alike.Fit
}

func (e evidence) isInDoubt() bool { return len(e.fits) > 0 }

func (m marker) gather(marked marking) evidence {
	e := evidence{signs: alike.SignsIn(m.revealed(marked), marked.files.Books)}
	knownAs := marked.work.Label() + " " + string(marked.work.Variant)
	hasName := false
	for _, book := range marked.files.Books {
		if key.IsKey(book) {
			e.keyFile = book.Name
		}
		if cell := key.NameIn(book); cell.Text != "" && !hasName {
			hasName = true
			e.signs = append(e.signs, alike.NameSign(cell.Text, cell.At.String(), knownAs))
		}
		if m.set.Varies() {
			e.madeFor = append(e.madeFor, grader.MadeWith(book).Student)
		}
	}
	if !m.set.Varies() {
		return e
	}
	e.fits = map[int]alike.Fit{}
	e.trace = alike.TraceOf(marked.grader.Set, marked.report, marked.files.Books)
	for i, p := range marked.report.Problems {
		if !m.set.Problems[i].Varies() || !alike.MayBeAnothers(p, marked.report) {
			continue
		}
		e.fits[i] = alike.FitOf(p)
		if alike.StartsElsewhere(p) {
			e.startsElsewhere = append(e.startsElsewhere, p.ID)
		}
	}
	return e
}

// suspect asks for a person's mark on a problem. Unlike a Doubt, it shows nowhere in the student's feedback.
func (part *Part) suspect(reason string) {
	part.Suspicions = append(part.Suspicions, reason)
	part.HangsOnCells = false
}

func (w *Work) suspectAll(reason string) {
	isAnyAttempted := slices.ContainsFunc(w.Parts, func(p Part) bool { return p.Attempted })
	for i := range w.Parts {
		if w.Parts[i].Attempted || !isAnyAttempted {
			w.Parts[i].suspect(reason)
		}
	}
}

// keepComparison carries over what was found by comparing the class, to the same files marked again.
func (w *Work) keepComparison(earlier *Work) {
	if earlier.Digest != w.Digest {
		return
	}
	w.Alike = earlier.Alike
	for i, part := range earlier.Parts {
		for _, reason := range part.Suspicions {
			w.Parts[i].suspect(reason)
		}
	}
}
