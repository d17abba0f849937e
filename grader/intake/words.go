package intake

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"stepcheck/reference/lazy"
)

var accent = lazy.Regexp(`[\x{300}-\x{36f}]`)

// WordsOf returns a name's words in lower case and without accents.
func WordsOf(name string) []string {
	bare := strings.ToLower(accent().ReplaceAllString(norm.NFD.String(name), ""))
	return strings.FieldsFunc(bare, func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M, unicode.Nd) })
}
