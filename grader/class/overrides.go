package class

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"slices"
	"strings"

	"stepcheck/grader/intake"
	"stepcheck/grader/output"
	"stepcheck/grader/read"
	"stepcheck/grader/report"
	"stepcheck/grader/sheet"
	"stepcheck/grader/written"
	"stepcheck/problems"
)

// wholeMark is the item that stands for all the program's marks together.
const wholeMark problems.ID = "total"

type override struct {
	item problems.ID
	report.Override
	// isRemark is set for a comment with no points, which changes no mark.
	isRemark bool
}

func readWhole(path string) ([]byte, error) {
	switch info, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("there is no file %s", path)
	case err == nil && info.Size() > sheet.MaxFileSize:
		return nil, fmt.Errorf("%s is larger than %d MB", path, sheet.MaxFileSize>>20)
	}
	return os.ReadFile(path)
}

// overrideReader checks every row before any is used.
type overrideReader struct {
	worth     map[problems.ID]float64
	students  map[string][]intake.StudentID
	overrides map[intake.StudentID][]override
	faults    []error
}

func readOverrides(paths []string, set *problems.Set, students []intake.Student) (map[intake.StudentID][]override, error) {
	r := overrideReader{worth: map[problems.ID]float64{}, students: map[string][]intake.StudentID{}, overrides: map[intake.StudentID][]override{}}
	r.worth[wholeMark], _ = set.Marks()
	for _, p := range set.Problems {
		r.worth[p.ID] = p.Marks
	}
	for _, item := range set.ForPerson {
		r.worth[item.ID] = item.Marks
	}
	for _, s := range students {
		r.students[string(s.ID)] = append(r.students[string(s.ID)], s.ID)
		for _, loose := range slices.Compact([]string{loosely(string(s.ID)), loosely(s.Name)}) {
			r.students[loose] = append(r.students[loose], s.ID)
		}
	}
	for _, path := range paths {
		content, err := readWhole(path)
		if err != nil {
			return nil, fmt.Errorf("the overrides cannot be read: %w", err)
		}
		book, err := read.File(path, content)
		if err != nil {
			return nil, err
		}
		r.read(book)
	}
	const mostFaults = 20
	return r.overrides, errors.Join(r.faults[:min(len(r.faults), mostFaults)]...)
}

// loosely allows for a spreadsheet that drops leading zeros, and for letter case. The slash keeps it apart from an exact id.
func loosely(name string) string { return "/" + strings.TrimLeft(strings.ToLower(name), "0") }

func (r *overrideReader) read(book *sheet.Book) {
	style, hasHeader := written.StyleOf(book), false
	for _, s := range book.Sheets {
		columns := map[string]int{}
		for i, cell := range s.Cells {
			isHeader := columns["student"] == 0 || columns["item"] == 0 || columns["points"] == 0 || cell.At.Row == columns[""]
			isFirstInRow := i == 0 || s.Cells[i-1].At.Row != cell.At.Row
			if isHeader && isFirstInRow {
				clear(columns)
			}
			if isHeader {
				columns[strings.TrimSuffix(strings.Replace(strings.ToLower(cell.Text), "comments", "comment", 1), " id")], columns[""] = cell.At.Col, cell.At.Row
			} else if isFirstInRow {
				get := func(name string) sheet.Cell { return s.Cell(sheet.Address{Row: cell.At.Row, Col: columns[name]}) }
				if err := r.add(unquoted(get("student").Text), unquoted(get("item").Text), style, get("points"), unquoted(get("comment").Text)); err != nil {
					r.faults = append(r.faults, fmt.Errorf("%s, row %d: %w", book.Name, cell.At.Row, err))
				}
			}
		}
		hasHeader = hasHeader || columns["student"] > 0 && columns["item"] > 0 && columns["points"] > 0
	}
	if !hasHeader {
		r.faults = append(r.faults, fmt.Errorf("%s needs a header row with student, item, points and comment", book.Name))
	}
}

