package marked

import (
	"slices"
	"strings"

	"stepcheck/grader/report"
	"stepcheck/grader/sheet"
	"stepcheck/grader/xlsx"
)

// sentences closes each line, since working that ends in a number would run into the next.
func sentences(lines []string) []string {
	for i, line := range lines {
		lines[i] = strings.TrimSuffix(line, ".") + "."
	}
	return lines
}

// addSummary writes the score and the findings on a last sheet, a paragraph to a row.
func (m *marking) addSummary() {
	const width, mostFindings, longestParagraph = 110, 200, 2000
	name := m.AddSheet(sheet.SummaryName)
	r := m.report
	row := 0
	m.Try(m.SetColWidth(name, "A", "A", width))
	add := func(look xlsx.Look, text string) {
		row++
		at := sheet.Address{Row: row, Col: 1}.String()
		look.Wrap = true
		text = report.Safe(text, longestParagraph)
		m.Try(m.SetCellStr(name, at, text))
		m.Try(m.SetCellStyle(name, at, at, m.Style(look)))
		if height := xlsx.Height(text, width); height > xlsx.LineHeight {
			m.Try(m.SetRowHeight(name, row, height))
		}
	}
	plain, bold := xlsx.Look{}, xlsx.Look{Bold: true}
	add(bold, r.Title+". Score: "+r.Summary())
	if r.Total != nil && r.Total.Comment != "" {
		add(plain, "From your marker: "+r.Total.Comment)
	}
	for _, text := range slices.Concat(r.Warnings(), r.Notes) {
		add(plain, text)
	}
	for _, file := range m.valuesOnly {
		add(plain, "Only the values of "+file+" could be copied here, without its formulas and formats.")
	}
	for _, p := range r.Problems {
		row++
		add(bold, p.Heading()+": "+p.Summary())
		if p.Override != nil && p.Override.Comment != "" {
			add(plain, "From your marker: "+p.Override.Comment)
		}
		for _, f := range p.Findings[:min(len(p.Findings), mostFindings)] {
			opening := []string{f.Verdict.Symbol(), p.Where(f.Place), f.Headline() + "."}
			add(xlsx.Look{Fill: fills[f.Verdict]}, strings.Join(append(opening, sentences(f.Details())...), " "))
		}
		for _, text := range slices.Concat(p.Remarks, p.Arithmetic) {
			add(plain, text)
		}
	}
	row++
	for _, item := range r.ForPerson {
		text := item.Title + ": " + item.Summary()
		if item.Override != nil {
			text += ". " + item.Override.Comment
		}
		add(plain, text)
	}
	add(plain, "Colours: green is correct; blue is worked correctly from an earlier mistake, and costs nothing; "+
		"red is wrong; yellow has too few digits; grey is missing; purple is left to a person.")
	m.FitToWidth(name, true) // LibreOffice does not shrink a lone column to fit
}
