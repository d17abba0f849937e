package read_test

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/png"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"stepcheck/fixtures/trial"
	"stepcheck/grader/read"
	"stepcheck/grader/sheet"
)

// placed lists a document's cells, with those of one place on one line.
func placed(t *testing.T, name string, content []byte) []string {
	t.Helper()
	book, err := read.File(name, content)
	if err != nil {
		t.Fatal(err)
	}
	page := book.Sheets[0]
	var lines []string
	var last sheet.Address
	for _, cell := range page.Cells {
		if name := page.Origins.Name(cell.At); cell.At.Row != last.Row || name != page.Origins.Name(last) {
			lines = append(lines, name+":")
		}
		lines[len(lines)-1] += " " + sheet.ColumnName(cell.At.Col) + "=" + cell.Text
		last = cell.At
	}
	return lines
}

func wantPlaced(t *testing.T, name string, content []byte, want ...string) {
	t.Helper()
	if diff := cmp.Diff(want, placed(t, name, content)); diff != "" {
		t.Error(diff)
	}
}

func quoted(text string) string { return string(trial.Must(json.Marshal(text))) }

func notebook(cells ...string) []byte {
	return []byte(`{"nbformat": 4, "cells": [` + strings.Join(cells, ",") + `]}`)
}

func prose(text string) string { return `{"cell_type": "markdown", "source": ` + quoted(text) + `}` }

func code(source string, outputs ...string) string {
	return `{"cell_type": "code", "source": ` + quoted(source) + `, "outputs": [` + strings.Join(outputs, ",") + `]}`
}

func stream(name, text string) string {
	lines := trial.Must(json.Marshal(slices.Collect(strings.Lines(text))))
	return fmt.Sprintf(`{"output_type": "stream", "name": %q, "text": %s}`, name, lines)
}

func shown(mediaType, content string) string {
	return fmt.Sprintf(`{"output_type": "display_data", "data": {%q: %s}}`, mediaType, quoted(content))
}

func dot() []byte {
	var content bytes.Buffer
	must(png.Encode(&content, image.NewGray(image.Rect(0, 0, 1, 1))))
	return content.Bytes()
}

func plot() string { return shown("image/png", base64.StdEncoding.EncodeToString(dot())+"\n") }

func TestStreamsAreJoinedAndNumberedAsSeen(t *testing.T) {
	t.Parallel()
	content := notebook(prose("## Run"), code("train()",
		stream("stdout", "w = 1.5\nw = 2."),
		stream("stderr", "lab.py:3: UserWarning: slow\n  warn(x)\n"),
		stream("stdout", "25\nworking…\rw = 3.5\n"),
		shown("text/plain", "[<matplotlib.lines.Line2D at 0x7f00>]"),
	))
	wantPlaced(t, "lab", content,
		"cell 1, line 1: A=Run",
		"cell 2, output line 1: A=w",
		"cell 2, output line 1: A=1.5",
		"cell 2, output line 2: A=2.25",
		"cell 2, output line 5: A=3.5",
	)
}

const dataFrame = `<style>td {top: 1}</style><table><thead><tr><th></th><th>w</th></tr><tr><th>t</th><th></th></tr>
	</thead><tr><th rowspan="2">0</th><td>5.0</td></tr><tr><td>&minus;4.0</td></tr></table><p>2 rows × 1 columns</p>`

func TestDataFrames(t *testing.T) {
	t.Parallel()
	wantPlaced(t, "lab", notebook(code("df", shown("text/html", dataFrame))),
		"cell 1, table row 1: A=t B=w", "cell 1, table row 3: A=0 B=5.0", "cell 1, table row 4: B=−4.0")
}

