package marked_test

import (
	"encoding/xml"
	"errors"
	"io"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"stepcheck/fixtures/simulated"
	"stepcheck/fixtures/trial"
	"stepcheck/grader"
	"stepcheck/grader/marked"
	"stepcheck/grader/read"
	"stepcheck/grader/sheet"
)

var (
	// rootOf is how the part starts that each kind of link must lead to.
	rootOf = map[string]string{
		"officeDocument": "workbook", "worksheet": "worksheet", "comments": "comments", "vmlDrawing": "xml",
		"styles": "styleSheet", "sharedStrings": "sst", "theme": "theme", "threadedComment": "ThreadedComments",
	}
	drawingLink = regexp.MustCompile(`<legacyDrawing(?:HF)? [^>]*:id="(\w+)"`)
	shapeID     = regexp.MustCompile(`shape [^>]*\bid="(_x0000_s\d+)"`)
	namedPart   = regexp.MustCompile(`PartName="/([^"]+)"`)
)

// rootIn reads all of a part, so that it must be well formed.
func rootIn(t *testing.T, content string) (root string) {
	t.Helper()
	for decoder := xml.NewDecoder(strings.NewReader(content)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return root
		} else if err != nil {
			t.Fatalf("%v in %.300s", err, content)
		}
		if start, isStart := token.(xml.StartElement); isStart && root == "" {
			root = start.Name.Local
		}
	}
}

// wantSound checks that every link leads to a part of the right kind, which no other link has.
func wantSound(t *testing.T, content []byte) {
	t.Helper()
	parts := trial.Unzip(content)
	reached := map[string]bool{}
	var shapes []string
	for name, text := range parts {
		for _, match := range shapeID.FindAllStringSubmatch(text, -1) {
			shapes = append(shapes, match[1])
		}
		if path.Ext(name) != ".rels" {
			continue
		}
		owner := strings.Replace(strings.TrimSuffix(name, ".rels"), "_rels/", "", 1)
		var list struct{ Relationship []read.Link }
		trial.Must(0, xml.Unmarshal([]byte(text), &list))
		kinds := map[string]string{}
		for _, link := range list.Relationship {
			target := link.From(owner)
			root, hasRoot := rootOf[link.Kind()]
			isShared := reached[target] || kinds[link.ID] != ""
			if parts[target] == "" || isShared || hasRoot && rootIn(t, parts[target]) != root {
				t.Errorf("%s has the bad link %+v", owner, link)
			}
			reached[target] = true
			kinds[link.ID] = link.Kind()
		}
		for _, match := range drawingLink.FindAllStringSubmatch(parts[owner], -1) {
			if kinds[match[1]] != "vmlDrawing" {
				t.Errorf("%s: %s leads to %q", owner, match[0], kinds[match[1]])
			}
		}
	}
	for _, match := range namedPart.FindAllStringSubmatch(parts["[Content_Types].xml"], -1) {
		if parts[match[1]] == "" {
			t.Errorf("%s has a type, but is not there", match[1])
		}
	}
	if distinct := slices.Compact(slices.Sorted(slices.Values(shapes))); len(distinct) < len(shapes) {
		t.Errorf("shapes share an id: %v", shapes)
	}
}

func countIn(content []byte, text string) int {
	count := 0
	for _, part := range trial.Unzip(content) {
		count += strings.Count(part, text)
	}
	return count
}

func TestWhatTheStudentPutInIsKept(t *testing.T) {
	t.Parallel()
	signs := []string{`ObjectType="Button"`, "<legacyDrawingHF", "v:imagedata", "is this right?", ">mine<"}
	var all [][]byte
	for _, name := range []string{
		"marked/button-comment.xlsx", "marked/button-other.xlsx", "marked/hf-comment.xlsx", "marked/threaded.xlsx",
		"layouts/openpyxl-comments.xlsx", "layouts/workbook-with-a-comment.xlsx",
	} {
		own := trial.Content(name)
		_, once := mark(t, own)
		_, twice := mark(t, once[0])
		for _, content := range [][]byte{once[0], twice[0]} {
			wantSound(t, content)
			for _, kept := range signs {
				if got, want := countIn(content, kept), countIn(own, kept); got != want {
					t.Errorf("%s has %s %d times, and had it %d times", name, kept, got, want)
				}
			}
			hasBoxes := countIn(content, `ObjectType="Note"`) == countIn(content, "<comment ")
			if !hasBoxes || countIn(content, "Only the values") > 0 {
				t.Errorf("%s does not have a box for each comment", name)
			}
		}
		all = append(all, twice[0])
	}
	t.Run("LibreOffice", func(t *testing.T) {
		for i, content := range trial.Resave(t, all...) {
			if countIn(content, "✗ wrong") == 0 {
				t.Errorf("copy %d has lost its feedback", i)
			}
		}
	})
}

