package table

import (
	"regexp"
	"strings"

	"stepcheck/grader/follow"
	"stepcheck/grader/sheet"
	"stepcheck/reference/expr"
	"stepcheck/reference/lazy"
)

var finalLabel = lazy.Regexp(`(?i)^\W*(?:final|answers?|results?|end|new)\b`)

// statedFinal returns a weight's final value from under the table: in its own column, beside its name, or as "w0 = …".
func (g *grid) statedFinal(field int) *follow.Entry {
	f := g.fields[field]
	named := lazy.Regexp(`(?:^|[^\pL\d])` + regexp.QuoteMeta(f.Stem) + `\s*(?:[=:]\s*([-+]?[\d.]*\d(?:[.,]\d+)?(?:e[-+]?\d+)?)|[=:]?$)`)
	for _, line := range g.asides {
		if line.Index < g.rows[len(g.rows)-1].line.Index || !finalLabel().MatchString(line.Cells[0].Text) {
			continue
		}
		cell := g.Cell(line, f.Pos)
		if strings.ContainsAny(line.Cells[0].Text, "0123456789") { // it names a weight
			cell = sheet.Cell{}
		}
		for i, label := range line.Cells {
			if match := named().FindStringSubmatch(expr.Fold(expr.Plain(label.Text))); match != nil && match[1] != "" {
				cell = sheet.Cell{At: label.At, Text: match[1]}
			} else if match != nil && i+1 < len(line.Cells) {
				cell = line.Cells[i+1]
			}
		}
		if value := g.Style.Read(cell); value.IsNumber() {
			return &follow.Entry{Value: value, At: cell.At, Text: cell.Text}
		}
	}
	return nil
}
