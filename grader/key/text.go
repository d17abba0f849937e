package key

import (
	"fmt"
	"slices"
	"strings"

	"stepcheck/grader"
	"stepcheck/grader/output"
	"stepcheck/grader/terminal"
	"stepcheck/problems"
)

const (
	shownDigits = 10
	csvDigits   = 17
	// mostPrintedRows is the longest table that a terminal or a page gets in full.
	mostPrintedRows = 101
)

// Printed is a grid as people read it: without residuals, and with a long run sampled.
type Printed struct {
	Title, Labels string
	Header        []string
	Rows          [][]string
	Omitted       int
}

// Printed leaves out the training data, which the givens hold.
func (p *Paper) Printed() []Printed {
	var all []Printed
	for _, g := range p.Grids {
		if !g.Aside || p.Task != problems.AskTable {
			all = append(all, g.printed())
		}
	}
	return all
}

func (g *Grid) printed() Printed {
	width := len(g.Header)
	isDetail := func(c Live) bool { return c.Solution != nil && c.Columns[c.Column].Detail }
	if at := slices.IndexFunc(g.Columns, isDetail); at >= 0 {
		width = at
	}
	printed := Printed{Title: g.Title, Header: g.Header[:width]}
	const firstRows = 11
	kept := milestones(len(g.Rows) - 1)
	for i, row := range g.Rows {
		if len(g.Rows) <= mostPrintedRows || g.Columns == nil || i < firstRows || slices.Contains(kept, i) {
			printed.Rows = append(printed.Rows, texts(row[:width], shownDigits))
		}
	}
	var labels []string
	for _, label := range g.Labels {
		values := strings.Join(texts(label[1:], shownDigits), ", ")
		if len(label) > 2 {
			values = "(" + values + ")"
		}
		labels = append(labels, label[0].Text+" = "+values)
	}
	printed.Labels, printed.Omitted = strings.Join(labels, ", "), len(g.Rows)-len(printed.Rows)
	return printed
}

// Text writes the papers as aligned tables.
func Text(papers []*Paper) string {
	var out terminal.Writer
	for _, p := range papers {
		out.Gap()
		out.Line(fmt.Sprintf("%s: %s", p.ID, p.Title))
		for _, g := range p.Printed() {
			out.Gap()
			for _, line := range []string{g.Title, g.Labels} {
				if line != "" {
					out.Line(line)
				}
			}
			out.Table(g.Header, g.Rows)
			if g.Omitted > 0 {
				out.Line(fmt.Sprintf("%d rows are left out; --csv and --json give them all.", g.Omitted))
			}
		}
		out.Gap()
		for _, note := range p.Notes {
			out.Paragraph("", note)
		}
	}
	out.Gap()
	out.Line(keyNotice)
	return out.String()
}

// CSV writes the answers alone, in the shape that students hand in.
func CSV(papers []*Paper) []byte {
	var rows [][]string
	for _, p := range papers {
		if rows != nil {
			rows = append(rows, nil)
		}
		if len(papers) > 1 {
			rows = append(rows, []string{grader.ProblemTag + p.Ref()})
		}
		rows = append(rows, p.csvRows(len(p.Choose) > 0)...)
	}
	return output.CSV(rows)
}

func (p *Paper) csvRows(withLabels bool) [][]string {
	var rows [][]string
	for _, g := range p.Grids {
		if g.Aside {
			continue
		}
		if rows != nil {
			rows = append(rows, nil)
		}
		for _, label := range g.Labels {
			if withLabels {
				rows = append(rows, texts(label, csvDigits))
			}
		}
		if withLabels && g.Labels != nil {
			rows = append(rows, nil)
		}
		rows = append(rows, g.Header)
		for _, row := range g.Rows {
			rows = append(rows, texts(row, csvDigits))
		}
	}
	return rows
}

// TemplateCSV writes the template of a set's one problem, with its statement on top.
func (p *Paper) TemplateCSV(set *problems.Set) []byte {
	rows := [][]string{{p.Title}}
	for _, line := range slices.Concat([]string{grader.ProblemTag + p.Ref()}, p.origin(set), p.Preamble()) {
		rows = append(rows, []string{line})
	}
	return output.CSV(append(append(rows, nil, []string{nameLabel, ""}, nil), p.Cells()...))
}

// origin returns the tags that say how a set of one problem differs from that problem.
func (p *Paper) origin(set *problems.Set) []string {
	tags := grader.SettingTags(set)
	if set.Ref() != p.Ref() {
		tags = append(tags, grader.SetTag+set.Ref())
	}
	return tags
}

// Cells returns the labels and the table alone, as rows of text.
func (p *Paper) Cells() [][]string { return p.csvRows(true) }

const nameLabel = "Your name"

// Preamble returns the statement, the givens and what to hand in, a paragraph at a time.
func (p *Paper) Preamble() []string {
	var lines []string
	if p.Statement != "" {
		lines = strings.Split(p.Statement, "\n")
	}
	for _, given := range p.Givens() {
		lines = append(lines, given.String())
	}
	return append(lines, strings.Join(p.HandIn()[1:], " "))
}
