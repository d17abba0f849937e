package read

import (
	"encoding/xml"
	"strconv"
	"strings"

	"stepcheck/reference/lazy"
)

// Built-in number formats, from ECMA-376 part 1, 18.8.30.
const (
	firstDateFormat   = 14
	lastDateFormat    = 17
	dateAndTimeFormat = 22
)

// styles says of each cell style whether it shows a number as a date. Nothing else in a style matters here.
type styles []bool

func (s styles) isDate(id int) bool { return id > 0 && id < len(s) && s[id] }

func readStyles(p parts, part string) (styles, error) {
	if !p.has(part) {
		return nil, nil
	}
	decoder, err := p.open(part)
	if err != nil {
		return nil, err
	}
	var list styles
	dateFormats := builtInDateFormats()
	inCellStyles := false
	for {
		token, err := decoder.RawToken()
		if err != nil {
			return nil, err
		}
		switch element := token.(type) {
		case xml.StartElement:
			switch name := element.Name.Local; {
			case name == "cellXfs":
				inCellStyles = true
			case name == "numFmt" && isDateCode(attribute(element, "formatCode")):
				dateFormats[numberFormatOf(element)] = true
			case name == "xf" && inCellStyles:
				list = append(list, dateFormats[numberFormatOf(element)])
			}
		case xml.EndElement:
			// The formats come before the cell styles, and nothing after them is needed.
			if element.Name.Local == "cellXfs" || element.Name.Local == "styleSheet" {
				return list, nil
			}
		}
	}
}

func builtInDateFormats() map[int]bool {
	formats := map[int]bool{dateAndTimeFormat: true}
	for id := firstDateFormat; id <= lastDateFormat; id++ {
		formats[id] = true
	}
	return formats
}

func numberFormatOf(element xml.StartElement) int {
	id, _ := strconv.Atoi(attribute(element, "numFmtId"))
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
