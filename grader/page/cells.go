package page

import (
	"html"
	"html/template"
	"strings"

	"stepcheck/grader/report"
)

// cells writes a row of a marked table. In the template it would take most of the time of a page.
func cells(row []report.Shown) template.HTML {
	var text strings.Builder
	for _, cell := range row {
		class, verdict := string(cell.Verdict), string(cell.Verdict)
		if isWords(cell.Text) {
			class += " words"
		}
		text.WriteString(`<td class="` + class + `" data-at="` + cell.At.String() + `"><span>` + html.EscapeString(cell.Short()) + `</span>`)
		if verdict != "" {
			text.WriteString(`<b role="img" aria-label="` + verdict + `" title="` + verdict + `">` + cell.Verdict.Symbol() + `</b>`)
		}
		text.WriteString(`</td>`)
	}
	return template.HTML(text.String())
}

func isWords(text string) bool { return strings.Trim(text, "0123456789.,-−+eE/ ") != "" }
