package sheet

import (
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/efp"
	"github.com/xuri/excelize/v2"
)

// Limits on working out formulas that have no saved value. Past them, the file must be opened and saved.
const (
	maxFormulas   = 10_000
	maxReferences = 500_000
	maxFormulaLen = 1000
)

// excelize is known to be right on these functions of single values, and on these of whole ranges.
// It is silently wrong on arithmetic over a range and on circular references.
var (
	scalarFunctions = []string{"ABS", "COS", "EXP", "IF", "INT", "LN", "MOD", "PI", "POWER", "ROUND", "ROUNDDOWN", "SIGN", "SIN", "SQRT", "TAN", "TRUNC"}
	rangeFunctions  = []string{"AVERAGE", "COUNT", "MAX", "MIN", "SUM", "SUMPRODUCT", "SUMSQ"}
)

// calculator works each formula once, on a scratch workbook that holds only the values it reads.
type calculator struct {
	source, scratch *excelize.File
	book            *Book
	names           map[string]string
	begun, copied   map[place]bool
	references      int
}

func (w *workbook) calculate(book *Book) {
	// Some libraries save 0 for every formula, and ask the spreadsheet to recalculate.
	if settings := w.file.WorkBook.CalcPr; !w.calculated && settings != nil && settings.FullCalcOnLoad != nil && *settings.FullCalcOnLoad {
		for _, zero := range w.zeroes {
			*zero.cell() = Cell{zero.at, "=…", Uncalculated}
		}
		w.formulas = append(w.formulas, w.zeroes...)
	}
	if len(w.formulas) == 0 || len(w.formulas) > maxFormulas || w.area > maxGridArea {
		return
	}
	c := calculator{source: w.file, scratch: excelize.NewFile(), book: book, names: map[string]string{}, begun: map[place]bool{}, copied: map[place]bool{}}
	defer c.scratch.Close()
	for _, sheet := range book.Sheets {
		if _, err := c.scratch.NewSheet(sheet.Name); err != nil {
			return
		}
	}
	for _, name := range w.file.GetDefinedName() {
		key := strings.ToUpper(name.Name)
		if _, twice := c.names[key]; twice || c.scratch.SetDefinedName(&name) != nil {
			name.RefersTo = ""
		}
		c.names[key] = name.RefersTo
	}
	for _, formula := range w.formulas {
		c.work(formula)
	}
}

func (p place) cell() *Cell {
	if i, found := p.sheet.find(p.at); found {
		return &p.sheet.Cells[i]
	}
	return nil
}

// work gives a formula's cell its value, if it safely can. A cell that is
// reached again while it is being worked is still Uncalculated, which ends a circle.
func (c *calculator) work(p place) {
	if c.begun[p] {
		return
	}
	c.begun[p] = true
	formula, err := c.source.GetCellFormula(p.sheet.Name, p.at.String())
	if err != nil || formula == "" {
		return
	}
	cell := p.cell()
	cell.Text = "=" + strings.TrimPrefix(formula, "=")
	if len(formula) > maxFormulaLen || !c.prepare(p.sheet, formula) || c.scratch.SetCellFormula(p.sheet.Name, p.at.String(), formula) != nil {
		return
	}
	result, err := c.scratch.CalcCellValue(p.sheet.Name, p.at.String(), excelize.Options{RawCellValue: true})
	if err != nil {
		return
	}
	cell.Text, cell.Kind = result, Typed
	if _, err := strconv.ParseFloat(result, 64); err == nil {
		cell.Kind = Stored
	}
}

// prepare reports whether the formula is of a safe kind, and puts all that it reads in the scratch workbook.
func (c *calculator) prepare(sheet *Sheet, formula string) bool {
	parser := efp.ExcelParser()
	tokens := slices.DeleteFunc(parser.Parse(formula), func(t efp.Token) bool { return t.TType == efp.TokenTypeWhitespace })
	var open []string
	for i, token := range tokens {
		switch name := strings.ToUpper(token.TValue); {
		case token.TSubType == efp.TokenSubTypeStart:
			if token.TType == efp.TokenTypeFunction && !slices.Contains(scalarFunctions, name) && !slices.Contains(rangeFunctions, name) {
				return false
			}
			open = append(open, name)
		case token.TSubType == efp.TokenSubTypeStop && len(open) > 0:
			open = open[:len(open)-1]
		case token.TSubType == efp.TokenSubTypeRange:
			isWholeArgument := len(open) > 0 && slices.Contains(rangeFunctions, open[len(open)-1]) &&
				i+1 < len(tokens) && partsArguments(tokens[i-1]) && partsArguments(tokens[i+1])
			if !c.provide(sheet, token.TValue, isWholeArgument) {
				return false
			}
		case token.TSubType == efp.TokenSubTypeIntersection, token.TSubType == efp.TokenSubTypeUnion:
			return false
		}
	}
	return true
}

func partsArguments(t efp.Token) bool {
	return t.TType == efp.TokenTypeFunction || t.TType == efp.TokenTypeArgument
}

func (c *calculator) provide(sheet *Sheet, reference string, mayBeRange bool) bool {
	if target, isName := c.names[strings.ToUpper(reference)]; isName {
		reference = target
	}
	if at := strings.LastIndex(reference, "!"); at >= 0 {
		name := strings.Trim(reference[:at], "='")
		found := slices.IndexFunc(c.book.Sheets, func(s *Sheet) bool { return strings.EqualFold(s.Name, name) })
		if found < 0 {
			return false
		}
		sheet, reference = c.book.Sheets[found], reference[at+1:]
	}
	cells, err := ParseRange(reference)
	if err != nil || cells.From != cells.To && !mayBeRange {
		return false
	}
	if c.references += (cells.To.Row - cells.From.Row + 1) * (cells.To.Col - cells.From.Col + 1); c.references > maxReferences {
		return false
	}
	for row := cells.From.Row; row <= cells.To.Row; row++ {
		for col := cells.From.Col; col <= cells.To.Col; col++ {
			if !c.copy(place{sheet, Address{row, col}}) {
				return false
			}
		}
	}
	return true
}

func (c *calculator) copy(p place) bool {
	cell := p.cell()
	if cell == nil || c.copied[p] {
		return true
	}
	if cell.Kind == Uncalculated {
		c.work(p)
	}
	var err error
	switch cell.Kind {
	case Uncalculated, Date:
		return false
	case Stored:
		value, _ := strconv.ParseFloat(cell.Text, 64)
		err = c.scratch.SetCellFloat(p.sheet.Name, p.at.String(), value, -1, 64)
	case Typed:
		err = c.scratch.SetCellStr(p.sheet.Name, p.at.String(), cell.Text)
	}
	c.copied[p] = err == nil
	return err == nil
}
