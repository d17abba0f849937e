package key

import (
	"fmt"

	"github.com/xuri/excelize/v2"

	"stepcheck/grader"
	"stepcheck/grader/sheet"
	"stepcheck/grader/xlsx"
	"stepcheck/problems"
)

const contentsName = "Contents"

// Workbook writes a key: a contents sheet, then a sheet for each problem.
func Workbook(set *problems.Set, papers []*Paper) ([]byte, error) {
	drawn := pictures(papers)
	return workbook(set, papers, keyTitle, func(s *sheetWriter, i int) { s.layOutKey(drawn[i]) })
}

// Template writes blanks to fill in. One problem alone needs no contents.
func Template(set *problems.Set, papers []*Paper) ([]byte, error) {
	return workbook(set, papers, "", func(s *sheetWriter, _ int) { s.layOutTemplate(set) })
}

func workbook(set *problems.Set, papers []*Paper, prefix string, layOut func(*sheetWriter, int)) ([]byte, error) {
	file, contents := xlsx.New(), ""
	if prefix != "" || len(papers) > 1 {
		contents = file.AddSheet(contentsName)
	}
	names := make([]string, len(papers))
	for i, p := range papers {
		names[i] = file.AddSheet(string(p.ID))
	}
	if isTemplate := prefix == ""; isTemplate {
		for _, item := range set.ForPerson {
			names = append(names, file.AddSheet(string(item.ID)))
			writePlace(file, names[len(names)-1], item)
		}
	}
	if contents != "" {
		writeContents(file, contents, prefix, set, names)
	}
	for i, p := range papers {
		s := newSheetWriter(file, names[i], p)
		layOut(s, i)
		s.flush()
	}
	file.Try(file.SetDocProps(&excelize.DocProperties{Title: prefix + set.Title, Creator: "stepcheck"}))
	return file.Bytes()
}

func writeContents(file *xlsx.File, name, prefix string, set *problems.Set, sheets []string) {
	const titleWidth = 70
	row := 0
	add := func(look xlsx.Look, texts ...string) {
		row++
		for i, text := range texts {
			at := sheet.Address{Row: row, Col: i + 1}.String()
			file.Try(file.SetCellStr(name, at, text))
			file.Try(file.SetCellStyle(name, at, at, file.Style(look)))
		}
	}
	addMarks := func(look xlsx.Look, id problems.ID, title string, marks float64, by string) {
		add(look, string(id), title, "", by)
		file.Try(file.SetCellFloat(name, fmt.Sprint("C", row), marks, -1, 64))
		look.Align = "center"
		file.Try(file.SetCellStyle(name, fmt.Sprint("C", row), fmt.Sprint("D", row), file.Style(look)))
		file.Try(file.SetRowHeight(name, row, xlsx.Height(title, titleWidth)))
	}
	add(xlsx.Title, prefix+set.Title)
	add(xlsx.Quiet, grader.SetTag+set.Ref())
	for _, tag := range grader.SettingTags(set) {
		add(xlsx.Quiet, tag)
	}
	if row++; prefix == "" {
		add(xlsx.Look{Bold: true}, nameLabel)
		file.Try(file.SetCellStyle(name, fmt.Sprint("B", row), fmt.Sprint("B", row), file.Style(blankLook)))
		row++
	}
	add(xlsx.Header, "Sheet", "Title", "Marks", "Marked by")
	body := xlsx.Look{Boxed: true, Wrap: true}
	link := func(to string) {
		at := fmt.Sprint("A", row)
		file.Try(file.SetCellHyperLink(name, at, "'"+to+"'!A1", "Location"))
		file.Try(file.SetCellStyle(name, at, at, file.Style(xlsx.Look{Boxed: true, Colour: "1F4EC8"})))
	}
	for i, p := range set.Problems {
		addMarks(body, p.ID, p.Title, p.Marks, "stepcheck")
		link(sheets[i])
	}
	for i, item := range set.ForPerson {
		addMarks(body, item.ID, item.Title, item.Marks, "a person")
		if place := len(set.Problems) + i; place < len(sheets) {
			link(sheets[place])
		}
	}
	program, person := set.Marks()
	addMarks(xlsx.Look{Boxed: true, Bold: true}, "", "Total", program+person, "")
	for column, width := range map[string]float64{"A": 20, "B": titleWidth, "C": 8, "D": 12} {
		file.Try(file.SetColWidth(name, column, column, width))
	}
	file.Try(file.SetSheetView(name, 0, &excelize.ViewOptions{ShowGridLines: new(false)}))
	file.FitToWidth(name, false)
}
