package claim

import (
	"errors"
	"maps"
	"slices"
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
	impossible = lazy.Regexp(`^(?:impossible|not possible|none|never|no (?:such )?(?:η|value|step ?size)(?: exists| works)?|(?:does not|doesn't) exist|(?:can ?not|can't)(?: happen| occur| be done)?|n/a|dne|∅)\.?(?:\s*[(,:;]\s*\pL.*| - .*| (?:because|since|as) .*)?$`)
	gloss      = lazy.Regexp(`^(.*\pL)\s+\(\s*=?\s*([\d.,]+)\s*\)$`)
	etaName    = lazy.Regexp(`\\?\b(?:eta|alpha|lr|step ?size|learning rate)\b|α`)
	inWords    = strings.NewReplacer(
		"greater than", ">", "more than", ">", "larger than", ">", "above", ">", "over", ">", "at least", ">=",
		"less than", "<", "smaller than", "<", "below", "<", "under", "<", "at most", "<=", "up to", "<=",
		"=<", "<=", "=>", ">=", `\infty`, "∞", "infinity", "∞", "inf", "∞", `\in`, " in ", "∈", " in ", "e.g.", "", "any ", "", "all ", "")
	brackets    = lazy.Regexp(`^(?:η\s+in\s*)?([(\[\]])(.+)([)\]\[])$`)
	fromTo      = lazy.Regexp(`^(?:η\s+)?(?:between (.+) and (.+)|(?:from )?(.+?)(?: to |\.\.+)(.+))$`)
	dashed      = lazy.Regexp(`^([\d.,]+) ?- ?([\d.,]+)$`)
	comparison  = lazy.Regexp(`<=?|>=?`)
	conjunction = lazy.Regexp(`\s+and\s+|\s*&+\s*|[,;]\s+`)

	errRange = errors.New("write one η, or a range such as 0 < η < 1/a, (0.1, 0.2) or η > 20")
)

// etaReader reads the ends of a range, which may be in terms of a case's constants.
type etaReader struct {
	style  written.Style
	bowl   *quadratic.Quadratic
	values expr.Values
}

// ReadEta reads a step size or a range of them. values holds the case's own constants.
func ReadEta(text string, style written.Style, bowl *quadratic.Quadratic, values expr.Values) (Eta, error) {
	r := etaReader{style, bowl, expr.Values{}}
	for i, mode := range bowl.Modes {
		r.values[expr.Name("a"+strconv.Itoa(i+1))] = mode.Curvature
		if len(bowl.Weights) == 1 {
			r.values["a"] = mode.Curvature
		}
	}
	maps.Copy(r.values, values)
	if len(text) > expr.MaxLength {
		return Eta{}, errRange
	}
	text = strings.TrimSpace(etaName().ReplaceAllString(strings.ToLower(expr.Plain(text)), "η"))
	if impossible().MatchString(text) {
		return Eta{Impossible: true}, nil
	}
	stretch, err := r.stretch(strings.TrimSpace(inWords.Replace(text)))
	if err == nil && stretch.From.IsDefined() && stretch.To.IsDefined() && stretch.From.Cmp(stretch.To) > 0 {
		err = errors.New("the range ends before it begins")
	}
	return Eta{Stretch: stretch}, err
}

func (r etaReader) stretch(text string) (quadratic.Stretch, error) {
	if comparison().MatchString(text) {
		return r.inequalities(text)
	}
	var s quadratic.Stretch
	var ends []string
	if m := brackets().FindStringSubmatch(text); m != nil {
		ends, s.WithFrom, s.WithTo = splitEnds(m[2]), m[1] == "[", m[3] == "]"
	}
	if m := fromTo().FindStringSubmatch(text); m != nil && ends == nil {
		ends = []string{m[1] + m[3], m[2] + m[4]}
	} else if m := dashed().FindStringSubmatch(text); m != nil {
		ends = m[1:]
	}
	if ends == nil {
		value, err := r.value(text)
		if err == nil && !value.IsDefined() {
			err = errRange
		}
		return quadratic.Stretch{From: value, To: value, WithFrom: true, WithTo: true}, err
	}
	var fromErr, toErr error
	s.From, fromErr = r.end(ends[0])
	s.To, toErr = r.end(ends[1])
	if fromErr != nil {
		return s, fromErr
	}
	return s, toErr
}

func splitEnds(text string) []string {
	for _, between := range []string{";", ", ", ","} {
		if ends := strings.Split(text, between); len(ends) == 2 {
			return ends
		}
	}
	return nil
}

func (r etaReader) inequalities(text string) (quadratic.Stretch, error) {
	var s quadratic.Stretch
	for _, chain := range conjunction().Split(text, -1) {
		sides, signs := comparison().Split(chain, -1), comparison().FindAllString(chain, -1)
		if len(signs) == 0 {
			return s, errRange
		}
		for i, sign := range signs {
			less, more := strings.TrimSpace(sides[i]), strings.TrimSpace(sides[i+1])
			if sign[0] == '>' {
				less, more = more, less
			}
			var err error
			switch {
			case less == "η" || less == "":
				s.To, err = r.end(more)
				s.WithTo = len(sign) == 2
			case more == "η" || more == "":
				s.From, err = r.end(less)
				s.WithFrom = len(sign) == 2
			default:
				err = errRange
			}
			if err != nil {
				return s, err
			}
		}
	}
	if !s.From.IsDefined() && s.To.Sign() > 0 {
		s.From = number.Int(0) // η > 0 goes without saying
	}
	return s, nil
}

// end reads one end of a range. A threshold such as 2/3 may be given rounded.
func (r etaReader) end(text string) (number.Number, error) {
	value, err := r.value(text)
	if !value.IsFinite() || value.IsZero() {
		return value, err
	}
	const sameDigits = 6
	given := written.WithNoise(number.Point(value.Wide()))
	for _, threshold := range r.bowl.Thresholds() {
		if short, _ := number.Parse(threshold.Text(10)); short.Equal(threshold) {
			continue
		}
		isRounding := func(p written.Precision) bool {
			return given.Contains(p.Round(threshold.Wide(), false)) || given.Contains(p.Round(threshold.Wide(), true))
		}
		if threshold.Agrees(value, sameDigits) || slices.ContainsFunc(written.Precision{Decimals: 2, Figures: 3}.AndFiner(), isRounding) {
			return threshold, nil
		}
	}
	return value, err
}

// value is undefined for ∞.
func (r etaReader) value(text string) (number.Number, error) {
	if strings.Trim(text, " +-") == "∞" {
		return number.Number{}, nil
	}
	if m := gloss().FindStringSubmatch(strings.TrimSpace(text)); m != nil { // "2/a (20)", which is no product
		general, err := r.value(m[1])
		if own, _ := r.value(m[2]); err == nil && !general.Agrees(own, 2) {
			err = errors.New("the number in brackets is not the value of what comes before it")
		}
		return general, err
	}
	plain, why := r.style.Plain(text)
	if why != "" {
		return number.Number{}, errors.New(strings.ToLower(why[:1]) + strings.TrimSuffix(why[1:], "."))
	}
	vocabulary := expr.Vocabulary{}
	for name := range r.values {
		vocabulary.Spell(name)
	}
	e, err := expr.ParseLoosely(plain, vocabulary)
	if err != nil {
		return number.Number{}, errRange
	}
	value := e.Eval(r.values)
	if !value.IsFinite() {
		return value, errRange
	}
	return value, nil
}
