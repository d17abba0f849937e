package read_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"stepcheck/fixtures/trial"
	"stepcheck/grader/read"
	"stepcheck/grader/sheet"
)

func openSpreadsheet(tables string) []byte {
	const hidden = `<style name="away"><table-properties display="false"/></style>`
	content := `<document-content>` + hidden + `<body><spreadsheet>` + tables +
		`</spreadsheet></body></document-content>`
	return trial.Zip(map[string]string{"content.xml": content})
}

const openTables = `<table name="Run"><table-row number-rows-repeated="2"><table-cell number-columns-repeated="16384"/>
</table-row><table-row><table-cell value-type="string" number-columns-spanned="2"><annotation><p>mine</p></annotation>
  <p>New<s/><span>w0</span></p></table-cell><covered-table-cell/>
  <table-cell number-columns-repeated="2" value-type="percentage" value="0.12345"><p>12%</p></table-cell>
  <table-cell value-type="date" date-value="2026-01-03"><p>1/3</p></table-cell>
  <table-cell formula="of:=SUM([.C3:.D3];[$'My data'.$A$1])*rate"/>
  <table-cell formula="of:=1/0" value-type="string" string-value="" x:value-type="error"><p>#DIV/0!</p></table-cell>
  <table-cell><frame><image/></frame><frame><object notify-on-update-of-ranges="Run.C3"/><image/></frame></table-cell>
</table-row><table-row number-rows-repeated="1048000"><table-cell/></table-row></table>
<table name="My data" style-name="away"><table-row><table-cell value-type="float" value="2"/></table-row></table>
<named-expressions><named-range name="rate" cell-range-address="$'My data'.$A$1"/></named-expressions>`

func TestOpenSpreadsheet(t *testing.T) {
	t.Parallel()
	content := openSpreadsheet(openTables)
	const want = "A3=New w0 C3=0.12345 D3=0.12345 E3=2026-01-03 (date) F3=4.4938 G3=#DIV/0!"
	if got := cells(t, content); got != want {
		t.Errorf("got %s", got)
	}
	book := bookOf(content)
	run := book.Sheets[0]
	if got := run.Cell(sheet.Address{Row: 3, Col: 6}).Formula.Text(); got != "SUM(C3:D3,'My data'!$A$1)*rate" {
		t.Errorf("the formula is %s", got)
	}
	if run.Pictures != 1 || run.Hidden || !book.Sheets[1].Hidden || run.Merges[0].String() != "A3:B3" {
		t.Errorf("got %+v", run)
	}
}

// LibreOffice made the .ods from that workbook.
func TestAnODSReadsAsItsWorkbookDoes(t *testing.T) {
	t.Parallel()
	formulas := func(name string) map[string]string {
		all := map[string]string{}
		for _, cell := range bookOf(trial.Content(name)).Sheets[0].Cells {
			all[cell.At.String()] = cell.Formula.Text()
		}
		return all
	}
	got := formulas("formats/spreadsheet-from-libreoffice.ods")
	if diff := cmp.Diff(formulas("tables/formula-workbook-slip.xlsx"), got); diff != "" || got["E3"] != "C3-D3" {
		t.Error(got["E3"], diff)
	}
}

func TestOpenDocumentsThatAreRefused(t *testing.T) {
	t.Parallel()
	const flood = `<table><table-row number-rows-repeated="99999">
		<table-cell number-columns-repeated="9999" value-type="float" value="1"/></table-row></table>`
	for says, content := range map[string][]byte{
		"too large": openSpreadsheet(flood),
		"damaged":   openSpreadsheet("<table>"),
		".docx":     trial.Zip(map[string]string{"content.xml": "<d><body><text/></body></d>"}),
		"password":  trial.Zip(map[string]string{"content.xml": "x", "META-INF/manifest.xml": "<encryption-data/>"}),
	} {
		if _, err := read.File("file", content); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("got %v, want %q", err, says)
		}
	}
}
