package grader_test

import (
	"math"
	"strings"
	"testing"

	"stepcheck/fixtures/simulated"
	"stepcheck/fixtures/trial"
	"stepcheck/grader/report"
)

// symbols writes the verdicts on the cells that are in the file, in order.
func symbols(r *report.Report) string {
	var text strings.Builder
	for _, c := range r.Problems[0].Cells {
		if c.At.Row > 0 {
			text.WriteString(c.Verdict.Symbol())
		}
	}
	return text.String()
}

// said joins all that a report says in words.
func said(r *report.Report) string {
	var lines []string
	for _, p := range r.Problems {
		for _, f := range p.Findings {
			lines = append(append(lines, string(f.Mistake), f.Headline()), f.Details()...)
		}
		lines = append(append(lines, p.Remarks...), p.Arithmetic...)
	}
	return strings.Join(append(lines, r.Unmarked...), "\n")
}

type answerCase struct {
	name, problem, file string
	verdicts            string
	score               float64
	says                string
}

func (c answerCase) run(t *testing.T) {
	r := trial.Check(t, graders[c.problem], strings.ReplaceAll(c.file, "|", "\n"))
	if got := symbols(r); got != c.verdicts && c.verdicts != "" || math.Abs(r.Score-c.score) > 1e-6 ||
		!strings.Contains(said(r), c.says) {
		t.Errorf("got %s and %v, want %s and %v, saying %q\n%s", got, r.Score, c.verdicts, c.score, c.says, said(r))
	}
}

