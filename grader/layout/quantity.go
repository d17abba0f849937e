package layout

import (
	"slices"
	"strconv"
	"strings"

	"stepcheck/problems"
	"stepcheck/reference"
)

func (l *Lexicon) stemMeaning(stem string, affixes affix) (Meaning, bool) {
	p := l.Problem
	isDigits := stem != "" && strings.Trim(stem, "0123456789") == ""
	if l.isOwnWeight(stem) && stem != "" && !isDigits {
		return weightMeaning(stem, affixes)
	}
	m := Meaning{Kind: Quantity, Track: trackOf(affixes)}
	if p.Base.Model != nil && l.readOfPoint(&m, stem, affixes) || !p.Base.PerPoint() && l.readOfCost(&m, stem, affixes) {
		return m, true
	}
	// A bare "gradient" or "grad1" is a weight's, and so is a bare "momentum" in a comparison.
	isDerived, isTrack := affixes&(isGradient|isVelocity) != 0, affixes&(isPlain|isMomentum) != 0 && p.Cover == problems.CoverMomentum
	switch {
	case (stem == "minimiser" || stem == "minimizer" || stem == "argmin") && len(p.Base.Weights) == 1:
		return weightMeaning("", isBest)
	case !isDerived && (isDigits || stem == "" && !isTrack):
	case l.isWeight(stem) || foreignWeight().MatchString(stem):
		return weightMeaning(stem, affixes)
	}
	return m, false
}

func (a affix) isBare() bool { return a&(isGradient|isChange|isVelocity|isBest) == 0 }

// readOfPoint reads what belongs to a training point: its givens, prediction and miss.
func (l *Lexicon) readOfPoint(m *Meaning, stem string, affixes affix) bool {
	perPoint := l.Problem.Base.PerPoint()
	switch given := slices.Index(l.givens, stem); {
	case affixes == 0 && (given >= 0 || len(l.givens) == 1 && (stem == "x" || stem == "input")):
		m.Role, m.Index = reference.RoleGiven, max(given, 0)
	case affixes.isBare() && (predWords[stem] || stem == "fx" && (perPoint || l.Problem.Task == problems.AskPredictions)):
		m.Role = reference.RolePred
	case affixes == 0 && targetWords[stem]:
		m.Role, m.Index = reference.RoleGiven, len(l.givens)
	case perPoint && affixes.isBare() && lossWords[stem]:
		m.Role, m.Doubtful = reference.RoleLoss, len(stem) < 3
	case !perPoint && affixes == 0 && residualName().MatchString(stem):
		m.Role = reference.RoleResidual
		m.Index, _ = strconv.Atoi(trailingDigits().FindString(stem))
	default:
		return false
	}
	return true
}

// readOfCost reads the cost, and its least value.
func (l *Lexicon) readOfCost(m *Meaning, stem string, affixes affix) bool {
	switch {
	case affixes&^(isOld|isNew|isPlain|isMomentum) == isBest && (costWords[stem] || stem == ""),
		l.Problem.Task == problems.AskMinima && affixes == 0 && (stem == "lw*" || stem == "fw*" || stem == "fw1*w2*"):
		m.Kind = Minimum
	case affixes.isBare() && costWords[stem] && !l.isWeight(stem):
		m.Role, m.Doubtful = reference.RoleCost, stem == "error" || stem == "e" || affixes&isNew != 0
	default:
		return false
	}
	return true
}

func trackOf(affixes affix) Track {
	switch {
	case affixes&isPlain != 0 && affixes&isMomentum == 0:
		return Plain
	case affixes&isMomentum != 0:
		return WithMomentum
	}
	return AnyTrack
}

func weightMeaning(stem string, affixes affix) (Meaning, bool) {
	m := Meaning{Kind: Quantity, Role: reference.RoleWeight, Stem: stem, Track: trackOf(affixes)}
	switch {
	case affixes&isBest != 0:
		m.Kind, m.Role = Minimiser, 0
	case affixes&isVelocity != 0:
		m.Role, m.Doubtful = reference.RoleVelocity, true
	case affixes&(isGradient|isChange) != 0:
		m.Role, m.Doubtful = reference.RoleGradient, affixes&isChange != 0
	case affixes&isNew != 0:
		m.Age = New
	case affixes&isOld != 0:
		m.Age = Old
	}
	return m, true
}
