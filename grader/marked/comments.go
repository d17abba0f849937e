package marked

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"maps"
	"slices"
	"strings"

	"stepcheck/grader/sheet"
	"stepcheck/reference/lazy"
)

// Comments are written here and not by excelize, whose AddComment loses or overwrites what other programs have saved.

const (
	author = "stepcheck"
	// addedToOwn starts what is added to a student's own comment.
	addedToOwn = "\n\n" + author + ": "
	noComments = xml.Header + `<comments xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">` +
		`<authors/><commentList/></comments>`
)

var (
	commentsPart = partKind{"xl/comments%d.xml", "comments", officeTypes + "spreadsheetml.comments+xml"}
	// feedback is how a comment of ours starts, whatever another program has made of its author.
	feedback = lazy.Regexp(`^(?:About [A-Z]+\d+: )?[✗≈∅?!] (?:wrong|imprecise|missing|unreadable|unchecked)[.,] `)
)

// notes is the feedback on one sheet, by cell.
type notes map[sheet.Address]string

func (n notes) add(at sheet.Address, text string) {
	if n[at] != "" {
		text = n[at] + "\n\n" + text
	}
	n[at] = text
}

func (n notes) cells() []sheet.Address { return slices.SortedFunc(maps.Keys(n), sheet.Address.Compare) }

// annotate puts notes on a sheet in the place of any from an earlier marking, and keeps the student's own.
func (a archive) annotate(sheetPart string, all notes) error {
	part, err := a.linked(sheetPart, ofKind(commentsPart.link))
	if err != nil || part == "" && len(all) == 0 {
		return err
	}
	if part == "" {
		if part, _, err = a.add(commentsPart, sheetPart, noComments); err != nil {
			return err
		}
	}
	threads, err := a.threadsOn(sheetPart)
	if err != nil {
		return err
	}
	c := &commentList{unplaced: all.besideThreads(threads), dropped: map[sheet.Address]bool{}}
	if a.Parts[part], err = c.edit(a.Parts[part]); err != nil {
		return err
	}
	return a.drawBoxes(sheetPart, c.unplaced, c.dropped)
}

// threadsOn finds the cells with a threaded comment. Excel shows the thread there, and not the note.
func (a archive) threadsOn(sheetPart string) (map[sheet.Address]bool, error) {
	part, err := a.linked(sheetPart, ofKind("threadedComment"))
	if part == "" {
		return nil, err
	}
	comments, err := elementsIn(a.Parts[part], "threadedComment")
	cells := map[sheet.Address]bool{}
	for _, comment := range comments {
		at, _ := sheet.ParseAddress(comment.attribute("ref"))
		cells[at] = true
	}
	return cells, err
}

// besideThreads moves each note off a thread, to the next cell on its right that has none.
func (n notes) besideThreads(threads map[sheet.Address]bool) notes {
	moved := notes{}
	for _, at := range n.cells() {
		text := n[at]
		if threads[at] {
			text = "About " + at.String() + ": " + text
		}
		for threads[at] && at.Col < sheet.LastColumn {
			at.Col++
		}
		moved.add(at, text)
	}
	return moved
}

// commentList is the editing of one sheet's comments.
type commentList struct {
	// unplaced is the notes that need a comment of their own.
	unplaced notes
	// dropped has the cells whose comment was from an earlier marking.
	dropped map[sheet.Address]bool
}

func (c *commentList) edit(content []byte) ([]byte, error) {
	content, err := rewrite(content, "comment", c.editOne)
	if err != nil || len(c.unplaced) == 0 {
		return content, err
	}
	authors, err := elementsIn(content, "author")
	if err != nil {
		return nil, err
	}
	isOurs := func(e element) bool { return bytes.HasSuffix(content[:e.inside], []byte(">"+author)) }
	id := slices.IndexFunc(authors, isOurs)
	if id < 0 {
		id = len(authors)
		if content, err = appendTo(content, "authors", "<~author>"+author+"</~author>"); err != nil {
			return nil, err
		}
	}
	var added strings.Builder
	for _, at := range c.unplaced.cells() {
		const comment = `<~comment ref="%s" authorId="%d"><~text>%s</~text></~comment>`
		fmt.Fprintf(&added, comment, at, id, runOf(c.unplaced[at]))
	}
	return appendTo(content, "commentList", added.String())
}

func runOf(text string) string { return `<~r><~t xml:space="preserve">` + escaped(text) + `</~t></~r>` }

func (c *commentList) editOne(e element, whole []byte) ([]byte, error) {
	var comment struct {
		Plain string   `xml:"text>t"`
		Runs  []string `xml:"text>r>t"`
	}
	if err := xml.Unmarshal(whole, &comment); err != nil {
		return nil, err
	}
	at, _ := sheet.ParseAddress(e.attribute("ref"))
	text := comment.Plain + strings.Join(comment.Runs, "")
	if feedback().MatchString(text) {
		c.dropped[at] = true
		return nil, nil
	}
	var err error
	if own, earlier, _ := strings.Cut(text, addedToOwn); feedback().MatchString(earlier) {
		if whole, err = withText(whole, own); err != nil {
			return nil, err
		}
	}
	note, hasNote := c.unplaced[at]
	if !hasNote {
		return whole, nil
	}
	delete(c.unplaced, at)
	return appendTo(whole, "text", runOf(addedToOwn+note))
}

func withText(comment []byte, text string) ([]byte, error) {
	emptied, err := rewrite(comment, "text", func(e element, whole []byte) ([]byte, error) {
		return slices.Concat(whole[:bytes.IndexByte(whole, '>')], []byte("/>")), nil
	})
	if err != nil {
		return nil, err
	}
	return appendTo(emptied, "text", runOf(text))
}
