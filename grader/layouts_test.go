package grader_test

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"stepcheck/fixtures/simulated"
	"stepcheck/fixtures/trial"
	"stepcheck/grader/report"
)

type lines = [][]string

func semicolons(sheet lines) string {
	var text strings.Builder
	for _, line := range sheet {
		text.WriteString(strings.Join(line, ";") + "\n")
	}
	return text.String()
}

func parsed(text string) (sheet lines) {
	for line := range strings.SplitSeq(text, "\n") {
		sheet = append(sheet, strings.Split(line, ";"))
	}
	return sheet
}

func beside(left, right lines) (sheet lines) {
	width := len(slices.MaxFunc(left, func(a, b []string) int { return len(a) - len(b) }))
	for i := range max(len(left), len(right)) {
		line := make([]string, width)
		if i < len(left) {
			copy(line, left[i])
		}
		if i < len(right) {
			line = append(line, right[i]...)
		}
		sheet = append(sheet, line)
	}
	return sheet
}

func transposed(sheet lines) (turned lines) {
	for row, line := range sheet {
		for column, text := range line {
			for len(turned) <= column {
				turned = append(turned, make([]string, len(sheet)))
			}
			turned[column][row] = text
		}
	}
	return turned
}

// A layout rearranges a table whose first line is its header.
type layout func(table lines) lines

func headed(header string) layout {
	return func(table lines) lines { return slices.Concat(parsed(header), table[1:]) }
}

func between(above, below string) layout {
	return func(table lines) lines { return slices.Concat(parsed(above), table, parsed(below)) }
}

func inserted(at int, text string) layout {
	return func(table lines) lines { return slices.Concat(table[:at], parsed(text), table[at:]) }
}

// rows rebuilds each row from a pattern: $3 is its column 3, ^3 that of the row above, and # its count from 1.
func rows(header, pattern string) layout {
	return func(table lines) lines {
		sheet := parsed(header)
		for i := 1; i < len(table); i++ {
			text := regexp.MustCompile(`[$^]\d|#-?\d?`).ReplaceAllStringFunc(pattern, func(token string) string {
				n, _ := strconv.Atoi(token[1:])
				switch {
				case token[0] == '#':
					return strconv.Itoa(i + n)
				case token[0] == '$':
					return table[i][n]
				case i == 1:
					return "0"
				}
				return table[i-1][n]
			})
			sheet = append(sheet, parsed(text)...)
		}
		return sheet
	}
}

func then(layouts ...layout) layout {
	return func(table lines) lines {
		for _, change := range layouts {
			table = change(table)
		}
		return table
	}
}

const (
	lineHeader = "j;x;y;Pred;Loss;Dw0;Dw1;New w0;New w1"
	lineData   = "x;y\n1;1\n2;4\n3;9\n4;16\n5;25"
)

