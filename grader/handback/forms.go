package handback

import (
	"bytes"
	"html"
	"slices"
	"strings"

	"codeberg.org/go-fonts/liberation/liberationmonoregular"
	"codeberg.org/go-pdf/fpdf"

	"stepcheck/grader/marked"
	"stepcheck/grader/output"
	"stepcheck/grader/terminal"
)

// forms has the kinds of file that feedback can be written as, the one that shows most first.
var forms = []struct {
	extensions []string
	write      func(Feedback) ([]byte, error)
}{
	{[]string{".html", ".htm"}, func(f Feedback) ([]byte, error) { return f.Page, nil }},
	{[]string{".zip"}, func(f Feedback) ([]byte, error) { return zipped(f.files("")...) }},
	{[]string{".xlsx"}, asWorkbook},
	{[]string{".ipynb"}, asNotebook},
	{[]string{".txt", ".md", ".log", ".out", ".py", ".m", ".r", ".tex"}, asText},
	{[]string{".pdf"}, asPDF},
	{[]string{".docx"}, asDocument},
	{[]string{".csv", ".tsv"}, asCSV},
}

func asWorkbook(f Feedback) ([]byte, error) {
	if f.Workbooks != nil {
		return f.Workbooks[0], nil
	}
	summaries, err := marked.Workbooks(f.Report, nil)
	return slices.Concat(summaries...), err
}

func asText(f Feedback) ([]byte, error) { return []byte(terminal.Report(f.Report, false)), nil }

// lines returns the feedback without its tables, which need letters of one width.
func (f Feedback) lines() []string {
	w := terminal.Writer{OmitsTables: true}
	w.Report(f.Report)
	return strings.Split(strings.TrimSpace(w.String()), "\n")
}

func asCSV(f Feedback) ([]byte, error) {
	var rows [][]string
	for _, line := range f.lines() {
		rows = append(rows, []string{strings.TrimSpace(line)})
	}
	return output.ForExcel(rows), nil
}

func asNotebook(f Feedback) ([]byte, error) {
	type cell struct {
		Type     string   `json:"cell_type"`
		Metadata struct{} `json:"metadata"`
		Source   string   `json:"source"`
	}
	const format, minor = 4, 4
	return output.JSON(struct {
		Cells    []cell   `json:"cells"`
		Metadata struct{} `json:"metadata"`
		Format   int      `json:"nbformat"`
		Minor    int      `json:"nbformat_minor"`
	}{Cells: []cell{{Type: "raw", Source: terminal.Report(f.Report, false)}}, Format: format, Minor: minor})
}

// notInFont takes out the verdicts' symbols, which stand beside their names.
var notInFont = strings.NewReplacer("✓ ", "", "✗ ", "", "∅ ", "")

func asPDF(f Feedback) ([]byte, error) {
	const font, points, lineHeight, lastInFont = "mono", 8.5, 4.2, 0xffff
	document := fpdf.New("P", "mm", "A4", "")
	document.AddUTF8FontFromBytes(font, "", slices.Clone(liberationmonoregular.TTF)) // it writes into the font
	document.SetFont(font, "", points)
	document.AddPage()
	text := strings.Map(func(r rune) rune {
		if r > lastInFont {
			return '?'
		}
		return r
	}, notInFont.Replace(strings.Join(f.lines(), "\n")))
	document.MultiCell(0, lineHeight, text, "", "L", false)
	var content bytes.Buffer
	err := document.Output(&content)
	return content.Bytes(), err
}

// The least that a Word document has, by ECMA-376 parts 1 and 2.
const (
	schemas      = "http://schemas.openxmlformats.org/"
	contentTypes = `<Types xmlns="` + schemas + `package/2006/content-types">` +
		`<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>` +
		`<Override PartName="/word/document.xml" ` +
		`ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"/></Types>`
	relationships = `<Relationships xmlns="` + schemas + `package/2006/relationships"><Relationship Id="rId1" ` +
		`Type="` + schemas + `officeDocument/2006/relationships/officeDocument" Target="word/document.xml"/>` +
		`</Relationships>`
)

func asDocument(f Feedback) ([]byte, error) {
	var body strings.Builder
	body.WriteString(`<w:document xmlns:w="` + schemas + `wordprocessingml/2006/main"><w:body>`)
	for _, line := range f.lines() {
		body.WriteString(`<w:p><w:r><w:t xml:space="preserve">` + html.EscapeString(line) + `</w:t></w:r></w:p>`)
	}
	body.WriteString(`</w:body></w:document>`)
	return zipped(
		File{Name: "[Content_Types].xml", Content: []byte(contentTypes)},
		File{Name: "_rels/.rels", Content: []byte(relationships)},
		File{Name: "word/document.xml", Content: []byte(body.String())})
}
