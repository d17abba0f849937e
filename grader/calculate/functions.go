package calculate

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/floats"
)

// function works on single values.
type function func(arguments []value) value

type operator struct {
	precedence int
	apply      function
}

const (
	comparing = iota + 1
	adding
	multiplying
	raising
)

var operators = map[string]operator{
	"=":  {comparing, comparison(0)},
	"<>": {comparing, comparison(-1, 1)},
	"<":  {comparing, comparison(-1)},
	"<=": {comparing, comparison(-1, 0)},
	">":  {comparing, comparison(1)},
	">=": {comparing, comparison(0, 1)},
	"+":  {adding, binary(add)},
	"-":  {adding, binary(func(x, y float64) float64 { return add(x, -y) })},
	"*":  {multiplying, binary(func(x, y float64) float64 { return x * y })},
	"/":  {multiplying, binary(func(x, y float64) float64 { return x / y })},
	"^":  {raising, binary(power)},
}

// ofValues and ofRanges are each checked against LibreOffice by a test.
var ofValues = map[string]function{
	"ABS":       unary(math.Abs),
	"COS":       unary(math.Cos),
	"EXP":       unary(math.Exp),
	"IF":        choose,
	"INT":       unary(func(x float64) float64 { return math.Floor(shown(x)) }),
	"LN":        unary(math.Log),
	"LOG":       unary(math.Log10),
	"MOD":       binary(func(x, y float64) float64 { return add(x, -y*math.Floor(shown(x/y))) }),
	"PI":        arithmetic(0, func([]value) float64 { return math.Pi }),
	"POWER":     binary(power),
	"ROUND":     rounding(math.Round),
	"ROUNDDOWN": rounding(math.Trunc),
	"ROUNDUP":   rounding(func(x float64) float64 { return math.Copysign(math.Ceil(math.Abs(x)), x) }),
	"SIGN":      unary(func(x float64) float64 { return float64(cmp.Compare(x, 0)) }),
	"SIN":       unary(math.Sin),
	"SQRT":      unary(math.Sqrt),
	"TAN":       unary(math.Tan),
	"TANH":      unary(math.Tanh),
	"TRUNC":     rounding(math.Trunc),
}

var ofRanges = map[string]func(arguments []array) value{
	"AVERAGE":    ofNumbers(func(all []float64) float64 { return sum(all) / float64(len(all)) }),
	"COUNT":      ofNumbers(func(all []float64) float64 { return float64(len(all)) }),
	"MAX":        ofNumbers(extreme(slices.Max[[]float64])),
	"MIN":        ofNumbers(extreme(slices.Min[[]float64])),
	"PRODUCT":    ofNumbers(product),
	"SUM":        ofNumbers(sum),
	"SUMPRODUCT": sumOfProducts,
	"SUMSQ":      ofNumbers(func(all []float64) float64 { return floats.Dot(all, all) }),
}

func arithmetic(count int, f func([]value) float64) function {
	return func(arguments []value) value {
		if len(arguments) != count || slices.ContainsFunc(arguments, func(v value) bool { return !v.isArithmetic() }) {
			return unknown
		}
		return numeric(f(arguments))
	}
}

func unary(f func(float64) float64) function {
	return arithmetic(1, func(v []value) float64 { return f(v[0].number) })
}

func binary(f func(x, y float64) float64) function {
	return arithmetic(2, func(v []value) float64 { return f(v[0].number, v[1].number) })
}

// shown keeps the 15 digits that a spreadsheet shows, and goes by in rounding and comparing: 0.29×100 is 29.
func shown(x float64) float64 {
	const digits = 15
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'e', digits-1, 64), 64)
	return rounded
}

// add gives 0 for numbers that cancel to within binary noise, as spreadsheets do.
func add(x, y float64) float64 {
	const noise = 0x1p-48
	if math.Abs(x+y) < noise*math.Abs(x) {
		return 0
	}
	return x + y
}

// power has no value for 0^0, on which spreadsheets disagree.
func power(x, y float64) float64 {
	if x == 0 && y == 0 {
		return math.NaN()
	}
	return math.Pow(x, y)
}

func rounding(toWhole func(float64) float64) function {
	toPlaces := binary(func(x, places float64) float64 {
		scale := math.Pow(10, math.Abs(math.Trunc(places)))
		if places < 0 {
			return toWhole(shown(x/scale)) * scale
		}
		return toWhole(shown(x*scale)) / scale
	})
	return func(arguments []value) value {
		if len(arguments) == 1 {
			return toPlaces([]value{arguments[0], numeric(0)})
		}
		return toPlaces(arguments)
	}
}

// comparison is true where the first value is in one of some orders to the second.
func comparison(orders ...int) function {
	return func(v []value) value {
		isText := v[0].kind == textKind || v[1].kind == textKind
		hasNumber := v[0].kind == numberKind || v[1].kind == numberKind
		hasOneTruth := (v[0].kind == truthKind) != (v[1].kind == truthKind)
		switch {
		case v[0].kind == unknownKind || v[1].kind == unknownKind || hasOneTruth:
			return unknown
		case isText && hasNumber: // any number comes before any text
			return truth(slices.Contains(orders, cmp.Compare(v[0].kind, v[1].kind)))
		case isText:
			order := strings.Compare(strings.ToLower(v[0].text), strings.ToLower(v[1].text))
			return truth(slices.Contains(orders, order))
		}
		return truth(slices.Contains(orders, cmp.Compare(add(v[0].number, -v[1].number), 0)))
	}
}

func choose(arguments []value) value {
	switch {
	case len(arguments) < 2 || len(arguments) > 3 || !arguments[0].isArithmetic():
		return unknown
	case arguments[0].number != 0:
		return arguments[1]
	case len(arguments) == 2:
		return truth(false)
	}
	return arguments[2]
}

// ofNumbers passes over the text and blanks in cells. Spreadsheets disagree on whether TRUE counts.
func ofNumbers(f func([]float64) float64) func([]array) value {
	return func(arguments []array) value {
		var numbers []float64
		for _, a := range arguments {
			for _, v := range a.values {
				switch {
				case v.kind == numberKind:
					numbers = append(numbers, v.number)
				case !a.isReference || v.kind == unknownKind || v.kind == truthKind:
					return unknown
				}
			}
		}
		return numeric(f(numbers))
	}
}

func sum(numbers []float64) float64 {
	total := 0.0
	for _, x := range numbers {
		total = add(total, x)
	}
	return total
}

func extreme(pick func([]float64) float64) func([]float64) float64 {
	return func(numbers []float64) float64 {
		if len(numbers) == 0 {
			return 0
		}
		return pick(numbers)
	}
}

func sumOfProducts(arguments []array) value {
	products := slices.Repeat([]float64{1}, len(arguments[0].values))
	for _, a := range arguments {
		if a.columns != arguments[0].columns || len(a.values) != len(products) {
			return unknown
		}
		for i, v := range a.values {
			if v.kind != numberKind && v.kind != blankKind {
				return unknown
			}
			products[i] *= v.number
		}
	}
	return numeric(sum(products))
}

// product is 0 of no numbers, as in a spreadsheet.
func product(all []float64) float64 {
	if len(all) == 0 {
		return 0
	}
	return floats.Prod(all)
}
