package problems

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Set is what a student hands in at once: one problem or several, and the items that a person marks.
type Set struct {
	ID        ID
	Title     string
	Problems  []*Problem
	ForPerson []Item
	// Sources holds each file that the set was read from, the first one first.
	Sources []Source
	BuiltIn bool
	// Options are those that With has applied.
	Options Options
	// Student is the one that For was given, where anything varies.
	Student StudentID
}

// Source is a problem, set or data file as it was read.
type Source struct {
	Path    string
	Content []byte
	// IsAbsolute is set where another file names it by an absolute path.
	IsAbsolute bool
}

// Item is a drawing or a piece of prose, which the program never marks.
type Item struct {
	ID    ID      `toml:"id" json:"id"`
	Title string  `toml:"title" json:"title"`
	Marks float64 `toml:"marks" json:"marks"`
	// Rubric, if there is one, parts the marks among the things that earn them.
	Rubric []Criterion `toml:"rubric" json:"-"`
}

// Criterion is one line of a rubric.
type Criterion struct {
	Text  string  `toml:"text"`
	Marks float64 `toml:"marks"`
}

// Ref is how a command would name the set.
func (s *Set) Ref() string { return ref(s.ID, s.BuiltIn) }

// Marks returns the marks that the program gives, and those that wait for a person.
func (s *Set) Marks() (program, person float64) {
	for _, p := range s.Problems {
		program += p.Marks
	}
	for _, item := range s.ForPerson {
		person += item.Marks
	}
	return program, person
}

// Problem returns the set's problem with that id, or nil.
func (s *Set) Problem(id ID) *Problem {
	if at := slices.IndexFunc(s.Problems, func(p *Problem) bool { return p.ID == id }); at >= 0 {
		return s.Problems[at]
	}
	return nil
}

// Options are the changes that flags make to a set.
type Options struct {
	Convention ConventionName `json:"convention,omitempty"`
	Settings   []string       `json:"set,omitempty"` // each is name=value
	Marking    MarkingChanges `json:"marking"`
	Student    StudentID      `json:"student,omitempty"`
}

// With returns a copy of s with the options applied to each problem that they
// fit. An option that fits none is an error.
func (s *Set) With(options Options) (*Set, error) {
	changed := *s
	changed.Problems, changed.Options = nil, options
	for _, p := range s.Problems {
		own := *p
		if err := own.Marking.apply(options.Marking); err != nil {
			return nil, err
		}
		changed.Problems = append(changed.Problems, &own)
	}
	if options.Convention != "" {
		if err := changed.applyToAny(func(p *Problem) error { return p.pin(options.Convention) }); err != nil {
			return nil, err
		}
	}
	for _, setting := range options.Settings {
		if err := changed.applyToAny(func(p *Problem) error { return p.set(setting) }); err != nil {
			return nil, fmt.Errorf("--set %s: %w", setting, err)
		}
	}
	if options.Student != "" {
		return changed.For(options.Student)
	}
	return &changed, nil
}

func (s *Set) applyToAny(change func(*Problem) error) error {
	var first error
	fitted := false
	for _, p := range s.Problems {
		err := change(p)
		first, fitted = cmp.Or(first, err), fitted || err == nil
	}
	if fitted {
		return nil
	}
	return first
}

func (p *Problem) set(setting string) error {
	name, value, hasValue := strings.Cut(setting, "=")
	choice, known := p.ChoiceNamed(name)
	if !hasValue || !known || !p.takes(choice) {
		var taken []string
		for _, choice := range AllChoices {
			if p.takes(choice) {
				taken = append(taken, string(choice))
			}
		}
		if taken == nil {
			return fmt.Errorf("%s has nothing to set", p.ID)
		}
		return fmt.Errorf("write name=value, where %s takes %s", p.ID, strings.Join(taken, ", "))
	}
	settings := p.Settings
	if err := p.Read(&settings, choice, value); err != nil {
		return err
	}
	p.Settings = settings
	return nil
}
