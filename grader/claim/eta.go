package claim

import (
	"cmp"
	"errors"
	"maps"
	"strconv"
	"strings"

	"stepcheck/grader/written"
	"stepcheck/reference/expr"
	"stepcheck/reference/lazy"
	"stepcheck/reference/number"
	"stepcheck/reference/quadratic"
)

// Eta is the step size of a claim: one value, a range, or none at all.
type Eta struct {
	quadratic.Stretch
	Impossible bool
}

// IsOne reports whether the claim is about a single η.
func (e Eta) IsOne() bool { return e.From.Equal(e.To) }

var (
	impossible = lazy.Regexp(`^(?:impossible|not possible|none|never|n/a|dne|∅|` +
		`no (?:such )?(?:η|value|step ?size)(?: exists| works)?|(?:does not|doesn't) exist|` +
		`(?:can ?not|can't)(?: happen| occur| be done)?)` +
		`\.?(?:\s*[(,:;]\s*\pL.*| - .*| (?:because|since|as) .*)?$`)
	etaName   = lazy.Regexp(`\\?\b(?:eta|alpha|lr|step ?size|learning rate)\b|α`)
	etaEquals = lazy.Regexp(`^η\s*=\s*([^<>])`)
	gloss     = lazy.Regexp(`^(.*\pL)\s+\(\s*=?\s*([\d.,]+)\s*\)$`)
	inSymbols = strings.NewReplacer(
		"greater than", ">", "more than", ">", "larger than", ">", "above", ">", "over", ">", "at least", ">=",
		"less than", "<", "smaller than", "<", "below", "<", "under", "<", "at most", "<=", "up to", "<=",
		"=<", "<=", "=>", ">=",
		`\infty`, "∞", "infinity", "∞", "inf", "∞",
		`\in`, " in ", "∈", " in ",
		"e.g.", "", "any ", "", "all ", "")

	errNotAnEta = errors.New("write one η, or a range such as 0 < η < 1/a, (0.1, 0.2) or η > 20")
)

// EtaReader reads step sizes for one function.
type EtaReader struct {
	Style written.Style
	// Least is how far the end of a range may be rounded.
	Least written.Precision
	Bowl  *quadratic.Quadratic
	// Constants holds the function's own, in terms of which a step size may be written.
	Constants expr.Values
}

// Read reads a step size, or a range of them.
func (r EtaReader) Read(text string) (Eta, error) {
	if len(text) > expr.MaxLength {
		return Eta{}, errNotAnEta
	}
	text = etaName().ReplaceAllString(strings.ToLower(expr.Plain(text)), "η")
	if impossible().MatchString(text) {
		return Eta{Impossible: true}, nil
	}
	text = written.WithoutNote(etaEquals().ReplaceAllString(text, "$1"))
	text = strings.TrimSpace(inSymbols.Replace(text))
	ends, err := endsOf(text)
	switch {
	case err != nil:
		return Eta{}, err
	case ends == nil:
		return r.one(text)
	}
	return r.between(*ends)
}

func (r EtaReader) one(text string) (Eta, error) {
	value, err := r.value(text)
	if err == nil && !value.IsDefined() {
		err = errNotAnEta
	}
	return Eta{Stretch: quadratic.Stretch{From: value, To: value, WithFrom: true, WithTo: true}}, err
}

func (r EtaReader) between(ends ends) (Eta, error) {
	from, fromErr := r.value(cmp.Or(ends.lower, "-∞"))
	to, toErr := r.value(cmp.Or(ends.upper, "∞"))
	if err := cmp.Or(fromErr, toErr); err != nil {
		return Eta{}, err
	}
	if ends.lower == "" && to.Sign() > 0 {
		from = number.Int(0) // η > 0 goes without saying
	}
	if from.IsDefined() && to.IsDefined() && from.Cmp(to) > 0 {
		return Eta{}, errors.New("the range ends before it begins")
	}
	asWritten := quadratic.Stretch{From: from, To: to, WithFrom: ends.withLower, WithTo: ends.withUpper}
	return Eta{Stretch: r.unrounded(asWritten)}, nil
}

// value is undefined for ∞.
func (r EtaReader) value(text string) (number.Number, error) {
	if strings.Trim(text, " +-") == "∞" {
		return number.Number{}, nil
	}
	if parts := gloss().FindStringSubmatch(strings.TrimSpace(text)); parts != nil {
		return r.glossed(parts[1], parts[2])
	}
	plain, why := r.Style.Plain(text)
	if why != "" {
		return number.Number{}, errors.New(strings.ToLower(why[:1]) + strings.TrimSuffix(why[1:], "."))
	}
	known := r.known()
	vocabulary := expr.Vocabulary{}
	for name := range known {
		vocabulary.Spell(name)
	}
	formula, err := expr.ParseLoosely(plain, vocabulary)
	if err != nil {
		return number.Number{}, errNotAnEta
	}
	value := formula.Eval(known)
	if !value.IsFinite() {
		return value, errNotAnEta
	}
	return value, nil
}

// glossed reads "2/a (20)", which is no product.
func (r EtaReader) glossed(formula, inBrackets string) (number.Number, error) {
	const sameDigits = 2
	value, err := r.value(formula)
	if repeated, _ := r.value(inBrackets); err == nil && !value.Agrees(repeated, sameDigits) {
		err = errors.New("the number in brackets is not the value of what comes before it")
	}
	return value, err
}

// known returns the curvatures, as a or as a1, a2 and so on, and the function's own constants.
func (r EtaReader) known() expr.Values {
	values := expr.Values{}
	for i, mode := range r.Bowl.Modes {
		values[expr.Name("a"+strconv.Itoa(i+1))] = mode.Curvature
		if len(r.Bowl.Weights) == 1 {
			values["a"] = mode.Curvature
		}
	}
	maps.Copy(values, r.Constants)
	return values
}