// unquoted undoes output.AsText.
func unquoted(text string) string {
	if rest, quoted := strings.CutPrefix(text, "'"); quoted && output.AsText(rest) == text {
		return rest
	}
	return text
}

func (r *overrideReader) add(student, item string, style written.Style, cell sheet.Cell, comment string) error {
	// To a TA, 6/8 is 6 marks and not three quarters of one.
	given, after, _ := strings.Cut(cell.Text, "/")
	outOf := style.Read(sheet.Cell{Text: strings.TrimSpace(after)})
	if outOf.IsNumber() {
		cell.Text = strings.TrimSpace(given)
	}
	points := style.Read(cell)
	if points.Kind == written.Blank && comment == "" {
		return nil
	}
	found := r.students[student]
	if found == nil && student != "" {
		found = r.students[loosely(student)]
	}
	o := override{problems.ID(item), report.Override{Points: points.Number.Float64(), Comment: report.Safe(comment, 2000)}, points.Kind == written.Blank}
	for id := range r.worth {
		if _, exact := r.worth[o.item]; !exact && strings.EqualFold(string(id), item) {
			o.item = id
		}
	}
	worth, isItem := r.worth[o.item]
	switch {
	case len(found) == 0:
		return fmt.Errorf("the student %q matches nobody; use the student column of %s", student, GradesName)
	case len(found) > 1:
		return fmt.Errorf("the student %q matches several; use the student column of %s", student, GradesName)
	case !isItem:
		return fmt.Errorf("the item %q is not a problem or an item of this set, nor %q", item, wholeMark)
	case !o.isRemark && (!points.IsNumber() || o.Points < 0 || o.Points > worth || strings.Contains(cell.Text, "%")),
		outOf.IsNumber() && math.Abs(outOf.Number.Float64()-worth) > 1e-9:
		return fmt.Errorf("the points for %s must be a number from 0 to %s", o.item, report.Marks(worth))
	case slices.Contains(r.overrides[found[0]], o):
		return nil
	case !o.isRemark && slices.ContainsFunc(r.overrides[found[0]], func(other override) bool { return other.item == o.item && !other.isRemark }):
		return fmt.Errorf("%s already has another override for %s", found[0], o.item)
	}
	r.overrides[found[0]] = append(r.overrides[found[0]], o)
	return nil
}

func applyOverrides(r *report.Report, overrides []override) {
	for _, o := range overrides {
		problem := slices.IndexFunc(r.Problems, func(p report.Problem) bool { return p.ID == o.item })
		item := slices.IndexFunc(r.ForPerson, func(i report.Item) bool { return i.ID == o.item })
		switch {
		case o.isRemark:
			r.Notes = append(r.Notes, fmt.Sprintf("From your marker, on %s: %s", o.item, o.Comment))
		case problem >= 0:
			r.Problems[problem].Override = &o.Override
		case item >= 0:
			r.ForPerson[item].Override = &o.Override
		default:
			r.Total = &o.Override
		}
	}
	r.AddUp()
}

// blankOverrides has a row for each thing that waits for a person, the most urgent first.
func (o *Outcome) blankOverrides() []byte {
	rows := [][]string{{"student", "item", "points", "comment", "out of", "name", "what to look at"}}
	whole, _ := o.Set.Marks()
	for _, r := range o.byUrgency() {
		for i, review := range r.Reviews {
			worth := whole
			if p := o.Set.Problem(review.Item); p != nil {
				worth = p.Marks
			}
			if i == 0 || r.Reviews[i-1].Item != review.Item {
				rows = append(rows, []string{string(r.ID), string(review.Item), "", "", report.Marks(worth), r.Name, review.Reason})
			}
		}
	}
	for _, r := range o.Results {
		for _, item := range r.Pending {
			rows = append(rows, []string{string(r.ID), string(item.ID), "", "", report.Marks(item.Marks), r.Name, item.Title})
		}
	}
	return output.CSV(rows)
}
