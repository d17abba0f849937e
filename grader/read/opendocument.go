package read

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"

	"stepcheck/grader/calculate"
	"stepcheck/grader/sheet"
)

const openDocumentPart = "content.xml"

// openSpreadsheet is an .ods file that is being read.
type openSpreadsheet struct {
	decoder *xml.Decoder
	book    *sheet.Book
	saved   savedValues
	cells   int

	style        string // the name of the one that is open
	hiddenStyles map[string]bool

	sheet    *sheet.Sheet // nil outside one
	at       sheet.Address
	rowCount int        // how many times the open row is repeated
	row      []openCell // its cells that are not empty
}

// openCell is a cell, and the rectangle that it is merged over or that its array formula fills.
type openCell struct {
	sheet.Cell
	merged, filled extent
}

type extent struct{ rows, columns int }

func (e extent) from(at sheet.Address) sheet.Range {
	last := sheet.Address{
		Row: min(at.Row+max(e.rows, 1)-1, sheet.LastRow),
		Col: min(at.Col+max(e.columns, 1)-1, sheet.LastColumn),
	}
	return sheet.Range{From: at, To: last}
}

func isOpenDocument(c *candidate) bool { return c.parts.has(openDocumentPart) }

func readOpenDocument(file *candidate) (*sheet.Book, *sheet.Refusal) {
	if refusal := file.parts.checkSizes(); refusal != nil {
		return nil, refusal
	}
	if manifest, _ := file.parts.unpack("META-INF/manifest.xml"); bytes.Contains(manifest, []byte("encryption-data")) {
		return nil, errProtected
	}
	decoder, err := file.parts.open(openDocumentPart)
	if err != nil {
		return nil, errDamaged
	}
	s := &openSpreadsheet{decoder: decoder, book: &sheet.Book{}, hiddenStyles: map[string]bool{}}
	if err := s.read(); err != nil {
		return nil, refusalFor(err)
	}
	if s.book.Sheets == nil {
		return nil, errDamaged
	}
	return s.book, s.saved.workOut(s.book, false)
}

var errOpenText = refuse(sheet.Drawing,
	"this is an OpenDocument text or presentation; save it as .docx, or copy the table into a spreadsheet")

func (s *openSpreadsheet) read() error {
	inBody := false
	for {
		token, err := s.decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil
		}
		switch element := token.(type) {
		case xml.StartElement:
			if inBody && element.Name.Local != "spreadsheet" {
				return errOpenText
			}
			inBody = element.Name.Local == "body"
			err = s.start(element)
		case xml.EndElement:
			err = s.end(element.Name.Local)
		}
		if err != nil {
			return err
		}
	}
}

func (s *openSpreadsheet) start(element xml.StartElement) error {
	switch name := element.Name.Local; {
	case name == "style":
		s.style = attribute(element, "name")
	case name == "table-properties":
		s.hiddenStyles[s.style] = attribute(element, "display") == "false"
	case name == "tracked-changes" || name == "dde-links":
		return s.decoder.Skip()
	case name == "table":
		s.sheet = &sheet.Sheet{Name: attribute(element, "name")}
		s.sheet.Hidden = s.hiddenStyles[attribute(element, "style-name")]
		s.at = sheet.Address{}
		if strings.HasPrefix(s.sheet.Name, sheet.SummaryName) {
			s.sheet = nil
			return s.decoder.Skip()
		}
		s.book.Sheets = append(s.book.Sheets, s.sheet)
	case name == "named-range" || name == "named-expression":
		s.addName(element)
	case s.sheet == nil:
	case name == "table-row":
		s.at.Col = 0
		s.rowCount = countIn(element, "number-rows-repeated")
		s.row = s.row[:0]
	case name == "table-cell" || name == "covered-table-cell":
		return s.readCell(element)
	case name == "shapes":
		_, err := s.readContent()
		return err
	}
	return nil
}

func (s *openSpreadsheet) end(name string) error {
	switch {
	case s.sheet == nil:
	case name == "table":
		s.sheet = nil
	case name == "table-row":
		return s.endRow()
	}
	return nil
}

// countIn reads how often something is repeated, or how far it spans.
func countIn(element xml.StartElement, name string) int {
	count, _ := strconv.Atoi(attribute(element, name))
	return min(max(count, 1), sheet.LastRow)
}

func (s *openSpreadsheet) addName(element xml.StartElement) {
	name := sheet.DefinedName{Name: attribute(element, "name"), RefersTo: inA1Syntax(attribute(element, "expression"))}
	if cells := attribute(element, "cell-range-address"); cells != "" {
		name.RefersTo = referenceInA1(cells)
	}
	if s.sheet != nil {
		name.Sheet = s.sheet.Name
	}
	s.book.Names = append(s.book.Names, name)
}

