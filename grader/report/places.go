package report

import (
	"slices"
	"strconv"

	"stepcheck/grader/sheet"
)

// NamePlaces says where a person would look for each cell of a file that is no spreadsheet.
func (r *Report) NamePlaces(books []*sheet.Book) {
	for _, book := range books {
		for _, page := range book.Sheets {
			if page.Origins == nil {
				continue
			}
			for i := range r.Problems {
				r.Problems[i].namePlaces(book.Name, page.Origins)
			}
		}
	}
}

func (p *Problem) namePlaces(file string, origins sheet.Origins) {
	// The cells of one line share its name.
	var last sheet.Origin
	var name string
	nameCell := func(c *Cell) {
		if c.File != file || c.At == (sheet.Address{}) {
			return
		}
		if origin := origins.Of(c.At); origin != last {
			last = origin
			name = origin.String()
		}
		c.Where = name
	}
	for i := range p.Cells {
		nameCell(&p.Cells[i])
	}
	for i := range p.Findings {
		if finding := &p.Findings[i]; finding.File == file {
			finding.Origins = origins
			nameCell(&finding.Cell)
		}
	}
	for i := range p.Tables {
		if table := &p.Tables[i]; table.File == file {
			table.Where = origins.NameRange(table.Range)
		}
	}
}

// originsAt is nil for a place in a spreadsheet.
func (p Problem) originsAt(place Place) sheet.Origins {
	if at := slices.IndexFunc(p.Tables, func(t Table) bool { return t.File == place.File }); at >= 0 {
		return p.Tables[at].Origins
	}
	if at := slices.IndexFunc(p.Findings, func(f Finding) bool { return f.File == place.File }); at >= 0 {
		return p.Findings[at].Origins
	}
	return nil
}

// nameOf calls a column by its letter only in a file that shows letters.
func (t Table) nameOf(c Column) string {
	switch {
	case t.Origins == nil:
		return c.Letter
	case c.Header != "":
		return `"` + c.Header + `"`
	}
	position, err := sheet.ParseAddress(c.Letter + "1")
	if t.Sideways || err != nil {
		return "row " + c.Letter
	}
	return "column " + strconv.Itoa(position.Col)
}