func TestSingleValuesAndClaims(t *testing.T) {
	t.Parallel()
	const claims, bowls = "case;eta;regime|", "function;eta;regime|"
	for _, c := range []answerCase{
		{"minima with their constants", "parabola-minima", "Case;a;b;c;w*;L(w*)|5;1;1;1;-1;0.5|6;0.1;-1;-1;10;-6",
			"✓✓✓✓", 4. / 12, "Still to do: case 1"},
		{"minima transposed", "parabola-minima", "case;1;5;6|w*;0;-1;10|L*;0;1/2;-6", "✓✓✓✓✓✓", 0.5, ""},
		{"minima in words", "parabola-minima", "Case;Minimiser;Minimum value|Case 5;w = -1;0,5", "✓✓", 2. / 12, ""},
		{"a minimum follows from its minimiser", "parabola-minima", "case;w*;L*|5;1;2.5", "✗→", 1. / 12,
			"dropped-sign"},
		{"cases as NumPy saves them", "parabola-minima", "# case,w*,L*|5.000e+00,-1.000e+00,5.000e-01|6.0,10.0,-6.0",
			"✓✓✓✓", 4. / 12, ""},
		{"answers before their questions", "exp-formulas", "answer,question|w0 e^(w1 x),Prediction|y - Pred,Loss",
			"✓✓", 0.5, ""},
		{"names beside a column of notes", "quad-procedure",
			`question,answer,notes|locals,"w2, Dw2",checked|return,w2,checked`, "✓✓", 2. / 9, ""},
		{"names that a comma has parted", "quad-procedure", "question,answer|locals,w2,Dw2|return,w2", "✓✓", 2. / 9,
			""},
		{"a minimiser as a pair", "bowl-minima", "bowl;(w1*, w2*);min f|f4;(-5, 3);-19|f₂;(0, 0);0", "✓✓✓✓✓✓", 0.5, ""},

		{"regimes across", "parabola-regimes",
			"case;(i) one-sided;(ii) oscillates and converges;(iii) diverges|1;0.5;1.5;2.5|3;0.05;0.25;0.25", "✓✓✓✓✗✓",
			4. / 18, "r = 1 − ηa = -1.5"},
		{"a case written once", "parabola-regimes", claims + "2;5;monotone|;15;oscillatory|;25;divergent", "✓✓✓",
			3. / 18, ""},
		{"every case at once", "parabola-regimes",
			claims + "all;0 < η < 1/a;(i)|all;1/a < η < 2/a;(ii)|all;η > 2/a;(iii)", strings.Repeat("✓", 18), 1, ""},
		{"a repeat earns nothing more", "parabola-regimes", claims + "1;0.5;one-sided|1;0.4;one-sided", "✓✓", 1. / 18,
			""},
		{"a wrong claim cancels its slot", "parabola-regimes", claims + "1;0.5;one-sided|1;1.5;one-sided", "✓✗", 0, ""},
		{"a hedge earns neither", "parabola-regimes", claims + "1;1.5;oscillatory|1;1.5;divergent", "✓✗", 0,
			"claimed for two regimes"},
		{"true, but no regime", "parabola-regimes", claims + "1;2;oscillates for ever|1;-1;diverges", "✓✓", 0,
			"none of the regimes"},
		{"vague", "parabola-regimes", claims + "1;0.5;converges", "≈", 0.5 / 18, "does not single out"},
		{"words that are not understood", "parabola-regimes", claims + "1;0.5;wobbly|1;1.5;(ii)", "?✓", 1. / 18,
			"oscillates and diverges"},
		{"a range too wide", "parabola-regimes", claims + "3;0 < η < 0.2;one-sided", "✗", 0,
			"upper end of the range is too high"},
		{"impossible", "bowl-regimes", bowls + "f1;impossible;oscillation in one coordinate|f2;impossible;oscillation in one coordinate", "✓✗", 1. / 16, ""},
		{"each coordinate is explained", "bowl-regimes", bowls + "f2;0.15;no oscillation", "✗", 0,
			"in w2, r = 1 − ηa = 0.85"},
		{"a start that stills a coordinate", "bowl-regimes",
			"function;eta;start;regime|f1;1.5;(4, 0);oscillation in one coordinate|f4;0.5;(-5, 3);no oscillation",
			"✓✗", 1. / 16, "starts at the minimum"},

		{"outcomes", "batch-rates", "α;iterations;result|0.05;10;NaN|0.05;1000;NaN|0.005;1000;slow|0.001;1000;converges|0.01;1000;converged", "✗✓✓≈✓", 3.5 / 8, ""},
		{"outcomes of other runs", "batch-rates",
			"alpha;iterations;outcome|0.0115;100;diverges|0.0114;100;diverges|-0.001;10;diverges", "✓✗✓", 0, ""},
		{"predictions by default", "batch-predict",
			"x1;x2;prediction|3.1;5.5;9.5|3.3;5.9;10.2|3.5;6.3;10.9|3.7;6.7;11.6|3.9;7.1;12.3", "✓✓✓✓✓", 1, ""},
		{"predictions that overflow", "batch-predict",
			"alpha;0.05|iterations;1000||x1;x2;prediction|3.1;5.5;nan|3.3;5.9;#NUM!|3.5;6.3;inf|3.7;6.7;11.6", "✓✓✓✗",
			0, "earn nothing"},
		{"a prediction past float64", "batch-predict",
			"alpha;0.05|iterations;1000||x1;x2;prediction|3.1;5.5;2.6246e887", "✓", 0.2, ""},
		{"NaN where nothing overflows", "batch-predict", "alpha;0.05|iterations;10||x1;x2;prediction|3.1;5.5;NaN", "✗",
			0, ""},
		{"a bare 0", "exp-predict", "f(4);0", "!", 0, "could a guess"},
		{"near, with no table", "exp-predict", "prediction at x = 4;6e19", "!", 0, ""},
		{"half-squared", "exp-predict", "x;prediction|4;7.01×10^19", "✓", 1, ""},
		{"far off", "exp-predict", "f(4);54.6", "✗", 0, ""},

		{"formulas in one column", "exp-formulas",
			"Prediction = w0*e^(w1*x)|Loss = y - Prediction|Dw0 = -Loss*e^(w1*x)|Dw1 = -Loss*w0*x*e^(w1*x)", "✓✓✓✓", 1,
			""},
		{"one convention only", "exp-formulas", "Dw0;-2*Loss*exp(w1*x)|Dw1;-Loss*x*Pred", "✓✗", 0.25, "cost-factor"},
		{"a wrong sign", "exp-formulas", "question;answer|∂C/∂w0;2 Loss e^(w1 x)", "✗", 0, "gradient-sign"},
		{"blanks", "quad-procedure", "question;answer|Dw2;-2*Loss*X**2|Dw1;-2XLoss|Dw0;Dw1/X|update;w2 -= eta*Dw2|stop;Dw2 < 1e-8|return;w2", "✓✓✗✓✗✓", 4. / 9, "It uses Dw1"},
	} {
		t.Run(c.name, c.run)
	}
}