func TestWhatCodeSaysOfItsOutput(t *testing.T) {
	t.Parallel()
	const function = "def run(eta, n=10):\n    w = 5.0\n    w -= eta * w"
	for _, c := range []struct{ earlier, source, want string }{
		{"", "a, b = 1, -2e-1  # case 5\n# eta = 9\nm = c = 0", "case 5; a = 1; b = -2e-1; m = 0; c = 0"},
		{"", "w = np.array([8., 6.])\nw = w - g", "initial w = [8., 6.]"},
		{"eta = 0.5\nunused = 3", "go(eta)", "eta = 0.5"},
		{"eta = 0.5", "for eta in rates: go(eta)", ""},
		{"eta = 0.5", "eta = 2 / a\ngo(eta)", ""},
		{"", "eta = 0.5\ngo(eta)\neta = 1.5\ngo(eta)", ""},
		{"eta = 0.5\n" + function, "run(1.5)", "initial w = 5.0; eta = 1.5; n = 10"},
		{"fast = 1.5\n" + function, "run(fast, 20)", "fast = 1.5; initial w = 5.0; eta = 1.5; n = 20"},
		{function, "run(0.5)\nrun(1.5)", "initial w = 5.0; n = 10"},
		{function, "run(*chosen)", "initial w = 5.0"},
		{"def slope(w, a):\n    return a*w", "slope(0, 1)", ""},
		{"def loss(x: float) -> float:\n    '''Two\n    dips.'''\n    y = np.square(x)\n    return y*y - y", "go()",
			"f(x) = ((x)**2)*((x)**2) - ((x)**2)"},
		{"def f(w):\n    if w < 0:\n        return 0\n    return w", "go()", ""},
		{function, "run(eta=1.5, n=20)", "initial w = 5.0; eta = 1.5; n = 20"},
		{"", "plt.plot(w, alpha=0.3)", ""},
		{"def f(w):\n    return w**4 - np.sin(w)\ng = lambda w: a*w", "go()", "f(w) = w**4 - sin(w)"},
	} {
		content := notebook(code(c.earlier), code(c.source, stream("stdout", "1.5\n")))
		page := bookOf(content).Sheets[0]
		var stated []string
		for _, cell := range page.Cells {
			if page.Origins.Of(cell.At).IsCode {
				stated = append(stated, cell.Text)
			}
		}
		if got := strings.Join(stated, "; "); got != c.want {
			t.Errorf("%q after %q states %q, want %q", c.source, c.earlier, got, c.want)
		}
	}
}

func TestAnswersUnderNumberedTitlesAreGathered(t *testing.T) {
	t.Parallel()
	var cells []string
	for i := 1; i <= 3; i++ {
		cells = append(cells,
			prose(fmt.Sprintf("## Case %d\n- $w^* = -b/a = \\frac{%d}{2}$", i, i)),
			code("go()", stream("stdout", fmt.Sprintf("diverges: eta = %d0\n", i))))
	}
	wantPlaced(t, "lab", notebook(cells...),
		"cell 1, line 1: A=Case 1", "cell 3, line 1: A=Case 2", "cell 5, line 1: A=Case 3",
		"cell 1, line 1: A=case", "cell 1, line 2: B=w*",
		"cell 1, line 1: A=1", "cell 1, line 2: B=1/2",
		"cell 3, line 1: A=2", "cell 3, line 2: B=2/2",
		"cell 5, line 1: A=3", "cell 5, line 2: B=3/2",
		"cell 1, line 1: A=case", "cell 2, output line 1: B=diverges",
		"cell 1, line 1: A=1", "cell 2, output line 1: B=10",
		"cell 3, line 1: A=2", "cell 4, output line 1: B=20",
		"cell 5, line 1: A=3", "cell 6, output line 1: B=30",
	)
}

func TestAnswersAreGatheredFromLikeOutputsButARunKeepsItsLabel(t *testing.T) {
	t.Parallel()
	var answers, runs []string
	var want []string
	for i := 1; i <= 3; i++ {
		answers = append(answers, code("go()", stream("stdout", fmt.Sprintf("w = %d, b = 0\n", i))))
		runs = append(runs, code("go()", stream("stdout", fmt.Sprintf("Case %d\neta = 0.5\n8\n4\n", i))))
		want = append(want, fmt.Sprintf("cell %d, output line 1: B=%d C=0", i, i))
	}
	wantPlaced(t, "lab", notebook(answers...), slices.Insert(want, 0, "cell 1, output line 1: B=w C=b")...)
	if got := placed(t, "lab", notebook(runs...)); !slices.Contains(got, "cell 2, output line 2: A=eta = 0.5") {
		t.Errorf("got %q", got)
	}
}