var lineLayouts = map[string]layout{
	"calculus headers":   headed("Epoch;X;Y;ŷ;Error;∂C/∂w₀;∂C/∂w₁;w₀;w₁"),
	"short partials":     headed("pass;x;y;prediction;loss;∂w₀;∂w₁;w0(t+1);w1(t+1)"),
	"LaTeX":              headed(`$j$;$x$;$y$;$\hat{y}$;Loss;$\frac{\partial C}{\partial w_0}$;$\frac{\partial C}{\partial w_1}$;$w_0$;$w_1$`),
	"theta":              headed("iteration;x;y;h(x);y - h(x);dJ/dθ0;dJ/dθ1;θ0;θ1"),
	"slope":              headed("Epoch;Input;Target;Predicted;Residual;Gradient intercept;Gradient slope;Intercept;Slope"),
	"m and b":            headed("Epoch;x;y;y_pred;error;dE/db;dE/dm;new b;new m"),
	"a and b":            headed("epoch;x;y;yhat;e;∂SSE/∂a;∂SSE/∂b;new a;new b"),
	"B0":                 headed("Epoch;X;Y;Prediction;Error;grad0;grad1;B0(t+1);B1(t+1)"),
	"w0+1":               headed("j;x;y;pred;loss;dw0;dw1;w0+1;w1+1"),
	"capitals":           headed(strings.ToUpper(lineHeader)),
	"snake case":         headed("pass_no;x_i;y_i;y_hat;loss;grad_w0;grad_w1;w0_new;w1_new"),
	"formulas in header": headed("j;x;y;Pred = w1*x + w0;Loss = y - Pred;Dw0 = -2*Loss;Dw1 = -2*x*Loss;w0 = w0 - eta*Dw0;w1 = w1 - eta*Dw1"),
	"notes in brackets":  headed("Pass (j);Input (x);Actual (y);Prediction (w1x+w0);Loss (y-Pred);Gradient (w0);Gradient (w1);Updated w0;Updated w1"),
	"primes":             headed("j;x;y;Pred.;Loss;D w0;D w1;w0';w1'"),
	"two header rows":    headed(";Point;;;;Gradient;;New;\nj;x;y;Pred;Loss;w0;w1;w0;w1"),
	"subscripts below":   headed("j;x;y;Pred;Loss;Dw;;New w;\n;;;;;0;1;0;1"),
	"units row":          inserted(1, ";;;w1x+w0;y-Pred;-2Loss;-2xLoss;w0-ηDw0;w1-ηDw1"),

	"title and footer": between("Worksheet 3\nName:;A. Student\nID;123456\n\nQuestion 4: linear model",
		"\nFinal answer:;y = 4.07x + 0.91\nChecked twice"),
	"parameters above":  between("eta;0.01\nw0;0\nw1;0\n", ""),
	"parameters across": between("eta;w0;w1\n0.01;0;0", ""),
	"data above":        between(lineData+"\n", ""),
	"data below":        between("", "\n"+lineData),
	"totals":            between("", "Total;;;61.2;48.8;-97.6;-391;;"),
	"final weights":     between("", "\nw0;0.91\nw1;4.07"),
	"data beside":       func(table lines) lines { return beside(beside(parsed(lineData), parsed("")), table) },
	"parameters beside": func(table lines) lines { return beside(table, parsed(";Learning Rate;0.01\n;Start;0")) },
	"indented":          func(table lines) lines { return beside(parsed(";;"), slices.Concat(parsed("\n\n"), table)) },
	"transposed":        transposed,
	"transposed, title": then(transposed, between("My table\n", "\nThe end")),
	"blank rows":        then(inserted(6, "\n"), inserted(1, "")),
	"header repeated":   inserted(6, "\n"+lineHeader),
	"passes side by side": func(table lines) lines {
		return beside(beside(table[:6], parsed("")), slices.Concat(table[:1], table[6:]))
	},
	"pass banners": then(rows("x;y;Pred;Loss;Dw0;Dw1;w0;w1", "$1;$2;$3;$4;$5;$6;$7;$8"),
		inserted(6, "Pass 2"), inserted(1, "Pass 1")),
	"end of pass noted":     inserted(6, "End of first pass"),
	"starting row":          inserted(1, "0;;;;;;;0;0"),
	"starting row named":    inserted(1, "Initial;-;-;-;-;-;-;0;0"),
	"starting row of zeros": inserted(1, "0;0;0;0;0;0;0;0;0"),

	"steps from 0":      rows("step;x;y;Pred;Loss;Dw0;Dw1;w0;w1", "#-1;$1;$2;$3;$4;$5;$6;$7;$8"),
	"steps, no point":   rows("n;Pred;Loss;Dw0;Dw1;w0;w1", "#;$3;$4;$5;$6;$7;$8"),
	"no counter":        rows("Pred;Loss;Dw0;Dw1;w0;w1", "$3;$4;$5;$6;$7;$8"),
	"pass and point":    rows("pass;point;Loss;Dw0;Dw1;w0;w1", "$0;$1;$4;$5;$6;$7;$8"),
	"pass in words":     rows(lineHeader, "Pass $0;$1;$2;$3;$4;$5;$6;$7;$8"),
	"j = 1":             rows(lineHeader, "j = $0;$1;$2;$3;$4;$5;$6;$7;$8"),
	"frame index":       rows(";"+lineHeader, "#-1;$0;$1;$2;$3;$4;$5;$6;$7;$8"),
	"point as a pair":   rows("j;Training point;Pred;Loss;Dw0;Dw1;w0;w1", "$0;($1, $2);$3;$4;$5;$6;$7;$8"),
	"weights as a pair": rows("j;(x, y);Pred;Loss;Dw0;Dw1;(w0, w1)", "$0;($1, $2);$3;$4;$5;$6;($7, $8)"),
	"shuffled":          rows("New w1;Dw1;New w0;Dw0;Loss;y;x;Pred", "$8;$6;$7;$5;$4;$2;$1;$3"),
	"old weights": func(table lines) lines {
		return append(rows("x;y;w0;w1;Pred;Loss;Dw0;Dw1", "$1;$2;^7;^8;$3;$4;$5;$6")(table),
			[]string{"", "", table[10][7], table[10][8]})
	},
	"old and new, alike": rows("w0;w1;x;y;Pred;Loss;Dw0;Dw1;w0;w1", "^7;^8;$1;$2;$3;$4;$5;$6;$7;$8"),
	"extra columns": rows("j;x;y;eta;x^2;Pred;Loss;Cost;Dw0;Dw1;eta*Dw0;w0;w1;Comment",
		"$0;$1;$2;0.01;$2;$3;$4;77;$5;$6;0.5;$7;$8;ok"),
	"spacer column": rows("j;x;y;;Pred;Loss;;Dw0;Dw1;;w0;w1", "$0;$1;$2;;$3;$4;;$5;$6;;$7;$8"),
	"working shown": rows(lineHeader, "$0;$1;$2;^8*$1 + ^7 = $3;$2 - $3 = $4;≈ $5;$6;$7;$8"),
	"double spaced": rows(lineHeader, "$0;$1;$2;$3;$4;$5;$6;$7;$8\n"),
}

