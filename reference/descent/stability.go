package descent

import (
	"math"
	"math/cmplx"

	"gonum.org/v1/gonum/mat"

	"stepcheck/reference"
	"stepcheck/reference/expr"
	"stepcheck/reference/number"
)

// Stability says whether a run diverges if it is left to go on.
type Stability struct {
	Diverges bool
	// Growth is the factor by which errors grow in each pass. It is 0 unless the cost is quadratic.
	Growth float64
	// SafeEta is a round η at which the run does not diverge; it is undefined where none was found.
	SafeEta number.Number
}

// Stability judges a quadratic cost by the eigenvalues of one pass, and any other by running it.
func (d Descent) Stability() Stability {
	isLinear := d.isQuadratic() && !d.adapts()
	diverges := Descent.blowsUp
	var stability Stability
	if isLinear {
		stability.Growth = d.growth()
		diverges = func(trial Descent) bool { return trial.growth() > 1+1e-9 }
	}
	if stability.Diverges = diverges(d); !stability.Diverges {
		return stability
	}
	const tries = 24
	trial := d
	for i := range tries {
		// 5, 2 and 1 in each power of ten, downward.
		round := number.Decimal{Digits: []string{"5", "2", "1"}[i%3], Exponent: d.Eta.Wide().Magnitude() - i/3}
		trial.Eta = round.Number()
		if trial.Eta.Cmp(d.Eta.Abs()) < 0 && !diverges(trial) && (!isLinear || trial.settles()) {
			stability.SafeEta = trial.Eta
			break
		}
	}
	return stability
}

func (d Descent) isQuadratic() bool {
	cost := d.Objective
	if cost == nil {
		cost = d.penalised(d.Cost.Substitute(expr.Bindings{Pred: d.Model}), "")
	}
	return cost.Degree(d.Weights) == 2
}

// settles rules out an η that only bounces.
func (d Descent) settles() bool {
	larger := d
	larger.Eta = d.Eta.Mul(number.Fraction(101, 100))
	return larger.growth() <= 1+1e-9
}

// growth is the spectral radius of one pass, which without momentum is an affine map of the weights.
func (d Descent) growth() float64 {
	if d.Momentum.Form != "" {
		return d.growthByRunning()
	}
	n := len(d.Weights)
	plain := d
	plain.Steps = 1
	run := reference.NewRough(plain.Build())
	origin := run.StateAt(run.LastRow(), make([]number.Wide, n), nil)
	// A nudge as large as the pass's own effect is not lost in that effect's rounding.
	nudge := number.Float(1)
	for _, weight := range origin {
		nudge = nudge.Max(weight.Abs())
	}
	pass := mat.NewDense(n, n, nil)
	for j := range n {
		start := make([]number.Wide, n)
		start[j] = nudge
		for i, weight := range run.StateAt(run.LastRow(), start, nil) {
			pass.Set(i, j, weight.Sub(origin[i]).Div(nudge).Float64())
		}
	}
	var eigen mat.Eigen
	if size := mat.Norm(pass, 1); math.IsInf(size, 0) || math.IsNaN(size) || !eigen.Factorize(pass, mat.EigenNone) {
		return math.Inf(1)
	}
	radius := 0.0
	for _, value := range eigen.Values(nil) {
		radius = max(radius, cmplx.Abs(value))
	}
	return radius
}

// growthByRunning compares the largest weights of two stretches of a long run.
// It is 1 unless the weights grow tenfold between them.
func (d Descent) growthByRunning() float64 {
	trial := d
	trial.StopBelow = number.Number{}
	trial.Steps = 1
	const leastSteps, mostSteps, shareOfWork = 4, 400, 20
	trial.Steps = max(leastSteps, min(mostSteps, reference.MaxWork/shareOfWork/trial.Build().Work()))
	var largest [2]number.Wide
	run := trial.Build()
	weights := run.Of(Weights)
	run.Run(number.DefaultBits/2, func(row int, values reference.Row) {
		half := 2 * row / (run.LastRow() + 1)
		for _, at := range weights {
			largest[half] = largest[half].Max(values[at].Wide().Abs())
		}
	})
	if gain := largest[1].Div(largest[0]).Log10(); gain > 1 {
		return math.Pow(10, 2*gain/float64(trial.Steps))
	}
	return 1
}

// blowsUp reports whether the run ends at a far higher cost than it began with, or at none.
func (d Descent) blowsUp() bool {
	total := d.Total()
	before := total.Eval(expr.Bind(d.Weights, d.Start))
	start := make([]number.Wide, len(d.Start))
	for k, value := range d.Start {
		start[k] = value.Wide()
	}
	run := reference.NewRough(d.Build())
	var final []number.Number
	for _, value := range run.StateAt(run.LastRow(), start, nil) {
		final = append(final, value.Number())
	}
	after := total.Eval(expr.Bind(d.Weights, final))
	return !after.IsFinite() || after.Sub(before).Cmp(before.Abs().Add(number.Int(1)).Mul(number.Int(100))) > 0
}
