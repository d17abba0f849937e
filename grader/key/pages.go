package key

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/xuri/excelize/v2"

	"stepcheck/grader/xlsx"
)

// The room on a page in points, on the smaller of A4 and Letter each way.
const (
	portraitWidth, portraitHeight   = 494, 680
	landscapeWidth, landscapeHeight = 690, 485
	pointsPerCharacter              = 5.4
)

// setUpPages prints the sheet one page wide, and breaks pages only between tables and figures.
func (s *sheetWriter) setUpPages() {
	isWide := s.width() > 1.3*leastInAll
	s.FitToWidth(s.name, isWide)
	room := portraitHeight * max(1, s.width()*pointsPerCharacter/portraitWidth)
	if isWide {
		room = landscapeHeight * max(1, s.width()*pointsPerCharacter/landscapeWidth)
	}
	used := 0.0
	for from := 0; from < len(s.rows); {
		to, height := from, 0.0
		for ; to == from || to < len(s.rows) && !s.rows[to].isGap; to++ {
			height += cmp.Or(s.rows[to].height, xlsx.LineHeight)
		}
		if used += height; used > room && height < room {
			s.Try(s.InsertPageBreak(s.name, fmt.Sprint("A", from+1)))
			used = height
		}
		from, used = to, math.Mod(used, room)
	}
	const severalPages = 100
	if s.frozen > 0 && slices.ContainsFunc(s.paper.Grids, func(g *Grid) bool { return len(g.Rows) > severalPages }) {
		header := fmt.Sprintf("'%s'!$%d:$%[2]d", s.name, s.frozen)
		s.Try(s.SetDefinedName(&excelize.DefinedName{Name: "_xlnm.Print_Titles", Scope: s.name, RefersTo: header}))
	}
}
