package gradebook

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"stepcheck/grader/intake"
	"stepcheck/reference/lazy"
)

// Gradebook is an export whose grade column has been found.
type Gradebook struct {
	*export
	System  intake.System
	Column  string // its header
	column  int
	maximum float64
	comma   bool // it writes decimal commas
	people  []person
	// commentColumn is -1 where there is none.
	commentColumn int
	// dropped holds the columns that are needed for matching, but must not be imported.
	dropped []int
}

var (
	canvasItem      = lazy.Regexp(`\(\d+\)$`)
	brightspaceItem = lazy.Regexp(`Points Grade(?: <.*?MaxPoints:([\d.,]+).*>)?$`)
	blackboardItem  = lazy.Regexp(`\[[^\]]*?: *(\d[\d.,\s\x{a0}\x{202f}]*)[^\]]*\] *\|\d+$`)
	itemDetails     = lazy.Regexp(` *(?:\(\d+\)|Points Grade.*|\[[^\]]*\] *\|\d+)$`)
	participant     = lazy.Regexp(`^\D+?(\d+)$`)
	moodleGrade     = lazy.Regexp(
		`(?i)^(?:grade|bewertung|note|calificación|valutazione|cijfer|nota|ocena|betyg|karakter)$`)
)

// mostAboveHeader allows for a title, or a "sep=" line.
const mostAboveHeader = 4

// Read recognises an export. wanted picks the grade column by part of its title; failing that, one of hints may.
func Read(content []byte, wanted string, hints ...string) (*Gradebook, error) {
	e, err := readExport(content)
	if err != nil {
		return nil, err
	}
	for top := range min(len(e.rows), mostAboveHeader+1) {
		g := &Gradebook{export: e}
		header, body := e.rows[top], e.rows[top+1:]
		if items := g.recognise(header, body); items != nil {
			return g, g.choose(header, body, items, wanted, hints)
		}
	}
	return nil, errors.New("it is not a gradebook export of Canvas, Moodle, Brightspace or Blackboard " +
		"with a grade column; export it again, with the assignment included " +
		"(from Moodle, give the assignment's grading worksheet)")
}

func columnNamed(header []field, name string) int {
	return slices.IndexFunc(header, func(f field) bool { return strings.EqualFold(f.text, name) })
}

func columnsLike(header []field, pattern *regexp.Regexp) []int {
	var columns []int
	for i, f := range header {
		if pattern.MatchString(f.text) {
			columns = append(columns, i)
		}
	}
	return columns
}

// recognise sets the system and the class list, and returns the columns that hold grades.
func (g *Gradebook) recognise(header []field, body [][]field) []int {
	named := func(name string) int { return columnNamed(header, name) }
	list := func(ids []int, names ...int) { g.listPeople(body, ids, names) }
	switch {
	case columnsLike(header, blackboardItem()) != nil:
		g.System = intake.Blackboard
		list([]int{blackboardUsername(header), named("Student ID")}, 1, 0)
		return columnsLike(header, blackboardItem())
	case columnsLike(header, brightspaceItem()) != nil:
		g.System = intake.Brightspace
		list([]int{named("Username"), named("OrgDefinedId")}, named("First Name"), named("Last Name"))
		for _, name := range []string{"First Name", "Last Name"} {
			if column := named(name); column >= 0 {
				g.dropped = append(g.dropped, column)
			}
		}
		return columnsLike(header, brightspaceItem())
	case named("ID") >= 0 && columnsLike(header, canvasItem()) != nil:
		g.System = intake.Canvas
		ids := []int{named("ID"), named("SIS User ID"), named("SIS Login ID")}
		list(ids, named("Student"), named("FirstName"), named("LastName"))
		return columnsLike(header, canvasItem())
	case len(body) > 0 && participant().MatchString(at(body[0], 0)) && len(header) > 3:
		g.System = intake.Moodle
		list([]int{0, named("Email address"), named("ID number")}, 1)
		if columns := columnsLike(header, moodleGrade()); columns != nil {
			return columns
		}
		// In any language, the grade comes just before a maximum that is the same for everyone.
		for column := 3; column < len(header); column++ {
			first := at(body[0], column)
			maximum, isNumber := g.number(first)
			varies := slices.ContainsFunc(body, func(row []field) bool { return at(row, column) != first })
			if isNumber && maximum > 0 && !varies {
				return []int{column - 1}
			}
		}
	}
	return nil
}

func blackboardUsername(header []field) int {
	const inAnyLanguage = 2
	if column := columnNamed(header, "Username"); column >= 0 {
		return column
	}
	return min(inAnyLanguage, len(header)-1)
}

func (g *Gradebook) listPeople(body [][]field, idColumns, nameColumns []int) {
	for _, row := range body {
		p := person{row: row}
		for _, column := range idColumns {
			p.ids = append(p.ids, strings.TrimPrefix(at(row, column), "#"))
		}
		for _, column := range nameColumns {
			p.name = strings.TrimSpace(p.name + " " + at(row, column))
		}
		if g.System == intake.Moodle {
			p.ids[0] = participant().ReplaceAllString(p.ids[0], "$1")
		}
		p.label = strings.TrimSpace(p.name + " (" + p.ids[0] + ")")
		if strings.Join(p.ids, "") != "" {
			g.people = append(g.people, p)
		}
	}
}

func (g *Gradebook) choose(header []field, body [][]field, items []int, wanted string, hints []string) error {
	having := func(part string) []int {
		return slices.DeleteFunc(slices.Clone(items), func(column int) bool {
			return !strings.Contains(strings.ToLower(header[column].text), strings.ToLower(part))
		})
	}
	chosen := having(wanted)
	isExact := func(column int) bool {
		return strings.EqualFold(itemDetails().ReplaceAllString(header[column].text, ""), wanted)
	}
	if slices.ContainsFunc(chosen, isExact) { // "HW 1", and not "HW 10"
		chosen = slices.DeleteFunc(chosen, func(column int) bool { return !isExact(column) })
	}
	for _, hint := range hints {
		if wanted == "" && len(chosen) > 1 && len(having(hint)) == 1 {
			chosen = having(hint)
		}
	}
	if len(chosen) != 1 {
		var titles []string
		for _, column := range items {
			titles = append(titles, strconv.Quote(header[column].text))
		}
		const advice = "say which one column to fill in, with --gradebook-column and part of its title: "
		return errors.New(advice + strings.Join(titles, ", "))
	}
	g.column = chosen[0]
	g.Column = header[g.column].text
	g.commentColumn = g.findCommentColumn(header)
	var isNumber bool
	g.maximum, g.comma, isNumber = readPoints(g.maximumText(header, body), g.System)
	if !isNumber || g.maximum == 0 {
		return fmt.Errorf("it does not say the maximum points of %q, so marks cannot be scaled to it", g.Column)
	}
	return nil
}

func (g *Gradebook) maximumText(header []field, body [][]field) string {
	switch g.System {
	case intake.Blackboard:
		return blackboardItem().FindStringSubmatch(g.Column)[1]
	case intake.Brightspace:
		return brightspaceItem().FindStringSubmatch(g.Column)[1]
	case intake.Moodle:
		return at(body[0], g.column+1)
	default: // Canvas has it in a row with no id, above the students
		idColumn := columnNamed(header, "ID")
		for _, row := range body {
			if _, isNumber := g.number(at(row, g.column)); isNumber && at(row, idColumn) == "" {
				return at(row, g.column)
			}
		}
		return ""
	}
}
