// Package xlsx holds what every workbook that stepcheck writes has in common.
package xlsx

import (
	"cmp"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"

	"stepcheck/grader/report"
)

// File is a workbook that keeps its first error, so that a writer need check only once.
type File struct {
	*excelize.File
	err    error
	isNew  bool // its one sheet is not yet in use
	styles map[Look]int
	filled map[filling]int
}

// New returns an empty workbook.
func New() *File {
	f := Wrap(excelize.NewFile())
	f.isNew = true
	return f
}

// Wrap takes over an open workbook.
func Wrap(file *excelize.File) *File {
	return &File{File: file, styles: map[Look]int{}, filled: map[filling]int{}}
}

// Try keeps the first error.
func (f *File) Try(err error) { f.err = cmp.Or(f.err, err) }

// Bytes closes the workbook, and returns it or its first error.
func (f *File) Bytes() ([]byte, error) {
	parts, err := f.Parts()
	if err != nil {
		return nil, err
	}
	return parts.Pack()
}

// Parts is Bytes before the workbook is packed.
func (f *File) Parts() (Parts, error) {
	parts := collector{}
	f.SetZipWriter(func(io.Writer) excelize.ZipWriter { return parts })
	f.Try(f.Write(io.Discard))
	f.Try(f.Close())
	return Parts(parts), f.err
}

// reservedName is one that Excel keeps for a sheet of its own.
const reservedName = "History"

var notInSheetName = strings.NewReplacer(":", " ", `\`, " ", "/", " ", "?", " ", "*", " ", "[", "(", "]", ")", "'", "")

// AddSheet adds a sheet with a name as near to wanted as a workbook allows, and returns that name.
func (f *File) AddSheet(wanted string) string {
	const longest = 26
	stem := []rune(strings.TrimSpace(notInSheetName.Replace(report.Safe(wanted, 100))))
	for len(stem) > longest || len(string(stem)) > 3*longest/2 {
		stem = stem[:len(stem)-1]
	}
	name := cmp.Or(string(stem), "Sheet")
	if strings.EqualFold(name, reservedName) {
		stem = []rune(name + " sheet")
		name = string(stem)
	}
	if f.isNew {
		f.isNew = false
		f.Try(f.SetSheetName(f.GetSheetName(0), name))
		return name
	}
	isSame := func(other string) bool { return strings.EqualFold(other, name) }
	for n := 2; slices.ContainsFunc(f.GetSheetList(), isSame); n++ {
		name = string(stem) + " " + strconv.Itoa(n)
	}
	_, err := f.NewSheet(name)
	f.Try(err)
	return name
}

// Look is a cell's style.
type Look struct {
	Bold, Wrap, Boxed bool
	Shrink            bool // so that a number that grows does not turn into ####
	Size              float64
	Colour, Fill      string
	Align             string
	Format            string
}

// Looks that several workbooks share.
var (
	Title  = Look{Bold: true, Size: 14}
	Header = Look{Bold: true, Boxed: true, Fill: "DDE4F0", Align: "center", Wrap: true}
	Quiet  = Look{Colour: "566072", Size: 9}
)

// Style returns the id of a look.
func (f *File) Style(look Look) int {
	if id, known := f.styles[look]; known {
		return id
	}
	style := &excelize.Style{
		Font: &excelize.Font{Family: "Calibri", Bold: look.Bold, Size: cmp.Or(look.Size, 11), Color: look.Colour},
		Alignment: &excelize.Alignment{
			Horizontal: look.Align, Vertical: "top", WrapText: look.Wrap, ShrinkToFit: look.Shrink,
		},
	}
	if look.Fill != "" {
		style.Fill = excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{look.Fill}}
	}
	if look.Format != "" {
		style.CustomNumFmt = &look.Format
	}
	for _, side := range []string{"left", "right", "top", "bottom"} {
		if look.Boxed {
			style.Border = append(style.Border, excelize.Border{Type: side, Color: "B8C0CE", Style: 1})
		}
	}
	id, err := f.NewStyle(style)
	f.Try(err)
	f.styles[look] = id
	return id
}

type filling struct {
	style  int
	colour string
}

// Fill colours a cell, and keeps the rest of its style to the last detail. An empty colour clears it.
func (f *File) Fill(sheet, cell, colour string) {
	own, err := f.GetCellStyle(sheet, cell)
	f.Try(err)
	id, known := f.filled[filling{own, colour}]
	if !known {
		coloured := f.Style(Look{Fill: colour})
		formats := f.Styles.CellXfs
		format := formats.Xf[min(own, len(formats.Xf)-1)]
		format.FillID, format.ApplyFill = formats.Xf[coloured].FillID, new(true)
		formats.Xf = append(formats.Xf, format)
		id, formats.Count = len(formats.Xf)-1, len(formats.Xf)
		f.filled[filling{own, colour}] = id
	}
	f.Try(f.SetCellStyle(sheet, cell, cell, id))
}

// FillOf returns the colour of a cell, as Fill takes it, or "".
func (f *File) FillOf(sheet, cell string) string {
	own, err := f.GetCellStyle(sheet, cell)
	f.Try(err)
	// GetStyle gives no colour unless the theme is loaded.
	formats, fills := f.Styles.CellXfs, f.Styles.Fills
	if formats == nil || fills == nil || own >= len(formats.Xf) || formats.Xf[own].FillID == nil {
		return ""
	}
	id := *formats.Xf[own].FillID
	if id >= len(fills.Fill) || fills.Fill[id].PatternFill == nil || fills.Fill[id].PatternFill.FgColor == nil {
		return ""
	}
	const opaque = "FF"
	return strings.TrimPrefix(strings.ToUpper(fills.Fill[id].PatternFill.FgColor.RGB), opaque)
}

// LineHeight is that of one line of ordinary text, in points.
const LineHeight = 15.0

// Height is enough for text that wraps in a width of so many characters.
func Height(text string, width float64) float64 {
	return min(excelize.MaxRowHeight, LineHeight*max(1, math.Ceil(float64(utf8.RuneCountInString(text))/width)))
}

// FitToWidth makes a sheet print one page wide.
func (f *File) FitToWidth(sheet string, landscape bool) {
	orientation := map[bool]string{true: "landscape", false: "portrait"}[landscape]
	f.Try(f.SetSheetProps(sheet, &excelize.SheetPropsOptions{FitToPage: new(true)}))
	layout := excelize.PageLayoutOptions{Orientation: &orientation, FitToWidth: new(1), FitToHeight: new(0)}
	f.Try(f.SetPageLayout(sheet, &layout))
}

// Frozen returns panes that keep the rows down to row in view.
func Frozen(row int) *excelize.Panes {
	below := "A" + strconv.Itoa(row+1)
	return &excelize.Panes{Freeze: true, YSplit: row, TopLeftCell: below, ActivePane: "bottomLeft"}
}

// Values returns a row in the form that a stream writer takes.
func Values(cells []excelize.Cell) []any {
	values := make([]any, len(cells))
	for i, cell := range cells {
		values[i] = cell
	}
	return values
}
