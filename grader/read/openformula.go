package read

import (
	"strings"

	"stepcheck/reference/lazy"
)

var (
	openNamespace = lazy.Regexp(`^(?:\w+:)?=`)
	// A reference in brackets, or a string, which may hold anything.
	openToken = lazy.Regexp(`"[^"]*"|\[(?:'[^']*'|[^]'])*\]|\{[^}]*\}|;|COM\.MICROSOFT\.`)
	openEnd   = lazy.Regexp(`\$?('(?:[^']|'')*'|[^.:'$]*)\.([^.:]+)`)
)

// inA1Syntax respells an OpenDocument formula, such as of:=SUM([.A1:.B2];[$Data.C1]), as Excel saves it.
func inA1Syntax(formula string) string {
	if formula == "" {
		return ""
	}
	formula = strings.TrimPrefix(openNamespace().ReplaceAllString(formula, ""), "of:")
	return openToken().ReplaceAllStringFunc(formula, func(token string) string {
		switch token[0] {
		case '"':
			return token
		case '[':
			return referenceInA1(token[1 : len(token)-1])
		case '{':
			return strings.NewReplacer(";", ",", "|", ";").Replace(token)
		case ';':
			return ","
		}
		return ""
	})
}

// referenceInA1 turns $Data.$A$1:.B2 into Data!$A$1:B2.
func referenceInA1(reference string) string {
	const endsOfARange = 2
	ends := openEnd().FindAllStringSubmatch(reference, endsOfARange)
	if ends == nil || strings.Contains(reference, "#") {
		return "#REF!"
	}
	sheets := ends[0][1]
	cells := ends[0][2]
	if len(ends) == endsOfARange {
		cells += ":" + ends[1][2]
		if last := ends[1][1]; last != "" && last != sheets {
			sheets += ":" + last
		}
	}
	if sheets == "" {
		return cells
	}
	return sheets + "!" + cells
}
