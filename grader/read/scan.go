package read

import (
	"slices"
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
	hasValue   bool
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
	openCells  int // rows and cells that have begun and not ended
	shared     sharedFormulas
	controls   map[string]bool // the ids of the shapes that are form controls
}

func (w *workbook) scan(target *sheet.Sheet) *sheet.Refusal {
	element, err := w.parts.tags(target.Part)
	if err != nil {
		return errDamaged
	}
	s := scanner{workbook: w, sheet: target, controls: map[string]bool{}}
	for {
		switch element.next() {
		case ended:
			return errDamaged
		case opened:
			s.start(element)
		case characters:
			if s.text != nil && len(*s.text) < maxCellText {
				*s.text += element.text
			}
		case closed:
			s.text = nil
			switch string(element.name) {
			case "rPh":
				s.inPhonetic = false
			case "row":
				s.openCells--
			case "c":
				s.openCells--
				if refusal := s.endCell(); refusal != nil {
					return refusal
				}
			case "worksheet":
				if s.openCells != 0 {
					return errDamaged
				}
				s.endSheet()
				return nil
			}
		}
	}
}

func (s *scanner) start(element *tags) {
	switch string(element.name) {
	case "dimension":
		s.makeRoom(element.attribute("ref"))
	case "row":
		s.openCells++
		s.startRow(element)
	case "c":
		s.openCells++
		s.startCell(element)
	case "f":
		s.cell.hasFormula = true
		s.text = &s.cell.formula
		switch element.attribute("t") {
		case "shared":
			s.cell.sharedID = element.attribute("si")
		case "array":
			s.cell.arrayRange = element.attribute("ref")
		}
	case "v":
		s.cell.hasValue = true
		s.text = &s.cell.value
	case "t":
		if !s.inPhonetic {
			s.text = &s.cell.inline
		}
	case "rPh":
		s.inPhonetic = true
	case "mergeCell":
		if merge, err := sheet.ParseRange(element.attribute("ref")); err == nil {
			s.sheet.Merges = append(s.sheet.Merges, merge)
		}
	case "control":
		s.controls[element.attribute("shapeId")] = true
	}
}

// makeRoom goes by the range that the sheet says it uses, which may be far too large.
func (s *scanner) makeRoom(used string) {
	const mostReserved = 2000
	if cells, err := sheet.ParseRange(used); err == nil {
		area := (cells.To.Row - cells.From.Row + 1) * (cells.To.Col - cells.From.Col + 1)
		s.sheet.Cells = slices.Grow(s.sheet.Cells, min(area, mostReserved))
	}
}

func (s *scanner) startRow(element *tags) {
	row, _ := strconv.Atoi(element.attribute("r"))
	row = max(min(row, sheet.LastRow+1), s.cell.at.Row+1)
	s.area += row - s.cell.at.Row
	s.cell.at = sheet.Address{Row: row}
	s.rowWidth = 0
}

func (s *scanner) startCell(element *tags) {
	at, err := sheet.ParseAddress(element.attribute("r"))
	if err != nil {
		at = sheet.Address{Row: max(1, s.cell.at.Row), Col: s.cell.at.Col + 1}
	}
	s.cell = rawCell{at: at, kind: element.attribute("t"), richValue: element.attribute("vm")}
	if style := element.attribute("s"); style != "" {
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
	if raw.at.Col == 0 {
		return errDamaged // a row began inside the cell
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
	if 2*len(s.sheet.Cells) < cap(s.sheet.Cells) {
		s.sheet.Cells = slices.Clone(s.sheet.Cells)
	}
	s.sheet.Pictures += s.pictures.over(s.sheet.Part, s.controls)
}
