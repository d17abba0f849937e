package read

import (
	"io"
	"slices"
	"strconv"
	"strings"

	"stepcheck/reference/lazy"
)

// builtInDates has the first and last id of each run of date formats in ECMA-376 part 1, 18.8.30: the Western ones,
// the East Asian ones and the Thai ones. Some of the East Asian ones are times in one language, and dates in another.
var builtInDates = [][2]int{{14, 17}, {22, 22}, {27, 36}, {50, 58}, {71, 74}, {77, 77}, {81, 81}}

func isBuiltInDate(id int) bool {
	return slices.ContainsFunc(builtInDates, func(ids [2]int) bool { return ids[0] <= id && id <= ids[1] })
}

// styles says of each cell style whether it shows a number as a date. Nothing else in a style matters here.
type styles []bool

func (s styles) isDate(id int) bool { return id > 0 && id < len(s) && s[id] }

func readStyles(p parts, part string) (styles, error) {
	if !p.has(part) {
		return nil, nil
	}
	element, err := p.tags(part)
	if err != nil {
		return nil, err
	}
	var list styles
	isDate := map[int]bool{} // of the workbook's own formats, which may take a built-in one's id
	inCellStyles := false
	for {
		switch event := element.next(); {
		case event == ended:
			return nil, io.ErrUnexpectedEOF
		case event == opened && element.is("cellXfs"):
			inCellStyles = true
		case event == opened && element.is("numFmt"):
			isDate[numberFormatOf(element)] = isDateCode(element.attribute("formatCode"))
		case event == opened && element.is("xf") && inCellStyles:
			id := numberFormatOf(element)
			isOwnDate, isOwn := isDate[id]
			list = append(list, isOwnDate || !isOwn && isBuiltInDate(id))
		case event == closed && (element.is("cellXfs") || element.is("styleSheet")):
			// The formats come before the cell styles, and nothing after them is needed.
			return list, nil
		}
	}
}

func numberFormatOf(element *tags) int {
	id, _ := strconv.Atoi(element.attribute("numFmtId"))
	return id
}

var literalInFormat = lazy.Regexp(`"[^"]*"|\[[^\]]*\]|[\\_*].`)

func isDateCode(code string) bool {
	const dateLetters = "dmyDMY"
	if !strings.ContainsAny(code, dateLetters) {
		return false
	}
	return strings.ContainsAny(literalInFormat().ReplaceAllString(code, ""), dateLetters)
}