func TestListsThatAreShownInTurnStandSideBySide(t *testing.T) {
	t.Parallel()
	content := notebook(
		code("for t in range(5):\n    ws.append(w)\n    bs.append(b)"),
		code("ws", shown("text/plain", "[1, 2, 3, 4, 5]")),
		code("print(bs)", stream("stdout", "[6, 7, 8, 9, 0]\n")),
		code("another", stream("stdout", "[5, 4, 3, 2, 1]\n")))
	page := bookOf(content).Sheets[0]
	rows := map[int]string{}
	for _, cell := range page.Cells {
		rows[cell.At.Row] += cell.Text + " in " + page.Origins.Of(cell.At).Part + ";"
	}
	for _, want := range []string{"ws in cell 2;bs in cell 3;", "5 in cell 2;0 in cell 3;", "4 in cell 4;"} {
		if !slices.Contains(slices.Collect(maps.Values(rows)), want) {
			t.Errorf("no row is %q: %v", want, rows)
		}
	}
}

const report = "# Lab\n\nDw1 = -2*x*Loss, with $\\eta = 0.5$ and **w*** \n\n" +
	"| t | $w_1$ |\n|--|--:|\n| 0 | **5.0** |\n" +
	"| 1 | `w\\|2` |\n\n![plot](plot.png)\n\n```\nw = 1.5\nw = 2.5\n```\n"

func TestMarkdown(t *testing.T) {
	t.Parallel()
	wantPlaced(t, "named.txt", []byte(report),
		"line 1: A=Lab", "line 3: A=Dw1 = -2*x*Loss, with η = 0.5 and w*",
		"line 5: A=t B=w_1", "line 7: A=0 B=5.0", "line 8: A=1 B=w|2",
		"line 13: A=w", "line 13: A=1.5", "line 14: A=2.5",
	)
	if pictures := bookOf([]byte(report)).Pictures(); pictures != 1 {
		t.Errorf("it has %d pictures", pictures)
	}
}

func wordFile(body string) []byte {
	return trial.Zip(map[string]string{
		"word/document.xml":     `<w:document xmlns:w="w"><w:body>` + body + `</w:body></w:document>`,
		"word/media/image1.png": string(dot()),
	})
}

const wordBody = `<w:p><w:r><w:t>eta</w:t></w:r><w:r><w:t xml:space="preserve"> = 0.5</w:t></w:r></w:p><w:p/>
<w:tbl><w:tr><w:tc><w:tcPr><w:gridSpan w:val="2"/></w:tcPr><w:p><w:r><w:t>point</w:t></w:r></w:p></w:tc>
  <w:tc><w:p><oMath><sSub><e><r><t>w</t></r></e><sub><r><t>1</t></r></sub></sSub></oMath></w:p></w:tc></w:tr>
<w:tr><w:trPr><w:del/></w:trPr><w:tc><w:p><w:r><w:t>9</w:t></w:r></w:p></w:tc></w:tr>
<w:tr><w:tc><w:p><w:del><w:r><w:delText>7</w:delText></w:r></w:del>
  <w:ins><w:r><w:noBreakHyphen/><w:t>1</w:t></w:r></w:ins>
  </w:p></w:tc><w:tc><w:p><oMath><f><num><r><t>1</t></r></num><den><r><t>3</t></r></den></f></oMath></w:p></w:tc>
  <w:tc><w:p><w:r><w:t>2×10</w:t></w:r><w:r><w:rPr><w:vertAlign w:val="superscript"/></w:rPr><w:t>3</w:t></w:r>
  </w:p></w:tc></w:tr></w:tbl>
<w:p><w:r><w:drawing><w:t>in a text box</w:t></w:drawing><w:t>It converges.</w:t></w:r></w:p>`

