package descent_test

import (
	"math"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/diff/fd"

	"stepcheck/fixtures/simulated"
	"stepcheck/fixtures/trial"
	"stepcheck/problems"
	"stepcheck/reference"
	"stepcheck/reference/descent"
	"stepcheck/reference/expr"
	"stepcheck/reference/landscape"
	"stepcheck/reference/number"
)

func table(id string, convention problems.ConventionName, settings ...string) descent.Descent {
	set := trial.Must(trial.Must(problems.Load(id)).With(problems.Options{Convention: convention, Settings: settings}))
	p := set.Problems[0]
	return p.Descent(problems.Choices{}, p.Conventions()[0])
}

// wantDigits checks a value to the digits that are given of it.
func wantDigits(t *testing.T, what string, got number.Number, want string) {
	t.Helper()
	digits := trial.Must(number.ParseDecimal(want))
	if unit := (number.Decimal{Digits: "1", Exponent: digits.Exponent}); !got.IsFinite() ||
		got.Sub(digits.Number()).Abs().Cmp(unit.Number()) > 0 {
		t.Errorf("%s is %s, want %s", what, got, want)
	}
}

// The short values are the course's. The long ones are mpmath's, at 1,200 digits.
func TestFinalWeights(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		id         string
		convention problems.ConventionName
		want       string
	}{
		{"line-table", "squared", "0.91132745121874 4.0737731963089"},
		{"line-table", "half-squared", "0.69744317294324 2.9443068552311"},
		{"quad-table", "squared", "-24.690240450527 -114.05394381250 -555.45120998511"},
		{"quad-table", "half-squared", "0.17517326686971 0.30082878724432 0.087370563846848"},
		{"exp-table", "squared", "-97.4399092527420102313639459176716129 -510.609131744148772793837960935185523"},
		{"exp-table", "half-squared", "4.9528317999102 11.024275951763"},
		{"quad-procedure", "squared", "-5.66412634129329724809162215961505342e831 -2.6170056812843486863437233113743611e832 -1.27451695183483892577943726264352739e833"},
		{"quad-procedure", "half-squared", "1.71812078598372049489698137237801284e44 2.34024331007111468230638818672705895e44 -5.0462840908026961490605403669874481e44"},
	} {
		final := trial.Must(descent.Solve(table(c.id, c.convention))).Final()
		for k, want := range strings.Fields(c.want) {
			wantDigits(t, c.id+" "+string(c.convention)+" w"+strconv.Itoa(k), final[k], want)
		}
	}
	for convention, want := range map[problems.ConventionName]string{"squared": "-9.3287524e-886",
		"half-squared": "7.0142692e19"} {
		fitted := table("exp-predict", convention)
		wantDigits(t, "f(4)", fitted.Predict(fitted.Build().Final(), reference.Point{number.Int(4)}), want)
	}
}

func TestTheStudyOfRates(t *testing.T) {
	t.Parallel()
	study := trial.Must(trial.Must(problems.Load("batch-rates")).Problems[0].Study())
	wantDigits(t, "2/λmax", study.Bowl.StableBelow(), "0.011470458")
	if study.Bowl.Minimiser != nil || len(study.Bowl.Modes) != 2 {
		t.Errorf("the Hessian should be singular, with two modes: %v", study.Bowl.Modes)
	}
	for _, c := range []struct {
		alpha   string
		steps   int
		outcome descent.Outcome
		first   string
	}{
		{"0.05", 10, descent.Diverged, "6.1191223e8"}, {"0.05", 1000, descent.Overflowed, "2.6245668e887"},
		{"0.001", 10, descent.Slow, "8.9116380"}, {"0.001", 1000, descent.Slow, "9.2468732"},
		{"0.005", 1000, descent.NearlyThere, "9.4960855"}, {"0.01", 1000, descent.Converged, "9.4999792"},
	} {
		result := study.Run(trial.Must(number.Parse(c.alpha)), c.steps)
		stepped := table("batch-predict", "", "eta="+c.alpha, "steps="+strconv.Itoa(c.steps))
		wantDigits(t, "in closed form, α = "+c.alpha, result.Predictions[0], c.first)
		wantDigits(t, "step by step, α = "+c.alpha, stepped.Predict(stepped.Build().Final(), study.Tests[0]), c.first)
		if result.Outcome != c.outcome {
			t.Errorf("α = %s for %d steps is %v, want %v", c.alpha, c.steps, result.Outcome, c.outcome)
		}
	}
}

