package alike

import (
	"slices"
	"strings"

	"stepcheck/grader/intake"
	"stepcheck/grader/report"
)

// NameSign is for the name that was filled in on a template. knownAs is what the download calls the student.
func NameSign(filledIn, where, knownAs string) Sign {
	words := slices.Sorted(slices.Values(intake.WordsOf(filledIn)))
	letters := strings.Join(intake.WordsOf(knownAs), "")
	isOwn := func(word string) bool { return len(word) > 1 && strings.Contains(letters, word) }
	return Sign{
		Label: "The name in the file", Where: where, Written: report.Safe(filledIn, longestShown),
		topic: topic{kind: name, text: strings.Join(words, " ")}, cause: "name", chance: rarest,
		isOwnName: slices.ContainsFunc(words, isOwn),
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
