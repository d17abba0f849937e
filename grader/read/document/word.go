package document

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"stepcheck/grader/read/printed"
	"stepcheck/grader/sheet"
)

// word reads the body of a .docx file as it looks with every tracked change accepted.
type word struct {
	*Document
	text       strings.Builder // of the paragraph or cell that is open
	inText     bool
	inRun      bool
	isRaised   bool
	isHidden   bool
	wasRaised  bool
	paragraphs int
	tables     int
	// open has the tables that are being read, the innermost last.
	open []*wordTable
}

type wordTable struct {
	*table
	number    int
	across    int
	isDeleted bool // the row is
}

// Word reads the main part of a Word document.
func Word(body *xml.Decoder) (*Document, error) {
	w := &word{Document: &Document{}}
	for w.err == nil {
		token, err := body.Token()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		switch element := token.(type) {
		case xml.StartElement:
			if w.start(element) == skipContent {
				w.fail(body.Skip())
			}
		case xml.CharData:
			if w.inText && !w.isHidden {
				w.write(string(element))
			}
		case xml.EndElement:
			w.end(element.Name.Local)
		}
	}
	return w.Document, w.err
}

// next says what to do with the content of an element.
type next int

const (
	readContent next = iota
	skipContent
)

// An equation's parts are written between these, so that a fraction or a power keeps its meaning.
var equationParts = map[string][2]string{
	"num": {"(", ")/"}, "den": {"(", ")"}, "sup": {"^(", ")"}, "d": {"(", ")"}, "rad": {"sqrt(", ")"},
}

// Characters that Word saves as elements, and those of the Symbol font.
var (
	wordCharacters = map[string]string{"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
	symbols        = map[string]string{
		"F02D": "-", "F061": "α", "F062": "β", "F068": "η", "F071": "θ", "F0B4": "×", "F0B6": "∂", "F0BB": "≈",
	}
)

func (w *word) start(element xml.StartElement) next {
	switch name := element.Name.Local; name {
	case "drawing", "pict", "object", "contentPart":
		w.Pictures++
		return skipContent
	case "Fallback", "moveFrom", "pPr", "rPrChange", "tcPrChange", "trPrChange":
		return skipContent
	case "del":
		// With no content, and outside a run, it marks a row.
		if t := w.innermost(); t != nil && len(t.rows) > 0 && t.across == 0 && len(t.rows[len(t.rows)-1]) == 0 {
			t.isDeleted = true
		}
		return skipContent
	case "r":
		w.inRun = true
		w.isRaised = false
		w.isHidden = false
	case "vertAlign":
		w.isRaised = valueOf(element, "val") == "superscript"
	case "vanish":
		w.isHidden = valueOf(element, "val") != "0" && valueOf(element, "val") != "false"
	case "t":
		w.inText = true
	case "sym":
		w.writeSymbol(valueOf(element, "char"))
	case "tbl", "tr", "tc", "gridSpan", "gridBefore":
		w.startInTable(element)
	default:
		w.text.WriteString(equationParts[name][0])
		if w.inRun {
			w.text.WriteString(wordCharacters[name])
		}
	}
	return readContent
}

// writeSymbol never drops a character, which could turn one number into another.
func (w *word) writeSymbol(code string) {
	symbol, isKnown := symbols[strings.ToUpper(code)]
	if !isKnown {
		symbol = "□"
	}
	w.write(symbol)
}

// write brackets what is raised, so that 10 to the power of 3 is not 103.
func (w *word) write(text string) {
	if w.isRaised && !w.wasRaised && text != "*" {
		w.text.WriteString("^(")
		w.wasRaised = true
	} else if !w.isRaised {
		w.lower()
	}
	w.text.WriteString(text)
}

func (w *word) lower() {
	if w.wasRaised {
		w.text.WriteString(")")
		w.wasRaised = false
	}
}

func (w *word) innermost() *wordTable {
	if len(w.open) == 0 {
		return nil
	}
	return w.open[len(w.open)-1]
}

func (w *word) startInTable(element xml.StartElement) {
	t := w.innermost()
	count, _ := strconv.Atoi(valueOf(element, "val"))
	switch name := element.Name.Local; {
	case name == "tbl" && len(w.open) == maxNesting:
		w.fail(moreThan(maxNesting, "tables inside each other"))
	case name == "tbl":
		w.endProse()
		w.tables++
		w.open = append(w.open, &wordTable{table: w.newTable(), number: w.tables})
	case t == nil:
	case name == "tr":
		t.startRow(t.line + 1)
	case name == "tc":
		t.across = 1
	case name == "gridSpan":
		t.across = count
	case name == "gridBefore" && count > 0:
		t.addCell("", count, 1)
	}
}

func (w *word) end(name string) {
	w.inText = false
	t := w.innermost()
	switch {
	case name == "r":
		w.inRun = false
	case name == "p":
		w.lower()
		w.text.WriteString("\n")
		if t == nil {
			w.endProse()
		}
	case name == "tc" && t != nil:
		t.addCell(w.takeText(), t.across, 1)
		t.across = 0
	case name == "tr" && t != nil && t.isDeleted:
		t.rows = t.rows[:len(t.rows)-1]
		t.isDeleted = false
	case name == "tbl" && t != nil:
		w.open = w.open[:len(w.open)-1]
		w.endTable(t)
	default:
		w.text.WriteString(equationParts[name][1])
	}
}

func (w *word) takeText() string {
	defer w.text.Reset()
	return strings.ReplaceAll(w.text.String(), "\u00a0", " ")
}

// endProse numbers only the paragraphs that a person can see.
func (w *word) endProse() {
	text := w.takeText()
	if strings.TrimSpace(text) != "" {
		w.paragraphs++
	}
	for _, line := range numbered(text) {
		w.add(proseBlock, sheet.Origin{Unit: "paragraph"}, printed.Line{Number: w.paragraphs, Text: line.Text})
	}
}

// endTable takes a table of one cell for a frame around some printed lines.
func (w *word) endTable(t *wordTable) {
	name := fmt.Sprintf("table %d", t.number)
	if len(t.rows) == 1 && len(t.rows[0]) == 1 {
		w.add(outputBlock, sheet.Origin{Part: name, Unit: "line"}, numbered(t.rows[0][0].Text)...)
		return
	}
	t.end(sheet.Origin{Part: name, Unit: "row"})
}

func valueOf(element xml.StartElement, name string) string {
	for _, attribute := range element.Attr {
		if attribute.Name.Local == name {
			return attribute.Value
		}
	}
	return ""
}
