package written

import (
	"strings"

	"stepcheck/reference/lazy"
)

const (
	bareNumber = `[-+]?[\d.,]*\d(?:[eE][-+]?\d+)?(?:/\w+)?`
	relation   = `[=≈<>]`
)

var (
	// Without a space, brackets after anything but a number are a function's.
	bracketedNote = lazy.Regexp(`^(.*\d(?:.*[\pL\d)\]%])?\s+|` + bareNumber + `)[(\[]([^()[\]]+)[)\]]\.?$`)
	prose         = lazy.Regexp(`\pL.*` + relation + `|\pL{3}`)
	functionCall  = lazy.Regexp(`^(?:exp|sqrt|sin|cos|tan|abs|log)\b[^=]*$`)
	reasonGiven   = lazy.Regexp(`^(` + bareNumber + `)[,;]?\s+` +
		`(?i:so|since|because|as|gives|giving|which|with|where|when|for|at|after|i\.e\.)\s`)
	otherQuantity = lazy.Regexp(`^(` + bareNumber + `)(?:[,;:]\s|\s-\s|\s*(?:[-=]+>|[→⇒]))\s*\|?\pL[^,;]*` + relation)
)

// WithoutNote drops what is said after a value, as in "1.5 (r = -0.5)" or "1.5, so it oscillates".
// The text must have been through expr.Plain.
func WithoutNote(text string) string {
	if !strings.ContainsAny(text, " ([>→⇒") {
		return text
	}
	if parts := bracketedNote().FindStringSubmatch(text); parts != nil && isNote(parts[2]) {
		text = strings.TrimSpace(parts[1])
	}
	for _, pattern := range []lazy.Pattern{reasonGiven, otherQuantity} {
		if parts := pattern().FindStringSubmatch(text); parts != nil {
			return parts[1]
		}
	}
	return text
}

// isNote tells a remark in brackets from a factor, such as that of "2 (sqrt 3)".
func isNote(inside string) bool {
	return prose().MatchString(inside) && !functionCall().MatchString(inside)
}
