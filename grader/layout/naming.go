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
	weights := p.Base.Weights
	own := make([]string, len(weights))
	for k, w := range weights {
		own[k] = squash(string(w))
	}
	spellings, byRole := [][]string{own}, described(p)
	families := []string{"w", "theta", "b", "beta", "a", "weight"}
	if p.Base.Model == nil {
		families = append(families, "x")
	}
	for _, first := range []int{0, 1} {
		for _, family := range families {
			numbered := make([]string, len(weights))
			for k := range numbered {
				numbered[k] = family + strconv.Itoa(first+k)
			}
			// With one weight, w0 is its start.
			if len(weights) > 1 {
				spellings = append(spellings, numbered)
			}
		}
	}
	if intercept, found := byRole["intercept"]; found && len(weights) > 1 && !slices.Contains(own, "b") {
		spellings = append(spellings, slices.Replace(slices.Clone(own), intercept, intercept+1, "b"))
	}
	for _, letters := range [][]string{{"w"}, {"x"}, {"theta"}, {"weight"}, {"x", "y"}, {"a", "b"}, {"b", "m"}, {"c", "m"}, {"b", "w"}, {"a", "b", "c"}} {
		isGiven := p.Base.Model != nil && letters[0] == "x"
		if len(letters) == len(weights) && !isGiven {
			backward := slices.Clone(letters)
			slices.Reverse(backward)
			spellings = append(spellings, letters, backward)
		}
	}
	var all []Naming
	for _, spelling := range spellings {
		naming := maps.Clone(byRole)
		for k, stem := range spelling {
			if naming[stem] = k; stem == "w0" {
				naming["wo"] = k // with the letter
			}
			if digits := trailingDigits().FindString(stem); digits != "" {
				naming[digits] = k // grad1
			}
		}
		if !slices.ContainsFunc(all, func(other Naming) bool { return maps.Equal(other, naming) }) {
			all = append(all, naming)
		}
	}
	return all
}

// described names the weights that the model itself makes an intercept or a slope.
func described(p *problems.Problem) Naming {
	naming := Naming{}
	if len(p.Base.Weights) == 1 {
		naming[""] = 0 // a bare "gradient"
	}
	for k, w := range p.Base.Weights {
		if p.Base.Model == nil {
			break
		}
		partial := p.Base.Model.Derive(w)
		if value, _ := partial.Constant(); value.Equal(number.Int(1)) {
			naming["intercept"], naming["bias"], naming["offset"], naming["constant"] = k, k, k, k
		} else if len(p.Base.Inputs) == 1 && partial.Equal(expr.Var(p.Base.Inputs[0])) {
			if naming["slope"] = k; len(p.Base.Weights) == 2 {
				naming["weight"] = k // beside "bias"
			}
		}
	}
	return naming
}
