// Package exhibit lays out a student's files for a person to look at. All that it gives is plain text or a picture,
// so nothing in it can run.
package exhibit

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/gabriel-vasile/mimetype"

	"stepcheck/grader/intake"
	"stepcheck/grader/read"
	"stepcheck/problems"
	"stepcheck/problems/delimited"
)

// Kind is how an exhibit is shown.
type Kind string

// The kinds.
const (
	Picture  Kind = "picture"
	Document Kind = "document" // a PDF, whose pages are drawn as pictures
	Prose    Kind = "prose"
	Listing  Kind = "listing" // a text file, or code
	Cells    Kind = "cells"
	// Unshown is something that only the original file can show.
	Unshown Kind = "unshown"
)

// Exhibit is one thing to look at.
type Exhibit struct {
	Kind  Kind
	Title string
	// File is the place of its original among the student's files.
	File int
	// Item is set where it stands in the place that a template has for an item, or its file is named for one.
	Item problems.ID
	Text string
	Grid Grid
	// MediaType and Content are those of a Picture or a Document.
	MediaType string
	Content   []byte
}

// Of returns what some files hold, in their order.
func Of(files []intake.Opened, set *problems.Set) []Exhibit {
	var all []Exhibit
	for i, file := range files {
		named := itemNamedIn(file.Name, set)
		for _, e := range inFile(file, set) {
			e.File = i
			e.Item = cmp.Or(e.Item, named)
			e.Title = strings.TrimSuffix(file.Name+", "+e.Title, ", ")
			all = append(all, e)
		}
	}
	return all
}

func itemNamedIn(name string, set *problems.Set) problems.ID {
	for _, item := range set.ForPerson {
		if strings.Contains(strings.ToLower(path.Base(name)), strings.ToLower(string(item.ID))) {
			return item.ID
		}
	}
	return ""
}

func inFile(file intake.Opened, set *problems.Set) (all []Exhibit) {
	unshown := []Exhibit{{Kind: Unshown, Text: "This file cannot be shown here."}}
	defer func() {
		if recover() != nil { // one odd file must not keep the marker from the rest
			all = unshown
		}
	}()
	mediaType := mimetype.Detect(file.Content).String()
	switch {
	case file.Typed != "":
		return []Exhibit{text(Prose, "", file.Typed)}
	case mediaType == "application/pdf":
		return []Exhibit{{Kind: Document, MediaType: mediaType, Content: file.Content}}
	case strings.HasPrefix(mediaType, "image/"):
		return []Exhibit{picture(read.Image{MediaType: mediaType, Content: file.Content})}
	}
	inside := read.ExhibitsOf(file.Name, file.Content)
	all = inWorkbook(file, inside.Images, set)
	if inside.Prose != "" {
		all = append(all, text(Prose, "", inside.Prose))
	}
	extension := strings.ToLower(path.Ext(file.Name))
	decoded, err := delimited.Decode(file.Content)
	isText := err == nil && decoded != "" && extension != ".ipynb"
	switch {
	case isText && len(all) == 0 && extension == ".txt" && isMostlyWords(decoded):
		return []Exhibit{text(Prose, "", decoded)}
	case isText && len(all) == 0:
		return []Exhibit{text(Listing, "", decoded)}
	case file.Book != nil && file.Book.Sheets[0].Name == "": // a document's tables, or a notebook's output
		all = append(all, Exhibit{Kind: Cells, Title: "as it was read", Grid: gridOf(file.Book.Sheets[0])})
	}
	if len(all) == 0 {
		return unshown
	}
	return all
}

func isMostlyWords(content string) bool {
	const bytesPerDigit = 10
	digits := 0
	for _, b := range content {
		if '0' <= b && b <= '9' {
			digits++
		}
	}
	return digits*bytesPerDigit < len(content)
}

// shownByBrowsers leaves out such kinds as HEIC, TIFF and EMF. In an <img>, an SVG runs no script and fetches nothing.
var shownByBrowsers = []string{
	"image/png", "image/jpeg", "image/gif", "image/webp", "image/bmp", "image/avif", "image/svg+xml",
}

func picture(image read.Image) Exhibit {
	mediaType, _, _ := strings.Cut(image.MediaType, ";")
	if !slices.Contains(shownByBrowsers, mediaType) {
		why := fmt.Sprintf("This is a picture of a kind (%s) that browsers do not show.", path.Base(mediaType))
		return Exhibit{Kind: Unshown, Title: image.Name, Text: why}
	}
	return Exhibit{Kind: Picture, Title: image.Name, MediaType: mediaType, Content: image.Content}
}

func text(kind Kind, title, content string) Exhibit {
	const longest = 100_000
	if len(content) > longest {
		content = content[:longest] + "\n… The original has more."
	}
	return Exhibit{Kind: kind, Title: title, Text: strings.ToValidUTF8(content, "")}
}