func TestWord(t *testing.T) {
	t.Parallel()
	wantPlaced(t, "report", wordFile(wordBody),
		"paragraph 1: A=eta = 0.5",
		"table 1, row 1: A=point C=w1",
		"table 1, row 3: A=-1 B=(1)/(3) C=2×10^(3)",
		"paragraph 2: A=It converges.",
	)
}

func TestExhibits(t *testing.T) {
	t.Parallel()
	picture := func(name string) []read.Image {
		return []read.Image{{Name: name, MediaType: "image/png", Content: dot()}}
	}
	script := shown("image/png", base64.StdEncoding.EncodeToString([]byte("<html><script></script></html>")))
	for _, c := range []struct {
		content []byte
		want    read.Exhibits
	}{
		{
			notebook(prose("It **diverges**."), code("plot()", plot(), script)),
			read.Exhibits{Images: picture("cell 2, plot 1"), Prose: "It diverges."},
		},
		{wordFile(wordBody), read.Exhibits{Images: picture("image1.png"), Prose: "eta = 0.5\n\n\nIt converges."}},
		{[]byte("t,w\n0,5\n"), read.Exhibits{}},
	} {
		if diff := cmp.Diff(c.want, read.ExhibitsOf("file", c.content)); diff != "" {
			t.Error(diff)
		}
	}
}

func TestDocumentsThatAreRefused(t *testing.T) {
	t.Parallel()
	const wide = `<table><tr><td colspan="999"><td colspan="9">`
	const failure = `{"output_type": "error", "ename": "NameError"}`
	for _, c := range []struct {
		content []byte
		cause   sheet.Cause
		says    string
	}{
		{notebook(prose("Use η = 0.5"), code("print(1)")), sheet.Empty, "no saved output"},
		{notebook(code("print(w)", failure)), sheet.Empty, "no saved output"},
		{notebook(prose("# Lab 3"), code("eta = 0.5\nplot()", plot())), sheet.Drawing, "only plots"},
		{wordFile(`<w:p><w:r><w:drawing/></w:r></w:p>`), sheet.Drawing, "pictures"},
		{wordFile(`<w:p><w:r>`), sheet.Damaged, "damaged"},
		{[]byte(strings.Repeat("w = 1\n", 200_001)), sheet.TooLarge, "200000 lines"},
		{[]byte(strings.Repeat("1 2 3 4 5 6\n", sheet.MaxCells/5)), sheet.TooLarge, "cells"},
		{notebook(code(strings.Repeat("x\n", 20_001))), sheet.TooLarge, "lines of code"},
		{notebook(strings.Repeat("{},", 50_000) + "{}"), sheet.TooLarge, "notebook cells"},
		{[]byte("```\n```\n" + strings.Repeat(">", 101)), sheet.TooLarge, "inside each other"},
		{[]byte("```\n" + strings.Repeat("a", 4<<20)), sheet.TooLarge, "4 MB"},
		{wordFile(strings.Repeat("<w:tbl>", 101)), sheet.TooLarge, "inside each other"},
		{notebook(code("df", shown("text/html", wide))), sheet.TooLarge, "columns"},
	} {
		_, err := read.File("file", c.content)
		refusal, _ := errors.AsType[*sheet.Refusal](err)
		if refusal == nil || refusal.Cause != c.cause || !strings.Contains(refusal.Message, c.says) {
			t.Errorf("%.60q gives %v, want %q", c.content, err, c.says)
		}
	}
}

func longLog() string {
	var log strings.Builder
	for i := range 30_000 {
		x := float64(i + 3)
		fmt.Fprintf(&log, "m %v, b %v, cost %v iteration %d\n", 2-1/x, 3-2/x, 89/x, i)
	}
	return log.String()
}

func BenchmarkLongLog(b *testing.B) {
	log := longLog()
	files := map[string][]byte{"text": []byte(log), "notebook": notebook(code("go()", stream("stdout", log)))}
	for name, content := range files {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				bookOf(content)
			}
		})
	}
}

func BenchmarkCSV(b *testing.B) {
	content := trial.Content("tables/line-table-squared.csv")
	b.ReportAllocs()
	for b.Loop() {
		bookOf(content)
	}
}
