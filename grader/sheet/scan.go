package sheet

import (
	"bytes"
	"encoding/xml"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"
)

// rawCell is a <c> element.
type rawCell struct {
	at         Address
	style      int
	kind       string
	value      string
	hasFormula bool
}

// scan streams one sheet's XML. excelize's row reader cannot stand in: it hides
// formulas, styles and a sheet that is cut short, and its cell reader fills in the whole grid.
func (w *workbook) scan(sheet *Sheet, content []byte) *Refusal {
	decoder := xml.NewDecoder(bytes.NewReader(content))
	var cell rawCell
	var inValue, inPhonetic bool
	for rowWidth := 0; ; {
		token, err := decoder.RawToken()
		if err != nil {
			return errDamaged
		}
		switch element := token.(type) {
		case xml.StartElement:
			switch element.Name.Local {
			case "row":
				row, _ := strconv.Atoi(attribute(element, "r"))
				row = max(row, cell.at.Row+1)
				w.area += row - cell.at.Row
				cell.at, rowWidth = Address{Row: row}, 0
			case "c":
				cell = newRawCell(element, cell.at)
				w.area += max(0, cell.at.Col-rowWidth)
				rowWidth = max(rowWidth, cell.at.Col)
			case "f":
				cell.hasFormula = true
			case "v", "t":
				inValue = !inPhonetic
			case "rPh":
				inPhonetic = true
			case "mergeCell":
				if merge, err := ParseRange(attribute(element, "ref")); err == nil {
					sheet.Merges = append(sheet.Merges, merge)
				}
			}
		case xml.CharData:
			if inValue && len(cell.value) < excelize.TotalCellChars {
				cell.value += string(element)
			}
		case xml.EndElement:
			inValue = false
			switch element.Name.Local {
			case "rPh":
				inPhonetic = false
			case "c":
				if refusal := w.add(sheet, cell); refusal != nil {
					return refusal
				}
			case "worksheet":
				slices.SortStableFunc(sheet.Cells, func(a, b Cell) int { return readingOrder(a.At, b.At) })
				return nil
			}
		}
	}
}

func attribute(element xml.StartElement, name string) string {
	for _, attr := range element.Attr {
		if attr.Name.Local == name {
			return attr.Value
		}
	}
	return ""
}

func newRawCell(element xml.StartElement, previous Address) rawCell {
	at, err := ParseAddress(attribute(element, "r"))
	if err != nil {
		at = Address{max(1, previous.Row), previous.Col + 1}
	}
	cell := rawCell{at: at, kind: attribute(element, "t")}
	if style := attribute(element, "s"); style != "" {
		cell.style, _ = strconv.Atoi(style)
	}
	return cell
}

func (w *workbook) add(sheet *Sheet, raw rawCell) *Refusal {
	cell := Cell{At: raw.at, Text: strings.TrimSpace(raw.value)}
	switch here := (place{sheet, raw.at}); {
	case !raw.hasFormula:
	case cell.Text == "" && raw.kind != "str":
		w.formulas, cell.Text, cell.Kind = append(w.formulas, here), "=…", Uncalculated
	case cell.Text == "0":
		w.zeroes = append(w.zeroes, here)
	default:
		w.calculated = true
	}
	switch {
	case cell.Text == "" || cell.Kind == Uncalculated:
	case raw.kind == "s":
		text, found := w.sharedString(sheet, cell.Text)
		if !found {
			return errDamaged
		}
		cell.Text = strings.TrimSpace(text)
	case raw.kind == "b":
		cell.Text = strings.ToUpper(strconv.FormatBool(cell.Text == "1"))
	case raw.kind == "d":
		cell.Kind = Date
	case raw.kind == "" || raw.kind == "n":
		cell.Text, cell.Kind = w.number(cell.Text, raw.style)
	}
	if cell.Text == "" {
		return nil
	}
	if w.cells++; w.cells > MaxCells {
		return errTooManyCells
	}
	sheet.Cells = append(sheet.Cells, cell)
	return nil
}

// number gives the digits that were typed: Excel saves 0.2662 as 0.26619999999999999.
func (w *workbook) number(text string, style int) (string, Kind) {
	value, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return text, Typed
	}
	// A smaller number was typed over a date, and kept only its format.
	const firstDayOf1901 = 367
	if value >= firstDayOf1901 && value == float64(int(value)) && w.isDateStyle(style) {
		if date, err := excelize.ExcelDateToTime(value, false); err == nil {
			return date.Format(time.DateOnly), Date
		}
	}
	if len(text) > 15 {
		text = strconv.FormatFloat(value, 'g', -1, 64)
	}
	return text, Stored
}
