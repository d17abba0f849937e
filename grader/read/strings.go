package read

import (
	"strconv"
	"strings"

	"stepcheck/reference/lazy"
)

// stringTable holds the text that cells refer to by number. It is read when the first one does.
type stringTable struct {
	parts parts
	part  string
	texts []string
}

type sharedStrings struct {
	Items []struct {
		Plain string   `xml:"t"`
		Runs  []string `xml:"r>t"`
	} `xml:"si"`
}

func (t *stringTable) text(index string) (string, bool) {
	if t.texts == nil {
		table, err := decode[sharedStrings](t.parts, t.part)
		if err != nil {
			return "", false
		}
		t.texts = make([]string, len(table.Items))
		for i, item := range table.Items {
			t.texts[i] = unescape(item.Plain + strings.Join(item.Runs, ""))
		}
	}
	at, err := strconv.Atoi(index)
	if err != nil || at < 0 || at >= len(t.texts) {
		return "", false
	}
	return t.texts[at], true
}

var escapedCharacter = lazy.Regexp(`_x[[:xdigit:]]{4}_`)

// unescape restores the characters that XML cannot hold: _x000D_ is a carriage return.
func unescape(text string) string {
	if !strings.Contains(text, "_x") {
		return text
	}
	return escapedCharacter().ReplaceAllStringFunc(text, func(escape string) string {
		character, _ := strconv.Unquote(`"\u` + strings.Trim(escape, "_x") + `"`)
		return character
	})
}
