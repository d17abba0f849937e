package problems_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/diff/fd"

	"stepcheck/fixtures/trial"
	"stepcheck/problems"
	"stepcheck/reference"
)

const heron = `steps = 3
[state]
x = 1
[[columns]]
name = "q"
formula = "2/x"
[[columns]]
name = "x"
formula = "(x + q)/2"
`

const smallNetwork = `model = "sigmoid(c*h + z/4)"
weights = ["a", "b", "c"]
start = [0.6, -0.2, 1.3]
data = [[1, 1], [-2, 0], [1.5, 1], [0.5, 0], [3, 1]]
cost = "(pred - y)^2"
penalty = "0.1*a^2"
steps = 2
working = [{ name = "z", formula = "a*x + b" }, { name = "h", formula = "tanh(z)" }]
`

func TestFaultsOfAMethodGiveTheirLineAndKey(t *testing.T) {
	t.Parallel()
	in := func(text, old, with string) string { return strings.Replace(text, old, with, 1) }
	mistake := func(formulas string) string {
		return "[[mistakes]]\nid = \"m\"\nhint = \"h\"\nformulas = { " + formulas + " }\n"
	}
	network := smallNetwork + "update = \"each\"\neta = 0.5\n"
	for text, want := range map[string]string{
		in(heron, "2/x", "2/z"):                     `:6: columns.1.formula: the name "z" is not known`,
		in(heron, "2/x", "2/q"):                     ":6: columns.1.formula: it uses q before q has a value",
		in(heron, "x = 1", "x = 1\nk = 2"):          ":4: state.k: k is never updated",
		in(heron, "2/x", "1/(x - 1)"):               ":6: columns.1.formula: in step 1 it divides by zero, as x - 1",
		in(heron, "2/x", "ln(x - 0.9)"):             ":6: columns.1.formula: in step 2 it has no value",
		in(heron, "(x + q)", "(x + old(q))"):        ":9: columns.2.formula: old takes a name from [state]",
		in(heron, `"q"`, `"x"`):                     ":8: columns.2.name: the name \"x\" is already in use",
		in(heron, "formula = \"2/x\"\n", ""):        ":4: columns.1.formula: give q a formula",
		"eta = 1\n" + heron:                         ":1: eta: this goes with a model",
		"require = [\"r\"]\n" + heron:               `:1: require: "r" is not a column; give "every row"`,
		heron + mistake(`x = "q/2 + x/2"`):          ":13: mistakes.1.formulas: this mistake changes nothing",
		heron + mistake(`y = "1"`):                  `:13: mistakes.1.formulas.y: "y" is not a column`,
		heron + mistake(`q = "q"`):                  ":13: mistakes.1.formulas.q: it uses q before",
		heron + "[constants]\nq = 1":                `:5: columns.1.name: the name "q" is already in use`,
		heron + "[constants]\na = \"b\"\nb = \"a\"": `:11: constants.a: it needs the constant b, which has no value`,
		heron + "[vary]\na = []":                    ":11: vary.a: give a list",
		heron + "[vary]\na = {from=2,to=1,by=1}":    ":11: vary.a: by must be above 0",
		heron + "[vary]\na = {from=0,to=1e9,by=1}":  ":11: vary.a: a range may have up to",
		"allow = [\"all\"]\n" + heron:               ":1: allow: it must be one of",
		"[state]\nx = 1":                            "columns: list what a step works out",

		parabola + `optimizer = "sgd"`:                            ":5: optimizer: it must be one of",
		parabola + "optimizer = \"adam\"\nmomentum = 0.5":         ":6: momentum: give momentum or an optimizer",
		parabola + "optimizer = \"adam\"\n[constants]\nbeta1 = 1": ":7: constants.beta1: it must be at least 0",
		parabola + "batch = 2":                                    ":5: batch: this goes with a model",
		in(parabola, "0.1", `"1/(step - 1)"`):                     ":3: eta: it has no value in the first update",
		in(parabola, "0.1", `"0.1/(3 - step)"`):                   ":3: eta: at t = 2 it divides by zero",
		parabola + mistake(`Dw = "2*(w - 3)"`):                    ":8: mistakes.1.formulas: this mistake changes",
		network + "batch = 2":                                     `:11: batch: this goes with update = "sum"`,
		in(network, "a*x + b", "a*h + b"):                         ":8: working.1.formula: it uses h before",
		in(network, "c*h + z/4", "c*z"):                           ":8: working.2.name: nothing uses h",
		in(network, "sigmoid(c*h + z/4)", "sign(c*h)"):            ":1: model: its derivative by a is 0 everywhere",
		network + mistake(`Pred = "Loss"`):                        ":14: mistakes.1.formulas.Pred: it uses Loss before",
	} {
		if _, err := load(t, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngives %v, want %q", text, err, want)
		}
	}
}

