package layout

import (
	"slices"
	"strings"

	"stepcheck/problems"
)

func (l *Lexicon) stemMeaning(stem string, affixes affix) (Meaning, bool) {
	p := l.Problem
	isDigits := stem != "" && strings.Trim(stem, "0123456789") == ""
	if l.isOwnWeight(stem) && stem != "" && !isDigits {
		return weightMeaning(stem, affixes)
	}
	m := Meaning{Kind: Quantity}
	if p.Base.Model != nil && l.readOfPoint(&m, stem, affixes) || !p.Base.PerPoint() && l.readOfCost(&m, stem, affixes) {
		return m, true
	}
	isDerived := affixes&isGradient != 0 // a bare "gradient" or "grad1" is a weight's
	switch {
	case (stem == "minimiser" || stem == "minimizer" || stem == "argmin") && len(p.Base.Weights) == 1:
		return weightMeaning("", isBest)
	case !isDerived && (isDigits || stem == ""):
	case l.isWeight(stem) || foreignWeight().MatchString(stem):
		return weightMeaning(stem, affixes)
	}
	return m, false
}

func (a affix) isBare() bool { return a&(isGradient|isChange|isBest) == 0 }

// readOfPoint reads what belongs to a training point: its givens, prediction and miss.
func (l *Lexicon) readOfPoint(m *Meaning, stem string, affixes affix) bool {
	perPoint := l.Problem.Base.PerPoint()
	switch given := slices.Index(l.givens, stem); {
	case affixes == 0 && (given >= 0 || len(l.givens) == 1 && (stem == "x" || stem == "input")):
		m.Role, m.Index = RoleGiven, max(given, 0)
	case affixes.isBare() && (predWords[stem] || stem == "fx" && (perPoint || l.Problem.Task == problems.AskPredictions)):
		m.Role = RolePred
	case affixes == 0 && targetWords[stem]:
		m.Role, m.Index = RoleGiven, len(l.givens)
	case perPoint && affixes.isBare() && lossWords[stem]:
		m.Role, m.Doubtful = RoleLoss, len(stem) < 3
	default:
		return false
	}
	return true
}

// readOfCost reads the cost, and its least value.
func (l *Lexicon) readOfCost(m *Meaning, stem string, affixes affix) bool {
	switch {
	case affixes&^(isOld|isNew) == isBest && (costWords[stem] || stem == ""),
		l.Problem.Task == problems.AskMinima && affixes == 0 && (stem == "lw*" || stem == "fw*" || stem == "fw1*w2*"):
		m.Kind = Minimum
	case affixes.isBare() && costWords[stem] && !l.isWeight(stem):
		m.Role, m.Doubtful = RoleCost, stem == "error" || stem == "e" || affixes&isNew != 0
	default:
		return false
	}
	return true
}

func weightMeaning(stem string, affixes affix) (Meaning, bool) {
	m := Meaning{Kind: Quantity, Role: RoleWeight, Stem: stem}
	switch {
	case affixes&isBest != 0:
		m.Kind, m.Role = Minimiser, 0
	case affixes&(isGradient|isChange) != 0:
		m.Role, m.Doubtful = RoleGradient, affixes&isChange != 0
	case affixes&isNew != 0:
		m.Age = New
	case affixes&isOld != 0:
		m.Age = Old
	}
	return m, true
}
