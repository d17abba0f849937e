package sheet

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

// Formula is a cell's formula. The zero Formula is none.
//
// A workbook saves a formula that was filled down only once, and few formulas are ever looked at.
// So each copy keeps the first one's text and its distance from it, and is written out on demand.
type Formula struct {
	master      string
	down, right int32
}

// NewFormula returns the formula with this text, which may start with "=".
func NewFormula(text string) Formula {
	return Formula{master: strings.TrimSpace(strings.TrimPrefix(text, "="))}
}

// Copied returns the formula that a spreadsheet makes when f is copied from one cell to another.
func (f Formula) Copied(from, to Address) Formula {
	f.down += int32(to.Row - from.Row)
	f.right += int32(to.Col - from.Col)
	return f
}

// IsZero reports whether there is no formula.
func (f Formula) IsZero() bool { return f.master == "" }

// Equal reports whether two formulas have the same text.
func (f Formula) Equal(other Formula) bool { return f == other || f.Text() == other.Text() }

// Text returns the formula as it stands in its own cell, without "=".
func (f Formula) Text() string {
	if f.down == 0 && f.right == 0 {
		return f.master
	}
	var text strings.Builder
	text.Grow(len(f.master))
	for rest := f.master; rest != ""; {
		moved, length := f.moveReference(rest)
		if length == 0 {
			length = tokenLength(rest)
			moved = rest[:length]
		}
		text.WriteString(moved)
		rest = rest[length:]
	}
	return text.String()
}

// offTheGrid is what a spreadsheet writes for a reference that was moved past its edge.
const offTheGrid = "#REF!"

// moveReference moves the reference that the text starts with. The length is 0 where there is none.
func (f Formula) moveReference(text string) (moved string, length int) {
	first := operand(text)
	if first == "" {
		return "", 0
	}
	if rest, isRange := strings.CutPrefix(text[len(first):], ":"); isRange {
		last := operand(rest)
		for _, move := range []func(string) (string, bool){f.moveCell, f.moveColumn, f.moveRow} {
			from, hasFrom := move(first)
			to, hasTo := move(last)
			if hasFrom && hasTo {
				return joinRange(from, to), len(first + ":" + last)
			}
		}
	}
	if cell, isCell := f.moveCell(first); isCell {
		return cell, len(first)
	}
	return "", 0
}

func joinRange(from, to string) string {
	if from == offTheGrid || to == offTheGrid {
		return offTheGrid
	}
	return from + ":" + to
}

func (f Formula) moveCell(word string) (string, bool) {
	col, row, ok := parseCell(word)
	if !ok {
		return "", false
	}
	colText := col.moved(f.right, LastColumn, ColumnName)
	rowText := row.moved(f.down, LastRow, strconv.Itoa)
	if colText == offTheGrid || rowText == offTheGrid {
		return offTheGrid, true
	}
	return colText + rowText, true
}

func (f Formula) moveColumn(word string) (string, bool) {
	col, rest, ok := cutColumn(word)
	return col.moved(f.right, LastColumn, ColumnName), ok && rest == ""
}

func (f Formula) moveRow(word string) (string, bool) {
	row, ok := parseRow(word)
	return row.moved(f.down, LastRow, strconv.Itoa), ok
}

func (c coordinate) moved(by int32, last int, write func(int) string) string {
	if c.isFixed {
		return "$" + write(c.index)
	}
	index := c.index + int(by)
	if index < 1 || index > last {
		return offTheGrid
	}
	return write(index)
}

// operand returns the word that the text starts with, unless it names a function, a sheet or a table.
// LOG10 is also a cell, so only what follows can tell.
func operand(text string) string {
	end := wordLength(text)
	if end < len(text) && strings.IndexByte("(![", text[end]) >= 0 {
		return ""
	}
	return text[:end]
}

// tokenLength measures the string, quoted sheet name, brackets, word or sign that the text starts with.
func tokenLength(text string) int {
	switch text[0] {
	case '"', '\'':
		// A doubled quote reads as two tokens, which comes to the same.
		_, rest, _ := strings.Cut(text[1:], text[:1])
		return len(text) - len(rest)
	case '[':
		return bracketsLength(text)
	}
	return max(1, wordLength(text))
}

func bracketsLength(text string) int {
	depth := 0
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '\'': // escapes a bracket in the name of a table's column
			i++
		case '[':
			depth++
		case ']':
			depth--
			if depth == 0 {
				return i + 1
			}
		}
	}
	return len(text)
}

func wordLength(text string) int {
	for i := range len(text) {
		if !isInWord(text[i]) {
			return i
		}
	}
	return len(text)
}

func isInWord(c byte) bool {
	isSign := strings.IndexByte(`$_.\?`, c) >= 0
	isForeign := c >= utf8.RuneSelf
	return isLetter(c) || isDigit(c) || isSign || isForeign
}
