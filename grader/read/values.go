package read

import (
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"

	"stepcheck/grader/sheet"
)

const (
	// unknownFormula is the text of an Uncalculated cell until its formula is written out.
	unknownFormula = "=…"
	// A smaller number was typed over a date, and kept only its format.
	firstDayOf1901 = 367
	// exactDigits is how many decimal digits a float64 always gives back.
	exactDigits = 15
)

// isUncalculated reports whether the cell has a formula and no saved value. An empty string is a value.
func (raw rawCell) isUncalculated() bool {
	return raw.hasFormula && raw.kind != "str" && strings.TrimSpace(raw.value) == ""
}

// interpret gives a cell its text and kind. The text is empty where the cell shows nothing.
func (w *workbook) interpret(raw rawCell) (sheet.Cell, *sheet.Refusal) {
	cell := sheet.Cell{At: raw.at, Text: strings.TrimSpace(raw.value), Formula: sheet.NewFormula(raw.formula)}
	switch {
	case raw.isUncalculated():
		markUncalculated(&cell)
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
	}
	return cell, nil
}

func markUncalculated(cell *sheet.Cell) {
	cell.Text = unknownFormula
	cell.Kind = sheet.Uncalculated
}

// number gives the digits that were typed: Excel saves 0.2662 as 0.26619999999999999.
func (w *workbook) number(text string, style int) (string, sheet.Kind) {
	value, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return text, sheet.Typed
	}
	isWholeDay := value >= firstDayOf1901 && value == float64(int(value))
	if isWholeDay && w.styles.isDate(style) {
		if date, err := excelize.ExcelDateToTime(value, false); err == nil {
			return date.Format(time.DateOnly), sheet.Date
		}
	}
	if len(text) > exactDigits {
		text = strconv.FormatFloat(value, 'g', -1, 64)
	}
	return text, sheet.Stored
}
