package layout

import (
	"slices"
	"strings"
	"unicode"

	"stepcheck/reference/expr"
	"stepcheck/reference/lazy"
)

const digits = "0123456789"

var (
	spelledOut = strings.NewReplacer(
		"∂", "d", `\partial`, "d", "∇", "grad", `\nabla`, "grad", "δ", "delta", "∆", "delta",
		"θ", "theta", "ω", "w", "β", "beta", "η", "eta", "α", "alpha",
		"′", "'", "’", "'", "⋆", "*", `\star`, "*", `\ast`, "*", "y\u0302", "yhat")
	trailingDigits = lazy.Regexp(`\d+$`)
	bracketed      = lazy.Regexp(`\([^()]*\)|\[[^][]*\]`)
	functionOf     = lazy.Regexp(`(?:^|\s)\pL'?\(`)
	afterTheName   = lazy.Regexp(`(?s)(?:[=\n←:]|<-| - [a-z]{4}).*`)
)

// squash reduces a header to the letters, digits and signs that carry its meaning.
func squash(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("/'*+-^#|=", r) {
			return r
		}
		return -1
	}, spelledOut.Replace(strings.ToLower(expr.Plain(text))))
}

// spellings lists a header, and then ever shorter forms of it without its explanations.
func spellings(text string) []string {
	const (
		mostBrackets        = 3
		shortestDescription = 5
	)
	var forms []string
	add := func(form string) {
		if !slices.Contains(forms, form) {
			forms = append(forms, form)
		}
	}
	add(text)
	for _, at := range bracketed().FindAllStringIndex(text, mostBrackets) {
		add(text[:at[0]] + text[at[1]:])
	}
	name := afterTheName().ReplaceAllString(text, "")
	add(name)
	add(bracketed().ReplaceAllString(name, ""))
	if open := strings.Index(text, "("); open > 0 {
		add(text[:open])
	}
	// In "Step size (η)" the name is what the brackets hold; in "my own L(w)" it is not.
	inside := bracketed().FindString(text)
	if inside != "" && len(text)-len(inside) >= shortestDescription && !functionOf().MatchString(text) {
		add(inside)
	}
	return forms
}

func set(list string) map[string]bool {
	found := map[string]bool{}
	for word := range strings.FieldsSeq(list) {
		found[word] = true
	}
	return found
}
