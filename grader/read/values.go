package read

import (
	"math"
	"strconv"
	"strings"
	"time"

	"stepcheck/grader/calculate"
	"stepcheck/grader/sheet"
)

// exactDigits is how many decimal digits a float64 always gives back.
const exactDigits = 15

// isUncalculated reports whether the cell has a formula and no saved value. An empty string is a value,
// but some libraries say that a cell holds a string, and save none.
func (raw rawCell) isUncalculated() bool {
	isEmptyString := raw.kind == "str" && raw.hasValue
	return raw.hasFormula && !isEmptyString && strings.TrimSpace(raw.value) == ""
}

// interpret gives a cell its text and kind. The text is empty where the cell shows nothing.
func (w *workbook) interpret(raw rawCell) (sheet.Cell, *sheet.Refusal) {
	cell := sheet.Cell{At: raw.at, Text: strings.TrimSpace(raw.value), Formula: sheet.NewFormula(raw.formula)}
	switch {
	case raw.isUncalculated():
		cell.Text = unknownFormula
		cell.Kind = sheet.Uncalculated
	case cell.Text == "":
	case raw.kind == "s":
		text, found := w.strings.text(cell.Text)
		if !found {
			return cell, errDamaged
		}
		cell.Text = strings.TrimSpace(text)
	case raw.kind == "b":
		cell.Text = strings.ToUpper(strconv.FormatBool(cell.Text == "1"))
	case raw.kind == "d":
		cell.Kind = sheet.Date
	case raw.kind == "" || raw.kind == "n":
		cell.Text, cell.Kind = w.number(cell.Text, raw.style)
	default:
		cell.Text = strings.TrimSpace(unescape(cell.Text))
	}
	return cell, nil
}

// formulaOn returns the cell's formula, as one that may have to be worked out.
func (raw rawCell) formulaOn(s *sheet.Sheet) calculate.Unsaved {
	if raw.arrayRange != "" {
		if cells, err := sheet.ParseRange(raw.arrayRange); err == nil && cells.From == raw.at {
			return calculate.Unsaved{Sheet: s, Cells: cells, IsArray: true}
		}
	}
	return calculate.Unsaved{Sheet: s, Cells: sheet.Range{From: raw.at, To: raw.at}}
}

func (w *workbook) number(text string, style int) (string, sheet.Kind) {
	if w.styles.isDate(style) {
		if day, err := strconv.ParseFloat(text, 64); err == nil && isWholeDay(day) {
			return w.epoch().AddDate(0, 0, int(day)).Format(time.DateOnly), sheet.Date
		}
	}
	return storedNumber(text)
}

// isWholeDay leaves out a small number, which was typed over a date and kept only its format.
func isWholeDay(day float64) bool {
	const firstDayOf1901, lastDayOf9999 = 367, 2_958_465
	return day >= firstDayOf1901 && day <= lastDayOf9999 && day == math.Trunc(day)
}

// epoch is day 0. In the usual count it is two days before 1900, which Excel takes for a leap year.
func (w *workbook) epoch() time.Time {
	if w.contents.countsFrom1904 {
		return time.Date(1904, time.January, 1, 0, 0, 0, 0, time.UTC)
	}
	return time.Date(1899, time.December, 30, 0, 0, 0, 0, time.UTC)
}

// storedNumber gives the digits that were typed: Excel saves 0.2662 as 0.26619999999999999.
func storedNumber(text string) (string, sheet.Kind) {
	value, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return text, sheet.Typed
	}
	if len(text) > exactDigits {
		text = strconv.FormatFloat(value, 'g', -1, 64)
	}
	return text, sheet.Stored
}
