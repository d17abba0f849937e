package key_test

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"stepcheck/fixtures/trial"
	"stepcheck/grader"
	"stepcheck/grader/key"
	"stepcheck/grader/report"
	"stepcheck/problems"
	"stepcheck/reference/number"
)

func keyOf(set *problems.Set) []byte {
	return trial.Must(key.Workbook(set, trial.Must(key.Solve(set))))
}

func wantFullMarks(t *testing.T, set *problems.Set, content []byte) {
	t.Helper()
	r := trial.Check(t, grader.New(set, grader.Options{}), content)
	for _, p := range r.Problems {
		if p.Score != 1 || p.Findings != nil {
			t.Errorf("%s scores %v: %+v %v", p.ID, p.Score, p.Findings, p.Remarks)
		}
	}
}

// alter spoils the last answer of a paper.
func alter(p *key.Paper) {
	g := p.Grids[slices.IndexFunc(p.Grids, func(g *key.Grid) bool { return !g.Aside })]
	row := g.Rows[len(g.Rows)-1]
	switch p.Task {
	case problems.AskFormulas:
		row[1].Text = "w0"
	case problems.AskRegimes:
		row[1].Text = "0.001"
	case problems.AskOutcomes:
		row[2].Text = "diverges"
	default:
		last := &row[min(len(row), len(p.Headers()))-1]
		last.Number = last.Number.Mul(number.Int(3)).Add(number.Int(7))
	}
}

func TestEveryProblemsOwnAnswerEarnsFullMarksAndAnAlteredOneDoesNot(t *testing.T) {
	t.Parallel()
	course := trial.Must(problems.Course()).Problems
	if len(course) != 16 {
		t.Errorf("the course has %d problems", len(course))
	}
	for _, p := range course {
		for _, convention := range append(p.ConventionNames(), "") {
			set := trial.Must(problems.Alone(p).With(problems.Options{Convention: problems.ConventionName(convention)}))
			papers := trial.Must(key.Solve(set))
			wantFullMarks(t, problems.Alone(p), key.CSV(papers))
			alter(papers[0])
			if r := trial.Check(t, grader.New(set, grader.Options{}), key.CSV(papers)); r.Score == 1 ||
				len(trial.Having(r, report.Wrong)) != 1 {
				t.Errorf("%s %s, altered, scores %v with %v wrong", p.ID, convention, r.Score,
					trial.Having(r, report.Wrong))
			}
		}
	}
}

var savedValue = regexp.MustCompile(`</f><v>[^<]*</v>`)

// withoutSavedValues leaves LibreOffice nothing to go by but the formulas.
func withoutSavedValues(t *testing.T, content []byte) []byte {
	t.Helper()
	parts, count := trial.Unzip(content), 0
	for name, part := range parts {
		if strings.HasPrefix(name, "xl/worksheets/") {
			count += len(savedValue.FindAllString(part, -1))
			parts[name] = savedValue.ReplaceAllString(part, "</f>")
		}
	}
	if count < 18 {
		t.Fatalf("the key has only %d formulas with saved values", count)
	}
	return trial.Zip(parts)
}

func TestKeysEarnFullMarksAsWrittenAndRecalculated(t *testing.T) {
	t.Parallel()
	sets := trial.Must(problems.BuiltInSets())
	var bare [][]byte
	for _, set := range sets {
		content := keyOf(set)
		wantFullMarks(t, set, content)
		bare = append(bare, withoutSavedValues(t, content))
	}
	t.Run("LibreOffice", func(t *testing.T) {
		for i, saved := range trial.Resave(t, bare...) {
			wantFullMarks(t, sets[i], saved)
		}
	})
}

