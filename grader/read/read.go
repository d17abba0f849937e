// Package read turns a file into sheets of cells, or says what the file is and what to do about it.
package read

import (
	"stepcheck/grader/sheet"
)

// File goes by the content, whatever the name ends in, unless that is .md. Every error is a *sheet.Refusal.
func File(name string, content []byte) (*sheet.Book, error) {
	book, refusal := readBook(name, content)
	if refusal != nil {
		return nil, &sheet.Refusal{File: name, Cause: refusal.Cause, Message: refusal.Message}
	}
	book.Name = name
	return book, nil
}

func readBook(name string, content []byte) (*sheet.Book, *sheet.Refusal) {
	if len(content) > sheet.MaxFileSize {
		return nil, tooLarge("the file is", sheet.MaxFileSize)
	}
	file := newCandidate(name, content)
	book, refusal := formatOf(file).readBook(file)
	switch {
	case refusal != nil:
		return nil, refusal
	case book.Cells() > 0:
		return book, nil
	case book.Pictures() > 0:
		return nil, errOnlyPictures
	}
	return nil, errEmpty
}
