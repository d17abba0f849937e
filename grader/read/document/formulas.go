package document

import (
	"slices"
	"strings"

	"stepcheck/grader/read/printed"
	"stepcheck/grader/sheet"
	"stepcheck/reference/lazy"
)

var (
	lambdaOfOne   = lazy.Regexp(`^(` + namePattern + `) *= *lambda +(\w+) *: *(.+)$`)
	functionOfOne = lazy.Regexp(`^def +(` + namePattern + `) *\( *(\w+)(?: *:[^,=()]+)? *\)(?: *->[^:]+)? *:(.*)$`)
	local         = lazy.Regexp(`^(` + namePattern + `) *= *([^=]+)$`)
	library       = lazy.Regexp(`\b(?:np|jnp|numpy|math|torch|sp)\.`)
	power         = lazy.Regexp(`\bpow(?:er)?\(([^(),]+), *([^(),]+)\)`)
	square        = lazy.Regexp(`\bsquare\(([^(),]+)\)`)
)

var mathNames = []string{"exp", "log", "sqrt", "sin", "cos", "tan", "tanh", "abs", "pi", "e"}

// readFormula keeps a function that the lines start with, if it uses nothing but its one variable.
func (p *program) readFormula(lines []printed.Line, origin sheet.Origin) {
	text := codeIn(lines[0])
	if !strings.HasPrefix(text, "def ") && !strings.Contains(text, "lambda") {
		return
	}
	parts := lambdaOfOne().FindStringSubmatch(text)
	if parts == nil {
		if parts = functionOfOne().FindStringSubmatch(text); parts == nil {
			return
		}
		parts[3] = returnedBy(append([]string{strings.TrimSpace(parts[3])}, bodyOf(lines[1:])...))
	}
	name := parts[1]
	variable := parts[2]
	formula := library().ReplaceAllString(parts[3], "")
	formula = power().ReplaceAllString(formula, "($1)**($2)")
	formula = square().ReplaceAllString(formula, "($1)**2")
	isFree := func(used string) bool { return used != variable && !slices.Contains(mathNames, used) }
	isClosed := formula != "" && !slices.ContainsFunc(anyName().FindAllString(formula, -1), isFree)
	p.formulas = slices.DeleteFunc(p.formulas, func(s stated) bool { return s.name == name })
	if isClosed && len(p.formulas) < mostStated {
		p.formulas = append(p.formulas, stated{name, shortName(name) + "(" + variable + ") = " + formula, origin})
	}
}

var (
	nameOfObjective  = lazy.Regexp(`(?i)loss|cost|fun|fn|obj|error|energy|poly|landscape`)
	nameOfDerivative = lazy.Regexp(`(?i)grad|deriv|diff|prime|slope|^d|_d`)
)

// shortName makes "f" of the many names that a program has for the function that it descends.
func shortName(name string) string {
	if nameOfObjective().MatchString(name) && !nameOfDerivative().MatchString(name) {
		return "f"
	}
	return name
}

func codeIn(line printed.Line) string {
	code, _, _ := strings.Cut(line.Text, "#")
	return strings.TrimSpace(code)
}

// bodyOf returns the indented lines that open some code, without their documentation.
func bodyOf(lines []printed.Line) []string {
	const longestBody = 20
	var body []string
	isInString := false
	for _, line := range lines[:min(len(lines), longestBody)] {
		code := codeIn(line)
		if code != "" && !strings.ContainsAny(line.Text[:1], " \t") || len(code) > longestStatement {
			break
		}
		quotes := strings.Count(line.Text, `"""`) + strings.Count(line.Text, "'''")
		if !isInString && quotes == 0 {
			body = append(body, code)
		}
		isInString = isInString != (quotes%2 == 1)
	}
	return body
}

// returnedBy writes out what a body returns. It is empty if the body does anything but assign and return.
func returnedBy(body []string) string {
	locals := map[string]string{}
	writtenOut := func(formula string) string {
		return anyName().ReplaceAllStringFunc(formula, func(name string) string {
			if value, isLocal := locals[name]; isLocal {
				return "(" + value + ")"
			}
			return name
		})
	}
	for _, statement := range slices.DeleteFunc(body, func(s string) bool { return s == "" }) {
		if formula, returns := strings.CutPrefix(statement, "return"); returns {
			return writtenOut(strings.TrimSpace(formula))
		}
		parts := local().FindStringSubmatch(statement)
		if parts == nil {
			return ""
		}
		if locals[parts[1]] = writtenOut(parts[2]); len(locals[parts[1]]) > longestStatement {
			return ""
		}
	}
	return ""
}
