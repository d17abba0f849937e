package gradebook

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/charmap"

	"stepcheck/grader/intake"
	"stepcheck/problems"
	"stepcheck/reference/lazy"
)

// List is a class, from a gradebook export or a plain list, with the id that each student's numbers are drawn from.
type List struct {
	// Column is the header of the ids. It is empty where the list is nothing but ids.
	Column string
	// Students has each id once. Lacking names those who have none.
	Students []Student
	Lacking  []string

	book *Gradebook
	// rows has a student for each of the book's people.
	rows        []Student
	groupColumn int
}

// Student is one of a List.
type Student struct {
	ID   problems.StudentID
	Name string
	// Aliases are all that the list knows them by, any of which numbers may have been handed out under by mistake.
	Aliases []problems.StudentID
}

// The headers that a plain list may have, without case, spaces or punctuation. The first of idHeaders wins.
var (
	idHeaders = strings.Fields("id student username login studentid studentnumber userid " +
		"email emailaddress sid idnumber orgdefinedid sisloginid sisuserid")
	wholeNameHeaders = strings.Fields("name fullname studentname student")
	firstNameHeaders = strings.Fields("firstname givenname forename")
	lastNameHeaders  = strings.Fields("lastname surname familyname")
	groupHeaders     = strings.Fields("group team")
)

// ReadList reads a class list. idColumn, if it is given, is the header of the ids.
func ReadList(content []byte, idColumn string) (*List, error) {
	e, err := readTable(content)
	if err != nil {
		return nil, err
	}
	if len(e.rows) == 0 {
		return nil, errors.New("it lists nobody")
	}
	for top := range min(len(e.rows), mostAboveHeader+1) {
		header, body := e.rows[top], e.rows[top+1:]
		l := &List{book: &Gradebook{export: e}, groupColumn: firstOf(header, groupHeaders...)}
		column := l.recognise(header, body)
		if idColumn != "" {
			column = firstOf(header, idColumn)
		}
		if column >= 0 {
			l.Column = header[column].text
			return l, l.listStudents(header, body, column)
		}
	}
	if idColumn != "" || slices.ContainsFunc(e.rows, func(row []field) bool { return at(row, 1) != "" }) {
		return nil, whichColumn(e.rows, idColumn)
	}
	l := &List{book: &Gradebook{export: e, System: intake.Folder}, groupColumn: -1}
	return l, l.listStudents(nil, e.rows, 0)
}

// readTable takes a workbook's first sheet as it is shown, so that an id keeps its leading zeros.
func readTable(content []byte) (*export, error) {
	if !bytes.HasPrefix(content, []byte("PK\x03\x04")) {
		e, err := readExport(content)
		if err != nil || utf8.ValidString(e.text) {
			return e, err
		}
		decoded, _ := charmap.Windows1252.NewDecoder().Bytes(content) // every byte has a meaning there
		return readExport(decoded)
	}
	errFormat := errors.New("save the class list as .csv or .xlsx")
	file, err := excelize.OpenReader(bytes.NewReader(content))
	if err != nil {
		return nil, errFormat
	}
	defer file.Close()
	lines, err := file.GetRows(file.GetSheetName(0))
	if err != nil {
		return nil, errFormat
	}
	e := &export{}
	for _, line := range lines {
		var row []field
		for _, text := range line {
			row = append(row, field{text: strings.TrimSpace(text)})
		}
		if row != nil {
			e.rows = append(e.rows, row)
		}
	}
	return e, nil
}

func whichColumn(rows [][]field, asked string) error {
	top := rows[:min(len(rows), mostAboveHeader+1)]
	widest := slices.MaxFunc(top, func(a, b []field) int { return len(a) - len(b) })
	var titles []string
	for _, f := range widest {
		titles = append(titles, strconv.Quote(f.text))
	}
	advice := `head the column of ids "student", or name it with --id-column`
	if asked != "" {
		advice = fmt.Sprintf("it has no column %q", asked)
	}
	return fmt.Errorf("%s; its header has %s", advice, strings.Join(titles, ", "))
}

