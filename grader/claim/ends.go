package claim

import (
	"slices"
	"strings"

	"stepcheck/grader/written"
	"stepcheck/reference/lazy"
	"stepcheck/reference/number"
	"stepcheck/reference/quadratic"
)

// ends is a range as it was written. An end that was not given is empty.
type ends struct {
	lower, upper         string
	withLower, withUpper bool
}

var (
	interval    = lazy.Regexp(`^(?:η\s+in\s*)?([(\[\]])(.+)([)\]\[])$`)
	betweenAnd  = lazy.Regexp(`^(?:η\s+)?between (.+) and (.+)$`)
	fromTo      = lazy.Regexp(`^(?:η\s+)?(?:from )?(.+?)(?: to |\.\.+)(.+)$`)
	dashed      = lazy.Regexp(`^([\d.,]+) ?- ?([\d.,]+)$`)
	comparison  = lazy.Regexp(`<=?|>=?`)
	conjunction = lazy.Regexp(`\s+and\s+|\s*&+\s*|[,;]\s+`)
)

// endsOf returns nil for text that is not a range.
func endsOf(text string) (*ends, error) {
	if comparison().MatchString(text) {
		return endsOfInequalities(text)
	}
	if e := endsOfInterval(text); e != nil {
		return e, nil
	}
	for _, pattern := range []lazy.Pattern{betweenAnd, fromTo, dashed} {
		if parts := pattern().FindStringSubmatch(text); parts != nil {
			return &ends{lower: parts[1], upper: parts[2]}, nil
		}
	}
	return nil, nil
}

func endsOfInterval(text string) *ends {
	parts := interval().FindStringSubmatch(text)
	if parts == nil {
		return nil
	}
	for _, separator := range []string{";", ", ", ","} {
		if pair := strings.Split(parts[2], separator); len(pair) == 2 {
			return &ends{lower: pair[0], upper: pair[1], withLower: parts[1] == "[", withUpper: parts[3] == "]"}
		}
	}
	return nil
}

func endsOfInequalities(text string) (*ends, error) {
	var e ends
	for _, chain := range conjunction().Split(text, -1) {
		sides := comparison().Split(chain, -1)
		signs := comparison().FindAllString(chain, -1)
		if len(signs) == 0 {
			return nil, errNotAnEta
		}
		for i, sign := range signs {
			if !e.bound(strings.TrimSpace(sides[i]), sign, strings.TrimSpace(sides[i+1])) {
				return nil, errNotAnEta
			}
		}
	}
	return &e, nil
}

// bound takes one inequality, and reports whether it compares η with something else.
func (e *ends) bound(left, sign, right string) bool {
	less, more := left, right
	if strings.HasPrefix(sign, ">") {
		less, more = right, left
	}
	isEta := func(side string) bool { return side == "η" || side == "" }
	switch {
	case isEta(less) == isEta(more):
		return false
	case isEta(less):
		e.upper = more
		e.withUpper = strings.HasSuffix(sign, "=")
	default:
		e.lower = less
		e.withLower = strings.HasSuffix(sign, "=")
	}
	return true
}

// unrounded moves each end that is a threshold, rounded, onto that threshold.
func (r EtaReader) unrounded(asWritten quadratic.Stretch) quadratic.Stretch {
	meant := asWritten
	meant.From = r.thresholdAt(asWritten.From)
	meant.To = r.thresholdAt(asWritten.To)
	if meant.From.IsDefined() && meant.To.IsDefined() && meant.From.Cmp(meant.To) >= 0 {
		return asWritten
	}
	// "η ≤ 0.33" does not claim 1/3.
	meant.WithFrom = asWritten.WithFrom && asWritten.Holds(meant.From)
	meant.WithTo = asWritten.WithTo && asWritten.Holds(meant.To)
	return meant
}

// thresholdAt returns the nearest threshold of which an end is a rounding, or else the end itself.
func (r EtaReader) thresholdAt(end number.Number) number.Number {
	if !end.IsFinite() || end.IsZero() {
		return end
	}
	thresholds := slices.DeleteFunc(r.Bowl.Thresholds(), func(threshold number.Number) bool {
		return !isRounding(end.Wide(), threshold.Wide(), r.Least)
	})
	if len(thresholds) == 0 {
		return end
	}
	return slices.MinFunc(thresholds, func(a, b number.Number) int { return a.Sub(end).Abs().Cmp(b.Sub(end).Abs()) })
}

// isRounding reports whether a value is the exact one rounded or cut short, with at least the digits asked for.
func isRounding(value, exact number.Wide, least written.Precision) bool {
	const (
		mostDigits  = 15
		unlimited   = 1 << 30
		binaryNoise = 1e-14
	)
	given := number.Point(value).Widen(value.Abs().Scale(binaryNoise))
	for extra := range mostDigits {
		byDecimals := written.Precision{Decimals: least.Decimals + extra, Figures: unlimited}
		byFigures := written.Precision{Decimals: unlimited, Figures: least.Figures + extra}
		for _, precision := range []written.Precision{byDecimals, byFigures} {
			if given.Contains(precision.Round(exact, false)) || given.Contains(precision.Round(exact, true)) {
				return true
			}
		}
	}
	return false
}
