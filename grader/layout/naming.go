package layout

import (
	"maps"
	"slices"
	"strconv"

	"stepcheck/problems"
	"stepcheck/reference/expr"
	"stepcheck/reference/number"
)

// Naming gives the position of the weight that each stem stands for.
type Naming map[string]int

// namings lists the ways in which students name a problem's weights, its own first.
func namings(p *problems.Problem) []Naming {
	var own []string
	for _, weight := range p.Base.Weights {
		own = append(own, squash(string(weight)))
	}
	byRole := namedByRole(p)
	var all []Naming
	for _, stems := range append([][]string{own}, usualNames(p)...) {
		naming := maps.Clone(byRole)
		for k, stem := range stems {
			naming.add(stem, k)
		}
		all = append(all, naming)
	}
	return all
}

func (n Naming) add(stem string, position int) {
	n[stem] = position
	if stem == "w0" {
		n["wo"] = position // with the letter
	}
	if subscript := trailingDigits().FindString(stem); subscript != "" {
		n[subscript] = position // as in "grad1"
	}
}

// usualNames lists what textbooks call so many weights.
func usualNames(p *problems.Problem) [][]string {
	count := len(p.Base.Weights)
	letters := []string{"w", "theta"}
	if p.Base.Model == nil { // a model's x is its input
		letters = append(letters, "x")
	}
	var all [][]string
	for _, first := range []int{1, 0} {
		for _, letter := range letters {
			all = append(all, numbered(letter, first, count))
		}
	}
	coordinates := []string{"x", "y", "z"}
	if p.Base.Model == nil && count <= len(coordinates) {
		all = append(all, coordinates[:count])
	}
	return slices.CompactFunc(all, slices.Equal)
}

// numbered leaves one weight bare, since its w0 is its start.
func numbered(letter string, first, count int) []string {
	if count == 1 {
		return []string{letter}
	}
	stems := make([]string, count)
	for k := range stems {
		stems[k] = letter + strconv.Itoa(first+k)
	}
	return stems
}

// namedByRole names the weights that the model itself makes an intercept or a slope.
func namedByRole(p *problems.Problem) Naming {
	d := p.Base
	naming := Naming{}
	if len(d.Weights) == 1 {
		naming[""] = 0 // a bare "gradient"
	}
	if d.Model == nil {
		return naming
	}
	for k, weight := range d.Weights {
		partial := d.Model.Derive(weight)
		if value, _ := partial.Constant(); value.Equal(number.Int(1)) {
			naming["intercept"] = k
			naming["bias"] = k
		} else if len(d.Inputs) == 1 && partial.Equal(expr.Var(d.Inputs[0])) {
			naming["slope"] = k
		}
	}
	return naming
}

func (l *Lexicon) isWeight(stem string) bool {
	return slices.ContainsFunc(l.Namings, func(n Naming) bool {
		_, isKnown := n[stem]
		return isKnown
	})
}

func (l *Lexicon) isOwnWeight(stem string) bool {
	_, isOwn := l.Namings[0][stem]
	return isOwn && stem != ""
}
