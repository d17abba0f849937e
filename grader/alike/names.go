package alike

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"stepcheck/grader/report"
)

func wordsOf(text string) []string {
	var bare strings.Builder
	for _, r := range norm.NFD.String(strings.ToLower(text)) {
		if !unicode.Is(unicode.Mn, r) {
			bare.WriteRune(r)
		}
	}
	return strings.FieldsFunc(bare.String(), func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M, unicode.N) })
}

// NameSign is for the name that was filled in on a template. knownAs is what the download calls the student.
func NameSign(filledIn, where, knownAs string) Sign {
	words := slices.Sorted(slices.Values(wordsOf(filledIn)))
	letters := strings.Join(wordsOf(knownAs), "")
	return Sign{
		Label: "The name in the file", Where: where, Written: report.Safe(filledIn, longestShown),
		topic: topic{kind: name, text: strings.Join(words, " ")}, cause: "name", chance: rarest,
		isOwnName: slices.ContainsFunc(words, func(word string) bool { return len(word) > 1 && strings.Contains(letters, word) }),
	}
}

// isTelling reports whether a name that is in several files is one student's, and not another's.
// Namesakes, and partners who both write both names, are no evidence.
func isTelling(signs []held) bool {
	isOwn := func(h held) bool { return h.isOwnName }
	isAnothers := func(h held) bool { return !h.isOwnName }
	isFullName := strings.Contains(signs[0].topic.text, " ")
	return slices.ContainsFunc(signs, isAnothers) && (isFullName || slices.ContainsFunc(signs, isOwn))
}
