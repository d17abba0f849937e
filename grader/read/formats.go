package read

import (
	"archive/zip"
	"bytes"
	"slices"
	"strings"

	"github.com/gabriel-vasile/mimetype"

	"stepcheck/grader/sheet"
)

// format is one kind of file. One that cannot be read is listed too, so that its refusal can name it.
type format struct {
	matches func(*candidate) bool
	read    reader
}

type reader func(content []byte) (*sheet.Book, *sheet.Refusal)

// formats is tried in order. What matches none is read as text.
var formats = []format{
	{zipWith("xl/workbook.bin"), refused(sheet.Unsupported, "this is a binary workbook (.xlsb)"+saveAsXLSX)},
	{zipWith("xl/"), readWorkbook},
	{zipWith("content.xml", "mimetype"), refused(sheet.Unsupported, "this is an OpenDocument file (.ods)"+saveAsXLSX)},
	{zipWith("Index/", "Index.zip"), refused(sheet.Unsupported,
		"this is an Apple Numbers file (.numbers); use File > Export To, and choose Excel (.xlsx) or CSV")},
	{zipWith("word/", "ppt/"), refused(sheet.Drawing, "this is a Word or PowerPoint document"+copyTheTable)},
	{isWholeZip, refused(sheet.Archive,
		"this is a zip archive, not a workbook; unpack it, and use the .xlsx or .csv files inside")},
	{startsAsZip, refused(errDamaged.Cause, errDamaged.Message)},
	{isEncryptedOffice, refused(sheet.Unsupported,
		"the workbook is password-protected; save a copy without a password")},
	{isOldOffice, refused(sheet.Unsupported, "this is an old Office file, such as an .xls workbook"+saveAsXLSX)},
	{ofType("application/pdf"), refused(sheet.Drawing,
		"this is a PDF, and its numbers cannot be read; hand in the table as .xlsx or .csv")},
	{isImage, refused(sheet.Drawing, "this is an image, and its numbers cannot be read"+typeTheTable)},
	{isNotebook, refused(sheet.Drawing,
		"this is a Jupyter notebook (.ipynb); have it save each table as .csv, and hand those in")},
	{ofType("text/html", "text/xml", "text/rtf", "application/json"), refuseDocument},
}

func readerFor(content []byte) reader {
	file := &candidate{content: content}
	if startsAsZip(file) {
		file.archive, _ = openZip(content) // a damaged one has its own entry
	}
	for _, format := range formats {
		if format.matches(file) {
			return format.read
		}
	}
	return readText
}

func refused(cause sheet.Cause, message string) reader {
	return func([]byte) (*sheet.Book, *sheet.Refusal) { return nil, refuse(cause, message) }
}

func refuseDocument(content []byte) (*sheet.Book, *sheet.Refusal) {
	extension := mimetype.Detect(content).Extension()
	return nil, refuse(sheet.Unsupported, "this is a "+extension+" document, not a table"+copyTheTable)
}

// candidate is a file of unknown format. It keeps what several formats ask about.
type candidate struct {
	content  []byte
	archive  *zip.Reader // nil unless it is a whole zip
	detected *mimetype.MIME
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

func isWholeZip(c *candidate) bool { return c.archive != nil }

// zipWith matches a zip in which some name starts with one of the prefixes.
func zipWith(prefixes ...string) func(*candidate) bool {
	isTelling := func(part *zip.File) bool {
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(part.Name, prefix) })
	}
	return func(c *candidate) bool { return isWholeZip(c) && slices.ContainsFunc(c.archive.File, isTelling) }
}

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
	isObject := bytes.HasPrefix(bytes.TrimSpace(c.content), []byte("{"))
	return isObject && (c.contains(`"nbformat"`) || c.contains(`"cells"`))
}