func TestATableFollowsItsEtaCell(t *testing.T) {
	t.Parallel()
	ids := []string{"line-table", "quad-table", "exp-table", "batch-table", "momentum"}
	var changed [][]byte
	for _, id := range ids {
		file := trial.Open(keyOf(trial.Must(problems.Load(id))))
		label := trial.Must(file.SearchSheet(id, "^(eta|alpha)$", true))[0]
		trial.Must(0, file.SetCellFloat(id, "B"+label[1:], 0.003, -1, 64))
		changed = append(changed, withoutSavedValues(t, trial.Must(file.WriteToBuffer()).Bytes()))
	}
	for i, saved := range trial.Resave(t, changed...) {
		set := trial.Must(trial.Must(problems.Load(ids[i])).With(problems.Options{Settings: []string{"eta=0.003"}}))
		grids := trial.Must(key.Solve(set))[0].Grids
		want := grids[len(grids)-1]
		rows := trial.Must(trial.Open(saved).GetRows(ids[i], excelize.Options{RawCellValue: true}))
		top := slices.IndexFunc(rows, func(row []string) bool { return slices.Equal(row, want.Header) })
		for r, row := range want.Rows {
			for c, cell := range row {
				if got := trial.Must(number.Parse(rows[top+1+r][c])); !got.Add(number.Int(1)).Agrees(cell.Number.Add(number.Int(1)), 9) {
					t.Fatalf("%s, row %d, %s is %s, want %s", ids[i], r, want.Header[c], got, cell.Number)
				}
			}
		}
		if series := regexp.MustCompile(fmt.Sprintf(`<c:val><c:numRef><c:f>[^<]*\$%d:`,
			top+2)); !series.MatchString(fmt.Sprint(trial.Unzip(saved))) {
			t.Errorf("%s: the chart does not read the table's cells", ids[i])
		}
	}
}

func TestAKeyShowsItsSignsAndWhatAMarkerNeeds(t *testing.T) {
	t.Parallel()
	content := keyOf(trial.Must(problems.Load("worksheet")))
	var text string
	for _, name := range []string{"line-table", "quad-table", "exp-predict"} {
		text += fmt.Sprint(trial.Must(trial.Open(content).GetRows(name)))
	}
	for _, want := range []string{"-50.2104", "convention squared", "diverges at η = 0.01", "With η = 0.002",
		"-9.328752419e-886"} {
		if !strings.Contains(text, want) {
			t.Errorf("the key lacks %q", want)
		}
	}
	if regexp.MustCompile(`formatCode="[^"]*;`).MatchString(trial.Unzip(content)["xl/styles.xml"]) {
		t.Error("a number format has several sections, with which LibreOffice can drop a minus sign")
	}
}

func TestEmptyTemplatesEarnNothingAndHoldNoAnswer(t *testing.T) {
	t.Parallel()
	for _, set := range trial.Must(problems.BuiltInSets()) {
		content := trial.Must(key.Template(set, trial.Must(key.Blanks(set))))
		if r := trial.Check(t, grader.New(set, grader.Options{}), content); r.Points != 0 || r.Unmarked != nil {
			t.Errorf("%s earns %v, and leaves %v", set.ID, r.Points, r.Unmarked)
		}
		for name, part := range trial.Unzip(content) {
			if leak := regexp.MustCompile(`<f>|hidden="|0\.0988|9\.4999|diverges at|&lt; η`).FindString(part); leak != "" && !strings.Contains(name, "theme") {
				t.Errorf("%s: %s holds %q", set.ID, name, leak)
			}
		}
	}
}

// fill copies a key's answers into the blanks of a template.
func fill(blank, solved *key.Paper) {
	answers := slices.DeleteFunc(solved.Grids, func(g *key.Grid) bool { return g.Aside })
	for i, g := range blank.Grids {
		for _, label := range g.Labels {
			if at := slices.IndexFunc(answers[i].Labels, func(other []key.Cell) bool { return other[0].Text == label[0].Text }); at >= 0 {
				copy(label, answers[i].Labels[at])
			}
		}
		for r, row := range g.Rows {
			for c := range row {
				if row[c].Blank {
					row[c] = answers[i].Rows[r][slices.Index(answers[i].Header, g.Header[c])]
				}
			}
		}
	}
}

