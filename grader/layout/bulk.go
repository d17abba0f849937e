package layout

import (
	"slices"
	"strings"

	"stepcheck/grader/sheet"
	"stepcheck/grader/written"
)

// Every problem tries every phrase as a header and as a label, so these bound the work.
const (
	// mostAlike is how many phrases are tried of those that differ only in their numbers: a title for each block.
	mostAlike = maxBlocks
	// mostPhrases is many times what a workbook of answers has.
	mostPhrases = 2000
)

// bulkText holds the text that is data, such as the lines of a log or a column of names. It heads and labels nothing.
type bulkText map[string]bool

// bulkTextOf returns nothing for most files. Of too many phrases it keeps the shortest, as headers and labels are.
func bulkTextOf(sheets []*sheet.Sheet) bulkText {
	bulk := bulkText{}
	alike := map[string]int{}
	var kept []string
	for _, text := range phrasesOf(sheets) {
		shape := strings.Map(withoutFigures, text)
		alike[shape]++
		if alike[shape] > mostAlike {
			bulk[text] = true
		} else {
			kept = append(kept, text)
		}
	}
	if len(kept) > mostPhrases {
		slices.SortStableFunc(kept, func(a, b string) int { return len(a) - len(b) })
		for _, text := range kept[mostPhrases:] {
			bulk[text] = true
		}
	}
	return bulk
}

// phrasesOf lists each different piece of text, in reading order.
func phrasesOf(sheets []*sheet.Sheet) []string {
	var phrases []string
	seen := map[string]bool{}
	for _, s := range sheets {
		for _, cell := range s.Cells {
			if written.IsWords(cell) && !seen[cell.Text] {
				seen[cell.Text] = true
				phrases = append(phrases, cell.Text)
			}
		}
	}
	return phrases
}

func withoutFigures(r rune) rune {
	if strings.ContainsRune("0123456789.+- ", r) {
		return -1
	}
	return r
}
