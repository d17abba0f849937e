package class

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"stepcheck/grader/decision"
	"stepcheck/grader/intake"
	"stepcheck/grader/report"
	"stepcheck/grader/sheet"
	"stepcheck/grader/written"
	"stepcheck/problems"
)

// override is a row of a sheet.
type override struct {
	item problems.ID
	report.Override
	// isRemark is set for a comment with no points, which changes no mark.
	isRemark bool
	file     string
}

// String is what the row says. Records hold digests of it, so its form must stay.
func (o override) String() string {
	return fmt.Sprintf("{%s {%v %s} %t}", o.item, o.Points, o.Comment, o.isRemark)
}

// asAction is known by what it says, so that a row which is changed is a new decision.
func (o override) asAction(student intake.StudentID) decision.Action {
	d := decision.Decision{Subject: decision.Subject{Student: student, Item: o.item}, Comment: o.Comment}
	if !o.isRemark {
		d.Points = &o.Points
	}
	id := decision.ID(digestOf(fmt.Appendf(nil, "%q %s", student, o)))
	return decision.Action{ID: id, By: filepath.Base(o.file), Decisions: []decision.Decision{d}}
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
	items     []problems.Item
	students  []intake.Student
	byID      map[string]intake.StudentID
	byLoose   map[string][]intake.StudentID
	overrides map[intake.StudentID][]override
}

func readOverrides(
	paths []string, items []problems.Item, students []intake.Student,
) (map[intake.StudentID][]override, error) {
	r := overrideReader{items: items, students: students, overrides: map[intake.StudentID][]override{}}
	if paths != nil {
		r.indexStudents()
	}
	var faults []error
	for _, path := range paths {
		content, err := readWhole(path)
		if err != nil {
			const advice = "put it back, or drop its marks with --forget-overrides"
			return nil, fmt.Errorf("the overrides cannot be read: %w; if an earlier run had it, %s", err, advice)
		}
		rows, err := readRows(path, content)
		faults = append(faults, err)
		for _, row := range rows {
			if err := r.add(path, row); err != nil {
				faults = append(faults, fmt.Errorf("%s, row %d: %w", path, row.number, err))
			}
		}
	}
	const mostFaults = 20
	faults = slices.DeleteFunc(faults, func(err error) bool { return err == nil })
	return r.overrides, errors.Join(faults[:min(len(faults), mostFaults)]...)
}

func (r *overrideReader) indexStudents() {
	r.byID = map[string]intake.StudentID{}
	r.byLoose = map[string][]intake.StudentID{}
	for _, s := range r.students {
		r.byID[string(s.ID)] = s.ID
		// A spreadsheet drops an id's leading zeros, but it adds none.
		id := folded(string(s.ID))
		for _, loose := range []string{id, strings.TrimLeft(id, "0"), folded(s.Name)} {
			if loose != "" && !slices.Contains(r.byLoose[loose], s.ID) {
				r.byLoose[loose] = append(r.byLoose[loose], s.ID)
			}
		}
	}
}

func folded(name string) string { return strings.ToLower(norm.NFC.String(name)) }

// idGuard goes before an id that a spreadsheet would otherwise take for a number or a date, and change.
const idGuard = "#"

func (r *overrideReader) student(name string) (intake.StudentID, error) {
	for _, exact := range []string{name, strings.TrimPrefix(name, idGuard)} {
		if id, isKnown := r.byID[exact]; isKnown {
			return id, nil
		}
	}
	switch found := r.byLoose[folded(name)]; len(found) {
	case 0:
		return "", fmt.Errorf("the student %q matches nobody; use the student column of %s", name, GradesName)
	case 1:
		return found[0], nil
	}
	return "", fmt.Errorf("the student %q matches several; use the student column of %s", name, GradesName)
}

func (r *overrideReader) item(name string) (problems.Item, error) {
	at := slices.IndexFunc(r.items, func(item problems.Item) bool { return string(item.ID) == name })
	if at < 0 {
		at = slices.IndexFunc(r.items, func(item problems.Item) bool {
			return strings.EqualFold(string(item.ID), name)
		})
	}
	if at < 0 {
		const unknown = "the item %q is not a problem or an item of this set, nor %q"
		return problems.Item{}, fmt.Errorf(unknown, name, WholeMark)
	}
	return r.items[at], nil
}

func (r *overrideReader) add(path string, row overrideRow) error {
	const longestComment = 2000
	isRemark := row.style.Read(row.points).Kind == written.Blank
	if isRemark && row.comment == "" {
		return nil
	}
	student, err := r.student(row.student)
	if err != nil {
		return err
	}
	item, err := r.item(row.item)
	if err != nil {
		return err
	}
	o := override{item: item.ID, isRemark: isRemark, file: path}
	o.Comment = report.Safe(row.comment, longestComment)
	if !isRemark {
		if o.Points, err = row.pointsFor(item); err != nil {
			return err
		}
	}
	for _, other := range r.overrides[student] {
		if other.String() == o.String() {
			return nil
		}
		if other.item == o.item && !other.isRemark && !o.isRemark && other.Points != o.Points {
			return fmt.Errorf("%s already has another override for %s: %s, in %s",
				student, o.item, report.Marks(other.Points), other.file)
		}
	}
	r.overrides[student] = append(r.overrides[student], o)
	return nil
}

// ReadPoints reads a mark as a marker types it. To them, 6/8 is 6 marks and not three quarters of one.
func ReadPoints(text string, item problems.Item) (float64, error) {
	return overrideRow{points: sheet.Cell{Text: strings.Replace(text, ",", ".", 1)}}.pointsFor(item)
}

func (row overrideRow) pointsFor(item problems.Item) (float64, error) {
	refusal := fmt.Errorf("the points for %s must be a number from 0 to %s", item.ID, report.Marks(item.Marks))
	if row.shownAs != "" {
		return 0, fmt.Errorf("%w, but the cell shows %s and holds %s; format it as a plain number, and type it again",
			refusal, row.shownAs, row.points.Text)
	}
	cell := row.points
	if given, after, isFraction := strings.Cut(cell.Text, "/"); isFraction {
		outOf := row.style.Read(sheet.Cell{Text: strings.TrimSpace(after)})
		if !outOf.IsNumber() || math.Abs(outOf.Number.Float64()-item.Marks) > 1e-9 {
			return 0, refusal
		}
		cell.Text = strings.TrimSpace(given)
	}
	value := row.style.Read(cell)
	if !value.IsNumber() || strings.Contains(cell.Text, "%") {
		return 0, refusal
	}
	points := value.Number.Float64()
	if !(points >= 0 && points <= item.Marks) {
		return 0, refusal
	}
	return points, nil
}
