package read

import (
	"io"
	"slices"
	"strconv"
	"strings"

	"stepcheck/grader/sheet"
)

// contents is what a workbook's main part lists.
type contents struct {
	sheets           []listedSheet
	names            []sheet.DefinedName
	countsFrom1904   bool
	calculatesOnLoad bool
}

type listedSheet struct {
	name, link string
	isHidden   bool
}

func readContents(p parts, main string) (contents, error) {
	var c contents
	element, err := p.tags(main)
	if err != nil {
		return c, err
	}
	inName := false
	for {
		switch event := element.next(); {
		case event == ended:
			return c, io.ErrUnexpectedEOF
		case event == opened:
			c.take(element)
			inName = element.is("definedName")
		case event == characters && inName:
			name := &c.names[len(c.names)-1]
			name.RefersTo = strings.TrimPrefix(name.RefersTo+element.text, "=")
		case event == closed && element.is("workbook"):
			return c, nil
		default:
			inName = false
		}
	}
}

func (c *contents) take(element *tags) {
	isSet := func(name string) bool { return slices.Contains([]string{"1", "true"}, element.attribute(name)) }
	switch {
	case element.is("sheet"):
		isHidden := slices.Contains([]string{"hidden", "veryHidden"}, element.attribute("state"))
		c.sheets = append(c.sheets, listedSheet{element.attribute("name"), element.prefixed("id"), isHidden})
	case element.is("definedName"):
		name := sheet.DefinedName{Name: element.attribute("name")}
		if at, err := strconv.Atoi(element.attribute("localSheetId")); err == nil && at >= 0 && at < len(c.sheets) {
			name.Sheet = c.sheets[at].name
		}
		c.names = append(c.names, name)
	case element.is("workbookPr"):
		c.countsFrom1904 = c.countsFrom1904 || isSet("date1904")
	case element.is("calcPr"):
		c.calculatesOnLoad = isSet("fullCalcOnLoad")
	}
}
