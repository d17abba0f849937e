package web

import (
	"archive/zip"
	"bytes"
	"errors"
	"slices"
	"strconv"

	"github.com/xuri/excelize/v2"

	"stepcheck/grader/marked"
	"stepcheck/grader/read"
	"stepcheck/grader/report"
	"stepcheck/grader/sheet"
	"stepcheck/grader/xlsx"
)

// markedCopy replies with the drafts as they stand, marked: one workbook, or a zip where several were added.
func markedCopy(w *work, r *report.Report) (reply, error) {
	for _, book := range w.files.Books {
		changed := filter(w.sheets, func(s *shownSheet) bool { return s.book == book && len(s.set) > 0 })
		if len(changed) > 0 && book.Workbook != nil {
			book.Workbook = withMends(book.Workbook, changed)
		}
	}
	stem := string(w.picked.ID) + "-marked"
	copies, err := marked.Workbooks(r, w.files.Books)
	if err != nil || len(copies) == 1 {
		return reply{workbookType, stem + ".xlsx", slices.Concat(copies...)}, err
	}
	var content bytes.Buffer
	archive := zip.NewWriter(&content)
	for i, workbook := range copies {
		entry, err := archive.Create(marked.Numbered(stem+".xlsx", i))
		if err != nil {
			return reply{}, err
		}
		_, _ = entry.Write(workbook) // a buffer cannot fail
	}
	err = archive.Close()
	return reply{"application/zip", stem + ".zip", content.Bytes()}, err
}

// withMends returns a workbook with its cells as the page has them, and its formulas still live.
// It is nil if the file cannot be edited. The marked copy then has the values alone, and says so.
func withMends(content []byte, changed []*shownSheet) []byte {
	limits := excelize.Options{UnzipSizeLimit: read.MaxUnpacked, UnzipXMLSizeLimit: read.MaxUnpacked}
	opened, err := excelize.OpenReader(bytes.NewReader(content), limits)
	if err != nil {
		return nil
	}
	file := xlsx.Wrap(opened)
	for _, s := range changed {
		for _, cell := range s.set {
			// A formula of the file's that could not be worked out is left for the spreadsheet.
			if cell.Kind != sheet.Uncalculated || s.isMended(cell) {
				file.Try(setValue(opened, s.Name, cell))
			}
		}
		file.Try(restoreFormulas(opened, s))
	}
	file.Try(opened.SetCalcProps(&excelize.CalcPropsOptions{FullCalcOnLoad: new(true)}))
	mended, err := file.Bytes()
	if err != nil {
		return nil
	}
	return mended
}

func (s *shownSheet) isMended(cell sheet.Cell) bool {
	_, isTyped := s.mends[cell.At]
	return isTyped
}

func setValue(file *excelize.File, name string, cell sheet.Cell) error {
	at := cell.At.String()
	switch {
	case cell.Kind == sheet.Stored:
		value, err := strconv.ParseFloat(cell.Text, 64)
		return errors.Join(err, file.SetCellFloat(name, at, value, -1, 64))
	case cell.Text == "":
		return file.SetCellDefault(name, at, "")
	}
	return file.SetCellStr(name, at, cell.Text)
}

// restoreFormulas puts back those that setting a value took away: the cell's own, and all that were filled from it.
func restoreFormulas(file *excelize.File, s *shownSheet) error {
	// With this type alone, excelize writes a plain formula and leaves its saved value a number.
	keepValue := excelize.FormulaOpts{Type: new(excelize.STCellFormulaTypeDataTable)}
	for _, cell := range filter(s.Cells, func(cell sheet.Cell) bool { return !cell.Formula.IsZero() }) {
		present, err := file.GetCellFormula(s.Name, cell.At.String())
		switch {
		case err != nil || present != "":
		case cell.Kind == sheet.Uncalculated && s.isMended(cell): // it may be malformed, so it stays text
		case cell.Kind == sheet.Stored:
			err = file.SetCellFormula(s.Name, cell.At.String(), cell.Formula.Text(), keepValue)
		default:
			err = errors.Join(
				file.SetCellDefault(s.Name, cell.At.String(), ""),
				file.SetCellFormula(s.Name, cell.At.String(), cell.Formula.Text()))
		}
		if err != nil {
			return err
		}
	}
	return nil
}