func TestOtherWaysOfWritingAnswers(t *testing.T) {
	t.Parallel()
	const claims = "case;eta;regime|"
	for _, c := range []answerCase{
		{"cases by their constants", "parabola-minima", ";a;b;c;w_star;L_star|0;1;1;1;-1;0.5|1;0.1;-1;-1;10;-6",
			"✓✓✓✓", 4. / 12, ""},
		{"a 0 that was searched for", "parabola-minima", "case;w*;L*|1;1e-16;0.00003|2;0.02;0", "✓✓✗✓", 3. / 12, ""},
		{"a point under w*", "bowl-minima", "function;w*;f*|f4;(-5, 3);-19", "✓✓✓", 0.25, ""},
		{"a point under minimizer", "bowl-minima", "function;minimizer;minimum|f4;(-5, 3);-19", "✓✓✓", 0.25, ""},

		{"a column for each end", "parabola-regimes",
			"case;regime;eta_min;eta_max|1;one-sided;0;1|1;oscillatory;1;2|1;diverges;2;inf|2;oscillatory;10;30",
			"✓✓✓✗", 3. / 18, ""},
		{"ranges in a, with no case", "parabola-regimes", "eta;regime|η > 2/a;(iii)", "✓✓✓✓✓✓", 1. / 3, ""},
		{"a value in brackets", "parabola-regimes", claims + "2;η > 2/a (20);(iii)|3;η > 2/a (20);(iii)", "✓?",
			1. / 18, "in brackets"},
		{"away from the minimum", "parabola-regimes",
			claims + "1;2.5;oscillates away from the minimum|2;15;oscillates away", "✓✗", 1. / 18, ""},
		{"impossible, with a reason", "bowl-regimes",
			"function;eta;regime|f1;impossible (same curvature);oscillation in one coordinate", "✓", 1. / 16, ""},
		{"short of the limit", "batch-rates", "α;iterations;result|0.001;1000;close but not converged|0.001;10;not enough iterations|0.05;1000;overflow error", "✓✓✓", 3. / 8, ""},
		{"a note after a number", "exp-predict", "x;prediction|4;7.01e19 (very large)", "✓", 1, ""},

		{"from one's own Loss", "exp-formulas",
			"Prediction;w0 e^(w1 x)|Loss;Pred - y|Dw0;2 Loss e^(w1 x)|Dw1;-2 Loss x Pred", "✓✗→✓", 0.75, ""},
		{"from one's own model", "exp-formulas",
			"Prediction;w0 e^(w1 + x)|Loss;y - w0 e^(w1 + x)|Dw0;-2 Loss e^(w1 + x)|Dw1;-2 Loss w0", "✗→→✗", 0.5, ""},
		{"a trivial model frees nothing", "exp-formulas", "Prediction;w0|Dw0;-2 Loss|Dw1;0 x", "✗✗✗", 0, ""},
		{"a Cost that is given counts", "exp-formulas",
			"Prediction;w0 e^(w1 x)|Loss;y - Pred|Cost;Loss^3|Dw0;-2 Loss e^(w1 x)|Dw1;-2 Loss x Pred", "✓✓✗✓✓", 0.8,
			""},
		{"an equals sign in its own cell", "exp-formulas", "Prediction;=;w0 e^(w1 x)|Loss function;=;y_true - y_pred",
			"✓✓", 0.5, ""},
		{"the value of η", "quad-procedure", "update;w2 := w2 - 0.01*Dw2", "✓", 1. / 9, ""},
		{"another value of η", "quad-procedure", "update;w2 := w2 - 0.1*Dw2", "✗", 0, ""},
	} {
		t.Run(c.name, c.run)
	}
}

