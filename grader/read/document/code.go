package document

import (
	"maps"
	"slices"
	"strings"

	"stepcheck/grader/read/printed"
	"stepcheck/grader/sheet"
)

const (
	// mostStated bounds what is written above one output.
	mostStated = 40
	// longestStatement is more than an assignment of a few numbers needs.
	longestStatement = 300
)

// program follows the plain assignments in a document's code. It runs nothing.
type program struct {
	globals   map[string]stated
	functions map[string]*scope
	// formulas are the functions of one variable that are written on one line.
	formulas []stated
	latest   *scope
	isTold   bool // the latest cell's statements were given out
}

func newProgram() *program {
	return &program{globals: map[string]stated{}, functions: map[string]*scope{}}
}

// read takes in one cell.
func (p *program) read(b block) {
	if p.latest != nil {
		// What the last cell updated no longer has the value that it was given.
		for name := range p.latest.updates {
			delete(p.globals, name)
		}
	}
	p.latest = newScope()
	p.isTold = false
	current := p.latest
	for i, line := range b.lines {
		if len(line.Text) > longestStatement {
			continue
		}
		origin := sheet.Origin{Part: b.origin.Part, Unit: b.origin.Unit, Number: line.Number, IsCode: true}
		code, comment, _ := strings.Cut(line.Text, "#")
		if code != "" && !strings.ContainsAny(code[:1], " \t") {
			current = p.latest
		}
		p.readFormula(b.lines[i:], origin)
		if header := definition().FindStringSubmatch(code); header != nil {
			current = functionWith(header[2], origin)
			p.functions[header[1]] = current
			continue
		}
		if current == p.latest {
			current.readComment(comment, origin)
		}
		for statement := range strings.SplitSeq(code, ";") {
			current.readStatement(strings.TrimSpace(statement), origin)
		}
	}
	for _, s := range p.latest.stated {
		if s.name != "" {
			p.globals[s.name] = s
		}
	}
}

// functionWith leaves each parameter without a value, since a call may give it any.
func functionWith(parameters string, origin sheet.Origin) *scope {
	body := newScope()
	for _, name := range anyName().FindAllString(parameters, -1) {
		body.assign(stated{name: name, origin: origin})
	}
	return body
}

var mathNames = []string{"exp", "log", "sqrt", "sin", "cos", "tan", "tanh", "abs", "pi", "e"}

func (p *program) readFormula(lines []printed.Line, origin sheet.Origin) {
	text, _, _ := strings.Cut(lines[0].Text, "#")
	if strings.HasPrefix(text, "def ") && len(lines) > 1 && strings.HasSuffix(strings.TrimSpace(text), ":") {
		body, _, _ := strings.Cut(lines[1].Text, "#")
		text += body[:min(len(body), longestStatement)]
	} else if !strings.Contains(text, "lambda") && !strings.HasPrefix(text, "def ") {
		return
	}
	parts := oneLiner().FindStringSubmatch(strings.TrimSpace(text))
	if parts == nil {
		return
	}
	name := parts[1]
	variable := parts[2] + parts[3]
	formula := library().ReplaceAllString(parts[4], "")
	isFree := func(used string) bool { return used != variable && !slices.Contains(mathNames, used) }
	p.formulas = slices.DeleteFunc(p.formulas, func(s stated) bool { return s.name == name })
	if len(p.formulas) < mostStated && !slices.ContainsFunc(anyName().FindAllString(formula, -1), isFree) {
		p.formulas = append(p.formulas, stated{name, name + "(" + variable + ") = " + formula, origin})
	}
}

// statements returns what the latest cell says of its output, the most telling last. It says so only once.
func (p *program) statements() []stated {
	if p.latest == nil || p.isTold {
		return nil
	}
	scopes := p.calledFrom(p.latest)
	p.isTold = true
	var all []stated
	isKnown := map[string]bool{}
	keep := func(s stated) {
		if s.text != "" && (s.name == "" || !isKnown[s.name]) {
			if slices.ContainsFunc(scopes, func(in *scope) bool { return in.updates[s.name] }) {
				s.text = "initial " + s.text
			}
			all = append(all, s)
		}
		isKnown[s.name] = true
	}
	for _, s := range scopes {
		for _, own := range slices.Backward(s.stated) {
			keep(own)
		}
	}
	for _, s := range scopes {
		for _, name := range slices.Sorted(maps.Keys(s.mentions)) {
			keep(p.globals[name])
		}
	}
	for _, formula := range slices.Backward(p.formulas) {
		all = append(all, formula)
	}
	all = all[:min(len(all), mostStated)]
	slices.Reverse(all)
	return all
}

// calledFrom lists a scope, and the first few functions that it leads to.
func (p *program) calledFrom(first *scope) []*scope {
	const mostCalled, mostMentions = 8, 150
	scopes := []*scope{first}
	for i := 0; i < len(scopes); i++ {
		for _, name := range slices.Sorted(maps.Keys(scopes[i].mentions)) {
			body := p.functions[name]
			isNew := body != nil && !slices.Contains(scopes, body)
			if isNew && len(scopes) <= mostCalled && len(body.mentions) <= mostMentions {
				scopes = append(scopes, body)
			}
		}
	}
	return scopes
}
