package exhibit_test

import (
	"bytes"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/xuri/excelize/v2"

	"stepcheck/fixtures/trial"
	"stepcheck/grader/exhibit"
	"stepcheck/grader/intake"
	"stepcheck/grader/key"
	"stepcheck/grader/read"
	"stepcheck/problems"
)

func exhibitsOf(set *problems.Set, name string, content []byte) []exhibit.Exhibit {
	file := intake.File{Name: name, Open: func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(content)), nil }}
	return exhibit.Of(intake.Unpack([]intake.File{file}), set)
}

func TestAChartsDataIsReadWhoeverSavedIt(t *testing.T) {
	t.Parallel()
	file := excelize.NewFile()
	trial.Must(0, file.SetSheetName("Sheet1", "Ann's run"))
	for i, row := range [][]any{{"t", "w"}, {1, 0.5}, {2, 0.25}, {4, 0.125}} {
		trial.Must(0, file.SetSheetRow("Ann's run", fmt.Sprint("A", i+1), &row))
	}
	trial.Must(0, file.AddChart("Ann's run", "D1",
		&excelize.Chart{Type: excelize.Scatter, Series: []excelize.ChartSeries{
			{Name: "'Ann''s run'!$B$1", Categories: "'Ann''s run'!$A$2:$A$4", Values: "'Ann''s run'!$B$2:$B$4"},
		}}))
	written := trial.Must(file.WriteToBuffer()).Bytes()
	for _, content := range append(trial.Resave(t, written), written) {
		series := read.DrawingsOf(content, trial.Must(read.File("a.xlsx", content)))[0].Charts[0].Series[0]
		if got, want := fmt.Sprint(series.Name, series.X, series.Y), "w[1 2 4] [0.5 0.25 0.125]"; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
		if first := exhibitsOf(&problems.Set{}, "a.xlsx", content)[0]; first.MediaType != "image/svg+xml" {
			t.Errorf("the chart is not drawn: %+v", first)
		}
	}
}

func TestATemplatesPlaceHoldsOnlyWhatTheStudentPutThereAndEarnsNothing(t *testing.T) {
	t.Parallel()
	set := trial.Must(problems.Load("lab"))
	file := trial.Open(trial.Must(key.Template(set, trial.Must(key.Blanks(set)))))
	const prose = "For 0 < eta < 1 it converges, and for eta > 1 it diverges."
	trial.Must(0, file.SetCellStr("regime-account", "A4", prose))
	trial.Must(0, file.SetSheetRow("regime-account", "A7", &[]string{"w*", "3"}))
	trial.Must(0, file.AddShape("momentum-account",
		&excelize.Shape{Cell: "A8", Type: "rect", Paragraph: []excelize.RichTextRun{{Text: "Faster"}}}))
	content := trial.Must(file.WriteToBuffer()).Bytes()
	var got []string
	for _, e := range exhibitsOf(set, "lab.xlsx", content) {
		if e.Kind != exhibit.Cells {
			got = append(got, fmt.Sprint(e.Item, ": ", e.Text))
		}
	}
	if diff := cmp.Diff([]string{"regime-account: " + prose + "\nw*\t3", "momentum-account: Faster"}, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	for _, p := range trial.Check(t, trial.Grader("lab"), content).Problems {
		if p.Attempted {
			t.Errorf("the prose was taken for an answer to %s", p.ID)
		}
	}
}

func TestWhatCannotBeShownSaysSo(t *testing.T) {
	t.Parallel()
	for name, content := range map[string]string{"photo.tif": "II*\x00\x08\x00\x00\x00",
		"data.bin": "\x00\x01\x00\x00\x00\x02"} {
		if got := exhibitsOf(&problems.Set{}, name, []byte(content)); len(got) != 1 || got[0].Kind != exhibit.Unshown {
			t.Errorf("%s gives %+v", name, got)
		}
	}
	_, err := exhibitsOf(&problems.Set{}, "cut.pdf", []byte("%PDF-1.7 cut short"))[0].Pages(t.Context())
	if err == nil || !strings.Contains(err.Error(), "format") {
		t.Errorf("a damaged PDF gives %v", err)
	}
}
