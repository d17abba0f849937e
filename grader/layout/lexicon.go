package layout

import (
	"strings"

	"stepcheck/grader/claim"
	"stepcheck/grader/memo"
	"stepcheck/grader/sheet"
	"stepcheck/problems"
	"stepcheck/reference/lazy"
)

const (
	// longestHeader leaves room for an explanation after the name.
	longestHeader = 150
	// longestName is that of a label or a question.
	longestName = 60
)

// Lexicon reads headers and labels for one problem. It is safe for concurrent use.
type Lexicon struct {
	Problem *problems.Problem
	Namings []Naming
	inputs  []string

	// A class repeats the same few phrases.
	meanings  memo.Map[string, []Meaning]
	stated    memo.Map[string, []statement]
	topics    memo.Map[string, Topic]
	tracks    memo.Map[string, bool]
	questions memo.Map[string, int]
}

// NewLexicon prepares to read a problem's headers.
func NewLexicon(p *problems.Problem) *Lexicon {
	l := &Lexicon{Problem: p, Namings: namings(p)}
	for _, input := range p.Base.Inputs {
		l.inputs = append(l.inputs, squash(string(input)))
	}
	return l
}

// Read returns what a header means: nothing, one thing, or the parts of a pair such as "(x, y)".
func (l *Lexicon) Read(header string) []Meaning {
	if len(header) > longestHeader {
		return nil
	}
	header = strings.Clone(header) // or the memo would keep the whole file
	return l.meanings.Get(header, func() []Meaning { return l.read(header) })
}

// heads reports whether a cell is the header of one kind of thing.
func (l *Lexicon) heads(kind Kind, cell sheet.Cell) bool {
	meanings := l.Read(cell.Text)
	return len(meanings) == 1 && meanings[0].Kind == kind
}

// partOfVector is how a printed vector's columns are headed: "w* (2 of 3)" stands for w2*.
var partOfVector = lazy.Regexp(`^(.*?)(\*?) \((\d+) of \d+\)$`)

func (l *Lexicon) read(header string) []Meaning {
	if l.Problem.Task == problems.AskRegimes && l.namesRegime(header) {
		return []Meaning{{Kind: Regime, Run: header}}
	}
	run, rest := l.WithoutChoices(partOfVector().ReplaceAllString(header, "$1$3$2"))
	if run != "" && squash(rest) == "" && l.Problem.Task == problems.AskPredictions {
		return []Meaning{{Kind: Quantity, Role: RolePred, Run: run}}
	}
	meanings := l.readName(rest)
	for i := range meanings {
		meanings[i].Run = run
	}
	return meanings
}

// namesRegime spots a header such as "(ii) oscillates", but not the counter i.
func (l *Lexicon) namesRegime(header string) bool {
	regime, isUnderstood := claim.ReadRegime(header, l.Problem.Base.Weights)
	return isUnderstood && regime.Names != "" && header != "i"
}

func (l *Lexicon) readName(header string) []Meaning {
	if parts := l.readTuple(header); parts != nil {
		return parts
	}
	for _, form := range spellings(header) {
		if all := l.readPoint(form); all != nil {
			return all
		}
		if m, isUnderstood := l.readOne(form); isUnderstood {
			return []Meaning{m}
		}
	}
	return nil
}

// readTuple reads "(x1, x2)" and "best (w1, w2)", but leaves "f(w1, w2)" to mean f.
func (l *Lexicon) readTuple(header string) []Meaning {
	if !strings.ContainsAny(header, ",;") {
		return nil
	}
	inside, outside := header, ""
	if at := bracketed().FindStringIndex(header); at != nil {
		inside = header[at[0]:at[1]]
		outside = header[:at[0]] + header[at[1]:]
	}
	if m, _ := l.readOne(outside); takesArguments(m) {
		return nil
	}
	var parts []Meaning
	for part := range strings.FieldsFuncSeq(inside, func(r rune) bool { return r == ',' || r == ';' }) {
		m, isUnderstood := l.readOne(outside + " " + part)
		if !isUnderstood {
			m, _ = l.readOne(part)
		}
		if !m.OfWeight() && !m.Is(RoleGiven) {
			return nil
		}
		parts = append(parts, m)
	}
	return parts
}

func takesArguments(m Meaning) bool {
	isFunction := m.Is(RoleCost) || m.Is(RolePred)
	return isFunction || m.Kind == Minimum || m.Kind == Choice
}

// readPoint reads "w*" or "minimiser" as all the weights in one cell.
func (l *Lexicon) readPoint(header string) []Meaning {
	weights := l.Problem.Base.Weights
	if l.Problem.Task != problems.AskMinima || len(weights) == 1 {
		return nil
	}
	var all []Meaning
	peel(squash(header), func(stem string, affixes affix) bool {
		if minimiserWords[stem] {
			affixes |= isBest
		} else if !pointWords[stem] || l.isOwnWeight(stem) {
			return false
		}
		for _, weight := range weights {
			m := weightMeaning(squash(string(weight)), affixes)
			m.Doubtful = true
			all = append(all, m)
		}
		return true
	})
	return all
}

func (l *Lexicon) readOne(header string) (Meaning, bool) {
	text := squash(header)
	if text == "" {
		return Meaning{}, false
	}
	m := l.readHeading(header, text)
	if m.Kind == 0 {
		peel(text, func(stem string, affixes affix) bool {
			m = l.readQuantity(stem, affixes)
			return m.Kind != 0
		})
	}
	return m, m.Kind != 0
}
