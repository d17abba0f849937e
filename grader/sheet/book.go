package sheet

import "strings"

// SummaryName is the sheet that a marked copy adds. It is passed over when such a copy is checked again.
const SummaryName = "stepcheck summary"

// Book is one file.
type Book struct {
	Name   string
	Sheets []*Sheet
	// Names are those that a workbook defines for its formulas to use.
	Names []DefinedName
	// Separator is what parts the cells of a text file; it is 0 for a workbook.
	Separator rune
	// Workbook is the file itself, where it is a workbook that is safe to make a marked copy of.
	Workbook []byte
}

// DefinedName stands for a reference, or for any other formula.
type DefinedName struct {
	Name     string
	RefersTo string // without "=", as in Sheet1!$B$1
	Sheet    string // the one sheet that knows the name, or empty if all do
}

// RefersTo returns what a name means in a formula on a sheet. As in a spreadsheet, case does not
// matter, and the sheet's own name comes before the workbook's.
func (b *Book) RefersTo(name string, on *Sheet) (reference string, found bool) {
	for _, defined := range b.Names {
		if !strings.EqualFold(defined.Name, name) {
			continue
		}
		switch defined.Sheet {
		case on.Name:
			return defined.RefersTo, true
		case "":
			reference = defined.RefersTo
			found = true
		}
	}
	return reference, found
}

// IsText reports whether the file has only text and numbers, with no formulas or formats to lose.
func (b *Book) IsText() bool {
	return b.Separator != 0 || len(b.Sheets) > 0 && b.Sheets[0].Origins != nil
}

// Cells counts the cells that are not empty.
func (b *Book) Cells() int {
	count := 0
	for _, sheet := range b.Sheets {
		count += len(sheet.Cells)
	}
	return count
}

// Pictures counts the pictures on all the sheets.
func (b *Book) Pictures() int {
	count := 0
	for _, sheet := range b.Sheets {
		count += sheet.Pictures
	}
	return count
}
