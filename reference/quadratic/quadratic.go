// Package quadratic finds the minimum of a quadratic, and what each step size does on it.
package quadratic

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"stepcheck/reference/expr"
	"stepcheck/reference/number"
)

// Mode is a direction in which descent on a quadratic acts alone: each step
// multiplies the distance to the minimum by r = 1 − η·Curvature.
type Mode struct {
	Name      string // a weight's, unless the weights are coupled
	Curvature number.Number
	Direction []number.Number // of length 1
}

// Quadratic is a function with a constant Hessian and a minimum.
type Quadratic struct {
	Function *expr.Expr
	Weights  []expr.Name
	// Modes leaves out flat directions, in which descent never moves.
	Modes   []Mode
	Coupled bool
	// Minimiser and Minimum are set only where the minimiser is unique.
	Minimiser []number.Number
	Minimum   number.Number

	hessian [][]number.Number
	slope   []number.Number // the gradient at 0
}

// Errors of New.
var (
	ErrNotQuadratic = errors.New("the function is not a quadratic in the weights")
	ErrNoMinimum    = errors.New("the function has no minimum")
)

// New analyses f as a function of weights.
func New(f *expr.Expr, weights []expr.Name) (*Quadratic, error) {
	q := &Quadratic{Function: f, Weights: weights}
	origin := expr.Bind(weights, slices.Repeat([]number.Number{number.Int(0)}, len(weights)))
	for i, w := range weights {
		gradient := f.Derive(w)
		row := make([]number.Number, len(weights))
		for j, other := range weights {
			row[j] = gradient.Derive(other).Eval(nil)
			if !row[j].IsFinite() {
				return nil, ErrNotQuadratic
			}
			q.Coupled = q.Coupled || i != j && !row[j].IsZero()
		}
		q.hessian, q.slope = append(q.hessian, row), append(q.slope, gradient.Eval(origin))
		if !q.isLinear(gradient, i) {
			return nil, ErrNotQuadratic
		}
	}
	if err := q.findModes(); err != nil {
		return nil, err
	}
	if len(q.Modes) == len(weights) {
		q.Minimiser = q.solveForMinimiser()
		q.Minimum = f.Eval(expr.Bind(weights, q.Minimiser))
	}
	return q, nil
}

// isLinear rules out kinks such as |w|, whose second derivative is constant only piecewise.
func (q *Quadratic) isLinear(gradient *expr.Expr, i int) bool {
	for _, far := range []number.Number{number.Int(1_000_003), number.Int(-1_000_003)} {
		point := slices.Repeat([]number.Number{far}, len(q.Weights))
		if !gradient.Eval(expr.Bind(q.Weights, point)).Agrees(dot(q.hessian[i], point).Add(q.slope[i]), 30) {
			return false
		}
	}
	return true
}

func dot(a, b []number.Number) number.Number {
	sum := number.Int(0)
	for i := range a {
		sum = sum.Add(a[i].Mul(b[i]))
	}
	return sum
}

func (q *Quadratic) findModes() error {
	directions, largest := q.directions(), 0.0
	modes := make([]Mode, len(directions))
	for i, direction := range directions {
		// Rayleigh's quotient, worked exactly, doubles the digits of a float64 eigenvalue.
		image := make([]number.Number, len(direction))
		for j := range image {
			image[j] = dot(q.hessian[j], direction)
		}
		modes[i] = Mode{string(q.Weights[i]), dot(direction, image).Div(dot(direction, direction)), direction}
		largest = max(largest, math.Abs(modes[i].Curvature.Float64()))
	}
	for _, mode := range modes {
		const flat = 1e-20
		if mode.Curvature.IsZero() || q.Coupled && math.Abs(mode.Curvature.Float64()) < flat*largest {
			// A flat direction that slopes goes down for ever. The allowance is for the eigenvector's rounding.
			if tilt := dot(mode.Direction, q.slope).Float64(); tilt*tilt > 1e-18*dot(q.slope, q.slope).Float64() {
				return ErrNoMinimum
			}
			continue
		}
		if mode.Curvature.Sign() < 0 {
			return ErrNoMinimum
		}
		if q.Coupled {
			mode.Name = fmt.Sprintf("direction %d", len(q.Modes)+1)
			if short, _ := number.Parse(mode.Curvature.Text(12)); short.Agrees(mode.Curvature, boundaryDigits) {
				mode.Curvature = short
			}
		}
		q.Modes = append(q.Modes, mode)
	}
	if len(q.Modes) == 0 {
		return ErrNoMinimum
	}
	return nil
}