func TestAuthoredAnswersMayBeRounded(t *testing.T) {
	t.Parallel()
	// 3w² has thresholds 1/6 and 1/3. u² + uv + 2v² has curvatures 3 ± √2.
	const third = "ask = 'formulas'\nobjective = 'w^2'\nweights = ['w']\n[[questions]]\nname = 'share'\nanswer = '1/3'"
	const steep, tilted = "ask = 'regimes'\nobjective = '3*w^2'\nweights = ['w']",
		"ask = 'regimes'\nobjective = 'u^2 + u*v + 2*v^2'\nweights = ['u', 'v']"
	for _, c := range []struct{ problem, work, verdicts string }{
		{third, "share;0.333", "✓"},
		{third, "share;0.34", "✗"},
		{steep, "eta;regime\n0 < η < 0.17;(i)\n0.166 < η < 0.33;(ii)\nη > 0.3;(iii)", "✓✓✗"},
		{tilted, "eta;regime\nη > 2/(3 + sqrt(2));divergent", "✓"},
	} {
		if r := trial.Check(t, trial.Grader(trial.Write(t, t.TempDir(), "own.toml", c.problem)),
			c.work); symbols(r) != c.verdicts {
			t.Errorf("%q is %s, want %s", c.work, symbols(r), c.verdicts)
		}
	}
}

func TestOtherWaysOfLabellingRuns(t *testing.T) {
	t.Parallel()
	// L′(2) = 21 and L′(1.58) = 7.297248, and with momentum the second step adds 0.9 × 21 to that.
	const function, runs = "L(w);w^4 - 3w^2 + w|", "|0;2;2|1;1.58;1.58|2;1.4341;1.0561"
	for _, c := range []answerCase{
		{"GD is no gradient", "momentum", function + "eta;0.02|beta;0.9||t;GD;Momentum" + runs, "", 1, ""},
		{"SGD", "momentum", function + "eta;0.02|beta;0.9||t;SGD;SGD+momentum" + runs, "", 1, ""},
		{"γ beside η", "momentum", function + "eta;0.02|gamma;0.9||t;plain;momentum" + runs, "", 1, ""},
		{"γ beside β", "momentum", function + "γ;0.02|beta;0.9||t;plain;momentum" + runs, "", 1, ""},
		{"α and γ", "momentum", "L(w);lambda w: w**4 - 3*w**2 + w|gamma;0.9|alpha;0.02||t;plain;momentum" + runs, "",
			1, ""},
		{"comment lines", "parabola-runs", "# case=1 eta=0.5|t,w|0,4|1,2|2,1|# case=1 eta=1.5|t,w|0,4|1,-2|2,1",
			"✓✓✓✓✓✓", 2. / 3, ""},
		{"choices side by side", "parabola-runs", "case=1,eta=0.5|t,w|0,4|1,2|2,1", "✓✓✓", 1. / 3, ""},
		{"a start from NumPy", "bowl-runs", "function;f1|eta;0.5|start;np.array([4., 8.])||t;w|0;(4, 8)|1;(2, 4)|2;(1, 2)", "✓✓✓✓✓✓", 0.25, ""},
	} {
		t.Run(c.name, c.run)
	}
}

func TestWhatIsWrittenUnderATable(t *testing.T) {
	t.Parallel()
	const oldWeights = "j,x,y,w0,w1,Pred,Loss\n1,1,2,0,0,0,2\n1,2,7,0.4,0,0.4,6.6\n1,3,20,1.72,1.056,40.8671,-20.8671\n"
	for under, want := range map[string][2]float64{
		"Final,,,-97.44,-510.61\n\nPrediction at x = 4,0": {1, 1},
		"\nFinal w0,-97.44\nFinal w1,-510.61\nf(4),0":     {1, 1},
		"\n\"Final answer: w0 = -97.44, w1 = -510.61\"":   {1, 0},
		"Final,,,-97.44,510.61":                           {0.9, 0},
	} {
		got := scores(trial.Check(t, trial.Grader("worksheet"), oldWeights+under))
		if got["exp-table"] != want[0] || got["exp-predict"] != want[1] {
			t.Errorf("%q earns %v, want %v", under, got, want)
		}
	}
}

