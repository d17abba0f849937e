// Package marked makes a copy of a student's workbook with the verdicts on it.
package marked

import (
	"archive/zip"
	"bytes"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"stepcheck/grader/read"
	"stepcheck/grader/report"
	"stepcheck/grader/sheet"
	"stepcheck/grader/xlsx"
)

// Numbered returns the name of the i-th copy, from 0: out.xlsx, out-2.xlsx and so on.
func Numbered(path string, i int) string {
	if i == 0 {
		return path
	}
	extension := filepath.Ext(path)
	return strings.TrimSuffix(path, extension) + "-" + strconv.Itoa(i+1) + extension
}

// Workbooks returns a copy of each workbook that holds marked work. Files of other kinds become sheets of the first.
func Workbooks(r *report.Report, books []*sheet.Book) ([][]byte, error) {
	var whole, loose []*sheet.Book
	for _, book := range books {
		isUsed := len(books) == 1 || slices.ContainsFunc(r.Problems, func(p report.Problem) bool {
			return slices.ContainsFunc(p.Tables, func(t report.Table) bool { return t.File == book.Name })
		})
		if isUsed && book.Workbook != nil {
			whole = append(whole, book)
		} else if isUsed {
			loose = append(loose, book)
		}
	}
	if whole == nil {
		whole = []*sheet.Book{nil}
	}
	copies := make([][]byte, len(whole))
	for i, book := range whole {
		var err error
		// A workbook that cannot be edited still gets its values back, marked.
		if copies[i], err = write(r, book, loose); err != nil && book != nil {
			copies[i], err = write(r, nil, append(loose, book))
		}
		if err != nil {
			return nil, fmt.Errorf("the marked workbook could not be made: %w", err)
		}
		loose = nil
	}
	return copies, nil
}

// source is one sheet of one file.
type source struct{ file, sheet string }

// marking is a workbook that is being marked.
type marking struct {
	*xlsx.File
	report *report.Report
	names  map[source]string // what each sheet is called here
	notes  map[string]notes
	// valuesOnly lists the workbooks whose formulas and formats could not be kept.
	valuesOnly []string
	// untouched holds the parts that marking has no use for. To parse the theme alone would take a fifth of the time.
	untouched []*zip.File
}

func write(r *report.Report, book *sheet.Book, loose []*sheet.Book) (content []byte, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
	}()
	m := &marking{report: r, names: map[source]string{}, notes: map[string]notes{}}
	if book == nil {
		m.File = xlsx.New()
	} else if err := m.open(book); err != nil {
		return nil, err
	}
	for _, other := range loose {
		m.addValues(other)
	}
	m.colour()
	m.comment()
	m.addSummary()
	return m.pack()
}

func (m *marking) pack() ([]byte, error) {
	parts, err := m.Parts()
	if err != nil {
		return nil, err
	}
	a := archive{parts}
	if err := a.dropMacros(); err != nil {
		return nil, err
	}
	sheets, err := a.sheets()
	if err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(m.notes)) {
		if err := a.annotate(sheets[name], m.notes[name]); err != nil {
			return nil, err
		}
	}
	return parts.Pack(m.untouched...)
}

func (m *marking) open(book *sheet.Book) error {
	limits := excelize.Options{UnzipSizeLimit: read.MaxUnpacked, UnzipXMLSizeLimit: read.MaxUnpacked}
	rest, untouched, err := xlsx.SetAside(book.Workbook, isUntouched)
	if err != nil {
		return err
	}
	m.untouched = untouched
	file, err := excelize.OpenReader(bytes.NewReader(rest), limits)
	if err != nil {
		return err
	}
	file.Path = "marked.xlsx" // which sets the content type on writing, whatever it was
	m.File = xlsx.Wrap(file)
	for _, s := range book.Sheets {
		m.names[source{book.Name, s.Name}] = s.Name
		m.notes[s.Name] = notes{}
	}
	m.dropEarlierMarking(book)
	return nil
}

func isUntouched(part string) bool {
	isArtwork := strings.HasPrefix(part, "xl/theme/theme") || strings.HasPrefix(part, "xl/media/")
	return isArtwork || part == "docProps/core.xml"
}

// dropEarlierMarking takes the summary and the colours out of a marked copy that is being marked again.
func (m *marking) dropEarlierMarking(book *sheet.Book) {
	wasMarked := false
	for _, name := range m.GetSheetList() {
		if strings.HasPrefix(name, sheet.SummaryName) {
			m.Try(m.DeleteSheet(name))
			wasMarked = true
		}
	}
	if !wasMarked {
		return
	}
	colours := slices.Collect(maps.Values(fills))
	for _, s := range book.Sheets {
		for _, cell := range s.Cells {
			if slices.Contains(colours, m.FillOf(s.Name, cell.At.String())) {
				m.Fill(s.Name, cell.At.String(), "")
			}
		}
	}
}

// fills are the colours of the verdicts, as on the page.
var fills = map[report.Verdict]string{
	report.Correct: "E3F4E6", report.Carried: "E1EFFB", report.Imprecise: "FFF2C7", report.Wrong: "FFB4AE",
	report.Missing: "E0E0E4", report.Unreadable: "EDDFFA", report.Unchecked: "EDDFFA",
}

func (m *marking) colour() {
	for _, p := range m.report.Problems {
		worst := map[report.Place]bool{}
		for _, c := range p.Cells {
			name, isHere := m.names[source{c.File, c.Sheet}]
			if isHere && c.At != (sheet.Address{}) && !worst[c.Place] {
				m.Fill(name, c.At.String(), fills[c.Verdict])
				if !c.Verdict.Accepted() {
					worst[c.Place] = true
				}
			}
		}
	}
}

func (m *marking) comment() {
	const mostComments = 500
	count := 0
	note := func(place report.Place, text string) {
		name, isHere := m.names[source{place.File, place.Sheet}]
		if isHere && place.At != (sheet.Address{}) && count < mostComments {
			m.notes[name].add(place.At, text)
			count++
		}
	}
	for _, p := range m.report.Problems {
		for _, f := range p.Findings {
			verdict := f.Verdict.Symbol() + " " + string(f.Verdict)
			details := f.Details()
			if f.Where != "" {
				details = append(details, "In your file, this is at "+f.Where+".")
			}
			note(f.Place, verdict+". "+strings.Join(details, "\n"))
			for _, at := range f.Others {
				note(report.Place{File: f.File, Sheet: f.Sheet, At: at}, fmt.Sprintf("%s, as in %s.", verdict, f.At))
			}
		}
	}
}
