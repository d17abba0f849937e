package marked

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"path"
	"slices"
	"strings"

	"stepcheck/grader/read"
	"stepcheck/grader/xlsx"
)

const (
	typesPart   = "[Content_Types].xml"
	linkTypes   = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
	officeTypes = "application/vnd.openxmlformats-officedocument."
	noLinks     = xml.Header +
		`<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"/>`
	mainPartKind   = "officeDocument"
	workbookFolder = "xl"
)

// archive is a workbook's parts, as excelize has written them.
type archive struct{ xlsx.Parts }

// find returns a part's name as the archive spells it, since case does not matter in a link. It is "" if there is none.
func (a archive) find(name string) string {
	if _, isThere := a.Parts[name]; isThere {
		return name
	}
	for other := range a.Parts {
		if strings.EqualFold(other, name) {
			return other
		}
	}
	return ""
}

func (a archive) links(part string) ([]read.Link, error) {
	var list struct{ Relationship []read.Link }
	content := a.Parts[a.find(read.LinksOf(part))]
	if content == nil {
		return nil, nil
	}
	err := xml.Unmarshal(content, &list)
	return list.Relationship, err
}

// linked returns the first part that a wanted link leads to, or "".
func (a archive) linked(from string, isWanted func(read.Link) bool) (string, error) {
	links, err := a.links(from)
	at := slices.IndexFunc(links, isWanted)
	if at < 0 {
		return "", err
	}
	if part := a.find(links[at].From(from)); part != "" {
		return part, nil
	}
	return "", fmt.Errorf("a link in %s leads nowhere", from)
}

func ofKind(kind string) func(read.Link) bool {
	return func(l read.Link) bool { return l.Kind() == kind }
}

// sheets returns the part of each sheet, by its name.
func (a archive) sheets() (map[string]string, error) {
	main, err := a.linked("", ofKind(mainPartKind))
	if err != nil {
		return nil, err
	}
	links, err := a.links(main)
	if err != nil {
		return nil, err
	}
	listed, err := elementsIn(a.Parts[main], "sheet")
	parts := map[string]string{}
	for _, entry := range listed {
		if at := slices.IndexFunc(links, func(l read.Link) bool { return l.ID == entry.attribute("id") }); at >= 0 {
			parts[entry.attribute("name")] = a.find(links[at].From(main))
		}
	}
	return parts, err
}

// partKind is what a new part needs to be known by.
type partKind struct {
	name        string // with a %d
	link        string
	contentType string
}

// add gives a part a name that no other has, and a link from a sheet.
func (a archive) add(kind partKind, sheetPart string, content string) (name, linkID string, err error) {
	for n := 1; name == "" || a.find(name) != ""; n++ {
		name = fmt.Sprintf(kind.name, n)
	}
	a.Parts[name] = []byte(content)
	override := fmt.Sprintf(`<~Override PartName="/%s" ContentType="%s"/>`, name, kind.contentType)
	if a.Parts[typesPart], err = appendTo(a.Parts[typesPart], "Types", override); err != nil {
		return "", "", err
	}
	linkID, err = a.link(sheetPart, name, kind.link)
	return name, linkID, err
}

func (a archive) link(from, to, kind string) (id string, err error) {
	links, err := a.links(from)
	if err != nil {
		return "", err
	}
	for n := 1; id == "" || slices.ContainsFunc(links, func(l read.Link) bool { return l.ID == id }); n++ {
		id = fmt.Sprint("rId", n)
	}
	list := a.find(read.LinksOf(from))
	if list == "" {
		list = read.LinksOf(from)
		a.Parts[list] = []byte(noLinks)
	}
	target := "/" + to
	if path.Dir(path.Dir(from)) == workbookFolder {
		target = ".." + strings.TrimPrefix(to, workbookFolder) // as Excel writes it, and some readers expect
	}
	link := fmt.Sprintf(`<~Relationship Id="%s" Type="%s/%s" Target="%s"/>`, id, linkTypes, kind, target)
	a.Parts[list], err = appendTo(a.Parts[list], "Relationships", link)
	return id, err
}

// dropMacros makes an .xlsm fit to be saved as .xlsx.
func (a archive) dropMacros() error {
	for name := range a.Parts {
		if strings.Contains(name, "vbaProject") {
			delete(a.Parts, name)
		}
	}
	for name, content := range a.Parts {
		isList := name == typesPart || path.Ext(name) == ".rels"
		if !isList || !bytes.Contains(content, []byte("vbaProject")) {
			continue
		}
		for _, entry := range []string{"Override", "Relationship"} {
			var err error
			if a.Parts[name], err = rewrite(a.Parts[name], entry, unlessMacros); err != nil {
				return err
			}
		}
	}
	return nil
}

func unlessMacros(_ element, whole []byte) ([]byte, error) {
	if bytes.Contains(whole, []byte("vbaProject")) {
		return nil, nil
	}
	return whole, nil
}
