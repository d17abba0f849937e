package task

import (
	"slices"

	"stepcheck/grader/follow"
	"stepcheck/grader/layout"
	"stepcheck/grader/locate"
	"stepcheck/grader/report"
	"stepcheck/grader/sheet"
)

// Submission is one student's files.
type Submission struct {
	// Views has each sheet upright, and then on its side.
	Views  []*layout.View
	Budget *follow.Budget
	// Earlier names the files that count only for what a later version does not answer.
	Earlier []string
	// Runs holds the tables that are matched already. They are looked for first, since answers may follow from them.
	Runs []*Piece

	// OnlyPlainFits is set where only work that fits without a doubt is wanted, which is quicker to find.
	OnlyPlainFits bool

	Hints layout.Hints
	index *locate.Index
}

// Index returns the numbers of all the sheets, which every search for a run shares.
func (s *Submission) Index() *locate.Index {
	if s.index == nil {
		var sheets []locate.Sheet
		for _, v := range s.Upright() {
			sheets = append(sheets, locate.Sheet{Sheet: v.Sheet, Book: v.Book, Style: v.Style})
		}
		s.index = locate.NewIndex(sheets, locate.Hints{Range: s.Hints.Range, Headers: s.Hints.Headers})
	}
	return s.index
}

// View returns a sheet upright, or on its side.
func (s *Submission) View(page *sheet.Sheet, sideways bool) *layout.View {
	isWanted := func(v *layout.View) bool { return v.Sheet == page && v.Sideways == sideways }
	return s.Views[slices.IndexFunc(s.Views, isWanted)]
}

// Upright returns each sheet once.
func (s *Submission) Upright() []*layout.View {
	return slices.DeleteFunc(slices.Clone(s.Views), func(v *layout.View) bool { return v.Sideways })
}

// IsEarlier reports whether a piece is in a file that has a later version.
func (s *Submission) IsEarlier(p *Piece) bool {
	return slices.Contains(s.Earlier, p.Regions[0].Book.Name)
}

// RegionsOf returns the rectangle around some cells on each sheet that has any.
func (s *Submission) RegionsOf(cells *Cells) []Region {
	var regions []Region
	for _, v := range s.Upright() {
		if bounds, found := cells.bounds[v.Sheet]; found {
			regions = append(regions, Region{View: v, Range: bounds})
		}
	}
	return regions
}

// Region is a rectangle of one sheet.
type Region struct {
	*layout.View
	sheet.Range
}

// Overlaps reports whether two regions share a cell.
func (r Region) Overlaps(other Region) bool {
	return r.Sheet == other.Sheet && rangesMeet(r.Range, other.Range)
}

func rangesMeet(a, b sheet.Range) bool {
	shareRows := a.From.Row <= b.To.Row && b.From.Row <= a.To.Row
	shareColumns := a.From.Col <= b.To.Col && b.From.Col <= a.To.Col
	return shareRows && shareColumns
}

// Place names an address on the region's sheet, for a report.
func (r Region) Place(at sheet.Address) report.Place {
	return report.Place{File: r.Book.Name, Sheet: r.Sheet.Name, At: at}
}

// Table returns the region as a report's table, with nothing in it yet.
func (r Region) Table() report.Table {
	return report.Table{
		File: r.Book.Name, Sheet: r.Sheet.Name, Range: r.Range, Sideways: r.Sideways, Origins: r.Sheet.Origins,
	}
}

// Where names the range as a person would look for it.
func (r Region) Where() string { return r.Sheet.Origins.NameRange(r.Range) }

// Source names the file, sheet and range.
func (r Region) Source() string { return r.Table().Source() }
