package claim_test

import (
	"testing"

	"stepcheck/fixtures/trial"
	"stepcheck/grader/claim"
	"stepcheck/grader/report"
	"stepcheck/grader/written"
	"stepcheck/reference/descent"
	"stepcheck/reference/expr"
	"stepcheck/reference/quadratic"
)

type claimed struct {
	eta, words string
	want       report.Verdict
}

func judgeAll(t *testing.T, function string, weights []expr.Name, claims []claimed) {
	t.Helper()
	q := trial.Must(quadratic.New(trial.Must(expr.Parse(function, expr.Knowing(weights...))), weights))
	reader := claim.EtaReader{Least: written.Precision{Decimals: 2, Figures: 3}, Bowl: q}
	for _, c := range claims {
		got := report.Unreadable
		eta, err := reader.Read(c.eta)
		if regime, ok := claim.ReadRegime(c.words, weights); ok && err == nil {
			got = claim.Judge(q, nil, eta, regime).Verdict
		}
		if got != c.want {
			t.Errorf("%q at %q is %s, want %s", c.words, c.eta, got, c.want)
		}
	}
}

const right, vague, wrong, unreadable = report.Correct, report.Imprecise, report.Wrong, report.Unreadable

func TestClaimsAboutAParabola(t *testing.T) {
	t.Parallel()
	// a = 10, so the thresholds are 0.1 and 0.2.
	judgeAll(t, "5w^2", []expr.Name{"w"}, []claimed{
		{"0.05", "one-sided", right},
		{"0.05", "Monotonic convergence", right},
		{"0.05", "converges without oscillating", right},
		{"0.05", "(i)", right},
		{"0.05", "Regime 1", right},
		{"0.05", "no oscillation", right},
		{"0.05", "non-oscillatory", right},
		{"0.05", "converges", vague},
		{"0.05", "does not diverge", vague},
		{"0.05", "does not converge", wrong},
		{"0.05", "oscillatory", wrong},
		{"0.1", "one-sided", right},
		{"1/a", "converges in one step", right},
		{"0.1", "(ii)", wrong},
		{"0.10000000000000000001", "(ii)", right},
		{"0.15", "damped oscillation", right},
		{"0.15", "oscillates but converges", right},
		{"1.5/a", "zig-zags towards the minimum", right},
		{"0.15", "oscillates and does not converge", wrong},
		{"0,15", "ii", right},
		{"η = 0.15", "Oscillating convergence", right},
		{"0.2", "(ii)", wrong},
		{"0.2", "(iii)", wrong},
		{"2/a", "oscillates for ever", right},
		{"0.2", "neither converges nor diverges", right},
		{"0.3", "blows up", right},
		{"0.3", "oscillates and diverges", right},
		{"0.3", "oscillatory", wrong},
		{"0.3", "does not converge", vague},
		{"-0.1", "diverges", right},
		{"-0.1", "oscillating", wrong},
		{"-0.1", "oscillates and diverges", wrong},
		{"0", "never moves", right},
		{"0", "one-sided", wrong},
		{"0.05", "wobbles", unreadable},
		{"0.05", "not", unreadable},
		{"small", "one-sided", unreadable},
		{"0.2 < η < 0.1", "(ii)", unreadable},

		{"0 < η < 1/a", "(i)", right},
		{"0 < η ≤ 1/a", "(i)", right},
		{"eta < 0.1", "(i)", right},
		{"(0, 0.1]", "(i)", right},
		{"0 ≤ η < 0.1", "(i)", wrong},
		{"η < 0.05", "(i)", vague},
		{"η < 2/a", "(i)", wrong},
		{"η < 2/a", "converges", vague},
		{"(0.1, 0.2)", "(ii)", right},
		{"between 1/a and 2/a", "(ii)", right},
		{"η > 0.1 and η < 0.2", "(ii)", right},
		{"0.2 > η > 0.1", "(ii)", right},
		{"[0.1, 0.2)", "(ii)", wrong},
		{"(0.1, 0.2]", "(ii)", wrong},
		{"0.12 to 0.18", "(ii)", vague},
		{`\frac{1}{a} < \eta < \frac{2}{a}`, "(ii)", right},
		{"> 2/a", "(iii)", right},
		{"(0.2, ∞)", "(iii)", right},
		{"η ≥ 0.2", "(iii)", wrong},
		{"greater than 1", "(iii)", vague},

		{"0.15 (r = -0.5)", "(ii)", right},
		{"0.15 (|r| < 1)", "(ii)", right},
		{"η = 0.15, r = -0.5", "(ii)", right},
		{"1.5/a (r = -0.5)", "(ii)", right},
		{"0 < η < 0.1 (r > 0)", "(i)", right},
		{"0.1 < η < 0.19", "(ii)", vague},
	})
}

