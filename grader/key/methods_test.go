package key_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"stepcheck/fixtures/trial"
	"stepcheck/grader"
	"stepcheck/grader/key"
	"stepcheck/problems"
	"stepcheck/reference/number"
)

// Between them, these have what no example has.
var mixtures = map[string]string{
	"everything": `model = "sigmoid(c*h)"
weights = ["a", "c"]
start = [0.6, 1.3]
data = [[1, 1], [-2, 0], [1.5, 1], [0.5, 0], [3, 1]]
cost = "(pred - y)^2"
penalty = "0.1*a^2"
update = "mean"
batch = 3
optimizer = "adam"
eta = "0.3/sqrt(step)"
steps = 2
require = ["h of point 1", "every row"]
working = [{ name = "h", formula = "relu(a*x) + min(a, x, 2)" }]`,
	"deltas": `objective = "(h - 2)^2 + b^2"
weights = ["a", "b"]
start = [0.5, 1]
eta = "0.4/step"
momentum = 0.5
convention = "nesterov"
steps = 4
require = ["Dh"]
working = [{ name = "h", formula = "3*tanh(a*b)" }]`,
	"counting": `steps = 3
data = [[2, 1], [-1, 3]]
state = { s = 1, u = 4 }
columns = [
  { name = "s", formula = "s + sign(x)*y/step" },
  { name = "moved", formula = "abs(s - old(s))" },
  { name = "u", formula = "max(u/2, moved) + old(s)" },
]`,
}

func methodSets(t *testing.T) []*problems.Set {
	t.Helper()
	var sets []*problems.Set
	for _, p := range trial.Must(problems.Methods()) {
		sets = append(sets, problems.Alone(p))
	}
	for name, text := range mixtures {
		sets = append(sets, trial.Must(problems.Load(trial.Write(t, t.TempDir(), name+".toml", text))))
	}
	return sets
}

func TestEachMethodsKeyAndFilledTemplateEarnFullMarks(t *testing.T) {
	t.Parallel()
	for _, set := range methodSets(t) {
		solved, blanks := trial.Must(key.Solve(set)), trial.Must(key.Blanks(set))
		wantFullMarks(t, set, key.CSV(solved))
		wantFullMarks(t, set, keyOf(set))
		empty := trial.Must(key.Template(set, blanks))
		if r := trial.Check(t, grader.New(set, grader.Options{}), empty); r.Points != 0 {
			t.Errorf("the empty template of %s earns %v", set.ID, r.Points)
		}
		fill(blanks[0], solved[0])
		wantFullMarks(t, set, trial.Must(key.Template(set, blanks)))
	}
}

// The start is changed in each workbook, so that only live formulas can give the right values.
func TestEachMethodsKeyRecalculates(t *testing.T) {
	t.Parallel()
	sets := methodSets(t)
	var workbooks [][]byte
	for i, set := range sets {
		name, file := string(set.ID), trial.Open(keyOf(set))
		start := slices.Clone(set.Problems[0].Base.Start)
		start[0] = start[0].Add(number.Fraction(1, 8))
		label := trial.Must(file.SearchSheet(name, `^start( \w+)?$`, true))[0]
		trial.Must(0, file.SetCellFloat(name, "B"+label[1:], start[0].Float64(), -1, 64))
		workbooks = append(workbooks, withoutAnySavedValue(trial.Must(file.WriteToBuffer()).Bytes()))
		sets[i] = trial.Must(set.With(problems.Options{Settings: []string{"start=" + problems.Tuple(start)}}))
	}
	for i, saved := range trial.Resave(t, workbooks...) {
		grids := trial.Must(key.Solve(sets[i]))[0].Grids
		want := grids[len(grids)-1]
		rows := trial.Must(trial.Open(saved).GetRows(string(sets[i].ID), excelize.Options{RawCellValue: true}))
		top := slices.IndexFunc(rows, func(row []string) bool { return slices.Equal(row, want.Header) })
		for r, row := range want.Rows {
			for c, cell := range row {
				got, _ := number.Parse(rows[top+1+r][c])
				if !got.Add(number.Int(1)).Agrees(cell.Number.Add(number.Int(1)), 9) {
					t.Fatalf("%s, row %d, %s is %s, want %s", sets[i].ID, r, want.Header[c], got, cell.Number)
				}
			}
		}
	}
}

func withoutAnySavedValue(content []byte) []byte {
	parts := trial.Unzip(content)
	for name, part := range parts {
		if strings.HasPrefix(name, "xl/worksheets/") {
			parts[name] = savedValue.ReplaceAllString(part, "</f>")
		}
	}
	return trial.Zip(parts)
}

func TestARuleOfTheAuthorsOwnIsToldInItsOwnWords(t *testing.T) {
	t.Parallel()
	ofDescent := regexp.MustCompile(`(?i)\bweights?\b|η|gradient|learning rate|training`)
	for _, id := range []string{"newton", "bisection", "euler", "jacobi"} {
		set := trial.Must(problems.Load(id))
		papers := trial.Must(key.Solve(set))
		text := key.Text(papers) + fmt.Sprint(papers[0].Preamble()) + string(trial.Must(key.HTML(set, papers)))
		text = regexp.MustCompile(`font-weight`).ReplaceAllString(text, "")
		for _, mistake := range papers[0].Runs[0].Mistakes {
			text += mistake.Title + " " + mistake.Hint + " "
		}
		alter(papers[0])
		marked := trial.Check(t, grader.New(set, grader.Options{Reveal: true}), key.CSV(papers))
		for _, f := range marked.Problems[0].Findings {
			text += f.Headline() + " " + f.Message + " " + f.Working
		}
		if word := ofDescent.FindString(text); word != "" {
			t.Errorf("%s speaks of %q", id, word)
		}
	}
}

func TestAVariantsKeyEarnsFullMarksForItsOwnStudentAlone(t *testing.T) {
	t.Parallel()
	for _, id := range problems.SetNames {
		set := trial.Varied(t, id)
		ada, ben := trial.Must(set.For("ada")), trial.Must(set.For("ben"))
		for i, p := range ada.Problems {
			content := key.CSV(trial.Must(key.Solve(problems.Alone(p))))
			wantFullMarks(t, problems.Alone(p), content)
			r, err := grader.New(problems.Alone(ben.Problems[i]), grader.Options{}).Check(trial.Files(content))
			if p.Varies() && err == nil && r.Score == 1 {
				t.Errorf("%s gives full marks for another student's key", p.ID)
			}
		}
	}
}
