package web

import (
	"slices"
	"strconv"
	"strings"

	"stepcheck/grader"
	"stepcheck/grader/key"
	"stepcheck/problems"
	"stepcheck/reference"
)

// form is what a problem's work is typed into. Each run is marked as a sheet, laid out as a template is:
// the tags, a row for each field, and the table. The page shows the same addresses.
type form struct {
	Fields []field `json:"fields"`
	// HeaderRow is where the table begins on the sheet.
	HeaderRow int `json:"headerRow"`
	// Runs holds each blank table, with its header first.
	Runs [][][]string `json:"runs"`
	// Keys lists the columns, from 0, that say which row it is.
	Keys []int `json:"keys"`
	// Counts is set where the first column counts the rows, so that a new row can go on from it.
	Counts bool `json:"counts"`
	// Repeats is set where the student makes runs of their own.
	Repeats bool `json:"repeats"`
	// TakesWords is set where the answers are formulas or claims.
	TakesWords bool `json:"takesWords"`

	tags []string
}

// field is a labelled value that goes with a run. A start has a box for each weight.
type field struct {
	Name string `json:"name"`
	// Also lists the other names that it has in cells that are pasted.
	Also  []string `json:"also,omitempty"`
	Hint  string   `json:"hint,omitempty"`
	Row   int      `json:"row"`
	Boxes []box    `json:"boxes"`
}

type box struct {
	Name string `json:"name,omitempty"`
	// Fixed is a value that the server's settings have taken out of the student's hands.
	Fixed string `json:"fixed,omitempty"`
	// Assumed is the value that it has if it is left empty.
	Assumed string   `json:"assumed,omitempty"`
	Options []string `json:"options,omitempty"`
}

const givenDigits = 17

var tasksInWords = []problems.Task{problems.AskFormulas, problems.AskRegimes, problems.AskOutcomes}

var wording = map[problems.Choice]struct {
	hint string
	also []string
}{
	problems.ChooseEta:   {"learning rate", []string{"eta", "η", "alpha", "α", "lr", "learning rate", "step size"}},
	problems.ChooseBeta:  {"momentum", []string{"β", "momentum"}},
	problems.ChooseSteps: {"", []string{"steps", "iterations"}},
}

func formOf(set *problems.Set) (*form, error) {
	papers, err := key.Blanks(set)
	if err != nil {
		return nil, err
	}
	p := set.Problems[0]
	f := &form{
		Fields:     []field{},
		Repeats:    p.Task == problems.AskTable && len(p.Choose) > 0,
		TakesWords: slices.Contains(tasksInWords, p.Task),
		tags:       append([]string{grader.ProblemTag + p.Ref()}, grader.SettingTags(set)...),
	}
	grids := slices.DeleteFunc(papers[0].Grids, func(g *key.Grid) bool { return g.Aside })
	for _, g := range grids {
		f.Runs = append(f.Runs, rowsOf(g))
	}
	f.HeaderRow = len(f.tags) + 1
	for i, label := range grids[0].Labels {
		f.Fields = append(f.Fields, fieldOf(p, label, f.HeaderRow+i))
	}
	if len(f.Fields) > 0 {
		f.HeaderRow += len(f.Fields) + 1
	}
	f.Keys = keysOf(grids[0])
	f.Counts = p.Task == problems.AskTable && counts(f.Runs[0][1:])
	return f, nil
}

func rowsOf(g *key.Grid) [][]string {
	rows := [][]string{g.Header}
	for _, cells := range g.Rows {
		row := make([]string, len(cells))
		for i, cell := range cells {
			row[i] = cell.String(givenDigits)
		}
		rows = append(rows, row)
	}
	return rows
}

func fieldOf(p *problems.Problem, label []key.Cell, row int) field {
	name := label[0].Text
	choice, isChoice := p.ChoiceNamed(name)
	f := field{Name: name, Row: row, Hint: wording[choice].hint, Also: wording[choice].also}
	if choice == problems.ChooseObjective {
		f.Hint = p.FunctionName()
	}
	cells := label[1:]
	for i, cell := range cells {
		b := box{Fixed: cell.String(givenDigits), Options: cell.Options}
		if choice == problems.ChooseStart && len(cells) > 1 {
			table := p.Table(problems.Choices{})
			b.Name = table.Columns[table.OfKind(reference.State)[i]].ID()
		} else if isChoice && slices.Contains(p.Assume, choice) {
			b.Assumed = p.Defaults().Text(choice)
		}
		f.Boxes = append(f.Boxes, b)
	}
	return f
}

// keysOf lists the columns that are given in every row.
func keysOf(g *key.Grid) []int {
	keys := []int{}
	for col := range g.Header {
		if !slices.ContainsFunc(g.Rows, func(row []key.Cell) bool { return row[col].Blank }) {
			keys = append(keys, col)
		}
	}
	return keys
}

func counts(rows [][]string) bool {
	if len(rows) == 0 {
		return false
	}
	first, _ := strconv.Atoi(rows[0][0])
	for i, row := range rows {
		if row[0] != strconv.Itoa(first+i) {
			return false
		}
	}
	return true
}

// holdsWork reports whether a table has anything under its header but what the form gave it.
func (f *form) holdsWork(rows [][]string) bool {
	for r := 1; r < len(rows); r++ {
		for col, text := range rows[r] {
			if text = strings.TrimSpace(text); text != "" && !f.gives(r, col, text) {
				return true
			}
		}
	}
	return false
}

func (f *form) gives(row, col int, text string) bool {
	if _, err := strconv.Atoi(text); f.Counts && col == 0 && err == nil {
		return true
	}
	return slices.ContainsFunc(f.Runs, func(blank [][]string) bool {
		return row < len(blank) && col < len(blank[row]) && blank[row][col] == text
	})
}