func (s *openSpreadsheet) readCell(element xml.StartElement) error {
	shown, err := s.readContent()
	if err != nil {
		return err
	}
	repeats := countIn(element, "number-columns-repeated")
	first := s.at.Col + 1
	s.at.Col += repeats
	cell := openCell{Cell: openValue(element, shown)}
	if cell.Text == "" {
		return nil
	}
	if s.at.Col > sheet.LastColumn {
		return errTooManyCells
	}
	cell.merged = extent{countIn(element, "number-rows-spanned"), countIn(element, "number-columns-spanned")}
	if attribute(element, "number-matrix-rows-spanned") != "" {
		cell.filled.rows = countIn(element, "number-matrix-rows-spanned")
		cell.filled.columns = countIn(element, "number-matrix-columns-spanned")
	}
	for cell.At.Col = first; cell.At.Col <= s.at.Col; cell.At.Col++ {
		s.row = append(s.row, cell)
	}
	return nil
}

// openValue goes by the stored number, so digits that a format hides still count.
func openValue(element xml.StartElement, shown string) sheet.Cell {
	cell := sheet.Cell{Text: strings.TrimSpace(shown)}
	formula := attribute(element, "formula")
	if len(formula) <= maxCellText {
		cell.Formula = sheet.NewFormula(inA1Syntax(formula))
	}
	isError := slices.ContainsFunc(element.Attr, func(a xml.Attr) bool {
		return a.Name.Local == "value-type" && a.Value == "error"
	})
	stored := attribute(element, "value")
	switch kind := attribute(element, "value-type"); {
	case isError:
	case kind == "date":
		cell.Text, _, _ = strings.Cut(attribute(element, "date-value"), "T")
		cell.Kind = sheet.Date
	case kind == "boolean":
		cell.Text = strings.ToUpper(attribute(element, "boolean-value"))
	case kind == "string" && cell.Text == "":
		cell.Text = strings.TrimSpace(attribute(element, "string-value"))
	case kind != "string" && stored != "":
		cell.Text, cell.Kind = storedNumber(stored)
	case formula != "" && shown == "":
		cell.Text = unknownFormula
		cell.Kind = sheet.Uncalculated
	}
	return cell
}

func (s *openSpreadsheet) endRow() error {
	first := s.at.Row + 1
	s.at.Row += s.rowCount
	if len(s.row) == 0 {
		return nil
	}
	s.cells += s.rowCount * len(s.row)
	if s.cells > sheet.MaxCells || s.at.Row > sheet.LastRow {
		return errTooManyCells
	}
	for row := first; row <= s.at.Row; row++ {
		for _, cell := range s.row {
			cell.At.Row = row
			s.add(cell)
		}
	}
	return nil
}

func (s *openSpreadsheet) add(cell openCell) {
	s.sheet.Cells = append(s.sheet.Cells, cell.Cell)
	if merge := cell.merged.from(cell.At); merge.From != merge.To {
		s.sheet.Merges = append(s.sheet.Merges, merge)
	}
	if cell.Kind == sheet.Uncalculated {
		formula := calculate.Unsaved{Sheet: s.sheet, Cells: cell.filled.from(cell.At), IsArray: cell.filled != extent{}}
		s.saved.note(formula, "", true)
	}
}

// readContent reads on to the end of the open element. It returns its text, and counts the pictures in it.
func (s *openSpreadsheet) readContent() (string, error) {
	var text strings.Builder
	for depth := 1; depth > 0; {
		token, err := s.decoder.Token()
		if err != nil {
			return "", err
		}
		switch element := token.(type) {
		case xml.StartElement:
			if mark, isText := openTextMarks[element.Name.Local]; isText {
				text.WriteString(mark)
				depth++
			} else if err := s.passOver(element); err != nil {
				return "", err
			}
		case xml.CharData:
			if depth > 1 && text.Len() < maxCellText {
				text.Write(element)
			}
		case xml.EndElement:
			depth--
		}
	}
	return text.String(), nil
}

// openTextMarks has what each element of a cell's text starts with.
var openTextMarks = map[string]string{"p": "\n", "span": "", "a": "", "s": " ", "tab": "\t", "line-break": "\n"}

// passOver skips a comment or a drawing. A chart has an image too, which only stands in for it.
func (s *openSpreadsheet) passOver(start xml.StartElement) error {
	if start.Name.Local == "annotation" {
		return s.decoder.Skip()
	}
	var hasContent, isChart bool
	for depth := 1; depth > 0; {
		token, err := s.decoder.Token()
		if err != nil {
			return err
		}
		switch element := token.(type) {
		case xml.StartElement:
			depth++
			hasContent = hasContent || element.Name.Local == "image"
			isChart = isChart || attribute(element, "notify-on-update-of-ranges") != ""
		case xml.CharData:
			hasContent = hasContent || len(bytes.TrimSpace(element)) > 0
		case xml.EndElement:
			depth--
		}
	}
	if hasContent && !isChart {
		s.sheet.Pictures++
	}
	return nil
}
