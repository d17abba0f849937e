package read

import (
	"bytes"
	"errors"
	"strings"

	"stepcheck/grader/read/document"
	"stepcheck/grader/sheet"
	"stepcheck/problems/delimited"
)

// parser reads a file that is a flow of text, and no grid.
type parser func(*candidate) (*document.Document, error)

func readDocument(file *candidate, parse parser) (*sheet.Book, *sheet.Refusal) {
	d, err := parse(file)
	if err != nil {
		return nil, refusalFor(err)
	}
	if d.Pictures > 0 && !d.HoldsFigures() && !strings.Contains(d.Prose(), "=") {
		return nil, errOnlyPlots
	}
	page, err := d.Sheet()
	if err != nil {
		return nil, refusalFor(err)
	}
	return &sheet.Book{Sheets: []*sheet.Sheet{page}}, nil
}

func refusalFor(err error) *sheet.Refusal {
	if refusal, isRefusal := errors.AsType[*sheet.Refusal](err); isRefusal {
		return refusal
	}
	if limit, isTooLarge := errors.AsType[document.TooLarge](err); isTooLarge {
		return refuse(sheet.TooLarge, "too large: "+limit.Error()+handInLess)
	}
	switch {
	case errors.Is(err, document.ErrNeverRun):
		return refuse(sheet.Empty, err.Error()+", and its code is never run here; run all its cells, and save it again")
	case errors.Is(err, document.ErrOldNotebook):
		return refuse(sheet.Unsupported, err.Error()+"; open it in Jupyter, and save it again")
	}
	return errDamaged
}

func parsePrintout(file *candidate) (*document.Document, error) {
	return document.Printout(file.text())
}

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
