package read_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"stepcheck/fixtures/trial"
)

func TestWorkbooksAsOtherProgramsSaveThem(t *testing.T) {
	t.Parallel()
	file := excelize.NewFile()
	must(file.SetCellStr(first, "A1", "w & b"))
	must(file.SetCellInt(first, "A2", 45292))
	must(file.SetCellStyle(first, "A2", "A2", trial.Must(file.NewStyle(&excelize.Style{NumFmt: 14}))))
	const usual = "A1=w & b A2=2024-01-01 (date)"
	for name, c := range map[string]struct {
		inNames, inParts []string
		want             string
	}{
		"backslashes":     {inNames: []string{"/", `\`}, want: usual},
		"another main":    {[]string{"workbook.xml", "main.xml"}, []string{"workbook.xml", "main.xml"}, usual},
		"another folder":  {[]string{"xl/", "book/"}, []string{"xl/", "book/"}, usual},
		"other strings":   {[]string{"sharedStrings.", "text."}, []string{"sharedStrings.xml", "text.xml"}, usual},
		"a Japanese date": {inParts: []string{`numFmtId="14"`, `numFmtId="56"`}, want: usual},
		"counts from 1904": {
			inParts: []string{`date1904="false"`, "", "<workbookPr", `<workbookPr date1904="1"`},
			want:    "A1=w & b A2=2028-01-02 (date)",
		},
	} {
		parts := map[string]string{}
		for part, content := range trial.Unzip(saved(file)) {
			parts[strings.NewReplacer(c.inNames...).Replace(part)] = strings.NewReplacer(c.inParts...).Replace(content)
		}
		if got := cells(t, trial.Zip(parts)); got != c.want {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

func TestAnArrayFormulaIsNotItsPadding(t *testing.T) {
	t.Parallel()
	const rows = `<row><c><v>1</v></c><c><v>2</v></c></row>
		<row><c><f t="array" ref="A2:B2">A1:B1*3</f><v>%s</v></c><c><v>0</v></c></row>`
	for _, saved := range []string{"0", "3"} {
		parts := trial.Unzip(trial.Workbook(fmt.Sprintf(rows, saved)))
		parts["xl/workbook.xml"] = strings.Replace(parts["xl/workbook.xml"], "<calcPr", `<calcPr fullCalcOnLoad="1"`, 1)
		if got := cells(t, trial.Zip(parts)); got != "A1=1 B1=2 A2=3 B2=6" {
			t.Errorf("with %s saved, got %s", saved, got)
		}
	}
}
