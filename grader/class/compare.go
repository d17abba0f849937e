package class

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"stepcheck/grader/alike"
	"stepcheck/grader/intake"
	"stepcheck/problems"
)

// comparison is a class that has been marked, one student at a time. It changes nobody's mark.
type comparison struct {
	marker   marker
	students []intake.Student
	roll     roll
	rulings  *rulings
	works    []*Work
	evidence []evidence
}

// markClass hands each student's marking to use, from any goroutine, and then compares them all.
// Feedback is written by use, so nothing that the comparing finds can reach it.
func (job Job) markClass(
	ctx context.Context, class *intake.Class, rulings *rulings, use func(student int, m marking) error,
) ([]*Work, []alike.Group, error) {
	roll, err := job.callRoll(class)
	if err != nil {
		return nil, nil, err
	}
	c := comparison{
		marker: newMarker(job.Set, !job.NoReveal), students: class.Students, roll: roll, rulings: rulings,
		works: make([]*Work, len(class.Students)), evidence: make([]evidence, len(class.Students)),
	}
	err = inParallel(ctx, len(c.students), func(i int) error {
		marked := c.marker.mark(c.students[i], roll.submitted[i], rulings.readings(c.students[i].ID))
		c.works[i] = marked.work
		c.evidence[i] = c.marker.gather(marked)
		return use(i, marked)
	})
	if err != nil {
		return nil, nil, err
	}
	for i, e := range c.evidence {
		if e.keyFile != "" {
			c.works[i].suspectAll(e.keyFile + " is, or holds, stepcheck's own answer key or the output of solve.")
		}
	}
	if err := c.findOthersNumbers(ctx); err != nil {
		return nil, nil, err
	}
	return c.works, c.findAlike(), nil
}

func (c *comparison) findAlike() []alike.Group {
	signs := make([][]alike.Sign, len(c.evidence))
	for i, e := range c.evidence {
		signs[i] = e.signs
	}
	groups := alike.Find(signs)
	for _, g := range groups {
		for _, a := range g.Students {
			for _, b := range g.Students {
				c.link(a, b)
			}
		}
	}
	return groups
}

func (c *comparison) link(a, b int) {
	own := c.works[a]
	if at, isListed := slices.BinarySearch(own.Alike, c.works[b].ID); !isListed && a != b {
		own.Alike = slices.Insert(own.Alike, at, c.works[b].ID)
	}
}

// owner is someone whose numbers a piece of work may have.
type owner struct {
	id    problems.StudentID
	label string
	// submission is their place in the class, or -1.
	submission int
}

// owners has each submission in its place, and then those of the class list who have none.
func (c *comparison) owners() (all []owner, byID map[string]owner) {
	byID = map[string]owner{}
	for i, w := range c.works {
		all = append(all, owner{id: w.Variant, label: w.Label(), submission: i})
		byID[w.Variant.Folded()] = all[i]
	}
	for _, student := range c.roll.listed {
		if _, isKnown := byID[student.ID.Folded()]; !isKnown {
			absent := owner{id: student.ID, label: labelOf(string(student.ID), student.Name), submission: -1}
			all = append(all, absent)
			byID[student.ID.Folded()] = absent
		}
	}
	return all, byID
}

// findOthersNumbers sends to review the work that was done with other numbers than the student's own.
func (c *comparison) findOthersNumbers(ctx context.Context) error {
	inDoubt := 0
	for _, e := range c.evidence {
		if e.isInDoubt() {
			inDoubt++
		}
	}
	if inDoubt == 0 {
		return nil
	}
	isMostOfClass := 2*inDoubt > len(c.evidence)
	owners, byID := c.owners()
	index, err := c.indexOf(ctx, owners)
	if err != nil {
		return err
	}
	fitted := make([][]owner, len(c.works))
	err = inParallel(ctx, len(c.works), func(i int) error {
		if !c.evidence[i].isInDoubt() {
			return nil
		}
		var suspects []owner
		for _, at := range index.Sources(i) {
			suspects = append(suspects, owners[at])
		}
		for _, id := range c.idsToTry(i, isMostOfClass) {
			named, isKnown := byID[id.Folded()]
			if !isKnown {
				named = owner{id: id, label: fmt.Sprintf("the id “%s”", id), submission: -1}
			}
			suspects = append(suspects, named)
		}
		fitted[i] = c.tryNumbersOf(i, suspects)
		return nil
	})
	for i, sources := range fitted {
		for _, source := range sources {
			if source.submission >= 0 {
				c.link(i, source.submission)
				c.link(source.submission, i)
			}
		}
	}
	return err
}

func (c *comparison) indexOf(ctx context.Context, owners []owner) (*alike.Index, error) {
	traces := make([]alike.Trace, len(owners))
	err := inParallel(ctx, len(owners), func(i int) error {
		if i < len(c.evidence) {
			traces[i] = c.evidence[i].trace
		} else if set, err := c.marker.set.For(owners[i].id); err == nil { // with no variant, none can be copied
			traces[i] = alike.TraceOfKey(set)
		}
		return nil
	})
	return alike.NewIndex(traces), err
}

// idsToTry has those that the files name. It has the student's other ids too where their work, or most of the
// class's, looks as if the numbers were handed out by another column.
func (c *comparison) idsToTry(student int, isMostOfClass bool) []problems.StudentID {
	e := c.evidence[student]
	hasDoubts := func(p Part) bool { return p.Doubts != nil }
	if !isMostOfClass && e.startsElsewhere == nil && !slices.ContainsFunc(c.works[student].Parts, hasDoubts) {
		return e.madeFor
	}
	return slices.Concat(e.madeFor, c.roll.submitted[student].aliases)
}

// tryNumbersOf marks a student's work by each suspect's numbers, and returns those whom it fits.
func (c *comparison) tryNumbersOf(student int, suspects []owner) []owner {
	const mostTried = 16
	w := c.works[student]
	tried := map[string]bool{"": true, w.Variant.Folded(): true}
	suspects = slices.DeleteFunc(suspects, func(o owner) bool {
		isTried := tried[o.id.Folded()]
		tried[o.id.Folded()] = true
		return isTried
	})
	best := maps.Clone(c.evidence[student].fits)
	fits := make([]*owner, len(w.Parts))
	for _, suspect := range suspects[:min(len(suspects), mostTried)] {
		as := identity{IDs: []problems.StudentID{suspect.id}}
		marks := c.marker.checkAs(c.students[student], as, c.rulings.readings(w.ID)).report
		for k := range best {
			if fit := alike.FitOf(marks.Problems[k]); fit.IsBetterThan(best[k]) {
				best[k] = fit
				fits[k] = &suspect
			}
		}
	}
	var fitted []owner
	for k, source := range fits {
		part := &w.Parts[k]
		if source != nil {
			fitted = append(fitted, *source)
			part.suspect(fmt.Sprintf("%s: the work fits the numbers of %s.", part.ID, source.label))
		} else if slices.Contains(c.evidence[student].startsElsewhere, part.ID) {
			part.suspect(fmt.Sprintf("%s: the work starts from other numbers than those of %s.", part.ID, w.Variant))
		}
	}
	return fitted
}