func TestGradientsAgreeWithFiniteDifferences(t *testing.T) {
	t.Parallel()
	for _, id := range []string{"line-table", "quad-table", "exp-table", "batch-table", "bowl-runs", "parabola-runs",
		"momentum"} {
		s := trial.Must(descent.Solve(table(id, "")))
		row, weights, cost := 2, s.StateAt(2), s.Descent
		if s.PerPoint() {
			weights, cost.Data = s.StateAt(1), s.Data[1:2]
		}
		at := make([]float64, len(weights))
		for k := range at {
			at[k] = weights[k].Float64()
		}
		sample := expr.Sampler(cost.Total(), s.Weights)
		for k, want := range fd.Gradient(nil, func(w []float64) float64 { return sample(w...).Float64() }, at, &fd.Settings{Formula: fd.Central}) {
			if got := s.Rows[row][s.Of(descent.Gradients)[k]].Float64(); !(math.Abs(got-want) < 1e-6*(1+math.Abs(want))) {
				t.Errorf("%s: gradient %d is %v, want %v", id, k, got, want)
			}
		}
	}
}

func TestFormsOfMomentum(t *testing.T) {
	t.Parallel()
	for _, form := range []simulated.Form{simulated.Classical, simulated.Averaged, simulated.Nesterov} {
		want := simulated.Momentum(simulated.Student{}, form, 0.02, 0.9, 2, 20).Rows[20][2]
		got := table("momentum", problems.ConventionName(form), "function=w^4 - 3w^2 + w", "eta=0.02", "beta=0.9",
			"start=2", "steps=20").Build().Final()[0]
		if !got.Agrees(trial.Must(number.Parse(want)), 11) {
			t.Errorf("%s ends at %s, want %s", form, got, want)
		}
	}
}

func TestTheExampleTrapsPlainDescentAndFreesMomentum(t *testing.T) {
	t.Parallel()
	// The roots of w³ − 4w + 2 are −2.2143, 0.5392 and 1.6751.
	with := table("momentum", "")
	valleys := landscape.New(with.Objective, "w", 3)
	trapped, _ := valleys.Downhill(with.WithoutMomentum().Build().Final()[0].Float64())
	freed, _ := valleys.Downhill(with.Build().Final()[0].Float64())
	if len(valleys.Minima) != 2 || math.Abs(trapped.At-1.6751) > 1e-4 || math.Abs(freed.At+2.2143) > 1e-4 ||
		valleys.IsGlobal(trapped) || !valleys.IsGlobal(freed) {
		t.Errorf("of %v, plain descent ends in %v and momentum in %v", valleys.Minima, trapped, freed)
	}
}

func TestLocalMinimaAreCounted(t *testing.T) {
	t.Parallel()
	for function, want := range map[string]int{
		"w^2 + 1": 1, "w^3": 0, "w^4": 1, "abs(w^2 - 1)": 2, "(w^2 - 0.0001)^2": 2, "w^2*(w - 1)^2*(w - 2)^2": 3,
		"(w - 50)^2*(w - 60)^2": 2, "exp(w)": 0, "ln(w)": 0,
	} {
		f := table("momentum", "", "function="+function)
		if got := landscape.New(f.Objective, "w", 3).Minima; len(got) != want {
			t.Errorf("%s has the minima %v, want %d", function, got, want)
		}
	}
}

func TestTheQuadraticDivergesAtTheWorksheetsEta(t *testing.T) {
	t.Parallel()
	for convention, growth := range map[problems.ConventionName]float64{"squared": 24.5, "half-squared": 1.19} {
		got := table("quad-table", convention).Stability()
		if !got.Diverges || math.Abs(got.Growth/growth-1) > 0.005 {
			t.Errorf("%s: got %+v, want growth of %v", convention, got, growth)
		}
		// The points lie on x², so a run that works nears w2 = 1.
		if w2 := table("quad-procedure", convention,
			"eta="+got.SafeEta.Exact()).Build().Final()[2].Float64(); math.Abs(w2-1) > 0.1 {
			t.Errorf("%s: at η = %s, w2 ends at %v", convention, got.SafeEta, w2)
		}
	}
}

func TestTheProcedureStopsEarly(t *testing.T) {
	t.Parallel()
	// From the exact fit every derivative is 0, so one pass is enough.
	if s := trial.Must(descent.Solve(table("quad-procedure", "", "start=0,0,1"))); len(s.Rows) != 6 {
		t.Errorf("it has %d rows, want the start and one pass", len(s.Rows))
	}
}

func TestARunPastTheLimitIsRefused(t *testing.T) {
	t.Parallel()
	if _, err := descent.Solve(table("parabola-runs", "", "steps=1000000000")); err == nil {
		t.Error("a billion steps were not refused")
	}
}

func BenchmarkSolve(b *testing.B) {
	for _, id := range []string{"quad-procedure", "batch-predict"} {
		b.Run(id, func(b *testing.B) {
			for t := table(id, ""); b.Loop(); {
				trial.Must(descent.Solve(t))
			}
		})
	}
}
