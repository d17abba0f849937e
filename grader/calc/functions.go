package calc

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// values is one number, or those of a range. An empty cell in a range is 0, and is counted in blanks.
type values struct {
	numbers []float64
	blanks  int
}

func one(x float64) values { return values{numbers: []float64{x}} }

type node func(*working) values

func constant(x float64) node { return func(*working) values { return one(x) } }

func truth(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

const (
	comparing = iota + 1
	adding
	multiplying
	raising
)

var operators = map[string]struct {
	level int
	apply func(a, b float64) float64
}{
	"=":  {comparing, func(a, b float64) float64 { return truth(a == b) }},
	"<>": {comparing, func(a, b float64) float64 { return truth(a != b) }},
	"<":  {comparing, func(a, b float64) float64 { return truth(a < b) }},
	"<=": {comparing, func(a, b float64) float64 { return truth(a <= b) }},
	">":  {comparing, func(a, b float64) float64 { return truth(a > b) }},
	">=": {comparing, func(a, b float64) float64 { return truth(a >= b) }},
	"+":  {adding, func(a, b float64) float64 { return a + b }},
	"-":  {adding, func(a, b float64) float64 { return a - b }},
	"*":  {multiplying, func(a, b float64) float64 { return a * b }},
	"/":  {multiplying, func(a, b float64) float64 { return a / b }},
	"^":  {raising, math.Pow},
}

// elementwise pairs two ranges of one size, or one number with each of a range.
func elementwise(apply func(a, b float64) float64, left, right node) node {
	return func(w *working) values {
		a, b := left(w).numbers, right(w).numbers
		if len(a) != len(b) && len(a) != 1 && len(b) != 1 {
			return one(math.NaN())
		}
		result := make([]float64, max(len(a), len(b)))
		for i := range result {
			result[i] = apply(a[i%len(a)], b[i%len(b)])
		}
		return values{numbers: result}
	}
}

func toDecimals(round func(float64) float64) func(x, decimals float64) float64 {
	return func(x, decimals float64) float64 { return round(x*math.Pow(10, decimals)) / math.Pow(10, decimals) }
}

var (
	ofOne = map[string]func(float64) float64{
		"ABS": math.Abs, "EXP": math.Exp, "LN": math.Log, "LOG": math.Log10, "SQRT": math.Sqrt,
		"SIN": math.Sin, "COS": math.Cos, "TAN": math.Tan, "TANH": math.Tanh,
		"SIGN": func(x float64) float64 { return truth(x > 0) - truth(x < 0) },
	}
	ofTwo = map[string]func(a, b float64) float64{
		"POWER": math.Pow, "ROUND": toDecimals(math.Round), "TRUNC": toDecimals(math.Trunc), "ROUNDDOWN": toDecimals(math.Trunc),
	}
	ofMany = map[string]func(values) float64{
		"SUM":     func(v values) float64 { return floats.Sum(v.numbers) },
		"SUMSQ":   func(v values) float64 { return floats.Dot(v.numbers, v.numbers) },
		"AVERAGE": func(v values) float64 { return floats.Sum(v.numbers) / v.count() },
		"COUNT":   values.count,
		"PRODUCT": func(v values) float64 { return floats.Prod(v.numbers) },
		"MAX":     func(v values) float64 { return floats.Max(v.numbers) },
		"MIN":     func(v values) float64 { return floats.Min(v.numbers) },
	}
)

func (v values) count() float64 { return float64(len(v.numbers) - v.blanks) }

// function returns a call, or nil where the function is not known with those arguments.
func function(name string, arguments []node) node {
	const ofIf = 3
	switch count := len(arguments); {
	case name == "PI" && count == 0:
		return constant(math.Pi)
	case ofOne[name] != nil && count == 1:
		return elementwise(func(x, _ float64) float64 { return ofOne[name](x) }, arguments[0], constant(0))
	case ofTwo[name] != nil && count == 2:
		return elementwise(ofTwo[name], arguments[0], arguments[1])
	case ofMany[name] != nil && count > 0:
		return func(w *working) values { return one(ofMany[name](w.joined(arguments))) }
	case name == "SUMPRODUCT" && count > 0:
		product := arguments[0]
		for _, factor := range arguments[1:] {
			product = elementwise(operators["*"].apply, product, factor)
		}
		return function("SUM", []node{product})
	case name == "IF" && count == ofIf:
		return func(w *working) values {
			if arguments[0](w).numbers[0] != 0 {
				return arguments[1](w)
			}
			return arguments[2](w)
		}
	}
	return nil
}

func (w *working) joined(arguments []node) values {
	var all values
	for _, argument := range arguments {
		v := argument(w)
		all.numbers = append(all.numbers, v.numbers...)
		all.blanks += v.blanks
	}
	return all
}
