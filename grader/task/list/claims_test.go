package list_test

import (
	"regexp"
	"strings"
	"testing"

	"stepcheck/fixtures/trial"
	"stepcheck/grader"
	"stepcheck/grader/terminal"
	"stepcheck/problems"
)

func TestGridsOfRegimes(t *testing.T) {
	t.Parallel()
	// Cases 1, 4 and 5 have thresholds at 1 and 2; case 3 at 0.1 and 0.2; and cases 2 and 6 at 10 and 20.
	checkAll(t, []work{
		{name: "bare step sizes", problem: "parabola-regimes", score: 6. / 18, file: `
			case;0.5;1.5;2.5
			1;one-sided;oscillates;diverges
			5;one-sided;oscillates;diverges`},
		{name: "named in every header", problem: "parabola-regimes", score: 5. / 18, file: `
			;η = 0.15;η = 0.5;η = 1.5;η = 2.5
			Case 3;(ii);(iii);-;
			Case 4;(i);(i);(ii);(iii)`},
		{name: "a wrong cell", problem: "parabola-regimes", score: 4. / 18, wrong: "blows up", file: `
			case \ η;5;15;25
			2;monotone;oscillatory;divergent
			6;monotone;blows up;divergent`},
		{name: "after the constants", problem: "parabola-regimes", score: 4. / 18, file: `
			case;a;b;c;0.5;1.5
			4;1;0;10;one-sided;oscillates
			5;1;1;1;one-sided;oscillates`},
		{name: "in terms of a", problem: "parabola-regimes", score: 1, file: `
			case;0 < η < 1/a;1.5/a;η > 2/a
			all;(i);(ii);(iii)`},
		{name: "under a title", problem: "parabola-regimes", score: 2. / 18, file: `
			;step size
			case;0.5;1.5
			1;one-sided;oscillates`},
		{name: "bowls", problem: "bowl-regimes", score: 5. / 16, file: `
			function;0.05;0.15;0.25
			f1;no oscillation;no oscillation;no oscillation
			f2;no oscillation;oscillates in w1 only;diverges
			f4;no oscillation;;`},
		{name: "words that are not understood", problem: "parabola-regimes", needsPerson: true, file: `
			case;0.5;1.5;2.5
			1;one-sided;wobbles;diverges`},
	})
}

func TestGridsOfOutcomes(t *testing.T) {
	t.Parallel()
	checkAll(t, []work{
		{name: "the whole study", problem: "batch-rates", score: 1, file: `
			alpha;10;1000;2000;5000
			0.05;diverges;NaN;;
			0.001;slow;slow;;
			0.005;-;nearly there;-;-
			0.01;;converged;converged;converged`},
		{name: "named in every header", problem: "batch-rates", score: 3. / 8, wrong: "converged", file: `
			;10 iterations;1000 iterations
			α = 0.05;diverges;diverges
			α = 0.001;converged;slow`},
		{name: "as pandas writes a pivot table", problem: "batch-rates", score: 4. / 8, file: `
			;outcome;outcome
			iterations;10;1000
			alpha;;
			0.001;slow;slow
			0.05;diverges;diverges`},
		{name: "a rate in 32 bits", problem: "batch-rates", score: 1. / 8, file: `
			alpha;iterations;outcome
			0.05000000074505806;10;diverges`},
		{name: "a list that names its values", problem: "batch-rates", score: 1. / 8, file: `
			alpha;iterations;outcome
			α = 0.05;10 iterations;diverges`},
	})
}

func TestClaimsWithNoHeaderToGoBy(t *testing.T) {
	t.Parallel()
	checkAll(t, []work{
		{name: "regimes", problem: "parabola-regimes", score: 3. / 18, wrong: "oscillates", file: `
			1;0.5;one-sided
			1;1 < η < 2;zig-zags to the minimum
			1;2.5;diverges
			2;0.5;oscillates`},
		{name: "in French", problem: "parabola-regimes", score: 3. / 18, file: `
			cas;régime;pas
			3;(i);0,05
			3;(ii);0,15
			3;(iii);0,25`},
		{name: "outcomes", problem: "batch-rates", score: 3. / 8, file: `
			0.05;10;diverges
			0.05;1000;NaN
			0.001;10;slow`},
		{name: "a run with a remark on each step", problem: "parabola-regimes", needsPerson: true, file: `
			t;w;regime
			1;0.5;one-sided
			2;0.25;one-sided
			3;0.025;one-sided`},
	})
}

func TestFeedbackOnARangeSaysWhichEndIsOut(t *testing.T) {
	t.Parallel()
	for claim, says := range map[string]string{
		"0.05 < η < 0.2":  "The lower end of the range is too low. Work",
		"0.1 < η < 0.3":   "The upper end of the range is too high. Work",
		"η > 0":           "too low. The upper end of the range is too high.",
		"0.1 < η ≤ 0.2":   "The upper end itself does not belong",
		"0.01 < η < 0.02": "No η in this range",
	} {
		file := "case;eta;regime\n3;" + claim + ";oscillates and converges"
		checkAll(t, []work{{name: claim, problem: "parabola-regimes", file: file, wrong: "oscillates and converges", says: says}})
	}
}

func TestOnlyARevealedReportNamesAnotherEta(t *testing.T) {
	t.Parallel()
	file := csv(rowsOf(`
		case;eta;regime
		1;eta > 0;one-sided
		2;eta > 0;oscillates and converges
		3;eta > 0;diverges
		4;impossible;diverges`))
	namesEta := regexp.MustCompile(`η (?:=|<|>) [\d.]+`)
	for _, reveal := range []bool{false, true} {
		g := grader.New(trial.Must(problems.Load("parabola-regimes")), grader.Options{Reveal: reveal})
		text := strings.Join(strings.Fields(terminal.Report(trial.Check(t, g, file), false)), " ")
		if namesEta.MatchString(text) != reveal || strings.Contains(text, "counterexample") != reveal {
			t.Errorf("with reveal %v:\n%s", reveal, text)
		}
	}
}

func TestTheEndsOfARangeFollowTheProblemsPrecision(t *testing.T) {
	t.Parallel()
	// The run diverges beyond 1/3.
	const steep = "ask = 'regimes'\nobjective = '3*w^2'\nweights = ['w']\n[marking]\n"
	for marking, rightEnds := range map[string]string{
		"decimals = 1":               "0.3 0.33 0.3333",
		"decimals = 2":               "0.33 0.3333",
		"decimals = 4\nfigures = 4":  "0.3333",
		"decimals = 8\nfigures = 10": "",
	} {
		g := trial.Grader(trial.Write(t, t.TempDir(), "steep.toml", steep+marking))
		var got []string
		for _, end := range []string{"0.3", "0.33", "0.3333"} {
			if trial.Check(t, g, "eta;regime\nη > "+end+";diverges").Score > 0 {
				got = append(got, end)
			}
		}
		if strings.Join(got, " ") != rightEnds {
			t.Errorf("with %s, %v are right, want %s", marking, got, rightEnds)
		}
	}
}
