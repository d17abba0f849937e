package read

import (
	"encoding/xml"
	"strconv"

	"stepcheck/grader/sheet"
)

// maxCellText is the most characters that Excel keeps in a cell.
const maxCellText = 32_767

// rawCell is a <c> element.
type rawCell struct {
	at         sheet.Address
	style      int
	kind       string
	value      string
	richValue  string // its number in the workbook's metadata, if it holds an image or the like
	hasFormula bool
	formula    string
	inline     string // its text, if that is not among the shared strings
	arrayRange string // the cells that its array formula fills
	sharedID   string // the same for all the copies of a shared formula
}

// scanner streams one sheet's XML. excelize's row reader cannot stand in: it hides
// formulas, styles and a sheet that is cut short, and its cell reader fills in the whole grid.
type scanner struct {
	*workbook
	sheet      *sheet.Sheet
	cell       rawCell
	rowWidth   int
	text       *string // where the open element's text goes, if anywhere
	inPhonetic bool
	shared     sharedFormulas
	controls   map[string]bool // the ids of the shapes that are form controls
}

func (w *workbook) scan(target *sheet.Sheet) *sheet.Refusal {
	decoder, err := w.parts.open(target.Part)
	if err != nil {
		return errDamaged
	}
	s := scanner{workbook: w, sheet: target, controls: map[string]bool{}}
	for {
		token, err := decoder.RawToken()
		if err != nil {
			return errDamaged
		}
		switch element := token.(type) {
		case xml.StartElement:
			s.start(element)
		case xml.CharData:
			if s.text != nil && len(*s.text) < maxCellText {
				*s.text += string(element)
			}
		case xml.EndElement:
			s.text = nil
			switch element.Name.Local {
			case "rPh":
				s.inPhonetic = false
			case "c":
				if refusal := s.endCell(); refusal != nil {
					return refusal
				}
			case "worksheet":
				s.endSheet()
				return nil
			}
		}
	}
}

func (s *scanner) start(element xml.StartElement) {
	switch element.Name.Local {
	case "row":
		s.startRow(element)
	case "c":
		s.startCell(element)
	case "f":
		s.cell.hasFormula = true
		s.text = &s.cell.formula
		switch attribute(element, "t") {
		case "shared":
			s.cell.sharedID = attribute(element, "si")
		case "array":
			s.cell.arrayRange = attribute(element, "ref")
		}
	case "v":
		s.text = &s.cell.value
	case "t":
		if !s.inPhonetic {
			s.text = &s.cell.inline
		}
	case "rPh":
		s.inPhonetic = true
	case "mergeCell":
		if merge, err := sheet.ParseRange(attribute(element, "ref")); err == nil {
			s.sheet.Merges = append(s.sheet.Merges, merge)
		}
	case "control":
		s.controls[attribute(element, "shapeId")] = true
	}
}

func (s *scanner) startRow(element xml.StartElement) {
	row, _ := strconv.Atoi(attribute(element, "r"))
	row = max(min(row, sheet.LastRow+1), s.cell.at.Row+1)
	s.area += row - s.cell.at.Row
	s.cell.at = sheet.Address{Row: row}
	s.rowWidth = 0
}

func (s *scanner) startCell(element xml.StartElement) {
	at, err := sheet.ParseAddress(attribute(element, "r"))
	if err != nil {
		at = sheet.Address{Row: max(1, s.cell.at.Row), Col: s.cell.at.Col + 1}
	}
	s.cell = rawCell{at: at, kind: attribute(element, "t"), richValue: attribute(element, "vm")}
	if style := attribute(element, "s"); style != "" {
		s.cell.style, _ = strconv.Atoi(style)
	}
	s.area += max(0, at.Col-s.rowWidth)
	s.rowWidth = max(s.rowWidth, at.Col)
}

func (s *scanner) endCell() *sheet.Refusal {
	raw := s.cell
	if raw.inline != "" {
		raw.value = raw.inline
		raw.kind = "str"
	}
	if raw.at.Col > sheet.LastColumn || raw.at.Row > sheet.LastRow {
		return errTooManyCells
	}
	// No spreadsheet writes so long a formula, and each copy of it would cost as much again.
	if len(raw.formula) > maxCellText {
		raw.formula = ""
	}
	s.shared.noteMaster(raw)
	if s.pictures.isInCell(raw) {
		s.sheet.Pictures++
		return nil
	}
	cell, refusal := s.interpret(raw)
	if refusal != nil {
		return refusal
	}
	if raw.hasFormula {
		s.saved.note(raw.formulaOn(s.sheet), raw.value, raw.isUncalculated())
	}
	if cell.Text == "" {
		return nil
	}
	s.cells++
	if s.cells > sheet.MaxCells {
		return errTooManyCells
	}
	s.shared.noteCopy(raw, len(s.sheet.Cells))
	s.sheet.Cells = append(s.sheet.Cells, cell)
	return nil
}

func (s *scanner) endSheet() {
	s.shared.fillIn(s.sheet.Cells)
	s.sheet.Cells = inReadingOrder(s.sheet.Cells)
	s.sheet.Pictures += s.pictures.over(s.sheet.Part, s.controls)
}
