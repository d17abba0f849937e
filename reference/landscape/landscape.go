// Package landscape finds the valleys of a function of one weight.
package landscape

import (
	"math"
	"slices"

	"stepcheck/reference/expr"
	"stepcheck/reference/number"
)

// SearchRadius is how far from 0 local minima are looked for.
const SearchRadius = 1e6

// LocalMinimum is the bottom of one valley of a function of one weight.
type LocalMinimum struct {
	At    float64
	Value number.Wide
}

// Landscape is a function of one weight, with its local minima from left to right.
type Landscape struct {
	Minima       []LocalMinimum
	value, slope func(w float64) number.Wide
}

// New searches f for places where its slope turns from down to up. The
// grid is finest around 0 and around start, and widens out to SearchRadius.
func New(f *expr.Expr, weight expr.Name, start float64) *Landscape {
	value := expr.Sampler(f, []expr.Name{weight})
	slope := expr.Sampler(f.Derive(weight), []expr.Name{weight})
	l := &Landscape{
		value: func(w float64) number.Wide { return value(w) },
		slope: func(w float64) number.Wide { return slope(w) },
	}
	const samples, finest = 3000, 0.05
	var grid []float64
	for i := -samples; i <= samples; i++ {
		offset := finest * math.Sinh(float64(i)/samples*math.Asinh(SearchRadius/finest))
		grid = append(grid, offset, start+offset)
	}
	slices.Sort(grid)
	falling := math.NaN()
	for _, w := range grid {
		switch slope := l.slope(w); {
		case slope.IsNaN():
			falling = math.NaN()
		case slope.Sign() < 0:
			falling = w
		case slope.Sign() > 0 && !math.IsNaN(falling):
			l.addMinimumBetween(falling, w)
			falling = math.NaN()
		}
	}
	return l
}

func (l *Landscape) addMinimumBetween(left, right float64) {
	steepest := l.slope(left).Abs().Max(l.slope(right).Abs())
	for range 60 {
		if middle := (left + right) / 2; l.slope(middle).Sign() < 0 {
			left = middle
		} else {
			right = middle
		}
	}
	// At a pole the slope changes sign too, but it steepens without bound on the way.
	isPole := steepest.Scale(1e3).Less(l.slope(left).Abs())
	// Rounding makes the slope flicker around a very flat minimum.
	isRepeat := len(l.Minima) > 0 && right-l.Minima[len(l.Minima)-1].At < 1e-3
	if bottom := l.value(right); bottom.IsFinite() && !isPole && !isRepeat {
		l.Minima = append(l.Minima, LocalMinimum{right, bottom})
	}
}

// Downhill returns the minimum that lies downhill of w, and false where there is none.
func (l *Landscape) Downhill(w float64) (LocalMinimum, bool) {
	next, _ := slices.BinarySearchFunc(l.Minima, w, func(m LocalMinimum, w float64) int {
		return number.Float(m.At - w).Sign()
	})
	for _, near := range []int{next - 1, next} {
		if near >= 0 && near < len(l.Minima) && math.Abs(l.Minima[near].At-w) < 1e-6 {
			return l.Minima[near], true
		}
	}
	if l.slope(w).Sign() > 0 {
		next--
	}
	if next < 0 || next >= len(l.Minima) || !(math.Abs(w) < SearchRadius) {
		return LocalMinimum{}, false
	}
	return l.Minima[next], true
}

// IsGlobal reports whether no minimum that was found is lower than m.
func (l *Landscape) IsGlobal(m LocalMinimum) bool {
	floor := m.Value.Sub(m.Value.Abs().Add(number.Float(1)).Scale(1e-9))
	return !slices.ContainsFunc(l.Minima, func(other LocalMinimum) bool { return other.Value.Less(floor) })
}
