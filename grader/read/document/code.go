package document

import (
	"maps"
	"slices"
	"strings"

	"stepcheck/grader/read/printed"
	"stepcheck/grader/sheet"
	"stepcheck/reference/lazy"
)

const (
	// mostStated bounds what is written above one output.
	mostStated = 40
	// longestStatement is more than an assignment of a few numbers needs.
	longestStatement = 300
)

const (
	namePattern   = `[\pL_][\pL\d_]*`
	numberPattern = `[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?(?: ?/ ?\d+)?`
	listPattern   = `[[(] *` + numberPattern + `(?: *, *` + numberPattern + `){0,11} *[])]`
	valuePattern  = `(?:[\w.]*(?:array|tensor|float\d*)\()?(` + numberPattern + `|` + listPattern + `)(?:, *\w+=[\w.]+\)|\))?`
)

var (
	anyName    = lazy.Regexp(namePattern)
	assignment = lazy.Regexp(`^((?:` + namePattern + `(?: *, *` + namePattern + `)* *(?:=|<-) *)+)([^=].*)$`)
	literal    = lazy.Regexp(`^` + valuePattern + `$`)
	keyword    = lazy.Regexp(`[(,] *(` + namePattern + `) *= *` + valuePattern + ` *(?:[,)]|$)`)
	loop       = lazy.Regexp(`\bfor +([\pL\d_, ()]+?) +in\b`)
	definition = lazy.Regexp(`^def +(` + namePattern + `) *\((.*)`)
	oneLiner   = lazy.Regexp(`^(?:def +)?(` + namePattern + `) *(?:\((\w+)\) *: *return|= *lambda +(\w+) *:) +(.+)$`)
	library    = lazy.Regexp(`\b(?:np|numpy|math|torch|sp)\.`)
)

// stated is something that code says of a run, as in "eta = 0.5".
type stated struct {
	name   string // empty for a comment
	text   string // empty where the name has no one plain value
	origin sheet.Origin
}

// scope is what a cell, or the body of a function, assigns and mentions.
type scope struct {
	stated   []stated
	mentions map[string]bool
}

// program follows the plain assignments in a document's code. It runs nothing.
type program struct {
	globals   map[string]stated
	functions map[string]*scope
	// formulas are the functions of one variable that are written on one line.
	formulas []stated
	latest   *scope
}

func newProgram() *program {
	return &program{globals: map[string]stated{}, functions: map[string]*scope{}}
}

// read takes in one cell.
func (p *program) read(b block) {
	p.latest = &scope{mentions: map[string]bool{}}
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
	body := &scope{mentions: map[string]bool{}}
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

// readComment passes over code that was commented out.
func (s *scope) readComment(comment string, origin sheet.Origin) {
	comment = strings.Trim(comment, "# \t-=")
	if comment != "" && !assignment().MatchString(comment) && len(s.stated) < mostStated {
		s.stated = append(s.stated, stated{text: comment, origin: origin})
	}
}

func (s *scope) readStatement(statement string, origin sheet.Origin) {
	for _, name := range anyName().FindAllString(statement, -1) {
		s.mentions[name] = true
	}
	if variables := loop().FindStringSubmatch(statement); variables != nil {
		for _, name := range anyName().FindAllString(variables[1], -1) {
			s.assign(stated{name: name, origin: origin})
		}
	}
	if !strings.ContainsAny(statement, "=<") {
		return
	}
	if parts := assignment().FindStringSubmatch(statement); parts != nil {
		s.readAssignment(parts[1], parts[2], origin)
	}
	s.readKeywords(statement, origin)
}

// readAssignment takes "m = b = 0" and "a, b = 1, 2".
func (s *scope) readAssignment(targets, value string, origin sheet.Origin) {
	for target := range strings.SplitSeq(strings.ReplaceAll(targets, "<-", "="), "=") {
		names := anyName().FindAllString(target, -1)
		values := []string{value}
		if len(names) > 1 {
			values = strings.Split(strings.Trim(value, "()[]"), ",")
		}
		for i, name := range names {
			assigned := stated{name: name, origin: origin}
			if len(values) == len(names) {
				assigned.text = statementOf(name, strings.TrimSpace(values[i]))
			}
			// What is updated from itself keeps the value that it starts with.
			if !slices.Contains(anyName().FindAllString(value, -1), name) {
				s.assign(assigned)
			}
		}
	}
}

func statementOf(name, value string) string {
	if parts := literal().FindStringSubmatch(value); parts != nil {
		return name + " = " + strings.ReplaceAll(parts[1], " / ", "/")
	}
	return ""
}

// plotting has options, such as alpha, that say nothing of a run.
var plotting = lazy.Regexp(`\b(?:plt|ax\w*|sns|fig)\b|\.plot|\bprint\(`)

func (s *scope) readKeywords(statement string, origin sheet.Origin) {
	if !strings.ContainsAny(statement, "(,") || plotting().MatchString(statement) {
		return
	}
	for rest := statement; ; {
		at := keyword().FindStringSubmatchIndex(rest)
		if at == nil || !strings.Contains(statement, "(") {
			return
		}
		name := rest[at[2]:at[3]]
		s.assign(stated{name, statementOf(name, rest[at[4]:at[5]]), origin})
		rest = rest[at[5]:]
	}
}

// assign leaves a name that is given two values with none.
func (s *scope) assign(new stated) {
	at := slices.IndexFunc(s.stated, func(old stated) bool { return old.name == new.name })
	switch {
	case at >= 0 && s.stated[at].text != new.text:
		s.stated[at].text = ""
	case at < 0 && len(s.stated) < 2*mostStated:
		s.stated = append(s.stated, new)
	}
}

// statements returns what the latest cell says of its output, the most telling last. It says so only once.
func (p *program) statements() []stated {
	if p.latest == nil {
		return nil
	}
	scopes := p.calledFrom(p.latest)
	p.latest = nil
	var all []stated
	isKnown := map[string]bool{}
	keep := func(s stated) {
		if s.text != "" && (s.name == "" || !isKnown[s.name]) {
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
	const mostCalled, mostMentions = 8, 500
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
