package document

import (
	"slices"
	"strings"

	"stepcheck/grader/sheet"
	"stepcheck/reference/lazy"
)

const (
	namePattern   = `[\pL_][\pL\d_]*`
	numberPattern = `[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?(?: ?/ ?\d+)?`
	listPattern   = `[[(] *` + numberPattern + `(?: *, *` + numberPattern + `){0,11} *[])]`
	valuePattern  = `(?:[\w.]*(?:array|tensor|float\d*)\()?(` + numberPattern + `|` + listPattern + `)` +
		`(?:, *\w+=[\w.]+\)|\))?`
)

var (
	anyName    = lazy.Regexp(namePattern)
	assignment = lazy.Regexp(`^((?:` + namePattern + `(?: *, *` + namePattern + `)* *(?:=|<-) *)+)([^=].*)$`)
	update     = lazy.Regexp(`^(` + namePattern + `) *[-+*/]=`)
	literal    = lazy.Regexp(`^` + valuePattern + `$`)
	keyword    = lazy.Regexp(`[(,] *(` + namePattern + `) *= *` + valuePattern + ` *(?:[,)]|$)`)
	loop       = lazy.Regexp(`\bfor +([\pL\d_, ()]+?) +in\b`)
	definition = lazy.Regexp(`^def +(` + namePattern + `) *\((.*)`)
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
	// updates has the names that are worked out from themselves, so that their plain value is only a start.
	updates map[string]bool
	// parameters are a function's, as they were written.
	parameters []string
}

func newScope() *scope { return &scope{mentions: map[string]bool{}, updates: map[string]bool{}} }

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
	if parts := update().FindStringSubmatch(statement); parts != nil {
		s.updates[parts[1]] = true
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
			if slices.Contains(anyName().FindAllString(value, -1), name) {
				s.updates[name] = true
			} else {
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
func (s *scope) assign(given stated) {
	at := slices.IndexFunc(s.stated, func(old stated) bool { return old.name == given.name })
	switch {
	case at >= 0 && s.stated[at].text != given.text:
		s.stated[at].text = ""
	case at < 0 && len(s.stated) < 2*mostStated:
		s.stated = append(s.stated, given)
	}
}
