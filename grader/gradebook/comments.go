package gradebook

import (
	"fmt"
	"html"
	"slices"
	"strings"
	"unicode"

	"stepcheck/grader/intake"
	"stepcheck/reference/lazy"
)

// A comment between these two is stepcheck's own, from an earlier upload, and may be replaced.
const (
	commentStart = "Mark: "
	commentEnd   = " (stepcheck)"
)

var (
	commentHeader = lazy.Regexp(`(?i)feedback to (?:learner|user)|[ck]omm?ent`)
	tag           = lazy.Regexp(`</?p>`)
)

// findCommentColumn returns the column that students see beside the grade, or -1.
func (g *Gradebook) findCommentColumn(header []field) int {
	if g.System != intake.Moodle && g.System != intake.Blackboard {
		return -1
	}
	// Moodle's last such column is the feedback. Blackboard's belongs to the grade column before it.
	found := -1
	for column := g.column + 1; column < len(header) && !blackboardItem().MatchString(header[column].text); column++ {
		if commentHeader().MatchString(header[column].text) {
			found = column
		}
	}
	return found
}

func isPersons(comment string) bool {
	comment = tag().ReplaceAllString(comment, "")
	isOwn := strings.HasPrefix(comment, commentStart) && strings.HasSuffix(comment, commentEnd)
	return comment != "" && !isOwn
}

// asComment writes HTML, as both systems show it, and in ASCII, which suits an export in any encoding.
func asComment(text string) string {
	var comment strings.Builder
	for _, r := range commentStart + text + commentEnd {
		switch {
		case r > unicode.MaxASCII:
			fmt.Fprintf(&comment, "&#%d;", r)
		case slices.Contains([]rune(`<>&"\`), r):
			comment.WriteString(strings.ReplaceAll(html.EscapeString(string(r)), `\`, "&#92;"))
		default:
			comment.WriteRune(r)
		}
	}
	return comment.String()
}
