package class

import (
	"crypto/sha256"
	"fmt"
	"io"
	"slices"

	"stepcheck/grader"
	"stepcheck/grader/decision"
	"stepcheck/grader/intake"
	"stepcheck/grader/report"
	"stepcheck/grader/sheet"
	"stepcheck/problems"
)

// marker does the program's part for one student at a time. It is safe for concurrent use.
type marker struct {
	graderOf func(intake.Student) *grader.Grader
}

func newMarker(set *problems.Set, reveal bool) marker {
	shared := grader.New(set, grader.Options{Reveal: reveal})
	return marker{graderOf: func(intake.Student) *grader.Grader { return shared }}
}

// marking is one student's files as the program marks them, before any person's marks.
type marking struct {
	work   *Work
	report *report.Report
	books  []*sheet.Book
}

// mark takes the cells that a marker has typed in as if the student had.
func (m marker) mark(student intake.Student, readings []decision.Standing) marking {
	g := m.graderOf(student)
	r, books, failure := check(g, student, readings)
	if failure != nil {
		r = g.Unmarked(failure)
	}
	if student.Attempt != "" {
		r.Notes = append(r.Notes, student.Attempt)
	}
	work := summarise(student, r, books)
	work.Obstacle = statusOf(failure)
	work.Digest = digestOfFiles(student.Files)
	work.Readings = digestOfReadings(readings)
	work.weighAttempts(g, student, r)
	return marking{work: work, report: r, books: books}
}

// check keeps a fault in the program, too, from reaching anyone else.
func check(
	g *grader.Grader, student intake.Student, readings []decision.Standing,
) (r *report.Report, books []*sheet.Book, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("stepcheck failed on this submission (%v); a person must mark it", cause)
		}
	}()
	files := intake.Read(student.Files)
	files.Earlier = student.Earlier
	notes := typeIn(files.Books, readings)
	if r, err = g.Check(files); err == nil {
		r.Notes = append(r.Notes, notes...)
	}
	return r, files.Books, err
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
		page.Mend(at, reading.ReadAs)
		notes = append(notes, fmt.Sprintf("In %s, your marker read %s (“%s”) as “%s”.", reading.Item, page.Origins.Name(at),
			report.Safe(reading.Written, longest), report.Safe(reading.ReadAs, longest)))
	}
	return notes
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
