package sheet

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"stepcheck/reference/lazy"
)

// maxGridArea bounds rows × columns. excelize fills in the whole grid as soon as one cell is asked for.
const maxGridArea = 400_000

// OpenWorkbook opens a workbook within the size limits, in memory.
func OpenWorkbook(content []byte) (*excelize.File, error) {
	return excelize.OpenReader(bytes.NewReader(content), excelize.Options{UnzipSizeLimit: maxUnpacked, UnzipXMLSizeLimit: maxUnpacked})
}

func readWorkbook(content []byte) (book *Book, refusal *Refusal) {
	archive, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	if err != nil {
		return nil, errDamaged
	}
	if refusal := inspectArchive(archive); refusal != nil {
		return nil, refusal
	}
	// excelize can panic on a malformed part.
	defer func() {
		if recover() != nil {
			book, refusal = nil, errDamaged
		}
	}()
	file, err := OpenWorkbook(withoutLooks(archive))
	if err != nil {
		return nil, errDamaged
	}
	defer file.Close()
	w := workbook{file: file, dateStyles: map[int]bool{}}
	book = &Book{}
	if book.Sheets, refusal = w.sheets(); refusal != nil {
		return nil, refusal
	}
	w.calculate(book)
	if w.area <= maxGridArea && !w.strict {
		book.Workbook = content
	}
	return book, nil
}

// withoutLooks copies a workbook, still packed, without the parts that hold no cells.
// Parsing the theme alone would take a third of the time of reading a small one.
func withoutLooks(archive *zip.Reader) []byte {
	var content bytes.Buffer
	lean := zip.NewWriter(&content)
	for _, part := range archive.File {
		folder := path.Dir(part.Name)
		if folder != "xl/theme" && folder != "xl/media" && folder != "docProps" && lean.Copy(part) != nil {
			return nil
		}
	}
	if lean.Close() != nil {
		return nil
	}
	return content.Bytes()
}

// inspectArchive names other kinds of zip file, and applies the limits before anything is unpacked.
func inspectArchive(archive *zip.Reader) *Refusal {
	has := func(prefix string) bool {
		return slices.ContainsFunc(archive.File, func(f *zip.File) bool { return strings.HasPrefix(f.Name, prefix) })
	}
	switch {
	case has("xl/workbook.bin"):
		return refuse(Unsupported, "this is a binary workbook (.xlsb)"+saveAsXLSX)
	case has("xl/"):
	case has("content.xml"), has("mimetype"):
		return refuse(Unsupported, "this is an OpenDocument file (.ods)"+saveAsXLSX)
	case has("Index/"), has("Index.zip"):
		return refuse(Unsupported, "this is an Apple Numbers file (.numbers); use File > Export To, and choose Excel (.xlsx) or CSV")
	case has("word/"), has("ppt/"):
		return refuse(Drawing, "this is a Word or PowerPoint document; copy the table into an .xlsx or .csv file")
	default:
		return refuse(Archive, "this is a zip archive, not a workbook; unpack it, and use the .xlsx or .csv files inside")
	}
	var total, sheets uint64
	for _, part := range archive.File {
		size := min(part.UncompressedSize64, maxUnpacked+1)
		total += size
		if strings.HasPrefix(part.Name, "xl/worksheets/") {
			sheets += size
		} else if size > maxOtherXML && (path.Ext(part.Name) == ".xml" || path.Ext(part.Name) == ".rels") {
			return tooLarge("its styles or text unpack to", maxOtherXML)
		}
	}
	switch {
	case sheets > maxSheetXML:
		return tooLarge("its sheets unpack to", maxSheetXML)
	case total > maxUnpacked:
		return tooLarge("it unpacks to", maxUnpacked)
	}
	return nil
}

// workbook reads the sheets of an open file.
type workbook struct {
	file       *excelize.File
	dateStyles map[int]bool
	cells      int
	area       int
	strict     bool
	formulas   []place // those with no saved value
	zeroes     []place // those whose saved value is 0
	calculated bool    // some formula has another saved value
}

type place struct {
	sheet *Sheet
	at    Address
}

// Part returns one of the files inside a workbook, or nil.
func Part(file *excelize.File, name string) []byte {
	stored, _ := file.Pkg.Load(name)
	content, _ := stored.([]byte)
	return content
}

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

// SummaryName is the sheet that a marked copy adds. It is passed over when such a copy is checked again.
const SummaryName = "stepcheck summary"

func (w *workbook) sheets() ([]*Sheet, *Refusal) {
	const root = "xl/workbook.xml"
	var links struct{ Relationship []Link }
	names, rels := w.file.GetSheetList(), Part(w.file, LinksOf(root))
	if len(names) == 0 || xml.Unmarshal(rels, &links) != nil {
		return nil, errDamaged
	}
	w.strict = bytes.Contains(rels, []byte("purl.oclc.org/ooxml"))
	var sheets []*Sheet
	for _, entry := range w.file.WorkBook.Sheets.Sheet {
		at := slices.IndexFunc(links.Relationship, func(l Link) bool { return l.ID == entry.ID && strings.HasSuffix(l.Type, "/worksheet") })
		if at < 0 || strings.HasPrefix(entry.Name, SummaryName) {
			continue
		}
		sheet := &Sheet{Name: entry.Name, Part: links.Relationship[at].From(root)}
		if slices.ContainsFunc(sheets, func(other *Sheet) bool { return other.Part == sheet.Part }) {
			return nil, errDamaged
		}
		if refusal := w.scan(sheet, Part(w.file, sheet.Part)); refusal != nil {
			return nil, refusal
		}
		sheets = append(sheets, sheet)
	}
	return sheets, nil
}

// sharedString has excelize load the table of strings, which it does on reading a row.
func (w *workbook) sharedString(sheet *Sheet, index string) (string, bool) {
	if w.file.SharedStrings == nil {
		rows, err := w.file.Rows(sheet.Name)
		if err != nil {
			return "", false
		}
		if _, err := rows.Columns(excelize.Options{RawCellValue: true}); rows.Close() != nil || err != nil {
			return "", false
		}
	}
	at, err := strconv.Atoi(index)
	if err != nil || at < 0 || at >= len(w.file.SharedStrings.SI) {
		return "", false
	}
	return w.file.SharedStrings.SI[at].String(), true
}

var literalInFormat = lazy.Regexp(`"[^"]*"|\[[^\]]*\]|[\\_*].`)

func (w *workbook) isDateStyle(id int) bool {
	isDate, known := w.dateStyles[id]
	if known || id == 0 {
		return isDate
	}
	if style, err := w.file.GetStyle(id); err == nil && style.CustomNumFmt != nil {
		isDate = strings.ContainsAny(literalInFormat().ReplaceAllString(*style.CustomNumFmt, ""), "dmyDMY")
	} else if err == nil {
		isDate = style.NumFmt >= 14 && style.NumFmt <= 17 || style.NumFmt == 22
	}
	w.dateStyles[id] = isDate
	return isDate
}
