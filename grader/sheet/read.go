package sheet

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"github.com/gabriel-vasile/mimetype"

	"stepcheck/problems/delimited"
)

// Limits on one file.
const (
	MaxFileSize = 20 << 20
	MaxCells    = 250_000
	maxUnpacked = 64 << 20
	maxSheetXML = 32 << 20 // all sheets together
	maxOtherXML = 8 << 20  // each of styles, shared strings and the like
)

// Cause is the kind of reason why a file cannot be read.
type Cause string

// The causes of a Refusal.
const (
	Empty       Cause = "empty"
	Damaged     Cause = "damaged"
	TooLarge    Cause = "too-large"
	Unsupported Cause = "unsupported"
	Archive     Cause = "zip"
	// Drawing is a picture or a document, which may well be the part of the work that a person marks.
	Drawing Cause = "not-a-table"
)

// Refusal says what a file is, and what to do about it.
type Refusal struct {
	File    string
	Cause   Cause
	Message string
}

func (r *Refusal) Error() string { return r.File + ": " + r.Message }

func refuse(cause Cause, message string) *Refusal { return &Refusal{Cause: cause, Message: message} }

func tooLarge(what string, limit int) *Refusal {
	return refuse(TooLarge, fmt.Sprintf("too large: %s more than %d MB; save a copy with only the work in it", what, limit>>20))
}

var (
	errDamaged      = refuse(Damaged, "the file is damaged or incomplete; save or download it again")
	errTooManyCells = refuse(TooLarge, fmt.Sprintf("too large: it has more than %d cells, or more columns than a spreadsheet; save a copy with only the work in it", MaxCells))
)

// Read goes by the content, whatever the name ends in. Every error is a *Refusal.
func Read(name string, content []byte) (*Book, error) {
	book, refusal := read(content)
	if refusal == nil && book.Cells() == 0 {
		refusal = refuse(Empty, "the file is empty; check that it was saved")
	}
	if refusal != nil {
		return nil, &Refusal{name, refusal.Cause, refusal.Message}
	}
	book.Name = name
	return book, nil
}

// Cells counts the cells that are not empty.
func (b *Book) Cells() int {
	count := 0
	for _, sheet := range b.Sheets {
		count += len(sheet.Cells)
	}
	return count
}

const saveAsXLSX = "; open it and save it as .xlsx or .csv"

func read(content []byte) (*Book, *Refusal) {
	switch {
	case len(content) > MaxFileSize:
		return nil, tooLarge("the file is", MaxFileSize)
	case bytes.HasPrefix(content, []byte("PK\x03\x04")), bytes.HasPrefix(content, []byte("PK\x05\x06")):
		return readWorkbook(content)
	case bytes.HasPrefix(content, []byte("\xd0\xcf\x11\xe0")):
		if bytes.Contains(content, []byte("E\x00n\x00c\x00r\x00y\x00p\x00t\x00")) {
			return nil, refuse(Unsupported, "the workbook is password-protected; save a copy without a password")
		}
		return nil, refuse(Unsupported, "this is an old Office file, such as an .xls workbook"+saveAsXLSX)
	}
	switch kind := mimetype.Detect(content); {
	case kind.Is("application/pdf"):
		return nil, refuse(Drawing, "this is a PDF, and its numbers cannot be read; hand in the table as .xlsx or .csv")
	case strings.HasPrefix(kind.String(), "image/"):
		return nil, refuse(Drawing, "this is an image, and its numbers cannot be read; type the table into an .xlsx or .csv file")
	case bytes.HasPrefix(bytes.TrimSpace(content), []byte("{")) && (bytes.Contains(content, []byte(`"nbformat"`)) || bytes.Contains(content, []byte(`"cells"`))):
		return nil, refuse(Drawing, "this is a Jupyter notebook (.ipynb); have it save each table as .csv, and hand those in")
	case kind.Is("text/html"), kind.Is("text/xml"), kind.Is("text/rtf"), kind.Is("application/json"):
		return nil, refuse(Unsupported, fmt.Sprintf("this is a %s document, not a table; copy the table into an .xlsx or .csv file", kind.Extension()))
	}
	return readText(content)
}

func readText(content []byte) (*Book, *Refusal) {
	fields, separator, err := delimited.Read(content, MaxCells)
	switch {
	case errors.Is(err, delimited.ErrNotText):
		return nil, refuse(Unsupported, "this is neither a workbook nor UTF-8 text"+saveAsXLSX)
	case errors.Is(err, delimited.ErrTooLarge):
		return nil, errTooManyCells
	case err != nil:
		return nil, refuse(Damaged, "the file is damaged: "+err.Error())
	}
	cells := make([]Cell, len(fields))
	for i, field := range fields {
		cells[i] = Cell{At: Address{field.Row, field.Col}, Text: field.Text}
	}
	return &Book{Sheets: []*Sheet{{Cells: cells}}, Separator: separator}, nil
}