// directions returns the Hessian's eigenvectors, which are the axes unless the weights are coupled.
func (q *Quadratic) directions() [][]number.Number {
	n := len(q.Weights)
	hessian, vectors := mat.NewSymDense(n, nil), mat.NewDense(n, n, nil)
	for i := range n {
		vectors.Set(i, i, 1)
		for j := range n {
			hessian.SetSym(i, j, q.hessian[i][j].Float64())
		}
	}
	if eigen := new(mat.EigenSym); q.Coupled && eigen.Factorize(hessian, true) {
		eigen.VectorsTo(vectors)
	}
	directions := make([][]number.Number, n)
	for i := range n {
		for j := range n {
			directions[i] = append(directions[i], number.FromFloat(vectors.At(j, i)))
		}
	}
	return directions
}

// solveForMinimiser is Gauss–Jordan elimination, exact; a positive definite matrix needs no pivoting.
func (q *Quadratic) solveForMinimiser() []number.Number {
	n := len(q.Weights)
	rows := make([][]number.Number, n)
	for i := range rows {
		rows[i] = append(slices.Clone(q.hessian[i]), q.slope[i].Neg())
	}
	for pivot := range rows {
		for i := range rows {
			factor := rows[i][pivot].Div(rows[pivot][pivot])
			for j := pivot; j <= n && i != pivot; j++ {
				rows[i][j] = rows[i][j].Sub(factor.Mul(rows[pivot][j]))
			}
		}
	}
	minimiser := make([]number.Number, n)
	for i := range rows {
		minimiser[i] = rows[i][n].Div(rows[i][i])
	}
	return minimiser
}

// Offset returns how far start is from the minimum along a mode.
func (q *Quadratic) Offset(mode Mode, start []number.Number) number.Number {
	return dot(mode.Direction, start).Add(dot(mode.Direction, q.slope).Div(mode.Curvature))
}

// remaining returns how far each weight is from its limit after so many steps of plain descent.
func (q *Quadratic) remaining(start []number.Number, eta number.Number, steps int) []number.Number {
	remaining := slices.Repeat([]number.Number{number.Int(0)}, len(start))
	for _, mode := range q.Modes {
		left := q.Offset(mode, start).Mul(mode.Ratio(eta).Pow(number.Int(steps)))
		for k := range remaining {
			remaining[k] = remaining[k].Add(left.Mul(mode.Direction[k]))
		}
	}
	return remaining
}

// Limit returns where converging descent from start ends: the nearest minimiser.
func (q *Quadratic) Limit(start []number.Number) []number.Number {
	limit := q.remaining(start, number.Int(0), 0)
	for k := range limit {
		limit[k] = start[k].Sub(limit[k])
	}
	return limit
}

// After returns the weights after so many steps of plain descent.
func (q *Quadratic) After(start []number.Number, eta number.Number, steps int) []number.Number {
	weights := q.Limit(start)
	for k, left := range q.remaining(start, eta, steps) {
		weights[k] = weights[k].Add(left)
	}
	return weights
}

// From returns q without the modes in which start is already at the minimum.
func (q *Quadratic) From(start []number.Number) *Quadratic {
	moving := *q
	moving.Modes = slices.DeleteFunc(slices.Clone(q.Modes), func(mode Mode) bool {
		offset := q.Offset(mode, start)
		return offset.IsZero() || q.Coupled && math.Abs(offset.Float64()) < 1e-12
	})
	return &moving
}
