package table

import (
	"slices"
	"strings"

	"stepcheck/grader/layout"
	"stepcheck/grader/sheet"
	"stepcheck/grader/task"
	"stepcheck/grader/written"
	"stepcheck/reference/lazy"
)

const whySplit = "This row has more cells than the header, so a comma inside a number may have split it. " +
	"Use a decimal point and no thousands commas."

var (
	beforeComma = lazy.Regexp(`^[-−]?\d+$`)
	afterComma  = lazy.Regexp(`^\d+(?:\.\d+)?$`)
	thousands   = lazy.Regexp(`^\d{3}(?:\.\d+)?$`)
)

// splitLines finds the rows of a CSV file where a comma inside a number has pushed every later cell along.
func (r *run) splitLines() map[int]bool {
	region := r.regions[0]
	header := region.Line(region.From.Row).Cells
	if region.Book.Separator != ',' || region.Sideways || len(header) < 2 || !written.IsWords(header[len(header)-1]) {
		return nil
	}
	body := region.LinesBetween(region.From.Row+1, region.To.Row)
	overflowing := slices.DeleteFunc(slices.Clone(body), func(line layout.Line) bool {
		return !overflows(region, line, header[len(header)-1].At.Col)
	})
	hasPoints := slices.ContainsFunc(overflowing, func(line layout.Line) bool {
		return slices.ContainsFunc(line.Cells, func(c sheet.Cell) bool { return strings.Contains(c.Text, ".") })
	})
	isSplit := map[int]bool{}
	for _, line := range overflowing {
		hasThousands := func(c sheet.Cell) bool { return thousands().MatchString(c.Text) }
		isGrouped := slices.ContainsFunc(line.Cells[1:], hasThousands)
		isSplit[line.Index] = !hasPoints || isGrouped && len(overflowing) < len(body)-1
	}
	return isSplit
}

// overflows reports whether a line has a number past the header's end, and two cells that could be one number.
func overflows(region task.Region, line layout.Line, width int) bool {
	if !region.Style.Read(region.Cell(line, width+1)).IsNumber() {
		return false
	}
	for i := 1; i < len(line.Cells); i++ {
		isPastCounter := line.Cells[i].At.Col > region.From.Col+1
		if isPastCounter && beforeComma().MatchString(line.Cells[i-1].Text) &&
			afterComma().MatchString(line.Cells[i].Text) {
			return true
		}
	}
	return false
}
