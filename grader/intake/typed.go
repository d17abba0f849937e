package intake

import (
	"bytes"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// typedText returns the words of a page that was typed into the system, with tabs between a table's cells.
func typedText(page []byte) []byte {
	var text bytes.Buffer
	tokens := html.NewTokenizer(bytes.NewReader(page))
	isHidden, isInCell := false, false
	for tokens.Next() != html.ErrorToken {
		token := tokens.Token()
		isStart := token.Type != html.EndTagToken
		if token.Type == html.TextToken && !isHidden {
			text.WriteString(strings.NewReplacer("\r", "", "\n", " ", "\u00a0", " ").Replace(token.Data))
		}
		switch token.DataAtom {
		case atom.Script, atom.Style, atom.Title, atom.H1: // Canvas heads the page with the assignment and the name
			isHidden = isStart
		case atom.Td, atom.Th:
			if isInCell = isStart; !isStart {
				text.WriteByte('\t')
			}
		case atom.Br, atom.P, atom.Div, atom.Li, atom.Tr, atom.H2, atom.H3, atom.H4:
			if !isInCell && (!isStart || token.DataAtom == atom.Br) {
				text.WriteByte('\n')
			}
		}
	}
	return bytes.TrimSpace(text.Bytes())
}

// isCoverNote reports whether typed text is no more than "see my file".
func isCoverNote(text []byte) bool {
	const mostWords, mostNumbers = 30, 2
	hasWorking := bytes.ContainsAny(text, "=<>") || len(digitRun().FindAll(text, mostNumbers+1)) > mostNumbers
	return !hasWorking && len(bytes.Fields(text)) <= mostWords
}
