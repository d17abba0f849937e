package problems

import (
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"stepcheck/reference/expr"
)

// StudentID is what a student's variant is drawn from. Letter case and surrounding spaces do not count.
type StudentID string

// Folded is the same for two ids that are one student's.
func (id StudentID) Folded() string {
	return strings.ToLower(strings.TrimSpace(norm.NFKC.String(string(id))))
}

// mostDraws is how often one student's numbers are drawn before the problem is given up as having no fair variant.
const mostDraws = 300

// recipe is what it takes to build a problem again with other constants. It reads no file.
type recipe struct {
	document document
	file     problemFile
	id       ID
	builtIn  bool
	vary     []Varying
	// dataFile is the file that data_file names, or why it could not be read.
	dataFile Source
	dataErr  error

	stabilities stabilities
}

func (r *recipe) build(drawn expr.Values) (*Problem, error) {
	doc := r.document
	doc.faults = nil
	b := builder{document: &doc, recipe: r, file: r.file}
	p := b.build(drawn)
	return p, doc.err()
}

// Varies reports whether students have numbers of their own.
func (p *Problem) Varies() bool { return len(p.Vary) > 0 }

// Varies reports whether any problem does.
func (s *Set) Varies() bool { return slices.ContainsFunc(s.Problems, (*Problem).Varies) }

// IsExample reports whether the set's numbers vary, and are as yet nobody's. Such a set is not to be marked against.
func (s *Set) IsExample() bool {
	return slices.ContainsFunc(s.Problems, func(p *Problem) bool { return p.Varies() && p.Student == "" })
}

// ErrNoStudent is returned where an example would be taken for a student's own numbers.
var ErrNoStudent = errors.New("each student has numbers of their own, and it has not been said whose these should be")

// draw picks a value for each constant. Students' variants rest on it, so it must never change.
// Each constant is drawn by its name, so problems that share a constant share its value.
func draw(vary []Varying, seed string, student StudentID, attempt int) expr.Values {
	drawn := expr.Values{}
	for _, v := range vary {
		var message []byte
		for _, part := range []string{seed, student.Folded(), string(v.Name), fmt.Sprint(attempt)} {
			message = fmt.Appendf(message, "%d:%s", len(part), part)
		}
		digest := sha256.Sum256(message)
		drawn[v.Name] = v.value(int(binary.BigEndian.Uint64(digest[:]) % uint64(v.Count)))
	}
	return drawn
}

// For returns the set with one student's own numbers, and with the marks, conventions and options that s has.
// A problem that does not vary is shared with s. It is safe for concurrent use.
func (s *Set) For(student StudentID) (*Set, error) {
	const longestID = 200
	if student.Folded() == "" || len(student) > longestID {
		return nil, fmt.Errorf("a student's id must have from 1 to %d characters", longestID)
	}
	if !s.Varies() {
		return s, nil
	}
	own := *s
	own.Student = student
	own.Problems = slices.Clone(s.Problems)
	for i, p := range s.Problems {
		if !p.Varies() {
			continue
		}
		variant, err := s.variantOf(p, student)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", p.ID, err)
		}
		variant.takeChangesFrom(p)
		variant.Student = student
		own.Problems[i] = variant
	}
	return &own, nil
}

// variantOf gives predictions the numbers of the table that they follow, whatever was drawn again there.
func (s *Set) variantOf(p *Problem, student StudentID) (*Problem, error) {
	table := s.Problem(p.Follows)
	if table == nil || table.seed != p.seed || !slices.EqualFunc(table.Vary, p.Vary, Varying.equal) {
		return p.fairVariant(student)
	}
	leader, err := table.fairVariant(student)
	if err != nil {
		return nil, err
	}
	return p.recipe.build(leader.drawn())
}

// ErrNoSeed is returned where a problem varies, and neither it nor its set has a seed.
var ErrNoSeed = errors.New(`it has [vary] but no seed; add seed = "a secret of this term" to it or to its set`)

// fairVariant draws until nothing spoils the exercise. It goes by the file alone, whatever a set or a flag changes.
func (p *Problem) fairVariant(student StudentID) (*Problem, error) {
	if p.seed == "" {
		return nil, ErrNoSeed
	}
	for attempt := range mostDraws {
		if variant, flaw := p.recipe.try(draw(p.Vary, p.seed, student, attempt)); flaw == nil {
			return variant, nil
		}
	}
	return nil, fmt.Errorf("none of %d variants is a fair exercise; `stepcheck validate` says why", mostDraws)
}

// try builds a variant, and returns the first thing that spoils it, if any does.
func (r *recipe) try(drawn expr.Values) (*Problem, *Warning) {
	variant, err := r.build(drawn)
	if faults, ok := errors.AsType[Faults](err); ok {
		return nil, &Warning{Flaw: FlawInvalid, Text: faults[0].Key + ": " + faults[0].Message}
	}
	for warning := range variant.flaws() {
		return nil, &warning
	}
	return variant, nil
}

func (p *Problem) drawn() expr.Values {
	values := expr.Values{}
	for _, v := range p.Vary {
		values[v.Name] = p.Constants[v.Name]
	}
	return values
}

// takeChangesFrom repeats what a set and the flags have done to another variant.
func (p *Problem) takeChangesFrom(other *Problem) {
	p.Marks = other.Marks
	p.Marking = other.Marking
	p.Pinned = other.Pinned
	p.seed = other.seed
	p.Settings = other.Settings
	for i := range p.Cases {
		if chosen := other.Settings.Case; chosen != nil && chosen.Name == p.Cases[i].Name {
			p.Settings.Case = &p.Cases[i]
		}
	}
}

// example builds the variant that stands for a problem until a student is named. It has each varying constant's
// value under [constants], or else its first; or other values, where those make no valid problem.
func (r *recipe) example() (*Problem, error) {
	const mostTries = 20
	values := expr.Values{}
	for _, v := range r.vary {
		values[v.Name] = v.value(0)
		if own, err := readNumber(string(r.file.Constants[string(v.Name)])); err == nil {
			values[v.Name] = own
		}
	}
	p, err := r.build(values)
	for attempt := 0; err != nil && len(r.vary) > 0 && attempt < mostTries; attempt++ {
		if other, otherErr := r.build(draw(r.vary, "", "", attempt)); otherErr == nil {
			return other, nil
		}
	}
	return p, err
}
