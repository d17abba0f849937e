package layout

import (
	"slices"
	"strings"

	"stepcheck/problems"
)

var (
	predWords = set(`pred prediction predictions predicted predictedy predy predictedoutput testprediction
		yhat ypred ypredicted yprediction y' y^ yest h hx htheta hthetax hypothesis model output estimate fit fitted`)
	targetWords = set("y target actual actualy yactual ytrue truey true observedy label")
	lossWords   = set("loss error err residual diff difference l e")
	costWords   = set(`cost loss error mse sse objective totalcost costj costfunction lossfunction lossl
		j l f c e lw fw fx jw jtheta fw1w2`)
	// leastCostWords are the cost at the minimiser, as in L(w*).
	leastCostWords = set("lw* fw* fw1*w2*")
	minimiserWords = set("minimiser minimizer argmin")
	pointWords     = set("w theta weights")
)

// readQuantity reads a header that has been peeled, or returns no meaning.
func (l *Lexicon) readQuantity(stem string, affixes affix) Meaning {
	isSubscript := strings.Trim(stem, digits) == ""
	if l.isOwnWeight(stem) && !isSubscript {
		return weightMeaning(stem, affixes)
	}
	if m := l.readOfPoint(stem, affixes); m.Kind != 0 {
		return m
	}
	if m := l.readOfCost(stem, affixes); m.Kind != 0 {
		return m
	}
	switch {
	case minimiserWords[stem] && len(l.Problem.Base.Weights) == 1:
		return weightMeaning("", isBest)
	case isSubscript && !affixes.has(isGradient): // but a bare "gradient" or "grad1" is a weight's
	case l.isWeight(stem):
		return weightMeaning(stem, affixes)
	}
	return Meaning{}
}

// readOfPoint reads what belongs to a point of a model: its givens, prediction and miss.
func (l *Lexicon) readOfPoint(stem string, affixes affix) Meaning {
	const shortestPlainName = 3 // an l or an e is often something else
	p := l.Problem
	if p.Base.Model == nil || !affixes.leaveValue() {
		return Meaning{}
	}
	input := slices.Index(l.inputs, stem)
	if input < 0 && len(l.inputs) == 1 && (stem == "x" || stem == "input") {
		input = 0
	}
	isModel := stem == "fx" && (p.Base.PerPoint() || p.Task == problems.AskPredictions)
	switch {
	case affixes == 0 && input >= 0:
		return Meaning{Kind: Quantity, Role: RoleGiven, Index: input}
	case predWords[stem] || isModel:
		return Meaning{Kind: Quantity, Role: RolePred}
	case affixes == 0 && targetWords[stem]:
		return Meaning{Kind: Quantity, Role: RoleGiven, Index: len(l.inputs)}
	case p.Base.PerPoint() && lossWords[stem]:
		return Meaning{Kind: Quantity, Role: RoleLoss, Doubtful: len(stem) < shortestPlainName}
	}
	return Meaning{}
}

// readOfCost reads the cost, and its least value.
func (l *Lexicon) readOfCost(stem string, affixes affix) Meaning {
	isLeast := affixes&^(isOld|isNew) == isBest && (costWords[stem] || stem == "")
	switch {
	case l.Problem.Base.PerPoint():
	case isLeast, affixes.leaveValue() && leastCostWords[stem]:
		return Meaning{Kind: Minimum}
	case affixes.leaveValue() && costWords[stem] && !l.isWeight(stem):
		mayBeMiss := stem == "error" || stem == "e"
		return Meaning{Kind: Quantity, Role: RoleCost, Doubtful: mayBeMiss || affixes.has(isNew)}
	}
	return Meaning{}
}

func weightMeaning(stem string, affixes affix) Meaning {
	m := Meaning{Kind: Quantity, Role: RoleWeight, Stem: stem}
	switch {
	case affixes.has(isBest):
		return Meaning{Kind: Minimiser, Stem: stem}
	case affixes.has(isGradient | isChange):
		m.Role = RoleGradient
		m.Doubtful = affixes.has(isChange)
	case affixes.has(isNew):
		m.Age = New
	case affixes.has(isOld):
		m.Age = Old
	}
	return m
}
