package intake

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"stepcheck/grader"
	"stepcheck/grader/read"
	"stepcheck/grader/sheet"
)

// Limits on one student's submission.
const (
	MaxFiles   = 200
	maxBytes   = 100 << 20
	maxNesting = 2
)

var codeAndProse = []string{".py", ".m", ".r", ".tex", ".mw", ".mpl"}

// reader reads one student's files within the limits.
type reader struct {
	files        grader.Files
	count, bytes int
	// keep is given each file that is not an archive.
	keep func(Opened)
}

// Opened is a file as it was handed in, or as it came out of a zip.
type Opened struct {
	Name    string
	Content []byte
	// Book is nil where the file has no cells to read.
	Book *sheet.Book
	// Typed is the text of a page that was typed into the system.
	Typed string
}

// Unpack returns a student's files for a person to look at, within the same limits as Read.
func Unpack(files []File) []Opened {
	var all []Opened
	r := reader{keep: func(file Opened) { all = append(all, file) }}
	r.readAll(files, "", 0)
	return all
}

// Read reads a student's files, and those in any zip among them.
func Read(files []File) grader.Files {
	r := reader{keep: func(Opened) {}}
	r.readAll(files, "", 0)
	return r.files
}

// All lists every file in a folder, as one student's.
func All(folder string) ([]File, error) { return listFolder(folder, nil) }

func (r *reader) refuse(name string, cause sheet.Cause, message string) {
	r.files.Add(nil, &sheet.Refusal{File: name, Cause: cause, Message: message})
}

func (r *reader) readAll(files []File, prefix string, nesting int) {
	for _, file := range files {
		if file.Open == nil || r.count > MaxFiles {
			continue
		}
		if r.count++; r.count > MaxFiles || r.bytes > maxBytes {
			r.count = MaxFiles + 1
			const limits = "too large: a submission may have up to %d files and %d MB in all"
			r.refuse(prefix+file.Name, sheet.TooLarge, fmt.Sprintf(limits, MaxFiles, maxBytes>>20))
			return
		}
		if file.IsTyped {
			r.readTyped(file, len(files) == 1)
		} else {
			r.read(file, prefix+file.Name, nesting)
		}
	}
}

func (r *reader) readTyped(file File, isAlone bool) {
	page, err := contentOf(file)
	if err != nil {
		r.refuseDamaged(file.Name, err)
		return
	}
	text := typedText(page)
	r.keep(Opened{Name: file.Name, Content: page, Typed: string(text)})
	if isAlone || !isCoverNote(text) {
		r.files.Add(read.File(file.Name, text))
	}
}

func (r *reader) refuseDamaged(name string, err error) {
	r.refuse(name, sheet.Damaged, "the file is damaged or cannot be opened: "+withoutPath(err).Error())
}

func (r *reader) read(file File, name string, nesting int) {
	content, err := contentOf(file)
	if r.bytes += len(content); err != nil {
		r.refuseDamaged(name, err)
		return
	}
	book, err := read.File(name, content)
	if refusal, ok := errors.AsType[*sheet.Refusal](err); ok && refusal.Cause == sheet.Archive {
		archive, zipErr := zip.NewReader(bytes.NewReader(content), int64(len(content)))
		if nesting >= maxNesting {
			r.refuse(name, sheet.TooLarge, fmt.Sprintf("zip files may be nested only %d deep", maxNesting))
			return
		} else if zipErr == nil || errors.Is(zipErr, zip.ErrInsecurePath) {
			r.readAll(listArchive(archive), name+"/", nesting+1)
			return
		}
	}
	r.keep(Opened{Name: name, Content: content, Book: book})
	// Code and prose are for a person, and reading them as tables could only mislead.
	if err == nil && book.IsText() && slices.Contains(codeAndProse, strings.ToLower(path.Ext(name))) {
		r.refuse(name, sheet.Drawing, "this is code or prose, not a table")
		return
	}
	r.files.Add(book, err)
}

// withoutPath keeps the marker's own folders out of a student's feedback.
func withoutPath(err error) error {
	if inner := errors.Unwrap(err); inner != nil {
		return inner
	}
	return err
}

func contentOf(file File) ([]byte, error) {
	opened, err := file.Open()
	if err != nil {
		return nil, err
	}
	defer opened.Close()
	var content bytes.Buffer
	content.Grow(8 << 10)
	_, err = content.ReadFrom(io.LimitReader(opened, sheet.MaxFileSize+1))
	return content.Bytes(), err
}
