package marked

import (
	"encoding/xml"
	"path"
	"regexp"
	"strings"

	"github.com/xuri/excelize/v2"

	"stepcheck/grader/sheet"
	"stepcheck/reference/lazy"
)

var (
	legacyDrawing = lazy.Regexp(`<(?:\w+:)?legacyDrawing\s[^>]*?(?:/>|></[^>]*>)`)
	link          = lazy.Regexp(`<Relationship\s[^>]*?(?:/>|></Relationship>)`)
)

// takeComments removes a sheet's comments and returns them, to be added again with ours.
// Beside those of another program, excelize's AddComment fails or loses some.
func takeComments(file *excelize.File, part string) ([]excelize.Comment, error) {
	var comments []excelize.Comment
	for _, target := range dropLinks(file, part, "/comments") {
		var list struct {
			Authors  []string `xml:"authors>author"`
			Comments []struct {
				Cell   string   `xml:"ref,attr"`
				Author int      `xml:"authorId,attr"`
				Plain  string   `xml:"text>t"`
				Runs   []string `xml:"text>r>t"`
			} `xml:"commentList>comment"`
		}
		if err := xml.Unmarshal(sheet.Part(file, target), &list); err != nil {
			return nil, err
		}
		for _, c := range list.Comments {
			comment := excelize.Comment{Cell: c.Cell, Text: c.Plain + strings.Join(c.Runs, "")}
			if c.Author >= 0 && c.Author < len(list.Authors) {
				comment.Author = list.Authors[c.Author]
			}
			comments = append(comments, comment)
		}
		dropPart(file, target)
	}
	if comments != nil {
		file.Pkg.Store(part, legacyDrawing().ReplaceAll(sheet.Part(file, part), nil))
		for _, target := range dropLinks(file, part, "/vmlDrawing") {
			dropPart(file, target)
		}
	}
	return comments, nil
}

// dropMacros makes an .xlsm fit to be saved as .xlsx.
func dropMacros(file *excelize.File) {
	if sheet.Part(file, "xl/vbaProject.bin") != nil {
		for _, target := range dropLinks(file, "xl/workbook.xml", "/vbaProject") {
			dropPart(file, target)
		}
	}
	file.Path = "marked.xlsx" // which sets the content type on writing
}

// dropLinks removes a part's links of one type, and returns the parts that they led to.
func dropLinks(file *excelize.File, part, kind string) (targets []string) {
	name := sheet.LinksOf(part)
	kept := link().ReplaceAllFunc(sheet.Part(file, name), func(element []byte) []byte {
		var l sheet.Link
		if xml.Unmarshal(element, &l) != nil || !strings.HasSuffix(l.Type, kind) {
			return element
		}
		targets = append(targets, l.From(part))
		return nil
	})
	if targets != nil {
		file.Pkg.Store(name, kept)
		file.Relationships.Delete(name)
	}
	return targets
}

func dropPart(file *excelize.File, name string) {
	const types = "[Content_Types].xml"
	override := regexp.MustCompile(`<Override\s[^>]*PartName="` + regexp.QuoteMeta(path.Join("/", name)) + `"[^>]*?(?:/>|></Override>)`)
	file.Pkg.Delete(name)
	file.Pkg.Store(types, override.ReplaceAll(sheet.Part(file, types), nil))
	file.ContentTypes = nil
}
