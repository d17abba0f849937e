package printed_test

import (
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"stepcheck/grader/read/printed"
)

const plenty = 10_000

func linesOf(text string) []printed.Line {
	var lines []printed.Line
	for line := range strings.Lines(text) {
		lines = append(lines, printed.Line{Number: len(lines) + 1, Text: strings.TrimSuffix(line, "\n")})
	}
	return lines
}

// examples each have some printed text, a line of arrows, and its rows with ¦ between the cells.
func examples(tb testing.TB) []txtar.File {
	tb.Helper()
	content, err := os.ReadFile("testdata/layouts.txtar")
	if err != nil {
		tb.Fatal(err)
	}
	return txtar.Parse(content).Files
}

func TestLayouts(t *testing.T) {
	t.Parallel()
	for _, example := range examples(t) {
		text, want, _ := strings.Cut(string(example.Data), "↓↓↓\n")
		rows, err := printed.Lay(linesOf(text), plenty)
		var got strings.Builder
		for _, row := range rows {
			var texts []string
			for _, cell := range row {
				texts = append(texts, cell.Text)
			}
			got.WriteString(strings.Join(texts, "¦") + "\n")
		}
		if diff := cmp.Diff(want, got.String()); diff != "" || err != nil {
			t.Errorf("%s: %v\n%s", example.Name, err, diff)
		}
	}
}

func TestEachNumberKeepsItsLine(t *testing.T) {
	t.Parallel()
	const text = "step 1\nw = 11\n\nstep 2\nw = 22\n\n[31 32 33\n 34 35]\n"
	want := map[string]int{"1": 1, "11": 2, "2": 4, "22": 5, "31": 7, "32": 7, "33": 7, "34": 8, "35": 8}
	rows, _ := printed.Lay(linesOf(text), plenty)
	got := map[string]int{}
	for _, row := range rows {
		for _, cell := range row {
			if row.IsNumbers() {
				got[cell.Text] = cell.Line
			}
		}
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestPrintoutsAreToldFromCSV(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]bool{
		"step 1: w = 0.5, loss = 2\nstep 2: w = 0.4, loss = 1\n":                         true,
		"1\tw: 0.5\tloss: 2\n2\tw: 0.4\tloss: 1\n":                                       true,
		"[0.1 0.2]\n[0.3 0.4]\n[0.5 0.6]\n":                                              true,
		"[5.0, -4.0, 0.5, -1.75, -0.625]\n":                                              true,
		"Step 1: predict\nStep 2: update\nt,w,L\n0,5,1\n1,-4,2\n2,0.5,3\n":               false,
		"eta = 0.1,,\neta = 0.5,,\neta = 1.5,,\n":                                        false,
		"t,w\n0,5\n1,-4\n2,0.5\n":                                                        false,
		"t, w\n0, 5\n1, -4\n2, 0.5\n":                                                    false,
		"pass 1,0.5,2\npass 2,0.4,1\npass 3,0.3,0\n":                                     false,
		"\"(1, 1)\",0.5\n\"(2, 4)\",0.4\n\"(3, 9)\",0.3\n":                               false,
		"case,eta,regime\ncase 1,eta = 0.5,one-sided\ncase 2,eta = 5,one-sided\n":        false,
		"t;w\n0;1 234,5\n1;2 345,6\n2;3 456,7\n":                                         false,
		"prediction at x = 4,6\nprediction at x = 5,7\nprediction at x = 6,8\n":          false,
		"question,answer\nDw0,-2 Loss e^(w1 x)\nDw1,-2 Loss w0 x e^(w1 x)\nLoss,y - 1\n": false,
	} {
		if got := printed.IsPrintout(text); got != want {
			t.Errorf("%q: got %v", text, got)
		}
	}
}

func FuzzLay(f *testing.F) {
	for _, example := range examples(f) {
		text, _, _ := strings.Cut(string(example.Data), "↓↓↓\n")
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		printed.IsPrintout(text)
		lines := linesOf(text)
		rows, _ := printed.Lay(lines, plenty)
		for _, row := range rows {
			for _, cell := range row {
				if cell.Line < 1 || cell.Line > len(lines) {
					t.Errorf("%q is said to be on line %d of %d", cell.Text, cell.Line, len(lines))
				}
			}
		}
	})
}
