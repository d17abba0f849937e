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

// Limits on what a workbook unpacks to.
const (
	MaxUnpacked = 64 << 20
	maxSheetXML = 32 << 20 // all sheets together
	maxOtherXML = 8 << 20  // each of styles, shared strings and the like
)

func openZip(content []byte) (*zip.Reader, error) {
	return zip.NewReader(bytes.NewReader(content), int64(len(content)))
}

// parts holds the files inside a workbook, still packed, by partKey.
type parts map[string]*zip.File

func partKey(name string) string { return strings.ToLower(strings.ReplaceAll(name, `\`, "/")) }

func openParts(content []byte) (parts, *sheet.Refusal) {
	archive, err := openZip(content)
	if err != nil {
		return nil, errDamaged
	}
	if refusal := checkSizes(archive); refusal != nil {
		return nil, refusal
	}
	all := make(parts, len(archive.File))
	for _, part := range archive.File {
		all[partKey(part.Name)] = part
	}
	return all, nil
}

// checkSizes applies the limits before anything is unpacked. archive/zip holds a part to its stated size.
func checkSizes(archive *zip.Reader) *sheet.Refusal {
	var total, sheets uint64
	for _, part := range archive.File {
		size := min(part.UncompressedSize64, MaxUnpacked+1)
		total += size
		isXML := path.Ext(part.Name) == ".xml" || path.Ext(part.Name) == ".rels"
		if strings.HasPrefix(part.Name, "xl/worksheets/") {
			sheets += size
		} else if isXML && size > maxOtherXML {
			return tooLarge("its styles or text unpack to", maxOtherXML)
		}
	}
	switch {
	case sheets > maxSheetXML:
		return tooLarge("its sheets unpack to", maxSheetXML)
	case total > MaxUnpacked:
		return tooLarge("it unpacks to", MaxUnpacked)
	}
	return nil
}

func (p parts) has(name string) bool {
	part := p[partKey(name)]
	return part != nil && part.UncompressedSize64 > 0
}

// open unpacks a part, and returns a decoder of its XML.
func (p parts) open(name string) (*xml.Decoder, error) {
	part := p[partKey(name)]
	if part == nil {
		return nil, fs.ErrNotExist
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
	decoder := xml.NewDecoder(&content)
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

func isTrue(flag string) bool { return flag == "1" || flag == "true" }

// Link leads from one part of a workbook to another.
type Link struct {
	ID     string `xml:"Id,attr"`
	Type   string `xml:",attr"`
	Target string `xml:",attr"`
}

// LinksOf names the part that holds another's links.
func LinksOf(part string) string { return path.Join(path.Dir(part), "_rels", path.Base(part)+".rels") }

// From returns the part that the link leads to from another.
func (l Link) From(part string) string {
	if name, absolute := strings.CutPrefix(l.Target, "/"); absolute {
		return name
	}
	return path.Join(path.Dir(part), l.Target)
}

// kind is the end of the link's type, which Strict workbooks share with ordinary ones.
func (l Link) kind() string { return path.Base(l.Type) }

func (p parts) links(part string) ([]Link, error) {
	list, err := decode[struct{ Relationship []Link }](p, LinksOf(part))
	return list.Relationship, err
}
