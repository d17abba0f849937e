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

	marks = strings.NewReplacer(
		"`", "", "$", "", `\(`, "", `\)`, "", `\|`, "|", `\*`, "*", `\_`, "_", `\,`, " ", `\;`, " ", `\quad`, " ",
		`\eta`, "η", `\alpha`, "α", `\beta`, "β", `\gamma`, "γ", `\theta`, "θ", "^*", "*", "^{*}", "*", `^\*`, "*",
	)
)

// withoutMarkup returns a line of Markdown as it is shown.
func withoutMarkup(line string) string {
	if !strings.ContainsAny(line, "*_`$\\<&") {
		return line
	}
	line = emphasis().ReplaceAllString(line, "$1$2$3$4$5")
	line = htmlTag().ReplaceAllString(strings.NewReplacer("<sup>", "^", "<br>", " ").Replace(line), "")
	line = texWords().ReplaceAllString(line, "$1")
	return html.UnescapeString(marks.Replace(line))
}
