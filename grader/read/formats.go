package read

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/gabriel-vasile/mimetype"

	"stepcheck/grader/read/document"
	"stepcheck/grader/read/printed"
	"stepcheck/grader/sheet"
)

// format is one kind of file. One that cannot be read is listed too, so that its refusal can name it.
type format struct {
	matches func(*candidate) bool
	// A grid has read, and a document has parse.
	read  reader
	parse parser
}

type reader func(*candidate) (*sheet.Book, *sheet.Refusal)

// formats is tried in order. What matches none is read as a table in text.
var formats = []format{
	{matches: zipWith("xl/workbook.bin"), read: refused(sheet.Unsupported,
		"this is a binary workbook (.xlsb)"+saveAsXLSX)},
	{matches: isWord, parse: parseWord},
	{matches: zipWith("ppt/"), read: refused(sheet.Drawing, "this is a PowerPoint document"+copyTheTable)},
	{matches: isWorkbook, read: readWorkbook},
	{matches: isOpenDocument, read: readOpenDocument},
	{matches: zipWith("encrypted-package"), read: refusedAs(errProtected)},
	{matches: zipWith("index/", "index.zip"), read: refused(sheet.Unsupported,
		"this is an Apple Numbers file (.numbers); use File > Export To, and choose Excel (.xlsx) or CSV")},
	{matches: isWholeZip, read: refused(sheet.Archive,
		"this is a zip archive, not a workbook; unpack it, and use the files inside")},
	{matches: startsAsZip, read: refusedAs(errDamaged)},
	{matches: isEncryptedOffice, read: refusedAs(errProtected)},
	{matches: isOldOffice, read: refused(sheet.Unsupported,
		"this is an old Office file, such as an .xls workbook"+saveAsXLSX)},
	{matches: isNotebook, parse: parseNotebook},
	{matches: ofType("application/pdf"), read: refused(sheet.Drawing,
		"this is a PDF, and its numbers cannot be read; hand in the file that it was made from")},
	{matches: isImage, read: refused(sheet.Drawing, "this is an image, and its numbers cannot be read"+typeTheTable)},
	{matches: isMarkdown, parse: parseMarkdown},
	{matches: ofType("text/html", "text/xml", "text/rtf"), read: refuseDocument},
	{matches: isPrintout, parse: parsePrintout},
	{matches: ofType("application/json"), read: refuseDocument},
}

func formatOf(file *candidate) format {
	for _, format := range formats {
		if format.matches(file) {
			return format
		}
	}
	return format{read: readText}
}

func (f format) readBook(file *candidate) (*sheet.Book, *sheet.Refusal) {
	if f.parse != nil {
		return readDocument(file, f.parse)
	}
	return f.read(file)
}

func refused(cause sheet.Cause, message string) reader { return refusedAs(refuse(cause, message)) }

func refusedAs(refusal *sheet.Refusal) reader {
	return func(*candidate) (*sheet.Book, *sheet.Refusal) { return nil, refusal }
}

func refuseDocument(file *candidate) (*sheet.Book, *sheet.Refusal) {
	return nil, refuse(sheet.Unsupported, "this is a "+file.mime().Extension()+" document, not a table"+copyTheTable)
}

// candidate is a file of unknown format. It keeps what several formats ask about.
type candidate struct {
	name     string
	content  []byte
	parts    parts // nil unless it is a whole zip
	detected *mimetype.MIME
	decoded  *string
}

func newCandidate(name string, content []byte) *candidate {
	file := &candidate{name: name, content: content}
	if startsAsZip(file) {
		file.parts = partsOf(content)
	}
	return file
}

func (c *candidate) mime() *mimetype.MIME {
	if c.detected == nil {
		c.detected = mimetype.Detect(c.content)
	}
	return c.detected
}

func (c *candidate) startsWith(magic string) bool { return bytes.HasPrefix(c.content, []byte(magic)) }

func (c *candidate) contains(text string) bool { return bytes.Contains(c.content, []byte(text)) }

func startsAsZip(c *candidate) bool { return c.startsWith("PK\x03\x04") || c.startsWith("PK\x05\x06") }

func isWholeZip(c *candidate) bool { return c.parts != nil }

// zipWith matches a zip in which some name, in lower case, starts with one of the prefixes.
func zipWith(prefixes ...string) func(*candidate) bool {
	return func(c *candidate) bool {
		for name := range c.parts {
			if slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) }) {
				return true
			}
		}
		return false
	}
}

func isWord(c *candidate) bool { return zipWith("word/")(c) && c.mainPart() != "" }

func isWorkbook(c *candidate) bool { return zipWith("xl/")(c) || c.mainPart() != "" }

// mainPart names the part of an Office file that leads to the rest. It is empty in any other file.
func (c *candidate) mainPart() string {
	if c.parts.has(usualMainPart) && !c.parts.has(usualWordPart) {
		return usualMainPart
	}
	links, _ := c.parts.links("")
	if main := linked(links, "", "officeDocument"); main != "" || !c.parts.has(usualWordPart) {
		return main
	}
	return usualWordPart
}

const (
	usualMainPart = "xl/workbook.xml"
	usualWordPart = "word/document.xml"
	byteOrderMark = "\ufeff"
)

func isOldOffice(c *candidate) bool { return c.startsWith("\xd0\xcf\x11\xe0") }

func isEncryptedOffice(c *candidate) bool {
	const encryptInUTF16 = "E\x00n\x00c\x00r\x00y\x00p\x00t\x00"
	return isOldOffice(c) && c.contains(encryptInUTF16)
}

func ofType(types ...string) func(*candidate) bool {
	return func(c *candidate) bool { return slices.ContainsFunc(types, c.mime().Is) }
}

func isImage(c *candidate) bool { return strings.HasPrefix(c.mime().String(), "image/") }

func isNotebook(c *candidate) bool {
	start := bytes.TrimSpace(bytes.TrimPrefix(c.content, []byte(byteOrderMark)))
	return bytes.HasPrefix(start, []byte("{")) && (c.contains(`"nbformat"`) || c.contains(`"cells"`))
}

// isMarkdown goes by the name too, since Markdown with no table or fence is like any other text.
func isMarkdown(c *candidate) bool {
	isNamed := slices.Contains([]string{".md", ".markdown"}, strings.ToLower(path.Ext(c.name)))
	return isNamed && c.text() != "" || c.mime().Is("text/plain") && document.IsMarkdown(c.text())
}

func isPrintout(c *candidate) bool {
	isObject := strings.HasPrefix(c.text(), "{") && c.mime().Is("application/json")
	return !isObject && printed.IsPrintout(c.text())
}
