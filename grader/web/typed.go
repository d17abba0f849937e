package web

import (
	"fmt"
	"net/http"
	"slices"
	"strings"

	"stepcheck/grader/sheet"
)

const mostRuns, mostColumns = 100, 250

func (r typedRun) isTooWide() bool {
	return slices.ContainsFunc(r.Rows, func(row []string) bool { return len(row) > mostColumns })
}

// addRuns makes one book of what was typed for a problem. A run that is still blank is left out.
func (w *work) addRuns(draft *offer, runs []typedRun) error {
	if len(runs) == 0 || draft.form == nil {
		return nil
	}
	if len(runs) > mostRuns || slices.ContainsFunc(runs, typedRun.isTooWide) {
		const message = "A problem may have up to %d runs, of up to %d columns. Remove some."
		return refuse(http.StatusRequestEntityTooLarge, fmt.Sprintf(message, mostRuns, mostColumns))
	}
	f, err := draft.form()
	if err != nil {
		return err
	}
	book := &sheet.Book{Name: "typed " + string(draft.ID), Separator: '\t'}
	for i, run := range runs {
		if !f.holdsWork(run.Rows) {
			continue
		}
		s := f.sheetOf(run)
		if len(runs) > 1 {
			s.Name = fmt.Sprint("Run ", i+1)
		}
		book.Sheets = append(book.Sheets, s)
		w.sheets = append(w.sheets, &shownSheet{Sheet: s, book: book, draft: draft, source: run.ID, isTyped: true})
	}
	if book.Sheets != nil {
		w.files.Add(book, nil)
	}
	return nil
}

func (f *form) sheetOf(run typedRun) *sheet.Sheet {
	s := &sheet.Sheet{}
	addRow := func(row int, texts ...string) {
		for i, text := range texts {
			if text = strings.TrimSpace(text); text != "" {
				s.Cells = append(s.Cells, sheet.Cell{At: sheet.Address{Row: row, Col: i + 1}, Text: text})
			}
		}
	}
	for i, tag := range f.tags {
		addRow(i+1, tag)
	}
	for _, field := range f.Fields {
		addRow(field.Row, append([]string{field.Name}, field.values(run.Fields[field.Name])...)...)
	}
	for i, row := range run.Rows {
		addRow(f.HeaderRow+i, row...)
	}
	return s
}

func (f field) values(typed []string) []string {
	values := make([]string, len(f.Boxes))
	copy(values, typed)
	for i, b := range f.Boxes {
		if b.Fixed != "" {
			values[i] = b.Fixed
		}
	}
	return values
}
