package problems

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"stepcheck/reference/expr"
)

// mostSurveyed is how many variants a survey builds.
const mostSurveyed = 200

// Survey says how many variants a problem has, and how many of them are no fair exercise.
type Survey struct {
	Variants float64 // there may be more than an int holds
	// Tried is all of them, or a sample, and Fair is how many of those nothing spoils.
	Tried, Fair int
	SetAside    []SetAside // the commonest first
	// Unused lists the constants that vary and change nothing.
	Unused []expr.Name
}

// SetAside counts the variants that have one flaw, and gives the first.
type SetAside struct {
	Warning
	Count   int
	Numbers string
}

// Usable estimates how many different variants students can get.
func (s Survey) Usable() float64 { return s.Variants * float64(s.Fair) / float64(s.Tried) }

// IsSample reports whether there were too many variants to try them all.
func (s Survey) IsSample() bool { return float64(s.Tried) < s.Variants }

// Survey tries the variants of a problem that varies.
func (p *Problem) Survey() Survey {
	s := Survey{Variants: 1, Unused: p.unusedConstants()}
	used := slices.DeleteFunc(slices.Clone(p.Vary), func(v Varying) bool { return slices.Contains(s.Unused, v.Name) })
	for _, v := range used {
		s.Variants *= float64(v.Count)
	}
	s.Tried = int(min(s.Variants, mostSurveyed))
	flawed := map[Flaw]SetAside{}
	for i := range s.Tried {
		values := p.nthVariant(used, i)
		if s.IsSample() {
			values = draw(p.Vary, "", "", i)
		}
		_, warning := p.recipe.try(values)
		if warning == nil {
			s.Fair++
			continue
		}
		like := cmp.Or(flawed[warning.Flaw], SetAside{Warning: *warning, Numbers: describeValues(values)})
		like.Count++
		flawed[warning.Flaw] = like
	}
	s.SetAside = slices.SortedFunc(maps.Values(flawed), func(a, b SetAside) int {
		return cmp.Or(b.Count-a.Count, cmp.Compare(a.Flaw, b.Flaw))
	})
	return s
}

func (p *Problem) nthVariant(vary []Varying, n int) expr.Values {
	values := p.drawn()
	for _, v := range vary {
		values[v.Name] = v.value(n % v.Count)
		n /= v.Count
	}
	return values
}

// unusedConstants finds those whose other values leave the question as it is.
func (p *Problem) unusedConstants() []expr.Name {
	var unused []expr.Name
	same, _ := p.recipe.build(p.drawn())
	for _, v := range p.Vary {
		changesQuestion := func(i int) bool {
			values := p.drawn()
			values[v.Name] = v.value(i)
			other, err := p.recipe.build(values)
			return err != nil || other.question() != same.question()
		}
		if v.Count > 1 && !slices.ContainsFunc([]int{0, v.Count / 2, v.Count - 1}, changesQuestion) {
			unused = append(unused, v.Name)
		}
	}
	return unused
}

// question is all that a student is told, and all that the key is worked from.
func (p *Problem) question() string {
	shown := *p
	shown.hidesRule = false
	parts := []any{p.Statement, shown.Givens(), p.HandIn(), p.Examples()}
	for _, q := range p.Questions {
		parts = append(parts, q.Key(p.Asked(p.Conventions()[0])))
	}
	return fmt.Sprint(parts...)
}

func describeValues(values expr.Values) string {
	var parts []string
	for _, name := range slices.Sorted(maps.Keys(values)) {
		parts = append(parts, string(name)+" = "+values[name].Exact())
	}
	return strings.Join(parts, ", ")
}
