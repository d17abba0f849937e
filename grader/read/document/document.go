// Package document reads the files that are a flow of text, code, tables and pictures, and lays them out as one sheet.
package document

import (
	"fmt"
	"slices"
	"strings"

	"stepcheck/grader/read/printed"
	"stepcheck/grader/sheet"
)

// Limits on one document.
const (
	MaxLines     = 200_000
	maxCodeLines = 20_000
	maxColumns   = 1000
	maxMarkdown  = 4 << 20
)

// TooLarge is the error for a document past a limit. It says what there is too much of.
type TooLarge string

func (e TooLarge) Error() string { return string(e) }

func moreThan(limit int, what string) TooLarge {
	return TooLarge(fmt.Sprintf("it has more than %d %s", limit, what))
}

// Document is a file's content, in the order that a person reads it.
type Document struct {
	// Images are those that the file holds.
	Images []Image
	// Pictures counts all that only a person can read, whether or not it is among the Images.
	Pictures int

	blocks    []block
	lines     int
	codeLines int
	cells     int
	err       error // the first limit that was passed
}

// Image is a picture inside a file.
type Image struct {
	Name string
	// Load unpacks it, which marking never needs to do.
	Load func() ([]byte, error)
}

type blockKind int

const (
	proseBlock blockKind = iota
	outputBlock
	codeBlock
	tableBlock
)

// block is some lines or a table, with one way of saying where they are.
type block struct {
	kind   blockKind
	origin sheet.Origin // less its number
	lines  []printed.Line
	rows   []printed.Row
	merges []sheet.Range // counted from the table's first cell
}

// add puts lines at the end of the document. They join the last block if that is of their kind.
func (d *Document) add(kind blockKind, origin sheet.Origin, lines ...printed.Line) {
	d.lines += len(lines)
	if d.lines > MaxLines {
		d.fail(moreThan(MaxLines, "lines"))
		return
	}
	if kind == codeBlock {
		d.codeLines += len(lines)
	}
	if d.codeLines > maxCodeLines {
		d.fail(moreThan(maxCodeLines, "lines of code"))
	}
	last := len(d.blocks) - 1
	if last >= 0 && d.blocks[last].kind == kind && d.blocks[last].origin == origin {
		d.blocks[last].lines = append(d.blocks[last].lines, lines...)
	} else if len(lines) > 0 {
		d.blocks = append(d.blocks, block{kind: kind, origin: origin, lines: lines})
	}
}

func (d *Document) fail(err error) {
	if d.err == nil {
		d.err = err
	}
}

// numbered splits text into lines. It stops just past the limit, which add then reports.
func numbered(text string) []printed.Line {
	lines := make([]printed.Line, 0, min(strings.Count(text, "\n"), MaxLines)+1)
	for line := range strings.Lines(text) {
		if len(lines) > MaxLines {
			break
		}
		lines = append(lines, printed.Line{Number: len(lines) + 1, Text: strings.TrimRight(line, "\r\n")})
	}
	return lines
}

// Printout reads a text file that a program printed.
func Printout(text string) (*Document, error) {
	d := &Document{}
	d.add(outputBlock, sheet.Origin{Unit: "line"}, numbered(text)...)
	return d, d.err
}

// Prose returns the student's own words, without code, output or tables.
func (d *Document) Prose() string {
	var text strings.Builder
	for _, b := range d.blocks {
		if b.kind != proseBlock {
			continue
		}
		for _, line := range b.lines {
			text.WriteString(line.Text + "\n")
		}
		text.WriteString("\n")
	}
	return strings.TrimSpace(text.String())
}

// HoldsFigures reports whether there is a table, or any output with a digit in it.
func (d *Document) HoldsFigures() bool {
	return slices.ContainsFunc(d.blocks, func(b block) bool {
		hasFigure := func(line printed.Line) bool {
			return b.kind == outputBlock && strings.ContainsAny(line.Text, "0123456789")
		}
		return b.kind == tableBlock || slices.ContainsFunc(b.lines, hasFigure)
	})
}
