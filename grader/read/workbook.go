package read

import (
	"cmp"
	"slices"
	"strings"

	"stepcheck/grader/sheet"
)

// maxGridArea bounds rows × columns. excelize fills in the whole grid as soon as one cell is asked for.
const maxGridArea = 400_000

// The parts that excelize looks for by name, and not by their links.
const (
	usualStyles  = "xl/styles.xml"
	usualStrings = "xl/sharedStrings.xml"
)

// workbook is an .xlsx file that is being read.
type workbook struct {
	parts    parts
	main     string
	contents contents
	links    []Link
	strings  *stringTable
	styles   styles
	pictures *pictureCounter

	cells int
	area  int
	saved savedValues
}

// readWorkbook unpacks only the parts that it needs. To open the file in excelize takes much longer.
func readWorkbook(file *candidate) (*sheet.Book, *sheet.Refusal) {
	if refusal := file.parts.checkSizes(); refusal != nil {
		return nil, refusal
	}
	w, err := openWorkbook(file.parts, file.mainPart())
	if err != nil || len(w.contents.sheets) == 0 {
		return nil, errDamaged
	}
	sheets, refusal := w.sheets()
	if refusal != nil {
		return nil, refusal
	}
	book := &sheet.Book{Sheets: sheets, Names: w.contents.names}
	if refusal := w.saved.workOut(book, w.contents.calculatesOnLoad); refusal != nil {
		return nil, refusal
	}
	if w.area <= maxGridArea && !w.isStrict() && w.hasUsualNames() {
		book.Workbook = file.content
	}
	return book, nil
}

func openWorkbook(p parts, main string) (w *workbook, err error) {
	w = &workbook{parts: p, main: main, pictures: newPictureCounter(p)}
	if w.contents, err = readContents(p, main); err != nil {
		return nil, err
	}
	if w.links, err = p.links(main); err != nil {
		return nil, err
	}
	w.strings = &stringTable{parts: p, part: cmp.Or(linked(w.links, main, "sharedStrings"), usualStrings)}
	w.styles, err = readStyles(p, cmp.Or(linked(w.links, main, "styles"), usualStyles))
	return w, err
}

func (w *workbook) hasUsualNames() bool {
	styles := cmp.Or(linked(w.links, w.main, "styles"), usualStyles)
	return styles == usualStyles && strings.EqualFold(w.strings.part, usualStrings)
}

// isStrict reports whether the file is Strict OOXML, of which excelize makes a corrupt copy.
func (w *workbook) isStrict() bool {
	return slices.ContainsFunc(w.links, func(l Link) bool { return strings.Contains(l.Type, "purl.oclc.org/ooxml") })
}

func (w *workbook) sheets() ([]*sheet.Sheet, *sheet.Refusal) {
	worksheets := map[string]string{}
	for _, link := range w.links {
		if link.Kind() == "worksheet" {
			worksheets[link.ID] = link.From(w.main)
		}
	}
	var sheets []*sheet.Sheet
	seen := map[string]bool{}
	for _, entry := range w.contents.sheets {
		part, isWorksheet := worksheets[entry.link]
		if !isWorksheet || strings.HasPrefix(entry.name, sheet.SummaryName) {
			continue
		}
		// A part that was read once for each of many names would get round the limits.
		if seen[partKey(part)] {
			return nil, errDamaged
		}
		seen[partKey(part)] = true
		s := &sheet.Sheet{Name: entry.name, Part: part, Hidden: entry.isHidden}
		if refusal := w.scan(s); refusal != nil {
			return nil, refusal
		}
		sheets = append(sheets, s)
	}
	return sheets, nil
}
