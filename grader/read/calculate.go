package read

import (
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/efp"
	"github.com/xuri/excelize/v2"

	"stepcheck/grader/sheet"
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
	scalarFunctions = []string{
		"ABS", "COS", "EXP", "IF", "INT", "LN", "MOD", "PI",
		"POWER", "ROUND", "ROUNDDOWN", "SIGN", "SIN", "SQRT", "TAN", "TRUNC",
	}
	rangeFunctions = []string{"AVERAGE", "COUNT", "MAX", "MIN", "SUM", "SUMPRODUCT", "SUMSQ"}
)

// place is an address on one sheet.
type place struct {
	sheet *sheet.Sheet
	at    sheet.Address
}

func (p place) cell() *sheet.Cell {
	if i, found := p.sheet.Index(p.at); found {
		return &p.sheet.Cells[i]
	}
	return nil
}

// noteSavedValue keeps track of the formulas that may have to be worked out.
func (w *workbook) noteSavedValue(formula place, raw rawCell) {
	switch {
	case raw.isUncalculated():
		w.formulas = append(w.formulas, formula)
	case strings.TrimSpace(raw.value) == "0":
		w.zeroes = append(w.zeroes, formula)
	default:
		w.calculated = true
	}
}

// calculate works out the formulas that have no saved value.
func (w *workbook) calculate(book *sheet.Book) (refusal *sheet.Refusal) {
	// excelize can panic on a malformed formula.
	defer func() {
		if recover() != nil {
			refusal = errDamaged
		}
	}()
	// Some libraries save 0 for every formula, and ask the spreadsheet to recalculate.
	if !w.calculated && w.contents.Calculation.OnLoad {
		for _, zero := range w.zeroes {
			markUncalculated(zero.cell())
		}
		w.formulas = append(w.formulas, w.zeroes...)
	}
	isWithinLimits := len(w.formulas) <= maxFormulas && w.area <= maxGridArea
	if len(w.formulas) == 0 || !isWithinLimits {
		return nil
	}
	c := calculator{
		scratch: excelize.NewFile(),
		book:    book,
		names:   map[string]string{},
		begun:   map[place]bool{},
		copied:  map[place]bool{},
	}
	defer c.scratch.Close()
	if !c.addSheets() {
		return nil
	}
	c.addNames()
	for _, formula := range w.formulas {
		c.work(formula)
	}
	return nil
}

// calculator works each formula once, on a scratch workbook that holds only the values it reads.
type calculator struct {
	scratch       *excelize.File
	book          *sheet.Book
	names         map[string]string
	begun, copied map[place]bool
	references    int
}

func (c *calculator) addSheets() bool {
	for _, s := range c.book.Sheets {
		if _, err := c.scratch.NewSheet(s.Name); err != nil {
			return false
		}
	}
	return true
}

// addNames leaves a name that is defined twice with no meaning, so that no formula that uses it is worked.
func (c *calculator) addNames() {
	for _, name := range c.book.Names {
		key := strings.ToUpper(name.Name)
		defined := excelize.DefinedName{Name: name.Name, RefersTo: name.RefersTo, Scope: name.Sheet}
		if _, twice := c.names[key]; twice || c.scratch.SetDefinedName(&defined) != nil {
			name.RefersTo = ""
		}
		c.names[key] = name.RefersTo
	}
}

// work gives a formula's cell its value, if it safely can. A cell that is
// reached again while it is being worked is still Uncalculated, which ends a circle.
func (c *calculator) work(p place) {
	cell := p.cell()
	if c.begun[p] || cell.Formula.IsZero() {
		return
	}
	c.begun[p] = true
	formula := cell.Formula.Text()
	cell.Text = "=" + formula
	if len(formula) > maxFormulaLen || !c.prepare(p.sheet, formula) {
		return
	}
	if c.scratch.SetCellFormula(p.sheet.Name, p.at.String(), formula) != nil {
		return
	}
	result, err := c.scratch.CalcCellValue(p.sheet.Name, p.at.String(), excelize.Options{RawCellValue: true})
	if err != nil {
		return
	}
	cell.Text = result
	cell.Kind = sheet.Typed
	if _, err := strconv.ParseFloat(result, 64); err == nil {
		cell.Kind = sheet.Stored
	}
}

