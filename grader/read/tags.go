package read

import (
	"bytes"
	"html"
	"io"
	"strings"

	"github.com/tdewolff/parse/v2"
	lexer "github.com/tdewolff/parse/v2/xml"
	"golang.org/x/net/html/charset"

	"stepcheck/reference/lazy"
)

// tags streams the parts that every workbook has. With encoding/xml they took two thirds of the time to read one.
// Names lose their prefixes, and all that it returns is valid only until the next call of next.
type tags struct {
	lexer      *lexer.Lexer
	name       []byte
	attributes []tagAttribute
	isEmpty    bool // the tag that has just opened closes itself
	text       string
}

type tagAttribute struct{ name, value []byte }

type event int

const (
	// ended is the end of the part, or damage. A whole part has closed its root by then.
	ended event = iota
	opened
	closed
	characters
)

var declaredEncoding = lazy.Regexp(`^<\?xml[^>]*encoding=["']([^"']+)`)

func (p parts) tags(name string) (*tags, error) {
	content, err := p.unpack(name)
	if err != nil {
		return nil, err
	}
	if content, err = inUTF8(content); err != nil {
		return nil, err
	}
	return &tags{lexer: lexer.NewLexer(parse.NewInputBytes(content))}, nil
}

// inUTF8 follows what a part declares.
func inUTF8(content []byte) ([]byte, error) {
	declaration, _, _ := bytes.Cut(content, []byte(">"))
	if bytes.Contains(declaration, []byte(`"UTF-8"`)) {
		return content, nil
	}
	declared := declaredEncoding().FindSubmatch(declaration)
	if declared == nil {
		return content, nil
	}
	decoded, err := charset.NewReaderLabel(string(declared[1]), bytes.NewReader(content))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(decoded)
}

func (t *tags) next() event {
	if t.isEmpty {
		t.isEmpty = false
		return closed
	}
	for {
		switch kind, _ := t.lexer.Next(); kind {
		case lexer.ErrorToken:
			return ended
		case lexer.StartTagToken:
			t.name = withoutPrefix(t.lexer.Text())
			t.attributes = t.attributes[:0]
		case lexer.AttributeToken:
			t.attributes = append(t.attributes, tagAttribute{t.lexer.Text(), t.lexer.AttrVal()})
		case lexer.StartTagCloseToken, lexer.StartTagCloseVoidToken:
			t.isEmpty = kind == lexer.StartTagCloseVoidToken
			return opened
		case lexer.EndTagToken:
			t.name = withoutPrefix(t.lexer.Text())
			return closed
		case lexer.TextToken:
			t.text = unescapeXML(t.lexer.Text())
			return characters
		case lexer.CDATAToken:
			t.text = string(t.lexer.Text())
			return characters
		}
	}
}

func (t *tags) is(name string) bool { return string(t.name) == name }

func withoutPrefix(name []byte) []byte { return name[bytes.IndexByte(name, ':')+1:] }

func unescapeXML(text []byte) string {
	return html.UnescapeString(strings.ReplaceAll(string(text), "\r\n", "\n"))
}

// attribute returns a value of the tag that has just opened, or "".
func (t *tags) attribute(name string) string {
	const quotes = len(`""`)
	for _, a := range t.attributes {
		if string(a.name) == name && len(a.value) >= quotes {
			return unescapeXML(a.value[1 : len(a.value)-1])
		}
	}
	return ""
}

// prefixed is attribute for a name that has a prefix of the file's own choosing, as r:id does.
func (t *tags) prefixed(name string) string {
	for _, a := range t.attributes {
		if string(withoutPrefix(a.name)) == name {
			return t.attribute(string(a.name))
		}
	}
	return ""
}
