package problems

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"stepcheck/reference"
	"stepcheck/reference/expr"
)

func (b *builder) readData() {
	f, d := &b.file, &b.p.Base
	key, rows := "data", f.Data
	if f.DataFile != "" {
		if key = "data_file"; f.Data != nil {
			b.fault(key, "give data or a data_file, not both")
		}
		var err error
		if rows, err = b.readDataFile(); err != nil {
			b.check(key, err)
			return
		}
	}
	if needed := b.p.Task != AskFormulas || b.has("steps") || !d.PerPoint(); needed && len(rows) == 0 || len(rows) > maxPoints {
		b.fault(key, fmt.Sprintf("give from 1 to %d points, each as its inputs and then y", maxPoints))
		return
	}
	for i, row := range rows {
		d.Data = append(d.Data, b.numbers(fmt.Sprintf("%s.%d", key, i+1), row, len(d.Inputs)+1, "the inputs, then y"))
	}
	for i, row := range f.Tests {
		b.p.Tests = append(b.p.Tests, reference.Point(b.numbers(fmt.Sprintf("tests.%d", i+1), row, len(d.Inputs), "the inputs")))
	}
}

// readDataFile takes the columns that a header names, or else all of them in order.
func (b *builder) readDataFile() ([][]scalar, error) {
	source, err := b.loader.read(beside(b.Path, b.file.DataFile))
	if err != nil {
		return nil, err
	}
	source.IsAbsolute = filepath.IsAbs(b.file.DataFile)
	b.set.Sources = append(b.set.Sources, source)
	text, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), source.Content)
	if err != nil {
		return nil, err
	}
	reader := csv.NewReader(bytes.NewReader(bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))))
	reader.FieldsPerRecord, reader.LazyQuotes = -1, true
	if at := bytes.IndexAny(text, ";\t"); at >= 0 {
		reader.Comma = rune(text[at])
	}
	records, err := reader.ReadAll()
	if err != nil {
		return nil, err
	}
	var rows [][]scalar
	var named []int
	for _, record := range records {
		record = trimmed(record)
		isText := func(field string) bool { _, err := expr.Evaluate(decimal(field, reader.Comma)); return err != nil }
		switch columns := b.namedColumns(record); {
		case columns != nil:
			named = columns
		case len(record) == 0, rows == nil && !slices.ContainsFunc(record, func(field string) bool { return !isText(field) }):
			// An empty line, a title, or a header in other words.
		default:
			rows = append(rows, pick(record, named, reader.Comma))
		}
	}
	return rows, nil
}

func trimmed(record []string) []string {
	for i := range record {
		record[i] = strings.TrimSpace(record[i])
	}
	for len(record) > 0 && record[len(record)-1] == "" {
		record = record[:len(record)-1]
	}
	return record
}

func decimal(field string, separator rune) string {
	if separator == ';' {
		return strings.Replace(field, ",", ".", 1)
	}
	return field
}

func pick(record []string, named []int, separator rune) []scalar {
	var row []scalar
	for i := range record {
		if named == nil {
			row = append(row, scalar(decimal(record[i], separator)))
		}
	}
	for _, at := range named {
		if at < len(record) {
			row = append(row, scalar(decimal(record[at], separator)))
		}
	}
	return row
}

// namedColumns returns where a header has each input and y, or nil.
func (b *builder) namedColumns(header []string) []int {
	var columns []int
	for _, given := range b.p.Base.Givens() {
		at := slices.IndexFunc(header, func(field string) bool { return expr.Fold(expr.Plain(field)) == expr.Fold(string(given)) })
		if at < 0 {
			return nil
		}
		columns = append(columns, at)
	}
	return columns
}
