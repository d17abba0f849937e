// Package marked makes a copy of a student's workbook with the verdicts on it.
package marked

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"stepcheck/grader/report"
	"stepcheck/grader/sheet"
	"stepcheck/grader/xlsx"
	"stepcheck/reference/number"
)

// Numbered returns the name of the i-th copy, from 0: out.xlsx, out-2.xlsx and so on.
func Numbered(path string, i int) string {
	if i == 0 {
		return path
	}
	extension := filepath.Ext(path)
	return strings.TrimSuffix(path, extension) + "-" + strconv.Itoa(i+1) + extension
}

// Workbooks returns a copy of each workbook that holds marked work. Text files become sheets of the first.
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
	notes  map[string][]excelize.Comment
	// valuesOnly lists the workbooks whose formulas and formats could not be kept.
	valuesOnly []string
}

func write(r *report.Report, book *sheet.Book, loose []*sheet.Book) (content []byte, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
	}()
	m := &marking{report: r, names: map[source]string{}, notes: map[string][]excelize.Comment{}}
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
	return m.Bytes()
}

func (m *marking) open(book *sheet.Book) error {
	file, err := openWorkbook(book.Workbook)
	if err != nil {
		return err
	}
	m.File = xlsx.Wrap(file)
	dropMacros(file)
	for _, s := range book.Sheets {
		m.names[source{book.Name, s.Name}] = s.Name
		m.notes[s.Name], err = takeComments(file, s.Part)
		m.Try(err)
		for _, at := range s.Mended {
			m.setCell(s.Name, s.Cell(at))
		}
	}
	return nil
}

func (m *marking) addValues(book *sheet.Book) {
	if !book.IsText() {
		m.valuesOnly = append(m.valuesOnly, book.Name)
	}
	for _, s := range book.Sheets {
		wanted := s.Name
		if wanted == "" {
			wanted = strings.TrimSuffix(filepath.Base(book.Name), filepath.Ext(book.Name))
		}
		name := m.AddSheet(wanted)
		m.names[source{book.Name, s.Name}] = name
		m.FitToWidth(name, true)
		widths := map[int]int{}
		for i, cell := range s.Cells {
			// excelize fills in the whole grid up to a cell, so strays in far corners are left out.
			if cell.At.Col*s.Cells[len(s.Cells)-1].At.Row > 2*sheet.MaxCells {
				continue
			}
			m.setCell(name, cell)
			if isAlone := i+1 == len(s.Cells) || s.Cells[i+1].At.Row != cell.At.Row; cell.At.Col <= 30 && (!isAlone || cell.At.Col > 1) {
				widths[cell.At.Col] = max(widths[cell.At.Col], len(cell.Text))
			}
		}
		for col, width := range widths {
			m.Try(m.SetColWidth(name, sheet.ColumnName(col), sheet.ColumnName(col), float64(min(max(width, 8), 40)+2)))
		}
	}
}

// setCell stores a plain decimal as a number, and anything else as text, never as a formula.
func (m *marking) setCell(name string, cell sheet.Cell) {
	value, err := strconv.ParseFloat(cell.Text, 64)
	if d, notDecimal := number.ParseDecimal(cell.Text); errors.Join(err, notDecimal) == nil && (value != 0 || d.Digits == "") {
		m.Try(m.SetCellFloat(name, cell.At.String(), value, -1, 64))
	} else {
		m.Try(m.SetCellStr(name, cell.At.String(), cell.Text))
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
			if name, here := m.names[source{c.File, c.Sheet}]; here && c.At != (sheet.Address{}) && !worst[c.Place] {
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
		name, here := m.names[source{place.File, place.Sheet}]
		if count++; !here || place.At == (sheet.Address{}) || count > mostComments {
			return
		}
		notes := m.notes[name]
		if at := slices.IndexFunc(notes, func(c excelize.Comment) bool { return c.Cell == place.At.String() }); at >= 0 {
			notes[at].Text += "\n\nstepcheck: " + text
		} else {
			m.notes[name] = append(notes, excelize.Comment{Cell: place.At.String(), Author: "stepcheck", Text: text})
		}
	}
	for _, p := range m.report.Problems {
		for _, f := range p.Findings {
			note(f.Place, f.Verdict.Symbol()+" "+string(f.Verdict)+". "+strings.Join(f.Details(), "\n"))
			for _, at := range f.Others {
				note(report.Place{File: f.File, Sheet: f.Sheet, At: at}, fmt.Sprintf("%s %s, as in %s.", f.Verdict.Symbol(), f.Verdict, f.At))
			}
		}
	}
	for _, name := range m.GetSheetList() {
		for _, comment := range m.notes[name] {
			const width, lineLength, lineHeight = 320, 48, 18
			comment.Width, comment.Height = width, uint(lineHeight*(2+strings.Count(comment.Text, "\n")+len(comment.Text)/lineLength))
			m.Try(m.AddComment(name, comment))
		}
	}
}
