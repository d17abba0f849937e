package web

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"

	"stepcheck/grader/intake"
	"stepcheck/grader/marked"
	"stepcheck/grader/page"
	"stepcheck/grader/report"
	"stepcheck/grader/sheet"
)

// mend is a cell that the student has typed again on the page.
type mend struct{ File, Sheet, At, Text string }

type upload struct {
	files []intake.File
	mends []mend
}

const maxMends = 2000

func (s *Server) tooLarge() error {
	return &refusal{http.StatusRequestEntityTooLarge, fmt.Sprintf("That is too large: the limit is %.3g MB at a time. Save a copy with only the work in it.", float64(s.limits.Upload)/(1<<20))}
}

// readUpload streams the parts, since the standard form parser would put large ones on disk.
func (s *Server) readUpload(r *http.Request) (upload, error) {
	var u upload
	parts, err := r.MultipartReader()
	for err == nil && len(u.files) <= intake.MaxFiles {
		part, partErr := parts.NextPart()
		if err = partErr; err != nil {
			break
		}
		var content []byte
		if content, err = io.ReadAll(part); err == nil && part.FormName() == "mends" {
			err = json.Unmarshal(content, &u.mends)
		} else if part.FileName() != "" {
			u.files = append(u.files, intake.File{Name: part.FileName(), Open: func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(content)), nil }})
		}
	}
	switch _, isTooLarge := errors.AsType[*http.MaxBytesError](err); {
	case isTooLarge || len(u.mends) > maxMends:
		return u, s.tooLarge()
	case err != nil && !errors.Is(err, io.EOF):
		return u, &refusal{http.StatusBadRequest, "The upload did not arrive whole. Try again."}
	case u.files == nil:
		return u, &refusal{http.StatusBadRequest, "Choose a file, or type into the grid."}
	}
	return u, nil
}

// checked marks an upload, and replies with one view of the report.
func (s *Server) checked(view func(*report.Report, []*sheet.Book) (reply, error)) func(*http.Request, offer) (reply, error) {
	return func(r *http.Request, o offer) (reply, error) {
		const leastWeight = 32 << 10 // which bounds how many may wait
		size := r.ContentLength
		if size > s.limits.Upload {
			return reply{}, s.tooLarge()
		} else if size < 0 {
			size = s.limits.Upload
		}
		if !s.held.TryAcquire(size + leastWeight) {
			return reply{}, errBusy
		}
		defer s.held.Release(size + leastWeight)
		u, err := s.readUpload(r)
		if err != nil {
			return reply{}, err
		}
		return s.work(r.Context(), func() (reply, error) {
			files := intake.Read(u.files)
			mended := u.apply(files.Books)
			marks, err := o.grader.Check(files)
			if err != nil {
				return reply{}, err
			}
			if mended > 0 {
				marks.Notes = append(marks.Notes, fmt.Sprintf("This counts %s that you changed on this page. Make the same changes in your file before you hand it in.", report.Count(mended, "cell")))
			}
			return view(marks, files.Books)
		})
	}
}

// apply makes the mends, and counts them. They stay within the cells that the sheet already uses.
func (u upload) apply(books []*sheet.Book) (count int) {
	for _, m := range u.mends {
		at, err := sheet.ParseAddress(m.At)
		for _, book := range books {
			for _, s := range book.Sheets {
				if err == nil && book.Name == m.File && s.Name == m.Sheet && s.Extent().Holds(at) && !slices.Contains(s.Mended, at) {
					s.Mend(at, m.Text)
					count++
				}
			}
		}
	}
	return count
}

func feedback(r *report.Report, _ []*sheet.Book) (reply, error) {
	content, err := page.Fragment(r)
	return reply{contentType: htmlType, content: content}, err
}

func markedCopy(r *report.Report, books []*sheet.Book) (reply, error) {
	const name = "marked.xlsx"
	copies, err := marked.Workbooks(r, books)
	if err != nil || len(copies) == 1 {
		return reply{workbookType, name, slices.Concat(copies...)}, err
	}
	var content bytes.Buffer
	archive := zip.NewWriter(&content)
	for i, workbook := range copies {
		entry, err := archive.Create(marked.Numbered(name, i))
		if err != nil {
			return reply{}, err
		}
		_, _ = entry.Write(workbook) // a buffer cannot fail
	}
	err = archive.Close()
	return reply{"application/zip", "marked.zip", content.Bytes()}, err
}
