package read

import (
	"bytes"

	"stepcheck/grader/read/document"
	"stepcheck/problems/delimited"
)

// parser reads a file that is a flow of text, and no grid.
type parser func(*candidate) (*document.Document, error)

func parseNotebook(file *candidate) (*document.Document, error) {
	return document.Notebook(bytes.TrimPrefix(file.content, []byte(byteOrderMark)))
}

func parseMarkdown(file *candidate) (*document.Document, error) {
	return document.Markdown(file.text())
}

func parseWord(file *candidate) (*document.Document, error) {
	if refusal := file.parts.checkSizes(); refusal != nil {
		return nil, refusal
	}
	body, err := file.parts.open(file.mainPart())
	if err != nil {
		return nil, err
	}
	return document.Word(body)
}

// text is empty for a file that is no text.
func (c *candidate) text() string {
	if c.decoded == nil {
		text, _ := delimited.Decode(c.content)
		c.decoded = &text
	}
	return *c.decoded
}
