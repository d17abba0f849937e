package claim

import (
	"slices"
	"strings"

	"stepcheck/reference/expr"
	"stepcheck/reference/lazy"
)

// statement is the ideas that some words affirm, and those that they deny.
type statement struct{ says, denies idea }

func (s *statement) add(other statement) {
	s.says |= other.says
	s.denies |= other.denies
}

// isOnly reports whether it says just these ideas, give or take the word "only".
func (s statement) isOnly(these idea) bool { return s.says&^only == these && s.denies == 0 }

// clause is the part of a claim between two separators.
type clause struct {
	statement
	coordinates []int
}

var (
	punctuation = strings.NewReplacer(
		"'", "", "’", "", "_", "", "*", "",
		"&", " and ", "+", " and ", ",", " , ", ";", " , ", "∞", " inf ")
	notAWord = lazy.Regexp(`[^\pL\d,=<>]+`)
)

// readClauses returns false where any word is not understood.
func readClauses(text string, coordinates []expr.Name) ([]clause, bool) {
	const longestClaim = 300
	if len(text) > longestClaim {
		return nil, false
	}
	text = punctuation.Replace(strings.ToLower(expr.Plain(text)))
	text = strings.TrimSpace(notAWord().ReplaceAllString(text, " "))
	clauses := []clause{{}}
	isNegated := false
	for text != "" {
		current := &clauses[len(clauses)-1]
		word, rest, _ := strings.Cut(text, " ")
		if k := coordinateNamed(word, coordinates); k >= 0 {
			current.coordinates = append(current.coordinates, k)
			text = rest
			continue
		}
		var found idea
		found, text = cutIdea(text)
		switch {
		case found == 0:
			return nil, false
		case found == negation:
			isNegated = true
		case found == separator:
			clauses = append(clauses, clause{})
		case found == filler:
		case isNegated:
			current.denies |= found
			isNegated = false
		default:
			current.says |= found
		}
	}
	return clauses, !isNegated || denyWhatCameBefore(clauses)
}

// denyWhatCameBefore completes "oscillates in w1 but not in w2", and reports whether the claim is of that form.
func denyWhatCameBefore(clauses []clause) bool {
	last := len(clauses) - 1
	if last == 0 || clauses[last].coordinates == nil {
		return false
	}
	clauses[last].denies = clauses[last-1].says & oscillates
	return true
}

// coordinateNamed returns -1 for any other word, and where there is only one coordinate.
func coordinateNamed(word string, coordinates []expr.Name) int {
	if len(coordinates) == 1 {
		return -1
	}
	return slices.IndexFunc(coordinates, func(name expr.Name) bool { return word == expr.Fold(string(name)) })
}
