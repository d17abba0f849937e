package locate

import (
	"slices"
	"strings"
	"unicode"

	"stepcheck/grader/memo"
	"stepcheck/reference"
	"stepcheck/reference/expr"
	"stepcheck/reference/lazy"
)

// age says whether a value of the state is the one before a row's step, or the one after it.
type age int

const (
	anyAge age = iota
	before
	after
)

// label is what a header may stand for.
type label struct {
	columns []int
	// isOwn is set where it is the problem's own name for the first of columns.
	isOwn bool
	age   age
}

func (l label) names(column int) bool { return slices.Contains(l.columns, column) }

// lexicon reads headers by the names that a recurrence gives its columns. It is safe for concurrent use.
type lexicon struct {
	*reference.Recurrence
	own     map[string]int
	others  map[string][]int
	belongs []int // the columns whose names are joined to a name of the state
	labels  memo.Map[string, label]
}

func newLexicon(r *reference.Recurrence) *lexicon {
	l := &lexicon{Recurrence: r, own: map[string]int{}, others: map[string][]int{}}
	for at, column := range r.Columns {
		name := column.Label
		if column.Kind == reference.State {
			name = string(column.Name)
		}
		l.own[squash(name)] = at
		if column.Belongs != "" {
			l.belongs = append(l.belongs, at)
			continue
		}
		for _, other := range column.Also {
			l.others[squash(other)] = append(l.others[squash(other)], at)
		}
	}
	return l
}

var (
	greek = strings.NewReplacer("∂", "d", `\partial`, "d", `\frac`, "", "∇", "grad",
		"θ", "theta", "ω", "w", "β", "beta",
		"′", "'", "’", "'", "y\u0302", "yhat", "}{", "/")
	bracketed = lazy.Regexp(`\([^()]*\)|\[[^][]*\]`)
	// element ends the header of one number of a printed vector, whose name may be another problem's.
	element     = lazy.Regexp(`\(\d+ of \d+\)$`)
	explanation = lazy.Regexp(`(?s)(?:[=\n←:]|<-).*`)

	// Words that may stand before or after a name, and what they say of its age.
	agesOfWords = []struct {
		age   age
		words []string
	}{
		{after, strings.Fields("new next updated after final t+1 k+1 n+1 i+1 +1 '")},
		{before, strings.Fields("old previous prev current before initial start t-1 k-1")},
		{anyAge, strings.Fields("value weight parameter t k i n")},
	}
)

// squash reduces a header to the letters, digits and signs that carry its meaning.
func squash(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("/'*+-^", r) {
			return r
		}
		return -1
	}, greek.Replace(strings.ToLower(expr.Plain(text))))
}

// read tries a header, and then shorter forms of it without its explanations.
func (l *lexicon) read(header string) label {
	const longestHeader = 150
	if header == "" || len(header) > longestHeader {
		return label{}
	}
	return l.labels.Get(strings.Clone(header), func() label {
		name := explanation().ReplaceAllString(header, "")
		for _, form := range []string{header, name, bracketed().ReplaceAllString(name, "")} {
			if found := l.readAged(squash(form)); found.columns != nil {
				found.isOwn = found.isOwn && !element().MatchString(header)
				return found
			}
		}
		return label{}
	})
}

func (l *lexicon) readAged(text string) label {
	if found := l.readName(text); found.columns != nil {
		return found
	}
	for _, aged := range agesOfWords {
		for _, rest := range withoutAny(text, aged.words) {
			if found := l.readName(rest); found.columns != nil {
				found.age = aged.age
				found.isOwn = found.isOwn && l.Columns[found.columns[0]].Kind.IsCarried()
				return found
			}
		}
	}
	return label{}
}

// withoutAny lists what is left of text when one of some words is taken from either end. A lone letter is a subscript.
func withoutAny(text string, words []string) []string {
	var rests []string
	for _, word := range words {
		if rest, found := strings.CutSuffix(text, word); found {
			rests = append(rests, rest)
		}
		if rest, found := strings.CutPrefix(text, word); found && len(word) > 1 {
			rests = append(rests, rest)
		}
	}
	return rests
}

func (l *lexicon) readName(text string) label {
	if at, isOwn := l.own[text]; isOwn && text != "" {
		return label{columns: []int{at}, isOwn: true}
	}
	found := label{columns: slices.Clone(l.others[text])}
	for _, at := range l.belongs {
		if l.isJoinedName(text, l.Columns[at]) {
			found.columns = append(found.columns, at)
		}
	}
	return found
}

// isJoinedName reports whether text is one of a column's words with a name of its state, as "grad θ1" is.
func (l *lexicon) isJoinedName(text string, column reference.Column) bool {
	state := l.Named(column.Belongs)
	return slices.ContainsFunc(column.Also, func(word string) bool {
		rest, isJoined := strings.CutPrefix(text, word)
		if !isJoined && len(word) > 1 {
			rest, isJoined = strings.CutSuffix(text, word)
		}
		if at, isOwn := l.own[rest]; !isJoined || isOwn {
			return isJoined && at == state
		}
		isOnlyState := rest == "" && len(word) > 1 && len(l.OfKind(reference.State)) == 1
		isByNumber := rest != "" && unicode.IsDigit(rune(rest[0])) && strings.HasSuffix(string(column.Belongs), rest)
		return isOnlyState || isByNumber || slices.Contains(l.others[rest], state)
	})
}

// Names lists the columns that a label may stand for, and says whether it means a new value of the state.
func (m *Model) Names(text string) (columns []int, isNew bool) {
	found := m.lexicon().read(text)
	return found.columns, found.age == after
}