func TestFilledTemplatesAreRecognised(t *testing.T) {
	t.Parallel()
	wantRecognised := func(id problems.ID, content []byte) {
		if r, err := grader.Detect(problems.Options{}, grader.Options{}, trial.Files(content)); err != nil ||
			r.Set != id || r.Score != 1 {
			t.Errorf("%s: got %v, %+v", id, err, r)
		}
	}
	for _, set := range trial.Must(problems.BuiltInSets()) {
		blanks := trial.Must(key.Blanks(set))
		for i, solved := range trial.Must(key.Solve(set)) {
			fill(blanks[i], solved)
			wantRecognised(solved.ID, blanks[i].TemplateCSV(problems.Alone(solved.Problem)))
		}
		wantRecognised(set.ID, trial.Must(key.Template(set, blanks)))
	}
}

func TestACopyOfEachSetWithOtherNumbersHasAKey(t *testing.T) {
	t.Parallel()
	renumber := strings.NewReplacer(
		"[[1, 1], [2, 4], [3, 9], [4, 16], [5, 25]]", "[[0.5, 2], [1, 3], [2, 7.5], [3, 11]]",
		"[[1, 2], [2, 7], [3, 20]]", "[[1, 1.5], [2, 3]]",
		"start = [0, 0]\n", "start = [0.5, 0.25]\n", "eta = 0.01\n", "eta = 0.004\n", "10^-8", "10^-5",
		"[1.1, 1.5, 2.5]", "[1.2, 1.4, 2.6]",
		"a = 10,", "a = 3,", "b = 1,", "b = -2,", "5*w1^2", "2*w1^2 + w1*w2", "- 3*w2", "+ w2", "w^4/4 - 2*w^2 + 2*w",
		"w^4/4 - 2*w^2 + w", `"f3"`, `"valley"`)
	for _, builtIn := range trial.Must(problems.BuiltInSets()) {
		folder := t.TempDir()
		for i, source := range builtIn.Sources {
			changed := renumber.Replace(string(source.Content))
			if i > 0 && changed == string(source.Content) && !strings.Contains(source.Path, "formulas") {
				t.Errorf("%s was not changed", source.Path)
			}
			trial.Write(t, folder, source.Path, changed)
		}
		set := trial.Must(problems.Load(folder + "/" + builtIn.Sources[0].Path))
		wantFullMarks(t, set, keyOf(set))
	}
}

func TestAuthoredShapesHaveKeysAndFigures(t *testing.T) {
	t.Parallel()
	for _, entry := range trial.Must(os.ReadDir(trial.Path("authored"))) {
		if strings.HasSuffix(entry.Name(), problems.Extension) {
			set := trial.Must(problems.Load(trial.Path("authored/" + entry.Name())))
			wantFullMarks(t, set, keyOf(set))
			if page := string(trial.Must(key.HTML(set, trial.Must(key.Solve(set))))); !strings.Contains(page, "<svg") {
				t.Errorf("%s has no figure", entry.Name())
			}
		}
	}
}

func TestEveryFigureOfTheCourseIsDrawnWithLabelledAxes(t *testing.T) {
	t.Parallel()
	wanted := map[string]string{
		"line-table-fit": "y = x^2", "exp-table-fit": "fitted model", "quad-table-fit": "which diverges",
		"batch-rates-cost":        "cost (log scale)",
		"batch-rates-predictions": "test input", "parabola-minima-minima": "L* = -6", "parabola-runs-iterates": "L(w)",
		"parabola-runs-steps": "w - w*",
		"momentum-iterates":   "β = 0.8", "bowl-runs-contours": `aria-label="w2"`,
	}
	for _, paper := range trial.Must(key.Solve(trial.Must(problems.Course()))) {
		for _, f := range paper.Figures() {
			name, svg := string(paper.ID)+"-"+f.Name, string(f.SVG())
			if !strings.Contains(svg, wanted[name]) || strings.Contains(svg, "NaN") ||
				!strings.HasPrefix(string(f.PNG()), "\x89PNG") {
				t.Errorf("%s lacks %s, or is not a sound picture", name, strconv.Quote(wanted[name]))
			}
			delete(wanted, name)
		}
	}
	if len(wanted) > 0 {
		t.Errorf("these are not drawn: %v", wanted)
	}
}

func BenchmarkKey(b *testing.B) {
	for _, set := range trial.Must(problems.BuiltInSets()) {
		b.Run(string(set.ID), func(b *testing.B) {
			for b.Loop() {
				keyOf(set)
			}
		})
	}
}