// wantOneSlip checks that the only fault found is the cell that holds slip.
func wantOneSlip(t *testing.T, r *report.Report, sheet lines, slip string, score float64) {
	t.Helper()
	var want []string
	for row, line := range sheet {
		if column := slices.IndexFunc(line, func(text string) bool { return strings.ReplaceAll(text, ",", ".") == slip }); column >= 0 {
			want = append(want, fmt.Sprintf("%c%d", 'A'+column, row+1))
		}
	}
	got := trial.Having(r, report.Wrong, report.Imprecise, report.Unchecked, report.Unreadable)
	if len(want) == 0 || !slices.Equal(got, want[:1]) || r.Score != score {
		t.Errorf("faults %v and score %v, want %v and %v\n%s", got, r.Score, want, score, semicolons(sheet))
	}
}

func slipped(row, column int) simulated.Student {
	return simulated.Student{Style: simulated.Style{Decimals: 4}, Slip: &simulated.Slip{Row: row, Column: column},
		Random: simulated.Seeded(5)}
}

func TestLayoutsOfAWorksheetTable(t *testing.T) {
	t.Parallel()
	table := simulated.Line.Work(slipped(2, 6))
	for name, change := range lineLayouts {
		t.Run(name, func(t *testing.T) {
			sheet := change(table.Lines())
			wantOneSlip(t, trial.Check(t, graders["line-table"], semicolons(sheet)), sheet, table.Rows[2][6], 0.9)
			wantOneSlip(t, detect(t, semicolons(sheet)), sheet, table.Rows[2][6], 0.9)
		})
	}
}

func labelled(labels string) layout {
	return func(table lines) lines { return slices.Concat(parsed(labels), table) }
}

const parabolaLabels = "case;5\neta;0.3\nstart;5\n"

var parabolaLayouts = map[string]layout{
	"plain":             labelled(parabolaLabels),
	"no gap":            labelled("case;5\neta;0.3"),
	"colons":            labelled("Case:;5\nLearning rate (η):;0.3\nInitial w:;5\n"),
	"equals signs":      labelled("case =;5\nη =;0.3\nw0 =;5"),
	"one line":          labelled("Case 5, η = 0.3, w0 = 5"),
	"one row":           labelled("case;5;;step size;0.3;;w(0);5\n"),
	"across":            labelled("case;eta;start\n5;0.3;5\n"),
	"comments":          labelled("# case=5\n# lr=0.3"),
	"constants":         labelled("a;1\nb;1\nc;1\nalpha;0.3\n"),
	"constants in line": labelled("a = 1, b = 1, c = 1, eta = 0.3"),
	"a fraction":        labelled("case;5\neta;3/10\n"),
	"below":             between("Run 1", "\n"+parabolaLabels),
	"to the right":      func(table lines) lines { return beside(beside(table, parsed("")), parsed(parabolaLabels)) },
	"to the left":       func(table lines) lines { return beside(beside(parsed(parabolaLabels), parsed("")), table) },
	"in columns":        rows("case;eta;t;w;L;grad", "5;0.3;$0;$1;$2;$3"),
	"from 1":            then(rows("iteration;w;loss;gradient", "#;$1;$2;$3"), labelled(parabolaLabels)),
	"no counter":        then(rows("w_t;L(w_t);L'(w_t)", "$1;$2;$3"), labelled(parabolaLabels)),
	"x for w":           then(headed("k;x;f(x);f'(x)"), labelled(parabolaLabels)),
	"transposed":        then(transposed, labelled(parabolaLabels)),
	"a regime stated":   labelled(parabolaLabels + "regime;converges without oscillating\n"),
	"decimal commas": func(table lines) lines {
		return parsed(strings.ReplaceAll(semicolons(labelled(parabolaLabels)(table)), ".", ","))
	},
}

func TestLayoutsOfARun(t *testing.T) {
	t.Parallel()
	table := simulated.Parabola(5, 0.3, 5, 10).Work(slipped(3, 1))
	table.Labels = nil
	for name, change := range parabolaLayouts {
		t.Run(name, func(t *testing.T) {
			sheet := change(table.Lines())
			wantOneSlip(t, trial.Check(t, graders["parabola-runs"], semicolons(sheet)), sheet, table.Rows[3][1], 0.3)
			wantOneSlip(t, detect(t, semicolons(sheet)), sheet, table.Rows[3][1], 0.3)
		})
	}
}

