// Package page writes self-contained HTML: a student's feedback, and the frame that the other pages share.
package page

import (
	"bytes"
	"embed"
	"encoding/json"
	"html/template"
	"io/fs"
	"sync"

	"stepcheck/grader/figure"
	"stepcheck/grader/report"
)

var (
	//go:embed *.html
	files embed.FS
	// Style is the style sheet of every page.
	//
	//go:embed style.css
	Style string
)

const mostRows, mostFindings = 120, 50

var functions = template.FuncMap{
	"style":   func() template.CSS { return template.CSS(Style) },
	"marks":   report.Marks,
	"worth":   report.Worth,
	"percent": report.Percent,
	"count":   report.Count,
	"excerpt": func(t report.Table) [][]report.Shown { return t.Excerpt(mostRows) },
	"json": func(grid [][]string) (string, error) {
		text, err := json.Marshal(grid)
		return string(text), err
	},
	"cells":         cells,
	"isWords":       isWords,
	"rowAt":         rowAt,
	"bands":         bands,
	"meaning":       meaning,
	"firstFindings": func(all []report.Finding) []report.Finding { return all[:min(len(all), mostFindings)] },
	"svg":           func(f figure.Figure) template.HTML { return template.HTML(f.Element()) },
	"drawn":         func(t report.Table) []figure.Figure { return figure.Student(t.Runs) },
}

// Template is a page that is parsed when it is first used.
type Template[Data any] struct{ parsed func() *template.Template }

// New joins a package's own *.html to the shared definitions, such as "head" and "figure".
func New[Data any](own fs.FS) Template[Data] {
	return Template[Data]{sync.OnceValue(func() *template.Template {
		shared := template.Must(template.New("").Funcs(functions).ParseFS(files, "*.html"))
		return template.Must(shared.ParseFS(own, "*.html"))
	})}
}

// Render writes one of the definitions.
func (t Template[Data]) Render(name string, data Data) ([]byte, error) {
	var content bytes.Buffer
	content.Grow(32 << 10)
	err := t.parsed().ExecuteTemplate(&content, name, data)
	return content.Bytes(), err
}
