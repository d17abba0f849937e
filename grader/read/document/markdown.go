package document

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	tables "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"stepcheck/grader/read/printed"
	"stepcheck/grader/sheet"
	"stepcheck/reference/lazy"
)

// maxNesting bounds quotations and lists, whose cost to parse grows with the square of their depth.
const maxNesting = 100

var (
	tableRule    = lazy.Regexp(`(?m)^ *\|? *:?-+:? *(?:\| *:?-+:? *)+\|? *$`)
	imageLink    = lazy.Regexp(`!\[[^\]\n]*\](?:\([^)\n]*\)|\[[^\]\n]*\])|(?i:<img\s[^>]*>)`)
	embeddedData = lazy.Regexp(`data:image/[\w+.-]+;base64,([\w+/=]+)`)
	openers      = lazy.Regexp(`^(?:[ \t]*(?:>|(?:[-+*]|\d+[.)])[ \t]))+`)
)

// IsMarkdown reports whether some text has a table or a fenced block.
func IsMarkdown(source string) bool {
	hasFence := strings.HasPrefix(source, "```") || strings.Contains(source, "\n```")
	return hasFence || strings.Contains(source, "|") && tableRule().MatchString(source)
}

// Markdown reads a Markdown file.
func Markdown(source string) (*Document, error) {
	d := &Document{}
	d.addMarkdown(source, sheet.Origin{Unit: "line"})
	return d, d.err
}

// markdown is some Markdown that is being added to a document.
type markdown struct {
	*Document
	origin     sheet.Origin
	source     []byte
	lineStarts []int
	lastLine   int
}

func (d *Document) addMarkdown(source string, origin sheet.Origin) {
	source = d.withoutImages(source)
	d.fail(checkMarkdown(source))
	if d.err != nil {
		return
	}
	m := &markdown{Document: d, origin: origin, source: []byte(source)}
	start := 0
	for line := range strings.Lines(source) {
		m.lineStarts = append(m.lineStarts, start)
		start += len(line)
	}
	// Only blocks are parsed. To a parser of inline marks, -2*x*Loss has an x in italics.
	blocks := parser.NewParser(
		parser.WithBlockParsers(parser.DefaultBlockParsers()...),
		parser.WithParagraphTransformers(util.Prioritized(extension.NewTableParagraphTransformer(), 0)),
	)
	m.addNode(blocks.Parse(text.NewReader(m.source)))
}

// withoutImages counts the pictures, and keeps those whose data is in the text.
func (d *Document) withoutImages(source string) string {
	if strings.Contains(source, "data:image/") {
		source = embeddedData().ReplaceAllStringFunc(source, func(link string) string {
			_, data, _ := strings.Cut(link, ",")
			d.Images = append(d.Images, encodedImage(fmt.Sprintf("image %d", len(d.Images)+1), data))
			return ""
		})
	}
	if len(source) > maxMarkdown || !strings.Contains(source, "![") && !strings.Contains(source, "<img") {
		return source
	}
	return imageLink().ReplaceAllStringFunc(source, func(link string) string {
		d.Pictures++
		return strings.Repeat("\n", strings.Count(link, "\n"))
	})
}

func encodedImage(name, data string) Image {
	return Image{Name: name, Load: func() ([]byte, error) { return base64.StdEncoding.DecodeString(data) }}
}

// checkMarkdown applies the limits before parsing, which pads each row of a table to the width of its header.
func checkMarkdown(source string) error {
	if len(source) > maxMarkdown {
		return moreThan(maxMarkdown>>20, "MB of Markdown")
	}
	var lines, width, cells int
	for line := range strings.Lines(source) {
		lines++
		width = max(width, strings.Count(line, "|"))
		if strings.TrimSpace(line) == "" {
			width = 0
		}
		cells += width
		switch {
		case lines > MaxLines:
			return moreThan(MaxLines, "lines")
		case cells > sheet.MaxCells:
			return errTooManyCells
		case len(line) > maxNesting && depthOf(line) > maxNesting:
			return moreThan(maxNesting, "lists or quotations inside each other")
		}
	}
	return nil
}

func depthOf(line string) int {
	marks := openers().FindString(line)
	const leastIndent = 2
	indent := len(marks) - len(strings.TrimLeft(marks, " \t"))
	return indent/leastIndent + len(strings.Fields(strings.ReplaceAll(marks, ">", "> ")))
}

func (m *markdown) addNode(node ast.Node) {
	switch node := node.(type) {
	case *tables.Table:
		m.addTable(node)
	case *ast.FencedCodeBlock:
		isProgram := slices.Contains(programLanguages, strings.ToLower(string(node.Language(m.source))))
		if isProgram {
			m.addLines(codeBlock, m.linesOf(node))
		} else {
			m.addLines(outputBlock, m.linesOf(node))
		}
	case *ast.CodeBlock:
		m.addLines(outputBlock, m.linesOf(node))
	case *ast.HTMLBlock:
		origin := sheet.Origin{Part: m.origin.Part, Unit: "table row"}
		if !m.addHTML(string(node.Lines().Value(m.source)), origin) {
			m.addProse(node)
		}
	case *ast.Paragraph, *ast.TextBlock, *ast.Heading:
		m.addProse(node)
	default:
		for child := node.FirstChild(); child != nil; child = child.NextSibling() {
			m.addNode(child)
		}
	}
}

var programLanguages = []string{"python", "python3", "py", "ipython", "r", "julia", "matlab", "octave"}

func (m *markdown) addProse(node ast.Node) {
	lines := m.linesOf(node)
	for i := range lines {
		lines[i].Text = withoutMarkup(lines[i].Text)
	}
	m.addLines(proseBlock, lines)
}

// addLines keeps the gap between one paragraph and the next.
func (m *markdown) addLines(kind blockKind, lines []printed.Line) {
	if len(lines) == 0 {
		return
	}
	if lines[0].Number > m.lastLine+1 {
		m.add(kind, m.origin, printed.Line{Number: lines[0].Number - 1})
	}
	m.lastLine = lines[len(lines)-1].Number
	m.add(kind, m.origin, lines...)
}

func (m *markdown) linesOf(node ast.Node) []printed.Line {
	lines := make([]printed.Line, node.Lines().Len())
	for i := range lines {
		segment := node.Lines().At(i)
		number, _ := slices.BinarySearch(m.lineStarts, segment.Start+1)
		lines[i] = printed.Line{Number: number, Text: string(bytes.TrimRight(segment.Value(m.source), "\r\n"))}
	}
	return lines
}

func (m *markdown) addTable(node *tables.Table) {
	t := m.newTable()
	for row := node.FirstChild(); row != nil; row = row.NextSibling() {
		t.startRow(t.line + 1)
		for cell := row.FirstChild(); cell != nil; cell = cell.NextSibling() {
			content := ""
			if lines := m.linesOf(cell); len(lines) > 0 {
				t.line = lines[0].Number
				content = withoutMarkup(lines[0].Text)
			}
			t.addCell(content, 1, 1)
		}
	}
	t.end(m.origin)
}
