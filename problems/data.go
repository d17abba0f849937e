package problems

import (
	"fmt"
	"slices"
	"strings"

	"stepcheck/problems/delimited"
	"stepcheck/reference"
	"stepcheck/reference/descent"
	"stepcheck/reference/expr"
)

func (b *builder) readData() {
	f, d := &b.file, &b.p.Base
	key, rows := "data", f.Data
	var lines []int
	if f.DataFile != "" {
		if key = "data_file"; f.Data != nil {
			b.fault(key, "give data or a data_file, not both")
		}
		var err error
		if rows, lines, err = b.readDataFile(); err != nil {
			b.check(key, err)
			return
		}
	}
	isNeeded := b.p.Task != AskFormulas || b.has("steps") || !d.PerPoint()
	if isNeeded && len(rows) == 0 || len(rows) > maxPoints {
		b.fault(key, fmt.Sprintf("give from 1 to %d points, each as its inputs and then y", maxPoints))
		return
	}
	parts := "the inputs, then y"
	if d.InputsAlone {
		parts = "the inputs"
	}
	for i, row := range rows {
		before := len(b.faults)
		d.Data = append(d.Data, b.numbers(fmt.Sprintf("%s.%d", key, i+1), row, len(d.Givens()), parts))
		for at := before; at < len(b.faults) && lines != nil; at++ {
			b.faults[at] = Fault{Path: beside(b.Path, f.DataFile), Line: lines[i], Message: b.faults[at].Message}
		}
	}
	for i, row := range f.Tests {
		b.p.Tests = append(b.p.Tests, reference.Point(b.numbers(entry("tests", i), row, len(d.Inputs), "the inputs")))
	}
}

// readDataFile takes the columns that a header names, or else all of them in order. It gives each row's line too.
func (b *builder) readDataFile() (rows [][]scalar, lines []int, err error) {
	if b.recipe.dataErr != nil {
		return nil, nil, b.recipe.dataErr
	}
	cells, separator, err := delimited.Read(b.recipe.dataFile.Content, maxFileSize)
	if err != nil {
		return nil, nil, err
	}
	var named []int
	for len(cells) > 0 {
		var record []string
		line := cells[0].Row
		for ; len(cells) > 0 && cells[0].Row == line; cells = cells[1:] {
			record = append(record, make([]string, cells[0].Col-len(record))...)
			if record[cells[0].Col-1] = cells[0].Text; separator != ',' {
				record[cells[0].Col-1] = strings.Replace(cells[0].Text, ",", ".", 1)
			}
		}
		isNumber := func(field string) bool { _, err := expr.Evaluate(field); return err == nil }
		switch columns := b.namedColumns(record); {
		case columns != nil:
			named = columns
		case rows != nil || slices.ContainsFunc(record, isNumber): // and not a title, or a header in other words
			rows, lines = append(rows, pick(record, named)), append(lines, line)
		}
	}
	return rows, lines, nil
}

func pick(record []string, named []int) []scalar {
	var row []scalar
	for i := range record {
		if named == nil {
			row = append(row, scalar(record[i]))
		}
	}
	for _, at := range named {
		if at < len(record) {
			row = append(row, scalar(record[at]))
		}
	}
	return row
}

// namedColumns returns where a header has each input and y, or nil.
func (b *builder) namedColumns(header []string) []int {
	var columns []int
	for _, given := range b.p.Base.Givens() {
		isGiven := func(field string) bool { return expr.Fold(expr.Plain(field)) == expr.Fold(string(given)) }
		at := slices.IndexFunc(header, isGiven)
		isTheOneLeft := given == descent.Y && len(header) == len(columns)+1
		for other := 0; at < 0 && isTheOneLeft; other++ {
			if !slices.Contains(columns, other) {
				at = other
			}
		}
		if at < 0 {
			return nil
		}
		columns = append(columns, at)
	}
	return columns
}
