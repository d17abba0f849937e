package read_test

import (
	"bytes"
	"errors"
	"image"
	"image/png"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"stepcheck/fixtures/trial"
	"stepcheck/grader/read"
	"stepcheck/grader/sheet"
)

const oneNumber = `<row r="1"><c r="A1"><v>1</v></c></row>`

func pasteImage(file *excelize.File) {
	var scan bytes.Buffer
	must(png.Encode(&scan, image.NewGray(image.Rect(0, 0, 40, 40))))
	must(file.AddPictureFromBytes(first, "C3", &excelize.Picture{Extension: ".png", File: scan.Bytes()}))
}

// furnished has an image and a text box on its first sheet, and on its second only what holds no work.
func furnished() []byte {
	const second = "second"
	file := excelize.NewFile()
	trial.Must(file.NewSheet(second))
	must(file.SetCellInt(second, "A1", 1))
	pasteImage(file)
	words := []excelize.RichTextRun{{Text: "w = 0.5"}}
	must(file.AddShape(first, &excelize.Shape{Cell: "H3", Type: "rect", Paragraph: words}))
	must(file.AddShape(second, &excelize.Shape{Cell: "H3", Type: "rightArrow"}))
	series := []excelize.ChartSeries{{Values: "second!$A$1:$A$2"}}
	must(file.AddChart(second, "C9", &excelize.Chart{Type: excelize.Line, Series: series}))
	must(file.AddComment(second, excelize.Comment{Cell: "A1", Text: "the start"}))
	must(file.AddFormControl(second, excelize.FormControl{Cell: "C1", Type: excelize.FormControlButton, Text: "Step"}))
	return saved(file)
}

func checkFurnished(t *testing.T, content []byte) {
	t.Helper()
	sheets := bookOf(content).Sheets
	if sheets[0].Pictures != 2 || sheets[1].Pictures != 0 {
		t.Errorf("got %d and %d pictures, want 2 and 0", sheets[0].Pictures, sheets[1].Pictures)
	}
}

func TestPicturesAreCountedButNotChartsCommentsOrButtons(t *testing.T) {
	t.Parallel()
	t.Run("excelize", func(t *testing.T) { checkFurnished(t, furnished()) })
	t.Run("LibreOffice", func(t *testing.T) { checkFurnished(t, trial.Resave(t, furnished())[0]) })
}

// linked returns a workbook whose sheet has a link of some kind to a part.
func linked(kind, content string) []byte {
	parts := trial.Unzip(trial.Workbook(oneNumber))
	parts["xl/worksheets/_rels/sheet1.xml.rels"] = `<Relationships><Relationship Id="rId1" Target="../other.xml"
		Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/` + kind + `"/></Relationships>`
	parts["xl/other.xml"] = content
	return trial.Zip(parts)
}

func TestWhatOnlyExcelDraws(t *testing.T) {
	t.Parallel()
	const words = `<xdr:txBody><a:p><a:r><a:t>words</a:t></a:r></a:p></xdr:txBody>`
	const textBox = `<xdr:sp>` + words + `</xdr:sp>`
	either := func(choice, fallback string) string {
		return `<mc:AlternateContent><mc:Choice>` + choice + `</mc:Choice>` +
			`<mc:Fallback>` + fallback + `</mc:Fallback></mc:AlternateContent>`
	}
	frame := func(uri string) string {
		return `<xdr:graphicFrame><a:graphicData uri="http://schemas` + uri + `"/></xdr:graphicFrame>`
	}
	for _, c := range []struct {
		name, drawing string
		want          int
	}{
		{"ink", either(`<xdr14:contentPart r:id="rId1"/>`, `<xdr:pic/>`), 1},
		{"an equation", either(`<xdr:sp><m:oMath><m:r><m:t>w</m:t></m:r></m:oMath></xdr:sp>`, textBox), 1},
		{"a group", `<xdr:grpSp><xdr:pic/>` + textBox + `<xdr:cxnSp/></xdr:grpSp>`, 2},
		{"a shape filled with an image", `<xdr:sp><a:blipFill><a:blip/></a:blipFill></xdr:sp>`, 1},
		{"SmartArt", frame(".openxmlformats.org/drawingml/2006/diagram"), 1},
		{"a damaged drawing", `<xdr:sp`, 1},
		{"a new kind of chart", either(frame(".microsoft.com/office/drawing/2014/chartex"), textBox), 0},
		{"a form button", either(`<xdr:sp><a14:compatExt spid="_x0000_s1025"/>`+words+`</xdr:sp>`, ""), 0},
		{"a shape that runs a macro", `<xdr:sp macro="[0]!Step">` + words + `</xdr:sp>`, 0},
	} {
		if got := bookOf(linked("drawing", `<xdr:wsDr>`+c.drawing+`</xdr:wsDr>`)).Pictures(); got != c.want {
			t.Errorf("%s counts as %d, want %d", c.name, got, c.want)
		}
	}
	for _, kind := range []string{"oleObject", "package"} {
		if got := bookOf(linked(kind, "")).Pictures(); got != 1 {
			t.Errorf("an embedded %s counts as %d", kind, got)
		}
	}
}

// withRichValues returns a workbook in which vm="1" is an error, and vm="2" is an image.
func withRichValues(rows string) []byte {
	parts := trial.Unzip(trial.Workbook(rows))
	parts["xl/metadata.xml"] = `<metadata>
		<futureMetadata name="XLDAPR"><bk><extLst><ext/></extLst></bk></futureMetadata>
		<futureMetadata name="XLRICHVALUE"><bk><extLst><ext><xlrd:rvb i="0"/></ext></extLst></bk>
		<bk><extLst><ext><xlrd:rvb i="1"/></ext></extLst></bk></futureMetadata>
		<valueMetadata><bk><rc t="2" v="0"/></bk><bk><rc t="2" v="1"/></bk></valueMetadata></metadata>`
	parts["xl/richData/rdrichvalue.xml"] = `<rvData><rv s="1"/><rv s="0"/></rvData>`
	parts["xl/richData/rdrichvaluestructure.xml"] = `<rvStructures><s t="_localImage"/><s t="_error"/></rvStructures>`
	return trial.Zip(parts)
}

func TestImagesInCells(t *testing.T) {
	t.Parallel()
	content := withRichValues(`<row><c t="e" vm="1"><v>#VALUE!</v></c><c t="e" vm="2"><v>#VALUE!</v></c>
		<c t="str"><f>_xlfn.DISPIMG("ID_1",1)</f><v>=DISPIMG("ID_1",1)</v></c></row>`)
	if got := bookOf(content).Pictures(); got != 2 || cells(t, content) != "A1=#VALUE!" {
		t.Errorf("got %d pictures, and %s", got, cells(t, content))
	}
}

func TestAWorkbookWithOnlyAPictureIsNotEmpty(t *testing.T) {
	t.Parallel()
	pasted := excelize.NewFile()
	pasteImage(pasted)
	for _, content := range [][]byte{saved(pasted), withRichValues(`<row><c t="e" vm="2"><v>#VALUE!</v></c></row>`)} {
		_, err := read.File("file", content)
		refusal, ok := errors.AsType[*sheet.Refusal](err)
		if !ok || refusal.Cause != sheet.Drawing || !strings.Contains(refusal.Message, "the work is a picture") {
			t.Errorf("got %v", err)
		}
	}
}
