package layout

import (
	"strings"

	"stepcheck/problems"
	"stepcheck/reference/lazy"
)

const (
	plainWords    = `plain|vanilla|standard|basic|simple|regular|normal|ordinary|(?:without|no|w/o)[ -]*mom(?:entum)?`
	momentumWords = `momentum|\bmom\b|\bs?gdm\b|heavy[ -]?ball|nesterov`
	descentWords  = `\bs?gd\b|(?:gradient )?descent`
)

var (
	saysPlain    = lazy.Regexp(plainWords)
	saysMomentum = lazy.Regexp(momentumWords)
	saysDescent  = lazy.Regexp(descentWords)
	trackWords   = lazy.Regexp(plainWords + "|" + momentumWords + "|" + descentWords + `|\bwith\b|\bfor\b`)
)

func inWords(text string) string { return strings.ReplaceAll(strings.ToLower(text), "_", " ") }

// TrackIn returns which run of a comparison some words are about, or "".
func TrackIn(text string) problems.Track {
	text = inWords(text)
	isPlain := saysPlain().MatchString(text)
	hasMomentum := saysMomentum().MatchString(saysPlain().ReplaceAllString(text, ""))
	switch {
	case isPlain && hasMomentum:
		return ""
	case hasMomentum:
		return problems.WithMomentum
	case isPlain || saysDescent().MatchString(text):
		return problems.Plain
	}
	return ""
}

// WithoutTrack returns what is left of a header once the words that name its run are taken out.
func WithoutTrack(text string) string {
	rest := trackWords().ReplaceAllString(inWords(text), "")
	return strings.Trim(strings.ReplaceAll(rest, "()", ""), " ,:-+")
}
