package web

import (
	"net/http"
	"strings"

	"stepcheck/grader/intake"
	"stepcheck/grader/report"
	"stepcheck/grader/sheet"
)

// fileCells is a file as it was read, for the page to show and to mend.
type fileCells struct {
	Sheets []sheetCells `json:"sheets"`
	// Refusals says why the file, or some of the files in a zip, cannot be read.
	Refusals []string `json:"refusals"`
}

type sheetCells struct {
	Name     string                   `json:"name"`
	Hidden   bool                     `json:"hidden"`
	Rows     int                      `json:"rows"`
	Columns  int                      `json:"columns"`
	Cells    map[sheet.Address]string `json:"cells"`
	Formulas map[sheet.Address]string `json:"formulas"`
	// Lines says where a person would look for each row, in a file that has no grid.
	Lines map[int]string `json:"lines"`
}

func (s *Server) readFile(r *request) (reply, error) {
	u, err := s.receive(r)
	if err != nil {
		return reply{}, err
	}
	if len(u.parts) != 1 {
		return reply{}, refuse(http.StatusBadRequest, "Choose a file.")
	}
	return inTurn(r.Context(), s.workers, func() (reply, error) { return jsonReply(cellsOf(u.parts[0])) })
}

func cellsOf(file filePart) fileCells {
	all := intake.Read([]intake.File{file.named(file.name)})
	shown := fileCells{Sheets: []sheetCells{}, Refusals: []string{}}
	for _, refusal := range all.Refused {
		shown.Refusals = append(shown.Refusals, sentence(refusal))
	}
	if len(all.Books)+len(all.Refused) == 0 {
		shown.Refusals = []string{file.name + ": there are no files in it."}
	}
	for _, book := range all.Books {
		inside := strings.TrimPrefix(book.Name, file.name)
		for _, s := range book.Sheets {
			shown.Sheets = append(shown.Sheets, cellsOfSheet(strings.Trim(inside+"/"+s.Name, "/"), s))
		}
	}
	return shown
}

func cellsOfSheet(name string, s *sheet.Sheet) sheetCells {
	last := s.Extent().To
	shown := sheetCells{
		Name:     name,
		Hidden:   s.Hidden,
		Rows:     last.Row,
		Columns:  last.Col,
		Cells:    map[sheet.Address]string{},
		Formulas: map[sheet.Address]string{},
		Lines:    map[int]string{},
	}
	// A workbook may use one long text in every cell, at no cost to its size.
	const mostText = 4 << 20
	longest := max(longestNumber, mostText/max(1, len(s.Cells)))
	for _, cell := range s.Cells {
		shown.Cells[cell.At] = report.Safe(textOf(cell), min(longest, longestText))
		if s.Origins != nil && shown.Lines[cell.At.Row] == "" {
			shown.Lines[cell.At.Row] = s.Origins.Name(cell.At)
		}
		if !cell.Formula.IsZero() {
			shown.Formulas[cell.At] = report.Safe("="+cell.Formula.Text(), min(longest, longestText))
		}
	}
	return shown
}

const longestNumber, longestText = 30, 1000

// textOf cuts a workbook's long decimals short, as a spreadsheet does.
func textOf(cell sheet.Cell) string {
	if cell.Kind == sheet.Stored {
		return report.Shown{Text: cell.Text}.Short()
	}
	return cell.Text
}
