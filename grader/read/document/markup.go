package document

import (
	"html"
	"strings"

	"stepcheck/reference/lazy"
)

var (
	// Emphasis opens after a space and closes before one, unlike the stars of -2*x*Loss, w**2 and w*.
	emphasis = lazy.Regexp(`(^|[\s(])(?:\*\*(\S|\S.*?\S)\*\*|__(\S.*?)__|\*([^\s*](?:[^*]*[^\s*])?)\*)($|[\s.,:;)])`)
	htmlTag  = lazy.Regexp(`(?i)</?(?:b|i|u|em|strong|br|p|div|span|font|center|sub|sup|code|pre|h\d)(?:\s[^<>]*)?/?>`)
	texWords = lazy.Regexp(`\\(?:text|textbf|mathrm|mathbf)\{([^{}]*)\}`)
	// A fraction of two numbers or letters needs no brackets.
	texFraction = lazy.Regexp(`\\[dt]?frac\{(-?[\w.]+)\}\{([\w.]+)\}`)

	marks = strings.NewReplacer(
		"`", "", "$", "", `\(`, "", `\)`, "", `\|`, "|", `\*`, "*", `\_`, "_", `\,`, " ", `\;`, " ", `\quad`, " ",
		`\eta`, "η", `\alpha`, "α", `\beta`, "β", `\gamma`, "γ", `\theta`, "θ", "^*", "*", "^{*}", "*", `^\*`, "*",
		`^\ast`, "*", `^{\ast}`, "*", `^\star`, "*", `^{\star}`, "*", `\nabla`, "∇", `\partial`, "∂", `\sigma`, "σ",
		`\left(`, "(", `\left[`, "[", `\right)`, ")", `\right]`, "]", `\leftarrow`, "=", `\gets`, "=",
		`\times`, "×", `\cdot`, "·", `\approx`, "≈", `\infty`, "∞",
		`\leq`, "≤", `\le`, "≤", `\lt`, "<", `\geq`, "≥", `\ge`, "≥", `\gt`, ">", `\in `, "∈ ",
		`\rightarrow`, "→", `\Rightarrow`, "→", `\implies`, "→", `\to`, "→", "&=", "=", `\\`, "", `\[`, "", `\]`, "",
	)
)

// withoutMarkup returns a line of Markdown as it is shown.
func withoutMarkup(line string) string {
	if !strings.ContainsAny(line, "*_`$\\<&") {
		return line
	}
	line = strings.ReplaceAll(line, "\u00a0", " ")
	line = emphasis().ReplaceAllString(line, "$1$2$3$4$5")
	line = htmlTag().ReplaceAllString(strings.NewReplacer("<sup>", "^", "<br>", " ").Replace(line), "")
	line = texWords().ReplaceAllString(line, "$1")
	line = texFraction().ReplaceAllString(line, "$1/$2")
	return html.UnescapeString(marks.Replace(line))
}