func squeezed(text string) string { return strings.Join(intake.WordsOf(text), "") }

// firstOf returns the column of the first of some titles that the header has, or -1.
func firstOf(header []field, titles ...string) int {
	for _, title := range titles {
		if at := slices.IndexFunc(header, func(f field) bool { return squeezed(f.text) == squeezed(title) }); at >= 0 {
			return at
		}
	}
	return -1
}

// moodleIdentifier tells "Participant 12", in any language, from an id such as s1012.
var moodleIdentifier = lazy.Regexp(`^(?:\D{8,}|\D*[^\x00-\x7f]\D*)\d+$`)

// recognise sets the system, and returns the column of the ids that last from one assignment to the next, or -1.
// Numbers have been handed out by these choices, so they must not change.
func (l *List) recognise(header []field, body [][]field) int {
	g := l.book
	grades := g.recognise(header, body)
	isMoodle := g.System == intake.Moodle
	switch {
	case grades == nil || isMoodle && !moodleIdentifier().MatchString(at(body[0], 0)):
		g.System = intake.Folder
		if firstOf(header, "ID number") >= 0 && firstOf(header, "Email address") >= 0 {
			return firstOf(header, "Email address") // Moodle's gradebook must agree with its worksheets
		}
		return firstOf(header, idHeaders...)
	case isMoodle:
		const fullName = 1
		g.column = grades[0]
		return max(fullName, emailColumn(body, g.column))
	case g.System == intake.Blackboard:
		return blackboardUsername(header)
	}
	return firstOf(header, "ID", "Username", "OrgDefinedId")
}

var emailAddress = lazy.Regexp(`^[^@\s]+@[^@\s]+$`)

func emailColumn(body [][]field, before int) int {
	for column := range before {
		if slices.ContainsFunc(body, func(row []field) bool { return emailAddress().MatchString(at(row, column)) }) {
			return column
		}
	}
	return -1
}

var roundedByExcel = lazy.Regexp(`^\d[.,]\d+E\+\d+$`)

func (l *List) listStudents(header []field, body [][]field, column int) error {
	if l.book.System == intake.Folder {
		l.book.people = nil
		l.book.listPeople(body, idColumnsOf(header, column), nameColumnsOf(header, column))
	}
	isListed := map[string]bool{}
	for _, p := range l.book.people {
		student := Student{ID: problems.StudentID(strings.TrimPrefix(at(p.row, column), "#")), Name: p.name}
		if roundedByExcel().MatchString(string(student.ID)) {
			return fmt.Errorf("a spreadsheet has rounded the id %s; use the list as it was exported", student.ID)
		}
		for _, alias := range append(slices.Clone(p.ids), p.name) {
			student.Aliases = append(student.Aliases, problems.StudentID(alias))
		}
		l.rows = append(l.rows, student)
		if student.ID == "" {
			l.Lacking = append(l.Lacking, strings.TrimSuffix(p.label, " ()"))
		} else if !isListed[student.ID.Folded()] {
			isListed[student.ID.Folded()] = true
			l.Students = append(l.Students, student)
		}
	}
	if l.Students == nil {
		return errors.New("it lists nobody with an id")
	}
	return nil
}

// idColumnsOf puts the chosen one first. Beside an ID, Canvas's Student is a name.
func idColumnsOf(header []field, chosen int) []int {
	columns := []int{chosen}
	for _, title := range idHeaders {
		if title != "student" || firstOf(header, "id") < 0 {
			columns = append(columns, firstOf(header, title))
		}
	}
	return columns
}

func nameColumnsOf(header []field, idColumn int) []int {
	if last := firstOf(header, lastNameHeaders...); last >= 0 {
		return []int{firstOf(header, slices.Concat(firstNameHeaders, []string{"name"})...), last}
	}
	if whole := firstOf(header, wholeNameHeaders...); whole != idColumn {
		return []int{whole}
	}
	return nil
}
