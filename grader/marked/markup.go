package marked

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"
)

// element is where one stands in some XML. Parts are edited in place, so that what is not understood is kept.
type element struct {
	xml.StartElement
	from, to int
	// inside is where its end tag starts. It equals to in an element that closes itself.
	inside int
}

// elementsIn finds the outermost elements with any of some names. Like Excel, it puts up with VML's unclosed tags.
func elementsIn(content []byte, names ...string) ([]element, error) {
	decoder := xml.NewDecoder(bytes.NewReader(content))
	decoder.Strict = false
	var found []element
	depth := 0
	for {
		from := int(decoder.InputOffset())
		token, err := decoder.RawToken()
		if errors.Is(err, io.EOF) && depth == 0 {
			return found, nil
		} else if err != nil {
			return nil, err
		}
		switch tag := token.(type) {
		case xml.StartElement:
			if depth == 0 && slices.Contains(names, tag.Name.Local) {
				found = append(found, element{StartElement: tag, from: from})
				depth++
			} else if depth > 0 && tag.Name == found[len(found)-1].Name {
				depth++
			}
		case xml.EndElement:
			if depth > 0 && tag.Name == found[len(found)-1].Name {
				depth--
				found[len(found)-1].inside = from
				found[len(found)-1].to = int(decoder.InputOffset())
			}
		}
	}
}

func (e element) attribute(name string) string {
	for _, attribute := range e.Attr {
		if attribute.Name.Local == name {
			return attribute.Value
		}
	}
	return ""
}

// appendTo adds to the content of the first element with a name. In the new tags, "~" stands for its prefix.
func appendTo(content []byte, name, more string) ([]byte, error) {
	found, err := elementsIn(content, name)
	if err != nil || found == nil {
		return nil, errors.Join(err, errors.New("a part has no "+name))
	}
	e := found[0]
	prefix := ""
	if e.Name.Space != "" {
		prefix = e.Name.Space + ":"
	}
	more = strings.NewReplacer("<~", "<"+prefix, "</~", "</"+prefix).Replace(more)
	if e.inside == e.to {
		return slices.Concat(content[:e.to-len("/>")], []byte(">"+more+"</"+prefix+name+">"), content[e.to:]), nil
	}
	return slices.Concat(content[:e.inside], []byte(more), content[e.inside:]), nil
}

// rewrite replaces each element with a name by what edit makes of it.
func rewrite(content []byte, name string, edit func(e element, whole []byte) ([]byte, error)) ([]byte, error) {
	found, err := elementsIn(content, name)
	if err != nil {
		return nil, err
	}
	var edited []byte
	from := 0
	for _, e := range found {
		replacement, err := edit(e, content[e.from:e.to])
		if err != nil {
			return nil, err
		}
		edited = append(append(edited, content[from:e.from]...), replacement...)
		from = e.to
	}
	return append(edited, content[from:]...), nil
}

func escaped(text string) string {
	var out strings.Builder
	_ = xml.EscapeText(&out, []byte(text)) // a Builder never fails
	return strings.ReplaceAll(out.String(), "&#xA;", "\n")
}
