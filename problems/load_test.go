package problems_test

import (
	"strings"
	"testing"

	"stepcheck/fixtures/trial"
	"stepcheck/problems"
	"stepcheck/reference/number"
)

const parabola = "objective = \"(w - 3)^2\"\nweights = [\"w\"]\neta = 0.1\nsteps = 4\n"

func load(t *testing.T, text string) (*problems.Set, error) {
	t.Helper()
	return problems.Load(trial.Write(t, t.TempDir(), "mine.toml", text))
}

func TestTheCoursesMarks(t *testing.T) {
	t.Parallel()
	for id, want := range map[string][2]float64{"worksheet": {36, 4}, "rates": {20, 0}, "lab": {68, 32}} {
		if program, person := trial.Must(problems.Load(id)).Marks(); [2]float64{program, person} != want {
			t.Errorf("%s has %v and %v, want %v", id, program, person, want)
		}
	}
}

func TestANumberIsTheDecimalThatWasWritten(t *testing.T) {
	t.Parallel()
	base := trial.Must(load(t, "\ufeff"+parabola+"start = [\"1/3\"]\r\nmomentum = 9e-1")).Problems[0].Base
	if !base.Eta.Equal(number.Fraction(1, 10)) || !base.Start[0].Equal(number.Fraction(1, 3)) ||
		!base.Beta.Equal(number.Fraction(9, 10)) {
		t.Errorf("got %s, %s and %s", base.Eta, base.Start, base.Beta)
	}
}

func TestFaultsGiveTheirLineAndKey(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		parabola + "etta = 1":                            ":5: etta: unknown key",
		parabola + "[marking]\nslip = 2":                 ":6: marking.slip: it must be from 0 to 1",
		parabola + "start = [1, 2]":                      ":5: start: it needs 1 numbers",
		parabola + "title = 3":                           ":5: title: this must be text",
		parabola + "format = 2":                          ":5: format: this stepcheck reads format 1",
		parabola + "ask = \"essay\"":                     ":5: ask: it must be one of",
		parabola + "cost = \"pred\"":                     ":5: cost: this goes with a model",
		strings.Replace(parabola, "w - 3", "w - z", 1):   ":1: objective:",
		strings.Replace(parabola, "4", "1000000000", 1):  ":4: steps:",
		strings.Replace(parabola, "eta = 0.1\n", "", 1):  "eta: give the learning rate",
		"[[problems]]\nuse = \"nothing\"":                ":2: problems.1.use:",
		"[[problems]]\nuse = \"mine.toml\"":              "a set can use only problems",
		"[[problems]]\nuse = \"line-table\"\nmarks = -1": ":3: problems.1.marks:",
	} {
		if _, err := load(t, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestASetChangesItsProblems(t *testing.T) {
	t.Parallel()
	set := trial.Must(load(t, `convention = "half-squared"
marking = { slip = 0.2, tolerance = 0.01 }
problems = [{ use = "line-table", marks = 3, marking = { slip = 0.5 } }, { use = "bowl-minima" }]`))
	line, bowl := set.Problems[0], set.Problems[1]
	if line.Marks != 3 || line.Pinned != "half-squared" || line.Marking.Slip != 0.5 ||
		line.Marking.Tolerance != 0.01 || bowl.Marking.Slip != 0.2 {
		t.Errorf("got %+v and %+v", line, bowl)
	}
}

func TestDataComesFromACSVAsItIsSaved(t *testing.T) {
	t.Parallel()
	const problem = "model = \"m*x\"\nweights = [\"m\"]\ndata_file = \"points.csv\"\ncost = \"(y - pred)^2\"\nupdate = \"sum\"\neta = 0.1\nsteps = 1"
	for _, points := range []string{
		"1,2.5\n3,4\n", "\ufeffx,y\r\n1,2.5\r\n\r\n3,4\r\n", "Y;X\n2,5;1\n4;3\n", "id\tx\ty\n7\t1\t2.5\n8\t3\t4\n",
		"Heights; measured twice\nsize,price\n1,2.5\n3,4,\n", "sep=;\nx;y\n1;2.5\n3;4\n", "x\ty\n1\t2,5\n3\t4\n",
		"price,x\n2.5,1\n4,3\n",
	} {
		folder := t.TempDir()
		trial.Write(t, folder, "points.csv", points)
		set, err := problems.Load(trial.Write(t, folder, "mine.toml", problem))
		if err != nil {
			t.Errorf("%q: %v", points, err)
		} else if data := set.Problems[0].Base.Data; len(data) != 2 ||
			problems.Tuple(data[0])+problems.Tuple(data[1]) != "(1, 2.5)(3, 4)" {
			t.Errorf("%q is read as %v", points, data)
		}
	}
	folder := t.TempDir()
	trial.Write(t, folder, "points.csv", "x,y\n1,2.5\n\n3,about 4\n")
	if _, err := problems.Load(trial.Write(t, folder, "mine.toml", problem)); err == nil ||
		!strings.Contains(err.Error(), "points.csv:4: ") {
		t.Errorf("a bad point gives %v, want its file and line", err)
	}
}

func TestWarnings(t *testing.T) {
	t.Parallel()
	withEta := func(eta string) string { return strings.Replace(parabola, "0.1", eta, 1) }
	for text, want := range map[string]string{
		parabola: "", string(problems.Starter): "", withEta("0.5"): "boundary", withEta("1"): "boundary",
		withEta("1.5"):           "With η = 0.5 it would not",
		parabola + "start = [3]": "ends where it starts",
		"objective = \"(a + b)^2\"\nweights = [\"a\", \"b\"]\nstart = [1, 2]\neta = 0.1\nsteps = 2": "not unique",
		// The step from 1 is η/√2, so it overshoots -1 when η > 2√2.
		"objective = \"sqrt(1 + w^2)\"\nweights = [\"w\"]\nstart = [1]\neta = 2.9\nsteps = 1": "higher cost",
		"objective = \"sqrt(1 + w^2)\"\nweights = [\"w\"]\nstart = [1]\neta = 2.8\nsteps = 1": "",
	} {
		got := strings.Join(trial.Must(load(t, text)).Problems[0].Warnings(), "\n")
		if !strings.Contains(got, want) || (want == "") != (got == "") {
			t.Errorf("%s\ngives %q, want %q", text, got, want)
		}
	}
}
