package sheet

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

// A spreadsheet's grid ends at XFD1048576.
const (
	LastColumn = 1 << 14
	LastRow    = 1 << 20
)

const letters = 'Z' - 'A' + 1

// Address is a cell's place, counted from 1. The zero Address is nowhere.
type Address struct{ Row, Col int }

// ColumnName returns a column's letters.
func ColumnName(col int) string {
	name := ""
	for ; col > 0; col = (col - 1) / letters {
		name = string(rune('A'+(col-1)%letters)) + name
	}
	return name
}

func (a Address) String() string {
	if a == (Address{}) {
		return ""
	}
	return ColumnName(a.Col) + strconv.Itoa(a.Row)
}

// MarshalText writes a as "G4".
func (a Address) MarshalText() ([]byte, error) { return []byte(a.String()), nil }

// Compare orders addresses as they are read: row by row, from the left.
func (a Address) Compare(b Address) int { return cmp.Or(a.Row-b.Row, a.Col-b.Col) }

// ParseAddress reads "G4" or "$G$4".
func ParseAddress(text string) (Address, error) {
	col, row, ok := parseCell(text)
	if !ok {
		return Address{}, fmt.Errorf("%q is not a cell such as G4", text)
	}
	return Address{Row: row.index, Col: col.index}, nil
}

// coordinate is the column or the row of a reference.
type coordinate struct {
	index   int
	isFixed bool // it has a $
}

func parseCell(text string) (col, row coordinate, ok bool) {
	col, rest, hasCol := cutColumn(text)
	row, hasRow := parseRow(rest)
	return col, row, hasCol && hasRow
}

// cutColumn reads the column that the text starts with.
func cutColumn(text string) (col coordinate, rest string, ok bool) {
	rest, col.isFixed = strings.CutPrefix(text, "$")
	for rest != "" && isLetter(rest[0]) && col.index <= LastColumn {
		col.index = col.index*letters + int(unicode.ToUpper(rune(rest[0]))-'A') + 1
		rest = rest[1:]
	}
	return col, rest, col.index >= 1 && col.index <= LastColumn
}

func parseRow(text string) (row coordinate, ok bool) {
	text, row.isFixed = strings.CutPrefix(text, "$")
	if text == "" || !isDigit(text[0]) {
		return row, false
	}
	var err error
	row.index, err = strconv.Atoi(text)
	return row, err == nil && row.index >= 1 && row.index <= LastRow
}

func isLetter(c byte) bool { return 'A' <= c && c <= 'Z' || 'a' <= c && c <= 'z' }

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// Range is a rectangle of cells.
type Range struct{ From, To Address }

// ParseRange reads "B3:J14", or one address.
func ParseRange(text string) (Range, error) {
	first, last, _ := strings.Cut(text, ":")
	from, fromErr := ParseAddress(first)
	to, toErr := ParseAddress(cmp.Or(last, first))
	if fromErr != nil || toErr != nil {
		return Range{}, fmt.Errorf("%q is not a range such as B3:J14", text)
	}
	return Range{}.Including(from).Including(to), nil
}

func (r Range) String() string {
	if r.From == r.To {
		return r.From.String()
	}
	return r.From.String() + ":" + r.To.String()
}

// MarshalText writes r as "B3:J14".
func (r Range) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// Holds reports whether a is in r.
func (r Range) Holds(a Address) bool {
	inRows := r.From.Row <= a.Row && a.Row <= r.To.Row
	inCols := r.From.Col <= a.Col && a.Col <= r.To.Col
	return inRows && inCols
}

// Including returns the smallest range that holds r and a.
func (r Range) Including(a Address) Range {
	if r == (Range{}) {
		return Range{a, a}
	}
	return Range{
		From: Address{min(r.From.Row, a.Row), min(r.From.Col, a.Col)},
		To:   Address{max(r.To.Row, a.Row), max(r.To.Col, a.Col)},
	}
}
