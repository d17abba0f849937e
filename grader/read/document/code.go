package document

import (
	"maps"
	"slices"
	"strings"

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
	// formulas are the functions of one variable that come down to one expression.
	formulas []stated
	latest   *scope
	// passed is what the latest cell gives to the parameters of its functions.
	passed *scope
	lists  map[string]keptList
	shows  keptList // the one that the latest cell does nothing but show
	isTold bool     // the latest cell's statements were given out
}

func newProgram() *program {
	return &program{globals: map[string]stated{}, functions: map[string]*scope{}, lists: map[string]keptList{}}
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
	p.passed = newScope()
	p.isTold = false
	p.shows = p.listShownBy(b.lines)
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
			p.readCalls(code, origin)
			p.readAppends(code)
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

// statements returns what the latest cell says of its output, the most telling last. It says so only once.
func (p *program) statements() []stated {
	if p.latest == nil || p.isTold {
		return nil
	}
	scopes := slices.Insert(p.calledFrom(p.latest), 1, p.passed)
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
