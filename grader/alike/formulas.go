package alike

import (
	"slices"
	"strings"

	"stepcheck/grader/report"
	"stepcheck/grader/sheet"
	"stepcheck/reference/lazy"
)

var (
	token   = lazy.Regexp(`[\d.]+|\pL[\pL\d_.]*|\S`)
	address = lazy.Regexp(`^[A-Z]{1,3}\d+$`)
	plainer = strings.NewReplacer("$", "", "·", "*", "×", "*", "−", "-")

	everydayFunctions = strings.Fields("SUM AVERAGE COUNT SUMPRODUCT SUMSQ SUMXMY2 PRODUCT MMULT TRANSPOSE POWER " +
		"SQRT EXP LN LOG SIN COS TAN TANH PI ABS SIGN MIN MAX IF IFERROR AND OR ROUND ROUNDDOWN TRUNC INDEX")
	undoes = map[string]string{"+": "-", "-": "+", "*": "/", "/": "*", "EXP": "LN", "LN": "EXP"}
)

// oddEnough is two quirks that honest work has now and then, or one that it never has.
const oddEnough = 2

// oddFormulasIn takes a workbook's formulas, and formulas that were given as answers.
func oddFormulasIn(p report.Problem, books []*sheet.Book) []Sign {
	const mostCells, startingRows = 2000, 2
	if !slices.ContainsFunc(books, hasFormulas) {
		return nil
	}
	var signs []Sign
	var firstRows []string
	for _, c := range p.Cells[:min(len(p.Cells), mostCells)] {
		row, column := partsOf(c.Label)
		if row != "" && len(firstRows) < startingRows && !slices.Contains(firstRows, row) {
			firstRows = append(firstRows, row)
		}
		text := formulaOf(c, books)
		if text == "" {
			continue
		}
		tokens := token().FindAllString(strings.ToUpper(plainer.Replace(text)), -1)
		if oddness(tokens, slices.Contains(firstRows, row)) < oddEnough {
			continue
		}
		sign := SignAt(p, c)
		sign.Written = report.Safe(text, longestShown)
		sign.topic = topic{oddFormula, p.ID, column + " " + shapeOf(tokens)}
		sign.cause = sign.topic.text
		sign.chance = rarest
		if !slices.ContainsFunc(signs, func(other Sign) bool { return other.topic == sign.topic }) {
			signs = append(signs, sign)
		}
	}
	return signs
}

func hasFormulas(book *sheet.Book) bool {
	return slices.ContainsFunc(book.Sheets, func(s *sheet.Sheet) bool {
		return slices.ContainsFunc(s.Cells, func(c sheet.Cell) bool { return !c.Formula.IsZero() })
	})
}

const longestShown = 200

func formulaOf(c report.Cell, books []*sheet.Book) string {
	for _, book := range books {
		for _, page := range book.Sheets {
			if book.Name != c.File || page.Name != c.Sheet {
				continue
			}
			if formula := page.Cell(c.At).Formula; !formula.IsZero() {
				return "=" + formula.Text()
			}
		}
	}
	if strings.ContainsAny(c.Written, "*·×^") {
		return c.Written
	}
	return ""
}

// shapeOf is the same for a formula that has been moved.
func shapeOf(tokens []string) string {
	shape := slices.Clone(tokens)
	for i, t := range shape {
		if address().MatchString(t) {
			shape[i] = "#"
		}
	}
	return strings.Join(shape, "")
}

// oddness adds up the kinds of needless arithmetic in a formula. In the first rows, a typed 0 is only the start.
func oddness(tokens []string, isAtStart bool) int {
	at := func(i int) string {
		if i < 0 || i >= len(tokens) {
			return ""
		}
		return tokens[i]
	}
	isOneOf := func(i int, texts ...string) bool { return slices.Contains(texts, at(i)) }
	quirks := map[string]int{}
	for i, t := range tokens {
		isUndone := undoes[t] != "" && at(i+2) == undoes[t]
		isFunction := len(t) > 1 && at(i+1) == "(" && t[0] >= 'A' && !address().MatchString(t)
		switch {
		case isUndone && isFunction:
			quirks["undone"] = oddEnough
		case isUndone && at(i+1) == at(i+3) && !isOneOf(i+1, "(") && !isOneOf(i+4, "*", "/", "^"):
			quirks["undone"] = oddEnough
		case t == "1" && at(i-1) == "/":
			quirks["over one"] = oddEnough
		case t == "1" && isOneOf(i-1, "*", "^"):
			quirks["times one"] = 1
		case t == "0" && !isAtStart && (at(i-1) == "*" || at(i+1) == "*"):
			quirks["times zero"] = 1
		case t == "0" && !isAtStart && isOneOf(i-1, "+", "-"):
			quirks["plus zero"] = 1
		case t == "(" && isDoubled(tokens[i:]):
			quirks["doubled brackets"] = 1
		case isFunction && at(0) == "=" && !slices.Contains(everydayFunctions, t):
			quirks["rare function"] = 1
		}
	}
	sum := 0
	for _, weight := range quirks {
		sum += weight
	}
	return sum
}

// isDoubled reports whether the tokens begin with a pair of brackets that holds nothing but another pair.
func isDoubled(tokens []string) bool {
	if len(tokens) < 2 || tokens[1] != "(" {
		return false
	}
	depth := 0
	for i, t := range tokens[1:] {
		switch t {
		case "(":
			depth++
		case ")":
			depth--
		}
		if depth == 0 {
			return i+2 < len(tokens) && tokens[i+2] == ")"
		}
	}
	return false
}