func TestSeveralRunsInOneFile(t *testing.T) {
	t.Parallel()
	honest := simulated.Student{Style: simulated.Style{Decimals: 4}}
	tables := []simulated.Table{
		simulated.Parabola(5, 0.3, 5, 10).Work(slipped(3, 1)), simulated.Parabola(5, 1.6, 5, 10).Work(honest),
		simulated.Parabola(5, 2.2, 5, 10).Work(honest),
	}
	var stacked, abreast, long, titled, wide lines
	wide = parsed("t")
	for i, table := range tables {
		eta := table.Labels[1][1]
		stacked = slices.Concat(stacked, table.Lines(), parsed(""))
		abreast = beside(append(abreast, nil), beside(parsed(""), table.Lines()))
		table.Labels = nil
		long = append(long, rows("", "5;"+eta+";$0;$1;$2")(table.Lines())[1:]...)
		titled = slices.Concat(titled, parsed("Case 5 with η = "+eta), table.Lines())
		if wide = beside(wide, rows("w (η="+eta+")", "$1")(table.Lines())); i == 0 {
			wide = rows("t;w (η="+eta+")", "$0;$1")(table.Lines())
		}
	}
	for name, sheet := range map[string]lines{
		"stacked": stacked, "abreast": abreast, "titled": titled,
		"long": labelled("case;eta;t;w;L")(long), "wide": labelled("case;5\n")(wide),
	} {
		t.Run(name, func(t *testing.T) {
			wantOneSlip(t, trial.Check(t, graders["parabola-runs"], semicolons(sheet)), sheet, tables[0].Rows[3][1],
				0.966666667)
		})
	}
}

func TestLayoutsOfTheRegression(t *testing.T) {
	t.Parallel()
	table := simulated.Batch(0.002, 10).Work(slipped(2, 6))
	table.Labels = nil
	for name, change := range map[string]layout{
		"theta": headed("α;0.002\niter;θ₀;θ₁;θ₂;J(θ);∂J/∂θ₀;∂J/∂θ₁;∂J/∂θ₂"),
		"J":     headed("Learning rate: 0.002\nt;theta0;theta1;theta2;J;g0;g1;g2"),
		"from 1": then(rows("Iteration;w0;w1;w2;MSE;grad w0;grad w1;grad w2", "#;$1;$2;$3;$4;$5;$6;$7"),
			labelled("alpha;0.002")),
		"α not stated": headed("t;w0;w1;w2;Loss;Dw0;Dw1;Dw2"),
		"vectors":      then(rows("t;w;Cost;gradient", "$0;[$1 $2 $3];$4;[$5 $6 $7]"), labelled("alpha;0.002")),
		"transposed":   then(transposed, labelled("alpha;0.002\n")),
		"data above":   labelled("x1;x2;y\n1.1;1.5;2.5\n1.3;1.9;3.2\n1.5;2.3;3.9\n\nalpha;0.002\n"),
	} {
		t.Run(name, func(t *testing.T) {
			sheet, slip := change(table.Lines()), table.Rows[2][6]
			if name == "vectors" {
				slip = sheet[4][3]
			}
			wantOneSlip(t, trial.Check(t, graders["batch-table"], semicolons(sheet)), sheet, slip, 0.9)
		})
	}
}

func TestLayoutsOfTheMomentumComparison(t *testing.T) {
	t.Parallel()
	const labels = "f(x) = x^4 - 3x^2 + x\nlearning rate;0.02\nmomentum;0.9\n"
	table := simulated.Momentum(slipped(2, 1), simulated.Classical, 0.02, 0.9, 2, 15)
	table.Labels = nil
	two := func(join func(a, b lines) lines) layout {
		return func(table lines) lines {
			return join(rows("Plain gradient descent\nt;w", "$0;$1")(table), rows("With momentum\nt;w", "$0;$2")(table))
		}
	}
	for name, change := range map[string]layout{
		"snake case": headed("step;w_gd;w_momentum"),
		"words":      headed("Iteration;Without momentum;With momentum"),
		"two rows":   headed(";Plain;Momentum\nt;w;w"),
		"swapped":    rows("t;x (momentum);x (GD)", "$0;$2;$1"),
		"stacked":    two(func(a, b lines) lines { return slices.Concat(a, parsed(""), b) }),
		"abreast":    two(func(a, b lines) lines { return beside(beside(a, parsed("")), b) }),
		"long": func(table lines) lines {
			return slices.Concat(rows("method;t;w", "plain;$0;$1")(table), rows("", "momentum;$0;$2")(table)[1:])
		},
	} {
		t.Run(name, func(t *testing.T) {
			sheet := labelled(labels)(change(table.Lines()))
			wantOneSlip(t, trial.Check(t, graders["momentum"], semicolons(sheet)), sheet, table.Rows[2][1], 0.95)
		})
	}
}
