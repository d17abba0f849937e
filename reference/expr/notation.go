package expr

import (
	"strings"

	"golang.org/x/text/unicode/norm"

	"stepcheck/reference/lazy"
)

var (
	superscripts = lazy.Regexp(`[⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ˣʷ][⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ˣʷ₀-₉]*`)
	vulgar       = lazy.Regexp(`[¼-¾⅐-⅞]`)
	subscript    = lazy.Regexp(`_\{\s*([\pL\d]+)\s*\}|\[(\d)\]`)
	hat          = lazy.Regexp(`\\(?:wide)?hat\s*(?:\{\s*y\s*\}|y)`)
	textCommand  = lazy.Regexp(`\\(?:text|mathrm|mathit|mathbf|operatorname)\s*\{([^{}]*)\}`)
	module       = lazy.Regexp(`\b(?:np|numpy|math|Math|torch|sympy|sp)\.`)

	symbols = strings.NewReplacer(
		"−", "-", "–", "-", "—", "-", "‐", "-", "‑", "-", "‒", "-", "―", "-",
		"×", "*", "·", "*", "⋅", "*", "∙", "*", "•", "*", "∗", "*", "÷", "/", "⁄", "/", "∕", "/",
		"**", "^", ".^", "^", "√", " sqrt", "π", "pi", "ŷ", "yhat", "Ŷ", "yhat",
		"≤", "<=", "⩽", "<=", "≥", ">=", "⩾", ">=", "\u200b", "", "\ufeff", "",
		`\cdot`, "*", `\times`, "*", `\left`, "", `\right`, "", `\dfrac`, `\frac`, `\tfrac`, `\frac`,
		`\leq`, "<=", `\le`, "<=", `\geq`, ">=", `\ge`, ">=", `\lt`, "<", `\gt`, ">",
		`\,`, " ", `\;`, " ", `\!`, "", `\ `, " ", `\(`, "", `\)`, "", "$", "",
	)
)

// Plain respells Unicode, LaTeX, Python and MATLAB notation in keyboard
// symbols: w₁x² becomes w1x^(2), and every kind of minus a hyphen.
func Plain(text string) string {
	if !isASCII(text) {
		text = superscripts().ReplaceAllString(text, "^($0)")
		text = vulgar().ReplaceAllString(text, "($0)")
		text = norm.NFKC.String(text)
	}
	if strings.ContainsAny(text, `\_[`) {
		text = hat().ReplaceAllString(text, "yhat")
		text = textCommand().ReplaceAllString(text, "$1")
		text = subscript().ReplaceAllString(text, "$1$2")
	}
	if strings.Contains(text, ".") {
		text = module().ReplaceAllString(text, "")
	}
	return strings.TrimSpace(symbols.Replace(text))
}

func isASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r > '~' })
}
