package descent

import (
	"slices"
	"strconv"
	"strings"

	"stepcheck/reference/expr"
	"stepcheck/reference/number"
)

// What people call the columns. These matter only where the numbers cannot tell.
var (
	predWords     = strings.Fields("prediction predicted yhat ypred h hx hypothesis output estimate")
	residualWords = strings.Fields("error err residual diff y-pred y-yhat y-hx pred-y yhat-y hx-y")
	lossWords     = append(strings.Fields("loss"), residualWords...)
	costWords     = strings.Fields("cost loss mse sse j l f fx fw lw jw jtheta objective")
	rateWords     = strings.Fields("eta η alpha α lr learningrate stepsize")
	velocityWords = strings.Fields("v vel velocity")
	gradientWords = strings.Fields("d g grad gradient derivative partial l' f' " +
		"dc/d dl/d dj/d de/d df/d dcost/d dloss/d")
	deltaWords = append(strings.Fields("delta δ"), gradientWords...)
)

// labelFor heads a column that there is one of for each weight.
func (b builder) labelFor(letter string, weight expr.Name) string {
	if len(b.Weights) == 1 {
		return letter
	}
	return letter + "(" + string(weight) + ")"
}

func distanceWords(weight expr.Name) []string {
	return []string{string(weight) + "-" + string(weight) + "star"}
}

func (b builder) givenWords(given expr.Name) []string {
	switch {
	case given == Y:
		return []string{"target", "actual", "ytrue", "label"}
	case len(b.Inputs) == 1:
		return []string{"x", "input"}
	}
	return nil
}

// weightWords lists other names for a weight: by its place, counted from 0 or 1, and by its part in the model.
func (b builder) weightWords(k int) []string {
	letters := []string{"w", "theta", "b", "beta", "weight"}
	if b.Model == nil {
		letters = []string{"w", "theta", "x", "weight"}
	}
	if len(b.Weights) == 1 {
		return letters
	}
	var words []string
	for _, letter := range letters {
		words = append(words, letter+strconv.Itoa(k), letter+strconv.Itoa(k+1))
	}
	if b.Model == nil {
		return words
	}
	partial := b.Model.Derive(b.Weights[k])
	if value, _ := partial.Constant(); value.Equal(number.Int(1)) {
		return append(words, "intercept", "bias", "a", "b", "c")
	}
	if len(b.Inputs) == 1 && partial.Equal(expr.Var(b.Inputs[0])) {
		return append(words, "slope", "weight", "a", "b", "m", "w")
	}
	return words
}

// eitherSign returns each factor and its negative, once each.
func eitherSign(factors ...float64) []float64 {
	var signed []float64
	for _, factor := range factors {
		if factor != 0 && !slices.Contains(signed, factor) {
			signed = append(signed, factor, -factor)
		}
	}
	return signed
}

// scalings are the factors between costs that differ by a ½, or by summing for averaging. The first is 1.
func (b builder) scalings() []float64 {
	if b.Objective != nil {
		return []float64{1}
	}
	factors := []float64{1, 2, 0.5}
	if n := float64(b.pointsInStep()); !b.PerPoint() {
		factors = append(factors, n, 2*n, n/2, 1/n, 2/n, 0.5/n)
	}
	return factors
}

func (b builder) costMultiples() []float64 { return b.scalings()[1:] }

// gradientMultiples also has the step that a gradient makes, which people write in its place.
func (b builder) gradientMultiples() []float64 {
	if b.adapts() {
		return eitherSign(b.scalings()...)[1:]
	}
	return eitherSign(append(b.scalings(), b.Eta.Float64())...)[1:]
}
