package web

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"stepcheck/grader"
	"stepcheck/grader/intake"
	"stepcheck/grader/read"
	"stepcheck/grader/report"
	"stepcheck/grader/sheet"
	"stepcheck/grader/written"
)

// work is an upload as the grader takes it, with the way back from each sheet to where the page shows it.
type work struct {
	picked *offer
	files  grader.Files
	// refused holds the files that cannot be read. The page has said why, so they stand in nothing's way.
	refused []*sheet.Refusal
	sheets  []*shownSheet
}

// shownSheet is a typed run, or one sheet of a file.
type shownSheet struct {
	*sheet.Sheet
	book    *sheet.Book
	draft   *offer
	source  sourceID
	number  int // among the sheets of its source, from 0
	isTyped bool
	// mends holds what was typed over a file's cells.
	mends map[sheet.Address]string
	// set lists the cells that were mended, or worked out again from a mend.
	set []sheet.Cell
}

var errNotCounted = refuse(http.StatusBadRequest, "The problems on offer have changed. Reload the page.")

func gather(picked *offer, u *upload) (*work, error) {
	w := &work{picked: picked}
	if err := w.addFiles(u); err != nil {
		return nil, err
	}
	for _, draft := range append([]*offer{picked}, picked.counts...) {
		isOwn := func(run typedRun) bool { return picked.counted(run.Draft) == draft }
		if err := w.addRuns(draft, filter(u.Runs, isOwn)); err != nil {
			return nil, err
		}
	}
	if len(w.files.Refused) > 0 {
		return nil, w.files.Refused[0]
	}
	return w, nil
}

func filter[T any](all []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(all), func(one T) bool { return !keep(one) })
}

// addFiles reads them all at once, since the limits are on all of a student's files.
func (w *work) addFiles(u *upload) error {
	var listed []intake.File
	drafts := make([]*offer, len(u.parts))
	for i, part := range u.parts {
		if drafts[i] = w.picked.counted(u.Files[part.id].Draft); drafts[i] == nil {
			return errNotCounted
		}
		name := part.name
		if drafts[i] != w.picked {
			name = string(drafts[i].ID) + "/" + name
		}
		listed = append(listed, part.named(unusedName(name, listed)))
	}
	all := intake.Read(listed)
	for _, refusal := range all.Refused {
		if refusal.Cause == sheet.TooLarge && len(all.Books) > 0 && !isInsideAny(refusal.File, listed) {
			return refusal // it could be read alone, so the page has not said so
		}
	}
	w.refused = all.Refused
	for i, part := range u.parts {
		books := filter(all.Books, func(book *sheet.Book) bool { return ownerOf(book.Name, listed) == i })
		if err := w.addBooks(books, drafts[i], part.id, u.Files[part.id].Mends); err != nil {
			return err
		}
	}
	return nil
}

func unusedName(wanted string, others []intake.File) string {
	name := wanted
	for n := 2; slices.ContainsFunc(others, func(other intake.File) bool { return other.Name == name }); n++ {
		name = fmt.Sprintf("(%d) %s", n, wanted)
	}
	return name
}

// ownerOf returns which file a book is, or was unpacked from.
func ownerOf(name string, listed []intake.File) int {
	owner := -1
	for i, file := range listed {
		holds := name == file.Name || strings.HasPrefix(name, file.Name+"/")
		if holds && (owner < 0 || len(file.Name) > len(listed[owner].Name)) {
			owner = i
		}
	}
	return owner
}

func isInsideAny(name string, listed []intake.File) bool {
	owner := ownerOf(name, listed)
	return owner >= 0 && listed[owner].Name != name
}

func (w *work) addBooks(books []*sheet.Book, draft *offer, source sourceID, mends map[int]map[string]string) error {
	first := len(w.sheets)
	for _, book := range books {
		var own []*shownSheet
		changes := read.Changes{}
		for _, s := range book.Sheets {
			shown := &shownSheet{Sheet: s, book: book, draft: draft, source: source, number: len(w.sheets) - first}
			own = append(own, shown)
			w.sheets = append(w.sheets, shown)
			if typed := mends[shown.number]; len(typed) > 0 {
				var err error
				if changes[s], err = changesOf(book, typed); err != nil {
					return err
				}
				shown.mends = changes[s]
			}
		}
		if len(changes) > 0 {
			set := read.Mend(book, changes)
			for _, shown := range own {
				shown.set = set[shown.Sheet]
			}
		}
		w.files.Add(book, nil)
	}
	return nil
}

// changesOf writes a workbook's numbers plainly, so that its formulas can use 0,5 or −1.
func changesOf(book *sheet.Book, typed map[string]string) (map[sheet.Address]string, error) {
	style := written.StyleOf(book)
	changes := map[sheet.Address]string{}
	for _, address := range slices.Sorted(maps.Keys(typed)) {
		at, err := sheet.ParseAddress(address)
		if err != nil {
			return nil, err
		}
		changes[at] = typed[address]
		plain, _ := style.Plain(strings.TrimSpace(typed[address]))
		isFormula := strings.HasPrefix(strings.TrimSpace(typed[address]), "=")
		if _, err := strconv.ParseFloat(plain, 64); err == nil && !book.IsText() && !isFormula {
			changes[at] = plain
		}
	}
	return changes, nil
}

// sheetAt returns where the page shows a place in a report, or nil.
func (w *work) sheetAt(place report.Place) *shownSheet {
	for _, s := range w.sheets {
		if s.book.Name == place.File && s.Name == place.Sheet {
			return s
		}
	}
	return nil
}

// isEmpty is true where only a table that the picked problem follows from has anything in it.
func (w *work) isEmpty() bool {
	isSet := w.picked.form == nil
	return !slices.ContainsFunc(w.sheets, func(s *shownSheet) bool { return isSet || s.draft == w.picked })
}