func TestClaimsAboutABowl(t *testing.T) {
	t.Parallel()
	weights := []expr.Name{"w1", "w2"}
	judgeAll(t, "5w1^2 + w2^2/2", weights, []claimed{
		{"0.05", "no oscillation", right},
		{"0.1", "one-sided", right},
		{"0.15", "no oscillation", wrong},
		{"0.15", "oscillatory", right},
		{"0.15", "oscillation in one coordinate", right},
		{"0.15", "oscillates in w₁ only", right},
		{"0.15", "oscillates in w2 only", wrong},
		{"0.15", "oscillates in w1 but not in w2", right},
		{"0.15", "w1 oscillates, w2 converges monotonically", right},
		{"0.15", "oscillates in both coordinates", wrong},
		{"0.2", "divergent", wrong},
		{"0.25", "divergent", right},
		{"1.5", "oscillatory", wrong},
		{"0.25", "diverges in w1", right},
		{"0.25", "oscillation in one coordinate", wrong},
		{"impossible", "oscillation in one coordinate", wrong},
	})
	judgeAll(t, "w1^2/2 + w2^2/2", weights, []claimed{
		{"impossible", "oscillation in one coordinate", right},
		{"not possible", "one coordinate only oscillates", right},
		{"1.5", "one coordinate", wrong},
		{"1.5", "oscillates in both coordinates", right},
		{"none", "divergent", wrong},
		{"impossible", "one coordinate", right},
	})
}

func TestRoundedEnds(t *testing.T) {
	t.Parallel()
	// The thresholds of 3w² are 1/6 and 1/3, and those of 8w² are 0.0625 and 0.125.
	judgeAll(t, "3w^2", []expr.Name{"w"}, []claimed{
		{"0.16 < η < 0.33", "(ii)", right},
		{"0.17 ≤ η ≤ 0.33", "(ii)", right},
		{"0.1666667 < η < 0.3333333", "(ii)", right},
		{"1/6 < η ≤ 1/3", "(ii)", wrong},
		{"0.17 < η < 0.34", "(ii)", wrong},
		{"0.33", "(iii)", wrong},
	})
	judgeAll(t, "8w^2", []expr.Name{"w"}, []claimed{
		{"0.06 < η < 0.13", "(ii)", right},
		{"η > 0.12", "(iii)", right},
		{"η > 0.124", "(iii)", wrong},
	})
}

func TestOutcomes(t *testing.T) {
	t.Parallel()
	actual := []descent.Outcome{
		descent.Overflowed, descent.Diverged, descent.Slow, descent.NearlyThere, descent.Converged,
	}
	for words, want := range map[string]string{
		"diverges":                        "✓✓✗✗✗",
		"Blows up":                        "✓✓✗✗✗",
		"NaN":                             "✓✗✗✗✗",
		"slow":                            "✗✗✓✓✗",
		"converges slowly":                "✗✗✓✓✗",
		"too slow, needs more iterations": "✗✗✓✓✗",
		"nearly there":                    "✗✗✗✓≈",
		"converged":                       "✗✗✗✓✓",
		"converges":                       "✗✗≈✓✓",
		"not yet converged":               "≈≈✓✓✗",
		"does not converge":               "✓✓≈≈✗",
	} {
		outcome, ok := claim.ReadOutcome(words)
		got := ""
		for _, each := range actual {
			got += outcome.Judge(each).Symbol()
		}
		if !ok || got != want {
			t.Errorf("%q is judged %s (understood: %v), want %s", words, got, ok, want)
		}
	}
}
