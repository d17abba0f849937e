// Package gradebook fills in the grades and comments of a TA's own export, and leaves the other cells as they were.
package gradebook

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"stepcheck/problems/delimited"
)

// export is a CSV file with the place of each field.
type export struct {
	text      string
	mark      []byte // the byte order mark
	encoding  encoding.Encoding
	separator rune
	rows      [][]field
}

type field struct {
	text     string
	from, to int
	// isCut is set on a change that takes the field out, with its separator.
	isCut bool
}

// marks lists the encodings that announce themselves. Any other file is edited as bytes.
var marks = []struct {
	mark     string
	encoding encoding.Encoding
}{
	{"\xff\xfe", unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)},
	{"\xfe\xff", unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)},
	{"\xef\xbb\xbf", encoding.Nop},
	{"", encoding.Nop},
}

func readExport(content []byte) (*export, error) {
	if bytes.HasPrefix(content, []byte("PK\x03\x04")) {
		return nil, errors.New("it is a workbook; export the gradebook as CSV")
	}
	e := &export{}
	for _, known := range marks {
		if rest, has := bytes.CutPrefix(content, []byte(known.mark)); has && e.encoding == nil {
			decoded, err := known.encoding.NewDecoder().Bytes(rest)
			if err != nil {
				return nil, err
			}
			e.text, e.mark, e.encoding = string(decoded), []byte(known.mark), known.encoding
		}
	}
	// A lone carriage return ends a line too. The stand-in has the same length, so places hold.
	text := e.text
	if !strings.Contains(text, "\n") {
		text = strings.ReplaceAll(text, "\r", "\n")
	}
	e.separator = delimited.Separator(text)
	return e, e.split(text)
}

func (e *export) split(text string) error {
	lineStarts := []int{0}
	for line := range strings.Lines(text) {
		lineStarts = append(lineStarts, lineStarts[len(lineStarts)-1]+len(line))
	}
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes = e.separator, -1, true
	for {
		record, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return fmt.Errorf("it is not CSV: %w", err)
		}
		row := make([]field, len(record))
		end := len(strings.TrimRight(text[:reader.InputOffset()], "\r\n"))
		for i := len(record) - 1; i >= 0; i-- {
			line, column := reader.FieldPos(i)
			row[i] = field{text: strings.TrimSpace(record[i]), from: lineStarts[line-1] + column - 1, to: end}
			end = row[i].from - 1
		}
		e.rows = append(e.rows, row)
	}
}

func at(row []field, column int) string {
	if column < 0 || column >= len(row) {
		return ""
	}
	return row[column].text
}

// with returns the file with some fields, given in order, replaced by their text.
func (e *export) with(changes []field) ([]byte, error) {
	var text strings.Builder
	done := 0
	for _, change := range changes {
		wasQuoted := strings.HasPrefix(e.text[change.from:change.to], `"`)
		if !change.isCut && (wasQuoted || strings.ContainsRune(change.text, e.separator)) {
			change.text = `"` + change.text + `"`
		}
		text.WriteString(e.text[done:change.from] + change.text)
		done = change.to
	}
	encoded, err := e.encoding.NewEncoder().Bytes([]byte(text.String() + e.text[done:]))
	return append(bytes.Clone(e.mark), encoded...), err
}
