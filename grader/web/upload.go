package web

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime"
	"mime/multipart"
	"net/http"

	"stepcheck/grader/intake"
)

// sourceID is the page's name for a typed run or a file.
type sourceID string

// upload is the drafts that are marked together: a form part for each file, and one named "drafts" for the rest.
type upload struct {
	Runs []typedRun `json:"runs"`
	// Files says more of the files. One that it does not mention is of the picked problem, and has no mends.
	Files map[sourceID]fileNotes `json:"files"`

	parts []filePart
}

type typedRun struct {
	ID     sourceID            `json:"id"`
	Draft  offerID             `json:"draft"`
	Fields map[string][]string `json:"fields"`
	Rows   [][]string          `json:"rows"`
}

type fileNotes struct {
	Draft offerID `json:"draft"`
	// Mends holds what was typed over the file's cells, by the sheet's number in it and then by address.
	Mends map[int]map[string]string `json:"mends"`
}

type filePart struct {
	id      sourceID
	name    string
	content []byte
}

func (p filePart) named(name string) intake.File {
	open := func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(p.content)), nil }
	return intake.File{Name: name, Open: open}
}

var errCutShort = refuse(http.StatusBadRequest, "The upload did not arrive whole. Try again.")

func (s *Server) tooLarge() error {
	const megabyte = 1 << 20
	const message = "That is too large: the limit is %.3g MB in all. " +
		"Remove a file, or save a copy with only the work in it."
	return refuse(http.StatusRequestEntityTooLarge, fmt.Sprintf(message, float64(s.limits.Upload)/megabyte))
}

// receive takes in a whole request before any worker is spent on it.
func (s *Server) receive(r *request) (*upload, error) {
	if r.ContentLength > s.limits.Upload {
		return nil, s.tooLarge()
	}
	body, err := r.lease.receive(r.Body)
	switch _, isTooLarge := errors.AsType[*http.MaxBytesError](err); {
	case isTooLarge:
		return nil, s.tooLarge()
	case errors.Is(err, errBusy):
		return nil, errBusy
	case err != nil:
		return nil, errCutShort
	}
	_, parameters, _ := mime.ParseMediaType(r.Header.Get("Content-Type")) // with no boundary, no part is found
	return parseUpload(multipart.NewReader(bytes.NewReader(body), parameters["boundary"]))
}

// parseUpload goes part by part, since the standard form parser would put large ones on disk.
func parseUpload(parts *multipart.Reader) (*upload, error) {
	u := &upload{}
	for len(u.parts) <= intake.MaxFiles {
		part, err := parts.NextPart()
		if errors.Is(err, io.EOF) {
			return u, nil
		} else if err != nil {
			return nil, errCutShort
		}
		content, err := io.ReadAll(part)
		if err == nil && part.FormName() == "drafts" {
			err = json.Unmarshal(content, u)
		} else if part.FileName() != "" {
			u.parts = append(u.parts, filePart{sourceID(part.FormName()), part.FileName(), content})
		}
		if err != nil {
			return nil, errCutShort
		}
	}
	message := fmt.Sprintf("Up to %d files can be checked together. Remove some.", intake.MaxFiles)
	return nil, refuse(http.StatusRequestEntityTooLarge, message)
}
