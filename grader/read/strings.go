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

func (t *stringTable) read() bool {
	element, err := t.parts.tags(t.part)
	if err != nil {
		return false
	}
	var item strings.Builder
	var inText, inPhonetic bool
	for {
		switch event := element.next(); {
		case event == ended:
			return false
		case event == characters:
			if inText && !inPhonetic {
				item.WriteString(element.text)
			}
		case element.is("t"):
			inText = event == opened
		case element.is("rPh"):
			inPhonetic = event == opened
		case event == closed && element.is("si"):
			t.texts = append(t.texts, unescape(item.String()))
			item.Reset()
		case event == closed && element.is("sst"):
			return true
		}
	}
}

func (t *stringTable) text(index string) (string, bool) {
	if t.texts == nil && !t.read() {
		return "", false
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