func wantFinal(t *testing.T, text string, want ...float64) {
	t.Helper()
	set, err := load(t, text)
	if err != nil {
		t.Fatalf("%s\n%v", text, err)
	}
	p := set.Problems[0]
	plain, inDetail := p.Table(problems.Choices{}), p.InDetail(problems.Choices{}, p.Conventions()[0])
	for _, r := range []*reference.Recurrence{plain, inDetail} {
		for k, got := range r.Final() {
			if !(math.Abs(got.Float64()-want[k]) < 1e-6) {
				t.Errorf("%s\nends at %v, want %v", text, r.Final(), want)
				break
			}
		}
	}
}

func TestARuleReadsLatestAndOldValuesAndItsStep(t *testing.T) {
	t.Parallel()
	wantFinal(t, heron, 577.0/408)
	// Fibonacci's numbers, and the sum of 1 to 6.
	wantFinal(t, `steps = 6
state = { a = 0, b = 1, total = 0 }
columns = [
  { name = "a", formula = "b" }, { name = "b", formula = "old(a) + b" }, { name = "total", formula = "total + step" },
]`, 8, 13, 21)
	// A running mean needs no y.
	wantFinal(t, `steps = 1
data = [[4], [9], [2]]
state = { mean = 0 }
columns = [{ name = "mean", formula = "mean + (x - mean)/step" }]`, 5)
	// An author's own names win over ours.
	wantFinal(t, `steps = 2
constants = { step = 0.5, e = "2*step" }
state = { max = 1 }
columns = [{ name = "max", formula = "max + step + e" }]`, 4)
}

// Dive into Deep Learning prints this end for its AdaGrad example.
func TestAdaGradEndsWhereItsPublishedRunDoes(t *testing.T) {
	t.Parallel()
	wantFinal(t, `objective = "0.1*x1^2 + 2*x2^2"
weights = ["x1", "x2"]
start = [-5, -2]
steps = 20
eta = 0.4
convention = "epsilon-inside"
optimizer = "adagrad"
constants = { epsilon = 1e-6 }`, -2.382563, -0.158591)
}

// mover returns how far a weight moves in an update, which counts from 1, given its derivative.
type mover func(step, g float64) float64

var movers = map[string]func() mover{
	"eta = 0.5": func() mover { return func(_, g float64) float64 { return 0.5 * g } },
	`eta = "0.6*0.8^(step - 1)"`: func() mover {
		return func(n, g float64) float64 { return 0.6 * math.Pow(0.8, n-1) * g }
	},
	`eta = "if(step < 2, 1, .2)"`: func() mover { return func(n, g float64) float64 { return max(0.2, 2-n) * g } },
	"eta = \"1/step\"\nmomentum = 0.7": func() mover {
		v := 0.0
		return func(n, g float64) float64 { v = 0.7*v + g; return v / n }
	},
	"eta = 0.1\noptimizer = \"rmsprop\"\nconstants = { epsilon = 0.01 }": func() mover {
		s := 0.0
		return func(_, g float64) float64 { s = 0.9*s + 0.1*g*g; return 0.1 * g / (math.Sqrt(s) + 0.01) }
	},
	"eta = \"0.2/sqrt(step)\"\noptimizer = \"adam\"": func() mover {
		var m, v float64
		return func(n, g float64) float64 {
			m = 0.9*m + 0.1*g
			v = 0.999*v + 0.001*g*g
			return 0.2 / math.Sqrt(n) * m / (1 - math.Pow(0.9, n)) / (math.Sqrt(v/(1-math.Pow(0.999, n))) + 1e-8)
		}
	},
}

