package expr

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"stepcheck/reference/lazy"
	"stepcheck/reference/number"
)

// Vocabulary maps each way of spelling a variable to its name. Knowing the
// names is what lets w1x be read as w1·x.
type Vocabulary map[string]Name

// Spell adds name, under its own spelling and the others given. Letter case and underscores do not matter.
func (v Vocabulary) Spell(name Name, others ...string) Vocabulary {
	v[Fold(string(name))] = name
	for _, other := range others {
		if _, taken := v[Fold(other)]; !taken {
			v[Fold(other)] = name
		}
	}
	return v
}

// AllowOld lets expressions say old(x).
func (v Vocabulary) AllowOld() Vocabulary { return v.Spell(Old("")) }

func (v Vocabulary) allowsOld() bool { return v[string(Old(""))] != "" }

// Knowing returns the vocabulary of names as they are spelled.
func Knowing(names ...Name) Vocabulary {
	v := Vocabulary{}
	for _, name := range names {
		v.Spell(name)
	}
	return v
}

// Fold returns the spelling by which a name is looked up.
func Fold(spelling string) string { return strings.ToLower(strings.ReplaceAll(spelling, "_", "")) }

type tokenKind byte

const (
	tokenEnd tokenKind = iota
	tokenNumber
	tokenName
	tokenFunction
	tokenSymbol
)

type token struct {
	kind   tokenKind
	text   string
	atom   *Expr
	spaced bool // a space comes before it
}

const (
	piName Name = "pi"
	eName  Name = "e"
)

var (
	leadingNumber = lazy.Regexp(`^(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?`)
	leadingWord   = lazy.Regexp(`^\pL[\pL\d_]*`)
)

func scan(text string, vocabulary Vocabulary) ([]token, error) {
	var tokens []token
	for spaced := false; text != ""; {
		first, size := utf8.DecodeRuneInString(text)
		if unicode.IsSpace(first) || first == '\\' {
			text, spaced = text[size:], true
			continue
		}
		next := []token{{kind: tokenSymbol, text: text[:size]}}
		if digits := leadingNumber().FindString(text); digits != "" {
			value, err := number.Parse(digits)
			if err != nil {
				return nil, err
			}
			next, size = []token{{kind: tokenNumber, text: digits, atom: Const(value)}}, len(digits)
		} else if word := leadingWord().FindString(text); word != "" {
			if next, size = splitWord(Fold(word), vocabulary), len(word); next == nil {
				return nil, fmt.Errorf("the name %q is not known here", word)
			}
		}
		next[0].spaced = spaced
		tokens, text, spaced = append(tokens, next...), text[size:], false
	}
	return append(tokens, token{kind: tokenEnd}), nil
}

// splitWord cuts a run of letters and digits into known names, preferring long ones.
func splitWord(word string, vocabulary Vocabulary) []token {
	const longestName = 40
	firstToken := make([]token, len(word)) // of the split of word[i:]
	for start := len(word) - 1; start >= 0; start-- {
		for end := min(len(word), start+longestName); end > start && firstToken[start].kind == tokenEnd; end-- {
			if end == len(word) || firstToken[end].kind != tokenEnd {
				firstToken[start] = lookUp(word[start:end], vocabulary)
			}
		}
	}
	var tokens []token
	for at := 0; at < len(word) && firstToken[at].kind != tokenEnd; at += len(firstToken[at].text) {
		tokens = append(tokens, firstToken[at])
	}
	return tokens
}

func lookUp(word string, vocabulary Vocabulary) token {
	if name, ok := vocabulary[word]; ok {
		return token{kind: tokenName, text: word, atom: Var(name)}
	}
	switch _, isFunction := functionNamed(word); {
	case isFunction && (word != oldFunction || vocabulary.allowsOld()):
		return token{kind: tokenFunction, text: word}
	case word == string(piName):
		return token{kind: tokenName, text: word, atom: &Expr{name: piName, value: number.Pi()}}
	case word == string(eName):
		return token{kind: tokenName, text: word, atom: &Expr{name: eName, value: eulersNumber()}}
	}
	return token{}
}

// IsReserved reports whether name is a function's, and so cannot be a variable's.
func IsReserved(name Name) bool {
	_, isFunction := functions[Fold(string(name))]
	return isFunction
}
