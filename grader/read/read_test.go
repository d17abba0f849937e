package read_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"stepcheck/fixtures/trial"
	"stepcheck/grader/read"
	"stepcheck/grader/sheet"
)

func cells(t *testing.T, content []byte) string {
	t.Helper()
	book, err := read.File("file", content)
	if err != nil {
		t.Fatal(err)
	}
	notes := map[sheet.Kind]string{sheet.Date: " (date)", sheet.Uncalculated: " (?)"}
	var all []string
	for _, c := range book.Sheets[0].Cells {
		all = append(all, fmt.Sprintf("%s=%s%s", c.At, c.Text, notes[c.Kind]))
	}
	return strings.Join(all, " ")
}

func TestTextFilesHaveASpreadsheetsAddresses(t *testing.T) {
	t.Parallel()
	utf16 := func(order unicode.Endianness) string {
		return trial.Must(unicode.UTF16(order, unicode.UseBOM).NewEncoder().String("η\tw\r\n\r\n−1\t2\r\n"))
	}
	const want = "A1=η B1=w A3=−1 B3=2"
	for name, text := range map[string]string{
		"commas":            "η,w\n\n−1,2\n",
		"semicolons":        "η;w\n;\n−1;2",
		"tabs":              "η\tw\n\n−1\t2\n",
		"a byte order mark": "\ufeffη,w\r\n\r\n−1,2\r\n",
		"bare returns":      "η,w\r\r−1,2\r",
		"a sep line":        "sep=|\nη|w\n\n−1|2\n",
		"quotes and spaces": "\"η\", \"w\"\n\n −1 , 2\n",
		"UTF-16":            utf16(unicode.LittleEndian), "big-endian": utf16(unicode.BigEndian),
	} {
		if got := cells(t, []byte(text)); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
	for text, want := range map[string]string{
		"a;b\n0,5;1,5\n2,5;3,5\n": "A1=a B1=b A2=0,5 B2=1,5 A3=2,5 B3=3,5",
		"\"New\nw0\",b\n1,2\n":    "A1=New\nw0 B1=b A2=1 B2=2",
		"prediction at x = 4;6\n": "A1=prediction at x = 4 B1=6",
		"t  w  L\n0  5  12.5\n":   "A1=t B1=w C1=L A2=0 B2=5 C2=12.5",
	} {
		if got := cells(t, []byte(text)); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestFormulasWithNoSavedValue(t *testing.T) {
	t.Parallel()
	const numbers = `<row r="1"><c r="A1"><v>1</v></c><c r="B1"><v>2</v></c><c r="C1"><v>3</v></c></row>`
	for _, c := range []struct{ formulas, want string }{
		{`<c r="A2"><f>B2*2</f></c><c r="B2"><f>SUM(A1:C1)</f></c>`, "A2=12 B2=6"},
		{`<c r="A2"><f>A1+B1</f><v>7</v></c>`, "A2=7"},
		{
			`<c r="A2"><f>SUM((A1:C1-A1)^2)</f></c><c><f>A2+1</f></c>`,
			"A2==SUM((A1:C1-A1)^2) (?) B2==A2+1 (?)",
		},
		{`<c r="A2"><f>SUMPRODUCT((A1:C1-A1)^2)</f></c><c><f>A2+1</f></c>`, "A2=5 B2=6"},
		{`<c r="A2"><f t="array" ref="A2:C2">A1:C1*2</f></c>`, "A2=2 B2=4 C2=6"},
		{`<c r="A2"><f t="array" ref="A2:B2">SORT(A1:B1)</f></c>`, "A2==SORT(A1:B1) (?) B2==SORT(A1:B1) (?)"},
		{`<c r="A2"><f>IF(A1=1,"",2)</f></c><c><f>1/0</f></c><c><f>(1+</f></c>`, "B2==1/0 (?) C2==(1+ (?)"},
		{`<c r="A2" t="inlineStr"><v>0</v><is><t>New_x000D_w0</t></is></c>`, "A2=New\rw0"},
		{`<c r="A2"><f>B2+1</f></c><c r="B2"><f>A2+1</f></c>`, "A2==B2+1 (?) B2==A2+1 (?)"},
		{`<c r="A2"><f>-B1^2</f></c><c r="B2"><f>2^C1^2</f></c>`, "A2=4 B2=64"},
		{`<c r="A2"><v>0.26619999999999999</v></c>`, "A2=0.2662"},
		{`<c r="A2"><f t="shared" si="0" ref="A2:B2">A1*$C1</f></c><c><f t="shared" si="0"/></c>`, "A2=3 B2=6"},
		{`<c r="A2"><f t="shared" si="9"/></c>`, "A2==… (?)"},
	} {
		got := cells(t, trial.Workbook(numbers+`<row r="2">`+c.formulas+`</row>`))
		if diff := cmp.Diff("A1=1 B1=2 C1=3 "+c.want, got); diff != "" {
			t.Error(diff)
		}
	}
}

func TestOtherFilesAreNamed(t *testing.T) {
	t.Parallel()
	const compound = "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
	zipped := func(name string) string { return string(trial.Zip(map[string]string{name: "x"})) }
	whole := string(trial.Workbook(`<row><c><v>1</v></c></row>`))
	for _, c := range []struct{ content, want string }{
		{"", "empty"}, {",,\n \n", "empty"}, {string(trial.Workbook("")), "empty"},
		{"%PDF-1.7\n", "PDF"},
		{"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", "image"},
		{"\xff\xd8\xff\xe0\x00\x10JFIF\x00", "image"},
		{`{"cells": [], "nbformat": 4}`, "empty"},
		{`{"cells": [{"source": "cut sh`, "damaged"},
		{`{"worksheets": [{"cells": []}], "nbformat": 3}`, "save it again"},
		{`{"eta": 0.5}`, ".json"},
		{"<!DOCTYPE html><html><table></table></html>", "document"},
		{compound, ".xls"}, {compound + "E\x00n\x00c\x00r\x00y\x00p\x00t\x00e\x00d\x00", "password"},
		{zipped("content.xml"), "damaged"},
		{zipped("Index/Document.iwa"), "Numbers"},
		{zipped("ppt/presentation.xml"), "PowerPoint"},
		{whole[:len(whole)/2], "damaged"},
		{string(trial.Workbook(`<row><c><v>1</v></c></row><row><c><v`)), "damaged"},
		{"a,\"b\n1,2\n3,4\n5,6\n", "never closed"},
		{strings.Repeat("1", sheet.MaxFileSize+1), "too large"},
		{strings.Repeat("1,2\n", sheet.MaxCells/2+1), "too large"},
		{string(trial.Workbook(strings.Repeat(" ", 33<<20))), "too large"},
	} {
		_, err := read.File("file", []byte(c.content))
		if _, ok := errors.AsType[*sheet.Refusal](err); !ok || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.30q gives %v, want a refusal with %q", c.content, err, c.want)
		}
	}
}

func TestAWorkbookWithFarCellsIsReadButNeverEdited(t *testing.T) {
	t.Parallel()
	var rows strings.Builder
	for row := 1; row <= 1000; row++ {
		fmt.Fprintf(&rows, `<row r="%d"><c r="A%[1]d"><v>1</v></c><c r="XFD%[1]d" s="0"/></row>`, row)
	}
	book := trial.Must(read.File("file", trial.Workbook(rows.String())))
	if book.Cells() != 1000 || book.Workbook != nil {
		t.Errorf("it has %d cells, and is kept for editing: %v", book.Cells(), book.Workbook != nil)
	}
}
