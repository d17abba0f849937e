package document

import (
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"stepcheck/grader/read/printed"
	"stepcheck/grader/sheet"
)

// htmlTables reads the tables in some HTML, such as a DataFrame's.
type htmlTables struct {
	document *Document
	origin   sheet.Origin
	found    int
	table    *table
	inHead   bool
	headRows int
	cell     *html.Token // the tag that opened it
	text     strings.Builder
}

// addHTML adds each table, and reports whether there was any.
func (d *Document) addHTML(source string, origin sheet.Origin) bool {
	h := htmlTables{document: d, origin: origin}
	tokens := html.NewTokenizer(strings.NewReader(source))
	for d.err == nil && tokens.Next() != html.ErrorToken {
		switch token := tokens.Token(); token.Type {
		case html.StartTagToken, html.SelfClosingTagToken:
			h.start(token)
		case html.EndTagToken:
			h.end(token.Data)
		case html.TextToken:
			h.text.WriteString(token.Data)
		}
	}
	h.end("table")
	return h.found > 0
}

func (h *htmlTables) start(tag html.Token) {
	if tag.Data == "table" {
		h.end("table")
		h.table = h.document.newTable()
	}
	if h.table == nil {
		return
	}
	switch tag.Data {
	case "thead":
		h.inHead = true
	case "tr":
		h.endCell()
		h.table.startRow(h.table.line + 1)
		if h.inHead {
			h.headRows++
		}
	case "td", "th":
		h.endCell()
		h.cell = &tag
		h.text.Reset()
	case "br":
		h.text.WriteString(" ")
	case "sup":
		h.text.WriteString("^")
	}
}

func (h *htmlTables) end(tag string) {
	if h.table == nil {
		return
	}
	switch tag {
	case "td", "th":
		h.endCell()
	case "thead":
		h.inHead = false
	case "tr":
		h.endCell()
		h.dropEllipsis()
	case "table":
		h.endCell()
		h.joinIndexNames()
		h.nameUnnamed()
		h.table.end(h.origin)
		*h = htmlTables{document: h.document, origin: h.origin, found: h.found + 1}
	}
}

func (h *htmlTables) endCell() {
	if h.cell != nil {
		text := strings.Join(strings.Fields(h.text.String()), " ")
		h.table.addCell(text, span(h.cell, "colspan"), span(h.cell, "rowspan"))
		h.cell = nil
	}
}

func span(tag *html.Token, name string) int {
	for _, attribute := range tag.Attr {
		if attribute.Key == name {
			count, _ := strconv.Atoi(attribute.Val)
			return count
		}
	}
	return 1
}

// joinIndexNames makes one header of the two that pandas writes where the index has a name.
func (h *htmlTables) joinIndexNames() {
	rows := h.table.rows
	if h.headRows != 2 || len(rows) < 2 || len(rows[0]) != len(rows[1]) {
		return
	}
	joined := make(printed.Row, len(rows[0]))
	for i, above := range rows[0] {
		if above.Text != "" && rows[1][i].Text != "" {
			return
		}
		joined[i] = printed.Cell{Text: above.Text + rows[1][i].Text, Line: above.Line}
	}
	rows[0] = nil
	rows[1] = joined
}

// nameUnnamed keeps the 0, 1, … over a DataFrame's columns from being read as its first row.
func (h *htmlTables) nameUnnamed() {
	if h.headRows != 1 || len(h.table.rows) == 0 {
		return
	}
	header := h.table.rows[0]
	if len(header) < 2 || header[0].Text != "" {
		return
	}
	header[0].Text = printed.Unnamed("")
	for i := 1; i < len(header) && header[i].Text == strconv.Itoa(i-1); i++ {
		header[i].Text = printed.Unnamed(header[i].Text)
	}
}

// dropEllipsis takes out the row that stands for those left out. The index says which they are.
func (h *htmlTables) dropEllipsis() {
	last := len(h.table.rows) - 1
	isOther := func(c printed.Cell) bool { return c.Text != "..." }
	if last > 0 && len(h.table.merges) == 0 && !slices.ContainsFunc(h.table.rows[last], isOther) {
		h.table.rows = h.table.rows[:last]
	}
}
