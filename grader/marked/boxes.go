package marked

import (
	"bytes"
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"stepcheck/grader/read"
	"stepcheck/grader/sheet"
	"stepcheck/reference/lazy"
)

// Each comment needs a box in the sheet's one VML drawing, which also holds its buttons.

const (
	// shapesInBlock is how many ids a drawing claims at a time. No two shapes of a workbook may share one.
	shapesInBlock = 1024

	vmlNames = ` xmlns:v="urn:schemas-microsoft-com:vml" xmlns:o="urn:schemas-microsoft-com:office:office"` +
		` xmlns:x="urn:schemas-microsoft-com:office:excel"`
	noShapes = `<xml` + vmlNames + `><o:shapelayout v:ext="edit">` +
		`<o:idmap v:ext="edit" data="%d"/></o:shapelayout></xml>`
	boxType = `<v:shapetype%s id="_x0000_t202" coordsize="21600,21600" o:spt="202" path="m,l,21600r21600,l21600,xe">` +
		`<v:stroke joinstyle="miter"/><v:path gradientshapeok="t" o:connecttype="rect"/></v:shapetype>`
	box = `<v:shape%s id="_x0000_s%d" type="#_x0000_t202" fillcolor="#ffffe1" o:insetmode="auto"` +
		` style="position:absolute;width:240pt;height:%dpt;visibility:hidden">` +
		`<v:fill color2="#ffffe1"/><v:shadow on="t" color="black" obscured="t"/><v:path o:connecttype="none"/>` +
		`<v:textbox style="mso-direction-alt:auto"><div style="text-align:left"></div></v:textbox>` +
		`<x:ClientData ObjectType="Note"><x:MoveWithCells/><x:SizeWithCells/><x:Anchor>%s</x:Anchor>` +
		`<x:AutoFill>False</x:AutoFill><x:Row>%d</x:Row><x:Column>%d</x:Column></x:ClientData></v:shape>`
)

var (
	drawingPart = partKind{"xl/drawings/vmlDrawing%d.vml", "vmlDrawing", officeTypes + "vmlDrawing"}
	shapeID     = lazy.Regexp(`_x0000_s(\d{1,9})`)
	boxCell     = lazy.Regexp(`(?s)ObjectType="Note".*:Row>\s*(\d+)\s*<.*:Column>\s*(\d+)\s*<`)
	// beforeDrawing is what may hold an extLst of its own, which must not be taken for the sheet's.
	beforeDrawing = []string{"autoFilter", "sortState", "customSheetViews", "conditionalFormatting"}
	// afterDrawing is what follows <legacyDrawing> in a sheet, where Excel insists on the order.
	afterDrawing = []string{
		"legacyDrawingHF", "drawingHF", "picture", "oleObjects", "controls", "AlternateContent",
		"webPublishItems", "tableParts", "extLst",
	}
)

func (a archive) drawBoxes(sheetPart string, added notes, dropped map[sheet.Address]bool) error {
	if len(added)+len(dropped) == 0 {
		return nil
	}
	freeBlock := a.lastShapeID()/shapesInBlock + 1
	part, err := a.drawingOf(sheetPart, freeBlock)
	if err != nil {
		return err
	}
	id := cmp.Or(lastShapeIDIn(a.Parts[part]), freeBlock*shapesInBlock)
	content, err := rewrite(a.Parts[part], "shape", func(_ element, shape []byte) ([]byte, error) {
		if dropped[cellOfBox(shape)] {
			return nil, nil
		}
		return shape, nil
	})
	if err != nil {
		return err
	}
	// Some programs give the namespaces other prefixes.
	names := ""
	if !bytes.Contains(content, []byte("<xml"+vmlNames)) {
		names = vmlNames
	}
	var shapes strings.Builder
	if !bytes.Contains(content, []byte(`id="_x0000_t202"`)) {
		fmt.Fprintf(&shapes, boxType, names)
	}
	for _, at := range added.cells() {
		const lineLength, lineHeight, columnsWide = 48, 15, 5
		id++
		lines := 2 + strings.Count(added[at], "\n") + len(added[at])/lineLength
		anchor := fmt.Sprintf("%d, 15, %d, 2, %d, 15, %d, 2", at.Col, at.Row-1, at.Col+columnsWide, at.Row-1+lines)
		fmt.Fprintf(&shapes, box, names, id, lines*lineHeight, anchor, at.Row-1, at.Col-1)
	}
	a.Parts[part], err = appendTo(content, "xml", shapes.String())
	return err
}

// cellOfBox is zero for any other shape.
func cellOfBox(shape []byte) sheet.Address {
	match := boxCell().FindSubmatch(shape)
	if match == nil {
		return sheet.Address{}
	}
	row, _ := strconv.Atoi(string(match[1]))
	col, _ := strconv.Atoi(string(match[2]))
	return sheet.Address{Row: row + 1, Col: col + 1}
}

func (a archive) lastShapeID() int {
	last := 0
	for name, content := range a.Parts {
		if path.Ext(name) == ".vml" {
			last = max(last, lastShapeIDIn(content))
		}
	}
	return last
}

func lastShapeIDIn(drawing []byte) int {
	last := 0
	for _, match := range shapeID().FindAllSubmatch(drawing, -1) {
		id, _ := strconv.Atoi(string(match[1]))
		last = max(last, id)
	}
	return last
}

// drawingOf returns the drawing that a sheet names, and not that of its header. It adds one if there is none.
func (a archive) drawingOf(sheetPart string, freeBlock int) (string, error) {
	content := a.Parts[sheetPart]
	// The cells are most of a sheet, and all that matters comes after them.
	cellsEnd := max(0, bytes.LastIndex(content, []byte("sheetData")))
	sought := slices.Concat(beforeDrawing, afterDrawing, []string{"legacyDrawing"})
	later, err := elementsIn(content[cellsEnd:], sought...)
	if err != nil {
		return "", err
	}
	if at := slices.IndexFunc(later, func(e element) bool { return e.Name.Local == "legacyDrawing" }); at >= 0 {
		return a.linked(sheetPart, func(l read.Link) bool { return l.ID == later[at].attribute("id") })
	}
	part, linkID, err := a.add(drawingPart, sheetPart, fmt.Sprintf(noShapes, freeBlock))
	before := bytes.LastIndex(content, []byte("</"))
	comesAfter := func(e element) bool { return slices.Contains(afterDrawing, e.Name.Local) }
	if at := slices.IndexFunc(later, comesAfter); at >= 0 {
		before = cellsEnd + later[at].from
	}
	reference := fmt.Sprintf(`<legacyDrawing xmlns:r="%s" r:id="%s"/>`, linkTypes, linkID)
	a.Parts[sheetPart] = slices.Concat(content[:before], []byte(reference), content[before:])
	return part, err
}