func TestFeedbackStandsBesideAThread(t *testing.T) {
	t.Parallel()
	_, copies := mark(t, trial.Content("marked/threaded.xlsx"))
	got := comments(trial.Open(copies[0]))
	if strings.Contains(got["G4"], "wrong") || !strings.HasPrefix(got["H4"], "About G4: ✗ wrong") {
		t.Errorf("got %q", got)
	}
}

func TestASecondMarkingReplacesTheFirst(t *testing.T) {
	t.Parallel()
	table := simulated.Line.Work(simulated.Student{Style: simulated.Style{Decimals: 4}})
	right := table.Rows[2][6]
	table.Rows[2][6] = "-53"
	table.Rows[5][3] = "9"
	own := trial.Open(trial.Must(table.Workbook()))
	name := own.GetSheetName(0)
	trial.Must(0, own.AddComment(name, excelize.Comment{Cell: "G4", Author: "me", Text: "not sure"}))
	_, once := mark(t, trial.Must(own.WriteToBuffer()).Bytes())
	mended := trial.Open(once[0])
	if got := comments(mended); !strings.HasPrefix(got["G4"], "not sure\n\nstepcheck: ✗") || got["D7"] == "" {
		t.Fatalf("got %q", got)
	}
	trial.Must(0, mended.SetCellStr(name, "G4", right))
	trial.Must(0, mended.SetCellStr(name, "D7", "4.1517"))
	_, twice := mark(t, trial.Must(mended.WriteToBuffer()).Bytes())
	wantSound(t, twice[0])
	file := trial.Open(twice[0])
	if got := comments(file); len(got) != 1 || got["G4"] != "not sure" {
		t.Errorf("got %q", got)
	}
	summary := trial.Must(file.GetCellValue(sheet.SummaryName, "A1"))
	if len(file.GetSheetList()) != 2 || !strings.Contains(summary, "8 of 36") {
		t.Errorf("the sheets are %v, and the summary is %q", file.GetSheetList(), summary)
	}
}

func TestEveryFormatHasAMarkedWorkbook(t *testing.T) {
	t.Parallel()
	g := trial.Grader("line-table")
	for name, fixture := range map[string]string{
		"work.ods":    "formats/spreadsheet-from-libreoffice.ods",
		"work.docx":   "formats/table-in-word.docx",
		"History.csv": "tables/slip-carried.csv",
	} {
		var files grader.Files
		files.Add(read.File(name, trial.Content(fixture)))
		r := trial.Must(g.Check(files))
		content := trial.Must(marked.Workbooks(r, files.Books))[0]
		wantSound(t, content)
		file := trial.Open(content)
		slip := r.Problems[0].Findings[0]
		got := comments(file)[slip.At.String()]
		if !strings.Contains(got, "wrong") || !strings.Contains(got, slip.Where) {
			t.Errorf("%s: the slip has the comment %q", name, got)
		}
		again := trial.Check(t, g, content)
		if again.Score != r.Score || strings.EqualFold(file.GetSheetName(0), "history") {
			t.Errorf("%s: the copy has %v, and scores %v", name, file.GetSheetList(), again.Score)
		}
	}
}

func TestMacrosAreLeftOut(t *testing.T) {
	t.Parallel()
	own := trial.Open(trial.Content("tables/typed-workbook.xlsx"))
	own.Path = "work.xlsm"
	trial.Must(0, own.AddVBAProject([]byte("\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1")))
	_, copies := mark(t, trial.Must(own.WriteToBuffer()).Bytes())
	wantSound(t, copies[0])
	if _, has := trial.Unzip(copies[0])["xl/vbaProject.bin"]; has || countIn(copies[0], "macroEnabled") > 0 {
		t.Error("the copy still has macros")
	}
}
