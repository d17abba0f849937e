package class

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"slices"

	"stepcheck/grader"
	"stepcheck/grader/alike"
	"stepcheck/grader/decision"
	"stepcheck/grader/intake"
	"stepcheck/grader/read"
	"stepcheck/grader/report"
	"stepcheck/grader/sheet"
	"stepcheck/problems"
)

// marker does the program's part for one student at a time. It is safe for concurrent use.
type marker struct {
	set *problems.Set
	// shown marks as students are shown it, and revealing with the expected values.
	shown, revealing *grader.Grader
}

func newMarker(set *problems.Set, reveal bool) marker {
	m := marker{set: set, revealing: grader.New(set, grader.Options{Reveal: true})}
	m.shown = m.revealing
	if !reveal {
		m.shown = grader.New(set, grader.Options{})
	}
	return m
}

// checked is one student's files, marked by one set of numbers.
type checked struct {
	grader  *grader.Grader
	report  *report.Report
	files   grader.Files
	failure error
}

// marking is one student's files as the program marks them, before any person's marks.
type marking struct {
	checked
	work *Work
}

// errWhoseNumbers is what the student is told.
var errWhoseNumbers = errors.New("each student has numbers of their own, and a person has to find which are yours")

// mark takes the cells that a marker has typed in as if the student had.
func (m marker) mark(student intake.Student, who identity, readings []decision.Standing) marking {
	c := m.checkAs(student, who, readings)
	if student.Attempt != "" {
		c.report.Notes = append(c.report.Notes, student.Attempt)
	}
	work := summarise(student, c.report, c.files.Books)
	work.Identity = who
	work.Variant = c.grader.Set.Student
	work.Digest = digestOfFiles(student.Files)
	work.Readings = digestOfReadings(readings)
	if who.WhyUnknown != "" {
		work.leaveUnmarked("Whose numbers to mark this by cannot be told: " + who.WhyUnknown + ".")
	} else {
		work.Obstacle = statusOf(c.failure)
		work.weighAttempts(c.grader, student, c.report)
	}
	return marking{checked: c, work: work}
}

// checkAs marks a group by the numbers of the member whom the work fits best.
func (m marker) checkAs(student intake.Student, who identity, readings []decision.Standing) checked {
	if !m.set.Varies() {
		return check(m.shown, student, readings)
	}
	if who.IDs == nil {
		return checked{grader: m.shown, report: m.shown.Unmarked(errWhoseNumbers), files: intake.Read(student.Files)}
	}
	var best checked
	for i, id := range who.IDs {
		own, err := m.shown.For(id)
		if err != nil {
			return checked{grader: m.shown, report: m.shown.Unmarked(err), failure: err}
		}
		c := check(own, student, readings)
		if i == 0 || c.report.Points > best.report.Points {
			best = c
		}
	}
	return best
}

// revealed returns the report with the expected value of each unexplained cell, even where students get none.
func (m marker) revealed(marked marking) *report.Report {
	hasUnexplained := func(p report.Problem) bool { return slices.ContainsFunc(p.Cells, alike.IsUnexplained) }
	if marked.report.Revealed || !slices.ContainsFunc(marked.report.Problems, hasUnexplained) {
		return marked.report
	}
	g := m.revealing
	if m.set.Varies() {
		g = grader.New(marked.grader.Set, grader.Options{Reveal: true})
	}
	return checkFiles(g, marked.files).report
}

func check(g *grader.Grader, student intake.Student, readings []decision.Standing) (c checked) {
	defer c.survivePanic(g)
	files := intake.Read(student.Files)
	files.Earlier = student.Earlier
	notes := typeIn(files.Books, readings)
	if c = checkFiles(g, files); c.failure == nil {
		c.report.Notes = append(c.report.Notes, notes...)
	}
	return c
}

func checkFiles(g *grader.Grader, files grader.Files) (c checked) {
	defer c.survivePanic(g)
	c = checked{grader: g, files: files}
	if c.report, c.failure = g.Check(files); c.failure != nil {
		c.report = g.Unmarked(c.failure)
	}
	return c
}

// survivePanic, deferred, keeps a fault in the program from reaching anyone else.
func (c *checked) survivePanic(g *grader.Grader) {
	if cause := recover(); cause != nil {
		failure := fmt.Errorf("stepcheck failed on this submission (%v); a person must mark it", cause)
		*c = checked{grader: g, report: g.Unmarked(failure), failure: failure}
	}
}

// typeIn changes each cell that still holds what the marker saw, and says so in words for the student.
func typeIn(books []*sheet.Book, readings []decision.Standing) (notes []string) {
	const longest = 80
	for _, reading := range readings {
		at, err := sheet.ParseAddress(reading.Cell.At)
		page := sheetOf(books, reading.Cell.File, reading.Cell.Sheet)
		if err != nil || page == nil || page.Cell(at).Text != reading.Written {
			continue
		}
		read.Mend(bookOf(books, page), read.Changes{page: {at: reading.ReadAs}})
		notes = append(notes, fmt.Sprintf("In %s, your marker read %s (“%s”) as “%s”.",
			reading.Item, page.Origins.Name(at),
			report.Safe(reading.Written, longest), report.Safe(reading.ReadAs, longest)))
	}
	return notes
}

func bookOf(books []*sheet.Book, page *sheet.Sheet) *sheet.Book {
	return books[slices.IndexFunc(books, func(b *sheet.Book) bool { return slices.Contains(b.Sheets, page) })]
}

func sheetOf(books []*sheet.Book, file, name string) *sheet.Sheet {
	for _, book := range books {
		for _, page := range book.Sheets {
			if book.Name == file && page.Name == name {
				return page
			}
		}
	}
	return nil
}

// digestOfFiles goes by content alone, since a system may name the same upload differently.
func digestOfFiles(files []intake.File) digest {
	var sums []string
	var buffer [8 << 10]byte
	for _, file := range files[:min(len(files), intake.MaxFiles)] {
		sum := sha256.New()
		if opened, err := file.Open(); err == nil { // a file that cannot be read is reported when it is marked
			_, _ = io.CopyBuffer(sum, io.LimitReader(opened, sheet.MaxFileSize), buffer[:])
			_ = opened.Close()
		}
		sums = append(sums, string(sum.Sum(nil)))
	}
	slices.Sort(sums)
	return digestOf(fmt.Append(nil, sums))
}

func digestOfReadings(readings []decision.Standing) digest {
	if readings == nil {
		return ""
	}
	var text []byte
	for _, reading := range readings {
		text = fmt.Appendf(text, "%q %q %q", reading.Cell, reading.Written, reading.ReadAs)
	}
	return digestOf(text)
}