// Here the derivatives are taken by finite differences.
func TestEveryWayToDescendGoesWithEveryWayToTakeThePoints(t *testing.T) {
	t.Parallel()
	points := [][2]float64{{1, 1}, {-2, 0}, {1.5, 1}, {0.5, 0}, {3, 1}}
	for update, size := range map[string]int{
		`update = "each"`: 1, `update = "sum"`: 5, `update = "mean"`: 5, "update = \"mean\"\nbatch = 9": 5,
		"update = \"sum\"\nbatch = 2": 2, "update = \"mean\"\nbatch = 3": 3, "update = \"mean\"\nbatch = 1": 1,
	} {
		for rule, newMover := range movers {
			weights := []float64{0.6, -0.2, 1.3}
			moves := []mover{newMover(), newMover(), newMover()}
			batches := slices.Collect(slices.Chunk(points, size))
			for step, batch := range slices.Concat(batches, batches) {
				cost := func(w []float64) float64 { return networkCost(w, batch, strings.Contains(update, "mean")) }
				for k, g := range fd.Gradient(nil, cost, weights, &fd.Settings{Formula: fd.Central}) {
					weights[k] -= moves[k](float64(step+1), g)
				}
			}
			wantFinal(t, smallNetwork+update+"\n"+rule, weights...)
		}
	}
}

func networkCost(w []float64, batch [][2]float64, isMean bool) float64 {
	total := 0.0
	for _, point := range batch {
		z := w[0]*point[0] + w[1]
		total += math.Pow(1/(1+math.Exp(-w[2]*math.Tanh(z)-z/4))-point[1], 2)
	}
	if isMean {
		total /= float64(len(batch))
	}
	return total + 0.1*w[0]*w[0]
}

func TestConstantsServeInAnyExpression(t *testing.T) {
	t.Parallel()
	// One point, (2, 6): the derivative at w = 1 is 2·½·(2 − 6)·2 + 2·3·1 = −2.
	wantFinal(t, `model = "k*w*x"
weights = ["w"]
start = ["k"]
data = [["2*k", "2*lambda"]]
cost = "half*(pred - y)^2"
penalty = "lambda*w^2"
update = "sum"
eta = "half/5"
steps = 1
[constants]
k = 1
half = "k/2"
lambda = 3`, 1.2)
}

func TestBuiltInMistakesAreSoundAndExamplesHaveNoWarnings(t *testing.T) {
	t.Parallel()
	examples := trial.Must(problems.Methods())
	for _, p := range slices.Concat(examples, trial.Must(problems.Load("worksheet")).Problems) {
		if err := reference.CheckMistakes(p.Asked(p.Conventions()[0]).Mistakes); err != nil {
			t.Errorf("%s: %v", p.ID, err)
		}
	}
	for _, p := range examples {
		if warnings := p.Warnings(); warnings != nil {
			t.Errorf("%s: %v", p.ID, warnings)
		}
	}
}

func TestSmallStepsAreWarnedOfWithThePrecisionThatWouldDo(t *testing.T) {
	t.Parallel()
	// x moves by 0.0003 from 0.15, so two digits of a step need five decimals, which are five figures.
	const creeping = `steps = 2
state = { x = 0.15, y = 1 }
columns = [{ name = "x", formula = "x + 0.0003" }, { name = "y", formula = "2*y" }]
`
	got := strings.Join(trial.Must(load(t, creeping)).Problems[0].Warnings(), "\n")
	if !strings.Contains(got, "moves x by more than 0.0003") || !strings.Contains(got, "decimals = 5 and figures = 5") {
		t.Errorf("got %q", got)
	}
	finer := trial.Must(load(t, creeping+"marking = { decimals = 5, figures = 5 }"))
	if got := finer.Problems[0].Warnings(); got != nil {
		t.Errorf("with that precision, got %q", got)
	}
}

func TestWorkingCellsThatWouldNeverEndAreRefused(t *testing.T) {
	t.Parallel()
	text := "objective = \"c" + strings.Repeat("x", 28) + "\"\nweights = [\"c\"]\neta = 0.1\nsteps = 1\n"
	for name := "c"; len(name) < 29; name += "x" {
		text += "[[working]]\nname = \"" + name + "x\"\nformula = \"" + strings.Repeat(name+" + ", 9) + "1\"\n"
	}
	if _, err := load(t, text); err == nil || !strings.Contains(err.Error(), "written out in full") {
		t.Errorf("got %v", err)
	}
}
