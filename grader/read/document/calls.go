package document

import (
	"slices"
	"strings"

	"stepcheck/grader/sheet"
	"stepcheck/reference/lazy"
)

var (
	call      = lazy.Regexp(`(` + namePattern + `)\(`)
	byKeyword = lazy.Regexp(`^(` + namePattern + `) *(?::[^=]*)?= *([^=].*)$`)
)

// functionWith leaves each parameter without a value, since a call may give it any.
func functionWith(parameters string, origin sheet.Origin) *scope {
	body := newScope()
	body.parameters, _ = argumentsIn(parameters)
	for _, name := range anyName().FindAllString(parameters, -1) {
		body.assign(stated{name: name, origin: origin})
	}
	return body
}

// argumentsIn parts what follows an opening bracket at its commas, and reports whether the bracket closes.
func argumentsIn(text string) (arguments []string, isWhole bool) {
	var from, depth int
	for i, r := range text {
		switch {
		case strings.ContainsRune("([{", r):
			depth++
		case depth > 0 && strings.ContainsRune(")]}", r):
			depth--
		case depth == 0 && (r == ',' || r == ')'):
			if argument := strings.TrimSpace(text[from:i]); argument != "" {
				arguments = append(arguments, argument)
			}
			if r == ')' {
				return arguments, true
			}
			from = i + 1
		}
	}
	return arguments, false
}

// readCalls reads "run(1.5)" as "eta = 1.5". A function that steps nothing, as in "f(0)", says nothing of a run.
func (p *program) readCalls(code string, origin sheet.Origin) {
	if len(p.functions) == 0 {
		return
	}
	for _, at := range call().FindAllStringSubmatchIndex(code, -1) {
		function := p.functions[code[at[2]:at[3]]]
		if function == nil || len(function.updates) == 0 && !function.mentions["range"] {
			continue
		}
		arguments, isWhole := argumentsIn(code[at[1]:])
		isUnpacked := slices.ContainsFunc(arguments, func(a string) bool { return strings.HasPrefix(a, "*") })
		for i, parameter := range function.parameters {
			given := stated{name: anyName().FindString(parameter), origin: origin}
			if isWhole && !isUnpacked {
				given.text = statementOf(given.name, p.valueOf(argumentFor(parameter, i, arguments)))
			}
			if given.name != "" {
				p.passed.assign(given)
			}
		}
	}
}

// argumentFor finds what a parameter is given: by its place, by its name, or by default.
func argumentFor(parameter string, place int, arguments []string) string {
	name := anyName().FindString(parameter)
	for i, argument := range append(slices.Clip(arguments), parameter) {
		switch parts := byKeyword().FindStringSubmatch(argument); {
		case parts != nil && parts[1] == name:
			return parts[2]
		case parts == nil && i == place && i < len(arguments):
			return argument
		}
	}
	return ""
}

// valueOf follows a name to the plain value that it has been given. Anything else stands for itself.
func (p *program) valueOf(argument string) string {
	known, isKnown := p.globals[argument]
	if at := slices.IndexFunc(p.latest.stated, func(s stated) bool { return s.name == argument }); at >= 0 {
		known = p.latest.stated[at]
		isKnown = true
	}
	if !isKnown || argument == "" {
		return argument
	}
	return strings.TrimPrefix(known.text, argument+" = ")
}
