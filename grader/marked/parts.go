package marked

import (
	"bytes"
	"encoding/xml"
	"path"
	"regexp"
	"strings"

	"github.com/xuri/excelize/v2"

	"stepcheck/grader/read"
	"stepcheck/reference/lazy"
)

var (
	legacyDrawing = lazy.Regexp(`<(?:\w+:)?legacyDrawing\s[^>]*?(?:/>|></[^>]*>)`)
	link          = lazy.Regexp(`<Relationship\s[^>]*?(?:/>|></Relationship>)`)
)

// openWorkbook opens a workbook within the size limits, in memory.
func openWorkbook(content []byte) (*excelize.File, error) {
	limits := excelize.Options{UnzipSizeLimit: read.MaxUnpacked, UnzipXMLSizeLimit: read.MaxUnpacked}
	return excelize.OpenReader(bytes.NewReader(content), limits)
}

// partOf returns one of the files inside a workbook, or nil.
func partOf(file *excelize.File, name string) []byte {
	stored, _ := file.Pkg.Load(name)
	content, _ := stored.([]byte)
	return content
}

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
		if err := xml.Unmarshal(partOf(file, target), &list); err != nil {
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
		file.Pkg.Store(part, legacyDrawing().ReplaceAll(partOf(file, part), nil))
		for _, target := range dropLinks(file, part, "/vmlDrawing") {
			dropPart(file, target)
		}
	}
	return comments, nil
}

// dropMacros makes an .xlsm fit to be saved as .xlsx.
func dropMacros(file *excelize.File) {
	if partOf(file, "xl/vbaProject.bin") != nil {
		for _, target := range dropLinks(file, "xl/workbook.xml", "/vbaProject") {
			dropPart(file, target)
		}
	}
	file.Path = "marked.xlsx" // which sets the content type on writing
}

// dropLinks removes a part's links of one type, and returns the parts that they led to.
func dropLinks(file *excelize.File, part, kind string) (targets []string) {
	name := read.LinksOf(part)
	kept := link().ReplaceAllFunc(partOf(file, name), func(element []byte) []byte {
		var l read.Link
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
	file.Pkg.Store(types, override.ReplaceAll(partOf(file, types), nil))
	file.ContentTypes = nil
}