// prepare reports whether the formula is of a safe kind, and puts all that it reads in the scratch workbook.
func (c *calculator) prepare(on *sheet.Sheet, formula string) bool {
	parser := efp.ExcelParser()
	isSpace := func(t efp.Token) bool { return t.TType == efp.TokenTypeWhitespace }
	tokens := slices.DeleteFunc(parser.Parse(formula), isSpace)
	var open []string
	for i, token := range tokens {
		switch name := strings.ToUpper(token.TValue); {
		case token.TSubType == efp.TokenSubTypeStart:
			if token.TType == efp.TokenTypeFunction && !isTrusted(name) {
				return false
			}
			open = append(open, name)
		case token.TSubType == efp.TokenSubTypeStop && len(open) > 0:
			open = open[:len(open)-1]
		case token.TSubType == efp.TokenSubTypeRange:
			inRangeFunction := len(open) > 0 && slices.Contains(rangeFunctions, open[len(open)-1])
			if !c.provide(on, token.TValue, inRangeFunction && isWholeArgument(tokens, i)) {
				return false
			}
		case token.TSubType == efp.TokenSubTypeIntersection, token.TSubType == efp.TokenSubTypeUnion:
			return false
		}
	}
	return true
}

func isTrusted(function string) bool {
	return slices.Contains(scalarFunctions, function) || slices.Contains(rangeFunctions, function)
}

func isWholeArgument(tokens []efp.Token, i int) bool {
	return i+1 < len(tokens) && partsArguments(tokens[i-1]) && partsArguments(tokens[i+1])
}

func partsArguments(t efp.Token) bool {
	return t.TType == efp.TokenTypeFunction || t.TType == efp.TokenTypeArgument
}

// provide copies the cells of a reference to the scratch workbook, and reports whether all have values.
func (c *calculator) provide(on *sheet.Sheet, reference string, mayBeRange bool) bool {
	source, cells, found := c.resolve(on, reference)
	isRange := cells.From != cells.To
	if !found || isRange && !mayBeRange {
		return false
	}
	c.references += (cells.To.Row - cells.From.Row + 1) * (cells.To.Col - cells.From.Col + 1)
	if c.references > maxReferences {
		return false
	}
	for row := cells.From.Row; row <= cells.To.Row; row++ {
		for col := cells.From.Col; col <= cells.To.Col; col++ {
			if !c.copy(place{source, sheet.Address{Row: row, Col: col}}) {
				return false
			}
		}
	}
	return true
}

// resolve finds the cells that a reference or a name on a sheet stands for.
func (c *calculator) resolve(on *sheet.Sheet, reference string) (*sheet.Sheet, sheet.Range, bool) {
	if target, isName := c.names[strings.ToUpper(reference)]; isName {
		reference = target
	}
	if at := strings.LastIndex(reference, "!"); at >= 0 {
		name := strings.Trim(reference[:at], "='")
		found := slices.IndexFunc(c.book.Sheets, func(s *sheet.Sheet) bool { return strings.EqualFold(s.Name, name) })
		if found < 0 {
			return nil, sheet.Range{}, false
		}
		on = c.book.Sheets[found]
		reference = reference[at+1:]
	}
	cells, err := sheet.ParseRange(reference)
	return on, cells, err == nil
}

func (c *calculator) copy(p place) bool {
	cell := p.cell()
	if cell == nil || c.copied[p] {
		return true
	}
	if cell.Kind == sheet.Uncalculated {
		c.work(p)
	}
	var err error
	switch cell.Kind {
	case sheet.Uncalculated, sheet.Date:
		return false
	case sheet.Stored:
		value, _ := strconv.ParseFloat(cell.Text, 64)
		err = c.scratch.SetCellFloat(p.sheet.Name, p.at.String(), value, -1, 64)
	case sheet.Typed:
		err = c.scratch.SetCellStr(p.sheet.Name, p.at.String(), cell.Text)
	}
	c.copied[p] = err == nil
	return err == nil
}
