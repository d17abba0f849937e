package key

import (
	"fmt"

	"github.com/xuri/excelize/v2"

	"stepcheck/grader"
	"stepcheck/grader/report"
	"stepcheck/grader/xlsx"
	"stepcheck/problems"
)

// PlaceWords returns all that a template itself says in the place for a drawing or a piece of prose.
// Its tag keeps what the student writes there from being taken for an answer to a problem.
func PlaceWords(item problems.Item) []string {
	const longestTitle = 500
	return []string{
		fmt.Sprintf("%s (%s)", report.Safe(item.Title, longestTitle), report.Worth(item.Marks)),
		grader.ProblemTag + string(item.ID),
		"A person marks this. Write in the box, and put your charts or pictures under it.",
	}
}

func writePlace(file *xlsx.File, name string, item problems.Item) {
	const width, boxHeight, titleLines = 90, 150, 1.4
	box := blankLook
	box.Wrap = true
	box.Format = "@"
	title := xlsx.Title
	title.Wrap = true
	words := PlaceWords(item)
	for i, look := range []xlsx.Look{title, xlsx.Quiet, {}, box} {
		at := fmt.Sprint("A", i+1)
		file.Try(file.SetCellStyle(name, at, at, file.Style(look)))
		if i < len(words) {
			file.Try(file.SetCellStr(name, at, words[i]))
		}
	}
	file.Try(file.SetColWidth(name, "A", "A", width))
	file.Try(file.SetRowHeight(name, 1, titleLines*xlsx.Height(words[0], width/titleLines)))
	file.Try(file.SetRowHeight(name, len(words)+1, boxHeight))
	file.Try(file.SetSheetView(name, 0, &excelize.ViewOptions{ShowGridLines: new(false)}))
	file.FitToWidth(name, true)
}
