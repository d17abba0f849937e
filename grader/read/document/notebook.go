package document

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"stepcheck/grader/sheet"
	"stepcheck/reference/lazy"
)

// maxItems bounds a notebook's cells, and the outputs of each.
const maxItems = 50_000

// Errors of Notebook. Any other, apart from TooLarge, means that the file is damaged.
var (
	ErrNeverRun    = errors.New("the notebook has no saved output")
	ErrOldNotebook = errors.New("the notebook is in a format from before 2015")
)

type notebookFile struct {
	Format int `json:"nbformat"`
	Cells  list[notebookCell]
}

type notebookCell struct {
	Type        string `json:"cell_type"`
	Source      multiline
	Outputs     list[output]
	Attachments map[string]bundle
}

type output struct {
	Type   string `json:"output_type"`
	Stream string `json:"name"`
	Text   multiline
	Data   bundle
}

// bundle is one thing in several media types.
type bundle struct {
	Plain    multiline `json:"text/plain"`
	HTML     multiline `json:"text/html"`
	Markdown multiline `json:"text/markdown"`
	PNG      multiline `json:"image/png"`
	JPEG     multiline `json:"image/jpeg"`
	GIF      multiline `json:"image/gif"`
	SVG      multiline `json:"image/svg+xml"`
	Plotly   *struct{} `json:"application/vnd.plotly.v1+json"`
}

// list is an array that is refused as soon as it is too long.
type list[Item any] []Item

func (l *list[Item]) UnmarshalJSON(data []byte) error {
	if bytes.Count(data, []byte(",")) < maxItems {
		return json.Unmarshal(data, (*[]Item)(l))
	}
	var counted []struct{}
	if err := json.Unmarshal(data, &counted); err != nil {
		return err
	}
	if len(counted) > maxItems {
		return moreThan(maxItems, "notebook cells, or outputs in one")
	}
	return json.Unmarshal(data, (*[]Item)(l))
}

// multiline is text that is saved whole, or as an array of its lines.
type multiline string

func (m *multiline) UnmarshalJSON(data []byte) error {
	if data[0] != '[' {
		return json.Unmarshal(data, (*string)(m))
	}
	const quotesInALine = 4 // its own, and a pair inside it
	if bytes.Count(data, []byte(`"`)) > quotesInALine*MaxLines {
		return moreThan(MaxLines, "lines")
	}
	var lines []string
	err := json.Unmarshal(data, &lines)
	*m = multiline(strings.Join(lines, ""))
	return err
}

// Notebook reads what a Jupyter notebook has saved. With ErrNeverRun, the document is still returned.
func Notebook(content []byte) (*Document, error) {
	const firstWithCells = 4
	var file notebookFile
	if err := json.Unmarshal(content, &file); err != nil {
		return nil, err
	}
	if file.Format > 0 && file.Format < firstWithCells {
		return nil, ErrOldNotebook
	}
	d := &Document{}
	var hasCode, hasOutput bool
	for i, cell := range file.Cells {
		d.addCell(cell, fmt.Sprintf("cell %d", i+1))
		hasCode = hasCode || cell.Type == "code" && strings.TrimSpace(string(cell.Source)) != ""
		hasOutput = hasOutput || slices.ContainsFunc(cell.Outputs, func(o output) bool { return o.Type != "error" })
	}
	if hasCode && !hasOutput && d.Pictures == 0 && !d.HoldsFigures() {
		d.fail(ErrNeverRun)
	}
	return d, d.err
}

func (d *Document) addCell(cell notebookCell, name string) {
	origin := sheet.Origin{Part: name, Unit: "line"}
	switch cell.Type {
	case "markdown":
		d.addMarkdown(string(cell.Source), origin)
	case "code":
		d.add(codeBlock, origin, numbered(string(cell.Source))...)
		(&outputs{Document: d, cell: name, nextLine: 1}).addAll(cell.Outputs)
	default:
		d.add(outputBlock, origin, numbered(string(cell.Source))...)
	}
	for _, key := range slices.Sorted(maps.Keys(cell.Attachments)) {
		d.addImage(name+", "+key, cell.Attachments[key])
	}
}

func (d *Document) addImage(name string, b bundle) (isImage bool) {
	if data := cmp.Or(b.PNG, b.JPEG, b.GIF); data != "" {
		d.Images = append(d.Images, encodedImage(name, string(data)))
	} else if b.SVG != "" {
		d.Images = append(d.Images, Image{Name: name, Load: func() ([]byte, error) { return []byte(b.SVG), nil }})
	} else {
		return false
	}
	return true
}

// outputs is what one cell shows. Its lines are numbered as they are seen, with any warnings among them.
type outputs struct {
	*Document
	cell           string
	nextLine       int
	plots, tables  int
	stdout, stderr stream
}

func (o *outputs) addAll(all []output) {
	for _, out := range all {
		switch {
		case out.Type == "stream" && out.Stream == "stderr":
			o.nextLine = o.stderr.write(string(out.Text), o.nextLine)
		case out.Type == "stream":
			o.nextLine = o.stdout.write(string(out.Text), o.nextLine)
		default:
			o.addShown(out.Data)
		}
		if o.nextLine > MaxLines {
			o.fail(moreThan(MaxLines, "lines"))
			return
		}
	}
	o.flush()
}

// flush puts what was logged after what was printed, so that neither breaks up the other.
func (o *outputs) flush() {
	origin := sheet.Origin{Part: o.cell, Unit: "output line"}
	o.add(outputBlock, origin, o.stdout.take()...)
	o.add(outputBlock, origin, o.stderr.take()...)
}

// plotObject is what a plotting call returns, and a notebook then shows.
var plotObject = lazy.Regexp(`^[[(]?<|^Text\(`)

func (o *outputs) addShown(b bundle) {
	if o.addImage(fmt.Sprintf("%s, plot %d", o.cell, o.plots+1), b) || b.Plotly != nil {
		o.plots++
		o.Pictures++
		return
	}
	switch {
	case strings.Contains(string(b.HTML), "<table"):
		o.flush()
		o.tables++
		origin := sheet.Origin{Part: o.cell, Unit: "table row"}
		if o.tables > 1 {
			origin = sheet.Origin{Part: fmt.Sprintf("%s, table %d", o.cell, o.tables), Unit: "row"}
		}
		o.addHTML(string(b.HTML), origin)
	case b.Markdown != "":
		o.flush()
		o.addMarkdown(string(b.Markdown), sheet.Origin{Part: o.cell, Unit: "output line"})
	case b.Plain != "" && !plotObject().MatchString(string(b.Plain)):
		o.stdout.endLine()
		o.nextLine = o.stdout.write(string(b.Plain)+"\n", o.nextLine)
	}
}
