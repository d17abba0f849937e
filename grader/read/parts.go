package read

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"io/fs"
	"path"
	"strings"

	"golang.org/x/net/html/charset"

	"stepcheck/grader/sheet"
)

// Limits on what a file unpacks to.
const (
	MaxUnpacked = 64 << 20
	maxContent  = 32 << 20 // all sheets together, or a document's body
	maxOtherXML = 8 << 20  // each of styles, shared strings and the like
)

// parts holds the files inside a zip, still packed, by partKey.
type parts map[string]*zip.File

func partKey(name string) string { return strings.ToLower(strings.ReplaceAll(name, `\`, "/")) }

// partsOf returns nil for a damaged zip.
func partsOf(content []byte) parts {
	archive, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil
	}
	all := make(parts, len(archive.File))
	for _, part := range archive.File {
		all[partKey(part.Name)] = part
	}
	return all
}

// checkSizes applies the limits before anything is unpacked. archive/zip holds a part to its stated size.
func (p parts) checkSizes() *sheet.Refusal {
	var total, content, largestOther uint64
	for name, part := range p {
		size := min(part.UncompressedSize64, MaxUnpacked+1)
		total += size
		if strings.Contains(name, "worksheets/") || name == usualWordPart || name == openDocumentPart {
			content += size
		} else if path.Ext(name) == ".xml" || path.Ext(name) == ".rels" {
			largestOther = max(largestOther, size)
		}
	}
	switch {
	case largestOther > maxOtherXML:
		return tooLarge("its styles or text unpack to", maxOtherXML)
	case content > maxContent:
		return tooLarge("its sheets or pages unpack to", maxContent)
	case total > MaxUnpacked:
		return tooLarge("it unpacks to", MaxUnpacked)
	}
	return nil
}

func (p parts) has(name string) bool {
	part := p[partKey(name)]
	return part != nil && part.UncompressedSize64 > 0
}

func (p parts) unpack(name string) ([]byte, error) {
	part := p[partKey(name)]
	if part == nil {
		return nil, fs.ErrNotExist
	}
	if part.UncompressedSize64 > MaxUnpacked {
		return nil, tooLarge("it unpacks to", MaxUnpacked)
	}
	packed, err := part.Open()
	if err != nil {
		return nil, err
	}
	defer packed.Close()
	var content bytes.Buffer
	content.Grow(int(part.UncompressedSize64) + bytes.MinRead)
	// A wrong checksum alone is let pass, as excelize lets it when it makes the marked copy.
	if _, err := io.Copy(&content, packed); err != nil && !errors.Is(err, zip.ErrChecksum) {
		return nil, err
	}
	return content.Bytes(), nil
}

// open unpacks a part, and returns a decoder of its XML.
func (p parts) open(name string) (*xml.Decoder, error) {
	content, err := p.unpack(name)
	if err != nil {
		return nil, err
	}
	decoder := xml.NewDecoder(bytes.NewReader(content))
	decoder.CharsetReader = charset.NewReaderLabel
	return decoder, nil
}

// decode reads a whole part into a struct.
func decode[Part any](p parts, name string) (Part, error) {
	var part Part
	decoder, err := p.open(name)
	if err == nil {
		err = decoder.Decode(&part)
	}
	return part, err
}

func attribute(element xml.StartElement, name string) string {
	for _, attr := range element.Attr {
		if attr.Name.Local == name {
			return attr.Value
		}
	}
	return ""
}

// Link leads from one part of a workbook to another.
type Link struct {
	ID     string `xml:"Id,attr"`
	Type   string `xml:",attr"`
	Target string `xml:",attr"`
}

// LinksOf names the part that holds another's links.
// Those of the empty name are the whole file's.
func LinksOf(part string) string {
	folder, name := path.Split(part)
	return folder + "_rels/" + name + ".rels"
}

// From returns the part that the link leads to from another.
func (l Link) From(part string) string {
	target := strings.ReplaceAll(l.Target, `\`, "/")
	if name, absolute := strings.CutPrefix(target, "/"); absolute {
		return name
	}
	return path.Join(path.Dir(part), target)
}

// Kind is the end of the link's type, which Strict workbooks share with ordinary ones.
func (l Link) Kind() string { return path.Base(l.Type) }

// linked returns the first part of a kind that another's links lead to, or "".
func linked(links []Link, from, kind string) string {
	for _, link := range links {
		if link.Kind() == kind {
			return link.From(from)
		}
	}
	return ""
}

func (p parts) links(part string) ([]Link, error) {
	element, err := p.tags(LinksOf(part))
	if err != nil {
		return nil, err
	}
	var links []Link
	for {
		switch event := element.next(); {
		case event == ended:
			return nil, io.ErrUnexpectedEOF
		case event == opened && element.is("Relationship"):
			links = append(links, Link{element.attribute("Id"), element.attribute("Type"), element.attribute("Target")})
		case event == closed && element.is("Relationships"):
			return links, nil
		}
	}
}
