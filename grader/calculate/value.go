package calculate

import (
	"math"
	"strconv"
	"strings"

	"stepcheck/grader/sheet"
)

type kind uint8

const (
	blankKind kind = iota
	numberKind
	truthKind
	textKind
	// unknownKind is an error, or anything else that a spreadsheet might work out differently.
	unknownKind
)

// value is what one cell holds.
type value struct {
	kind   kind
	number float64
	text   string
}

var unknown = value{kind: unknownKind}

func numeric(x float64) value {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return unknown
	}
	return value{kind: numberKind, number: x + 0} // adding 0 makes 0 of -0
}

func truth(holds bool) value {
	if holds {
		return value{kind: truthKind, number: 1}
	}
	return value{kind: truthKind}
}

// isArithmetic reports whether a value can stand for a number, as a blank stands for 0.
func (v value) isArithmetic() bool { return v.kind < textKind }

func valueOf(cell sheet.Cell) value {
	switch {
	case cell.Kind == sheet.Stored:
		x, _ := strconv.ParseFloat(cell.Text, 64)
		return numeric(x)
	case cell.Kind != sheet.Typed || strings.HasPrefix(cell.Text, "#"):
		return unknown
	case cell.Text == "TRUE" || cell.Text == "FALSE":
		return truth(cell.Text == "TRUE")
	}
	return value{kind: textKind, text: cell.Text}
}

func (v value) store(cell *sheet.Cell) {
	switch v.kind {
	case blankKind, numberKind:
		cell.Text = strconv.FormatFloat(v.number, 'g', -1, 64)
		cell.Kind = sheet.Stored
	case truthKind:
		cell.Text = strings.ToUpper(strconv.FormatBool(v.number != 0))
		cell.Kind = sheet.Typed
	case textKind:
		cell.Text = v.text
		cell.Kind = sheet.Typed
	case unknownKind:
	}
}

// array is a rectangle of values, row by row. Most have only one.
type array struct {
	columns int
	values  []value
	// isReference is set for cells that no operator has touched. SUM and the like pass over their text and blanks.
	isReference bool
}

func single(v value) array { return array{columns: 1, values: []value{v}} }

func (a array) isRange() bool { return len(a.values) > 1 }

func (a array) rows() int { return len(a.values) / a.columns }

// at counts from 0. As in a spreadsheet, a lone row or column is repeated.
func (a array) at(row, column int) value {
	if a.rows() == 1 {
		row = 0
	}
	if a.columns == 1 {
		column = 0
	}
	if row >= a.rows() || column >= a.columns {
		return unknown
	}
	return a.values[row*a.columns+column]
}
