package review_test

import (
	"bytes"
	"encoding/base64"
	"encoding/csv"
	"fmt"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"codeberg.org/go-pdf/fpdf"
	"github.com/google/go-cmp/cmp"
	"github.com/xuri/excelize/v2"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"

	"stepcheck/fixtures/trial"
	"stepcheck/grader/class"
	"stepcheck/grader/key"
	"stepcheck/grader/review"
	"stepcheck/problems"
)

const setFile = `title = "Week 3"

[[problems]]
use = "line-table"

[[person]]
id = "graph"
title = "Graph of the fitted line against x², and what it shows"
marks = 4
rubric = [
  { text = "Both curves are drawn", marks = 2 },
  { text = "The axes are labelled", marks = 0.5 },
  { text = "Says why a line cannot fit", marks = 1.5 },
]
`

var (
	fullMarks = string(trial.Content("tables/line-table-squared.csv"))
	oneSlip   = string(trial.Content("tables/slip-carried.csv"))
	// unclear has "see over" in D6, where 9.131 is right.
	unclear = string(trial.Content("tables/words-in-a-cell.csv"))
)

func want[T any](tb testing.TB, got, want T) {
	tb.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		tb.Errorf("(-want +got):\n%s", diff)
	}
}

func drawing() []byte {
	p := plot.New()
	p.Add(plotter.NewFunction(func(x float64) float64 { return x * x }))
	p.X.Max = 5
	p.Y.Max = 25
	p.X.Min = 0
	p.Y.Min = 0
	var content bytes.Buffer
	trial.Must(trial.Must(p.WriterTo(300, 200, "png")).WriteTo(&content))
	return content.Bytes()
}

// filledTemplate has a right table on a sheet of its own, and prose, a picture and a chart in the graph's place.
func filledTemplate(set *problems.Set) string {
	file := trial.Open(trial.Must(key.Template(set, trial.Must(key.Blanks(set)))))
	trial.Must(file.NewSheet("Mine"))
	for i, row := range trial.Must(csv.NewReader(strings.NewReader(fullMarks)).ReadAll()) {
		trial.Must(0, file.SetSheetRow("Mine", fmt.Sprint("A", i+1), &row))
	}
	trial.Must(0, file.SetCellStr("graph", "A4",
		"The line is too low at both ends, because x² bends and a line cannot."))
	trial.Must(0, file.AddPictureFromBytes("graph", "A6", &excelize.Picture{Extension: ".png", File: drawing()}))
	trial.Must(0, file.AddChart("graph", "A25", &excelize.Chart{Type: excelize.Line, Series: []excelize.ChartSeries{
		{Name: "Mine!$C$1", Values: "Mine!$C$2:$C$6"}, {Name: "Mine!$D$1", Values: "Mine!$D$7:$D$11"},
	}}))
	return trial.Must(file.WriteToBuffer()).String()
}

// tell is a script that leaves a trace wherever it runs.
const tell = `localStorage.setItem('ran', 'yes')`

func scan() string {
	document := fpdf.New("P", "mm", "A4", "")
	document.SetJavascript(`app.alert("ran")`)
	document.SetFont("Helvetica", "", 14)
	for _, text := range []string{fullMarks, "My graph is on the back."} {
		document.AddPage()
		document.MultiCell(0, 8, text, "", "L", false)
	}
	var content bytes.Buffer
	trial.Must(0, document.Output(&content))
	return content.String()
}

func notebook() string {
	return fmt.Sprintf(`{"nbformat": 4, "metadata": {}, "cells": [
{"cell_type": "markdown", "source": "A straight line cannot follow the bend. <img src=x onerror=\"%[1]s\">"},
{"cell_type": "code", "source": "plot()", "outputs": [
 {"output_type": "display_data", "data": {"image/png": %[2]q}},
 {"output_type": "display_data", "data": {"text/html": "<script>%[1]s</script>", "application/javascript": "%[1]s"}}]}]}`,
		tell, base64.StdEncoding.EncodeToString(drawing()))
}

var mixedNames = []string{"Ann Lee", "Bo Núñez", "Cy Day", "Di Roy", "Ed Fox", "Fay Ito"}

// gradeMixedClass grades a simulated Moodle download, in which each student hands in another kind of thing.
func gradeMixedClass(t *testing.T) class.Job {
	t.Helper()
	folder := t.TempDir()
	setPath := trial.Write(t, folder, "week3.toml", setFile)
	set := trial.Must(problems.Load(setPath))
	svg := `<svg xmlns="http://www.w3.org/2000/svg" width="90" height="90" onload="` + tell + `"><circle cx="45" cy="45" r="40"/></svg>`
	download := map[string]string{}
	worksheet := "Identifier,Full name,Status,Grade,Maximum Grade,Grade can be changed,Feedback comments\n"
	for i, files := range []map[string]string{
		{"week3.xlsx": filledTemplate(set)},
		{"table.csv": oneSlip, "photo.png": string(drawing())},
		{"table.csv": unclear},
		{"mine.csv": "Di Roy\n\n" + unclear, "photo.png": string(drawing())},
		{"scan.pdf": scan()},
		{"table.csv": fullMarks, "plots.ipynb": notebook(), "fit.svg": svg,
			"<img src=x>.html": "<html><script>" + tell + "</script></html>"},
	} {
		for name, content := range files {
			download[fmt.Sprintf("%s_%d_assignsubmission_file/%s", mixedNames[i], 11+i, name)] = content
		}
		worksheet += fmt.Sprintf("Participant %d,%s,Submitted,,120.00,Yes,\n", 11+i, mixedNames[i])
	}
	job := class.Job{Set: set, Out: filepath.Join(folder, "marks"), Settings: class.Settings{
		Source:    trial.Write(t, folder, "download.zip", trial.Zip(download)),
		Gradebook: trial.Write(t, folder, "worksheet.csv", worksheet),
		Problem:   setPath,
	}}
	trial.Must(class.Run(t.Context(), job))
	return job
}

// sitting is a review page that is being served.
type sitting struct {
	*httptest.Server
	address string
}

func sit(tb testing.TB, folder, marker string, share review.Share) sitting {
	tb.Helper()
	desk, err := class.OpenDesk(tb.Context(), class.Sitting{Folder: folder, Marker: marker})
	if err != nil {
		tb.Fatal(err)
	}
	page := review.New(desk, share)
	server := httptest.NewServer(page.Handler())
	tb.Cleanup(func() {
		server.Close()
		trial.Must(0, desk.Close())
	})
	return sitting{Server: server, address: server.URL + page.Path()}
}

// column returns one column of a CSV file of results.
func column(folder, name, header string) []string {
	content := trial.Must(os.ReadFile(filepath.Join(folder, name)))
	rows := trial.Must(csv.NewReader(strings.NewReader(strings.TrimPrefix(string(content), "\ufeff"))).ReadAll())
	var cells []string
	for _, row := range rows[1:] {
		cells = append(cells, row[slices.Index(rows[0], header)])
	}
	return cells
}

// gradeClass grades a plain folder of files against line-table.
func gradeClass(tb testing.TB, files map[string]string) class.Job {
	tb.Helper()
	folder := tb.TempDir()
	job := class.Job{Set: trial.Must(problems.Load("line-table")), Out: filepath.Join(folder, "marks"),
		Settings: class.Settings{
			Source: trial.Write(tb, folder, "download.zip", trial.Zip(files)), Problem: "line-table",
		}}
	trial.Must(class.Run(tb.Context(), job))
	return job
}