func TestRunsThatShowNothingEarnNothing(t *testing.T) {
	t.Parallel()
	const run = "case;5|eta;0.3||t;w|"
	for _, c := range []answerCase{
		{"η = 0", "parabola-runs", "case;5|eta;0||t;w|0;5|1;5|2;5|3;5", "", 0, "nothing moves"},
		{"a start at the minimum", "parabola-runs", run + "0;-1|1;-1|2;-1|3;-1", "", 0, "gradient is 0"},
		{"one row", "parabola-runs", run + "0;5", "", 0, "not a run"},
		{"the start, then w*", "parabola-runs", run + "0;5|1;-1|2;-1|3;-1|4;-1|5;-1|6;-1|7;-1|8;-1|9;-1|10;-1", "", 0,
			"should move"},
		{"ascent with a tiny η", "parabola-runs",
			"case;1|eta;0.0001||t;w|0;5|1;5.0005|2;5.00100005|3;5.00150015|4;5.0020003", "", 0.7 / 3, "update-sign"},
		{"β = 0", "momentum", "L(w);w^4 - 3w^2 + w|eta;0.02|beta;0||t;w (plain);w (momentum)|0;2;2|1;1.58;1.58|2;1.4341;1.4341", "", 0.5, "no momentum"},
	} {
		t.Run(c.name, c.run)
	}
}

func TestLongRuns(t *testing.T) {
	t.Parallel()
	// With a = 1 and w* = 0, w(t) = 5·(1 − η)^t.
	for _, c := range []answerCase{
		{"sampled", "parabola-runs", "case;1|eta;0.01||t;w|0;5|1;4.95|10;4.5219|100;1.8302|1000;0.0002", "✓✓✓✓✓",
			1. / 3, ""},
		{"sampled, with dots", "parabola-runs", "case;1|eta;0.01||t;w|0;5|1;4.95|...;...|100;1.9302", "✓✓✗", 0.5 / 3,
			""},
		{"overflowing", "parabola-runs", "case;1|eta;4||t;w|0;5|1;-15|100;2.5769e48|1000;inf", "✓✓✓✓", 1. / 3, ""},
		{"overflowing too soon", "parabola-runs", "case;1|eta;4||t;w|0;5|1;-15|10;295245|50;inf", "✓✓✓✗", 2. / 3 / 3,
			"within what a computer can hold"},
	} {
		t.Run(c.name, c.run)
	}
}

func TestWhereARunEnds(t *testing.T) {
	t.Parallel()
	// The minima of w⁴ − 3w² + w are at 1.1309 and, lower, at −1.3008.
	table := simulated.Momentum(simulated.Student{Style: simulated.Style{Decimals: 5}}, simulated.Classical, 0.02, 0.9,
		2, 150).CSV()
	for statements, want := range map[string]float64{
		"plain ends at,1.13\nmomentum ends at,-1.30":               1,
		"plain ends,local minimum\nmomentum ends,global minimum":   1,
		"plain ends,global minimum\nmomentum ends,global minimum":  0.95,
		"Plain GD converges to: -1.3\nMomentum converges to: 1.13": 0.9,
	} {
		if r := trial.Check(t, graders["momentum"], table+"\n"+statements); r.Score != want {
			t.Errorf("%q scores %v, want %v\n%s", statements, r.Score, want, said(r))
		}
	}
}

func TestAMissingChoiceIsAskedForByName(t *testing.T) {
	t.Parallel()
	const run = "case,1\n\nt,w\n0,5\n1,2.5\n" // one step fits some η whatever it is
	if _, err := graders["parabola-runs"].Check(trial.Files(run)); err == nil ||
		!strings.Contains(err.Error(), "give eta above") {
		t.Errorf("got %v, want to be asked for eta", err)
	}
	if r := trial.Check(t, trial.Grader("parabola-runs", "eta=0.5"), run); symbols(r) != "✓✓" {
		t.Errorf("with --set, got %s", symbols(r))
	}
}

func TestAPredictionFollowsFromTheStudentsTable(t *testing.T) {
	t.Parallel()
	// 5·e^(4·2) = 14904.79
	const table = "x,y,w0,w1\n1,2,0.2,0\n2,7,0.88,0.272\n3,20,5,2\n"
	for answer, want := range map[string]float64{"14900": 1, "5e^8": 1, "0": 0} {
		if r := trial.Check(t, trial.Grader("worksheet"), table, "f(4),"+answer); scores(r)["exp-predict"] != want {
			t.Errorf("%s earns %v, want %v", answer, scores(r), want)
		}
	}
}
