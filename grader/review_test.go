package grader_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"stepcheck/fixtures/simulated"
	"stepcheck/fixtures/trial"
	"stepcheck/grader"
	"stepcheck/grader/report"
	"stepcheck/grader/sheet"
	"stepcheck/grader/terminal"
	"stepcheck/problems"
)

const (
	scratch    = "a,b\n0.7311,19.25\n0.2689,17.125\n"
	lineGivens = "Worksheet 3.1\nName,A. Student\nID,123456\n\neta,0.01\n\nx,y\n1,1\n2,4\n3,9\n4,16\n5,25\n\n"
)

var (
	rightLine = simulated.Line.Work(fourDecimals).CSV()
	lineSlip  = simulated.Line.Work(slipped(2, 6)).CSV()
	halfALine = strings.Join(strings.SplitAfter(rightLine, "\n")[:6], "")
)

// asWorkbook makes one file with a sheet for each text. They are named A, B and so on.
func asWorkbook(texts ...string) (grader.Files, []*sheet.Sheet) {
	book := &sheet.Book{Name: "work.xlsx"}
	for i, text := range texts {
		page := trial.Files(text).Books[0].Sheets[0]
		page.Name = sheet.ColumnName(i + 1)
		book.Sheets = append(book.Sheets, page)
	}
	return grader.Files{Books: []*sheet.Book{book}}, book.Sheets
}

// outcome is a score, with what was not read and why a person is needed.
type outcome struct {
	Score          float64
	Unread, Review string
}

func wantOutcome(t *testing.T, r *report.Report, want outcome) {
	t.Helper()
	var unread, causes []string
	for _, u := range r.Unread {
		unread = append(unread, strings.TrimSpace(string(u.Kind)+" "+u.Range.String()))
	}
	for _, reason := range r.Review {
		causes = append(causes, string(reason.Cause))
	}
	got := outcome{math.Round(r.Score*100) / 100, strings.Join(unread, ", "),
		strings.Join(slices.Compact(causes), ", ")}
	if diff := cmp.Diff(want, got); diff != "" || r.NeedsPerson() != (want.Review != "") {
		t.Errorf("(-want +got):\n%s\n%s", diff, terminal.Report(r, false))
	}
}

func TestWhatIsUnreadIsNamedAndMattersOnlyWhereWorkIsAbsent(t *testing.T) {
	t.Parallel()
	const prose = "I worked the second pass on paper, in the same way as the first, and the weights went on growing " +
		"towards the line that fits the points best.\n"
	for name, c := range map[string]struct {
		sheets []string
		want   outcome
	}{
		"right, over scratch":    {[]string{scratch + "\n" + rightLine}, outcome{1, "numbers A1:B3", ""}},
		"a slip, beside scratch": {[]string{lineSlip, scratch}, outcome{0.9, "sheet A1:B3", ""}},
		"half, with its givens":  {[]string{lineGivens + halfALine}, outcome{0.5, "", ""}},
		"half, and a data sheet": {[]string{lineGivens, halfALine}, outcome{0.5, "", ""}},
		"half, with a count":     {[]string{"n\n11\n12\n13\n14\n\n" + halfALine}, outcome{0.5, "", ""}},
		"half, with notes beside": {[]string{strings.ReplaceAll(halfALine, "\n", ",,0.123\n")},
			outcome{0.5, "numbers K1:K6", "unread-work"}},
		"half, with a column": {[]string{strings.Replace(strings.ReplaceAll(halfALine, "\n", ",0.123\n"), "0.123",
			"mine", 1)}, outcome{0.5, "", ""}},
		"half, under scratch": {[]string{scratch + "\n" + halfALine}, outcome{0.5, "numbers A1:B3", "unread-work"}},
		"half, under printing": {[]string{"step 6: a=0.7311\n\n" + halfALine},
			outcome{0.5, "numbers A1", "unread-work"}},
		"half, beside prose": {[]string{halfALine, prose}, outcome{0.5, "sheet A1:C1", "unread-work"}},
	} {
		t.Run(name, func(t *testing.T) {
			files, _ := asWorkbook(c.sheets...)
			r := trial.Must(graders["line-table"].Check(files))
			wantOutcome(t, r, c.want)
			if text := terminal.Report(r, false); strings.Contains(text, "recognised") != (c.want.Unread != "") {
				t.Errorf("the words do not agree:\n%s", text)
			}
		})
	}
}

func TestAStudentsOwnChoicesAndRepeatedResultsAreNotUnread(t *testing.T) {
	t.Parallel()
	const run = "So w = 1.91\n\ncase,1\neta,0.37\nstart,4.8\n\nt,w\n0,4.8\n1,3.024\n2,1.9051\n"
	wantOutcome(t, trial.Check(t, graders["parabola-runs"], run), outcome{0.33, "", ""})
}

func TestFilesAndPicturesThatAreNotRead(t *testing.T) {
	t.Parallel()
	const photo = "\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR"
	g := graders["line-table"]
	wantOutcome(t, trial.Check(t, g, halfALine, "see,my paper\n"), outcome{0.5, "file", "unread-work"})
	wantOutcome(t, trial.Check(t, g, halfALine, photo), outcome{0.5, "picture", "unread-work"})
	wantOutcome(t, trial.Check(t, g, lineSlip, photo), outcome{0.9, "picture", ""})

	files, sheets := asWorkbook(halfALine)
	sheets[0].Pictures = 1
	r := trial.Must(g.Check(files))
	wantOutcome(t, r, outcome{0.5, "picture", "unread-work"})
	r.Problems[0].Override = &report.Override{Points: r.MaxPoints}
	r.AddUp()
	wantOutcome(t, r, outcome{1, "picture", ""})
}

func TestAnEmptyTemplateGoesToAPerson(t *testing.T) {
	t.Parallel()
	r := trial.Check(t, graders["parabola-minima"], grader.ProblemTag+"parabola-minima\ncase,w*,L*\n1,,\n2,,\n")
	wantOutcome(t, r, outcome{0, "", "nothing-attempted"})
}

func TestAHiddenSheetIsNoAttempt(t *testing.T) {
	t.Parallel()
	check := func(g *grader.Grader, visible, hidden string) (*report.Report, error) {
		files, sheets := asWorkbook(visible, hidden)
		sheets[1].Hidden = true
		return g.Check(files)
	}
	g := graders["line-table"]
	wantOutcome(t, trial.Must(check(g, lineSlip, rightLine)), outcome{0.9, "hidden-sheet", "hidden-sheet"})
	wantOutcome(t, trial.Must(check(g, rightLine, lineSlip)), outcome{1, "hidden-sheet", ""})
	wantOutcome(t, trial.Must(check(g, halfALine, scratch)), outcome{0.5, "hidden-sheet", ""})
	disputed := trial.Must(check(graders["exp-formulas"], "Loss,y + Pred", "Loss,y - Pred"))
	wantOutcome(t, disputed, outcome{0, "hidden-sheet", "hidden-sheet"})
	if _, err := check(g, scratch, rightLine); err == nil || !strings.Contains(err.Error(), "hidden") {
		t.Errorf("got %v, want to be told of the hidden sheet", err)
	}
	var options grader.Options
	options.Hints.Sheet = "B"
	wantOutcome(t, trial.Must(check(grader.New(g.Set, options), lineSlip, rightLine)), outcome{1, "", ""})
}

// shown writes the statements of a set as a terminal would, with its lines broken.
func shown(set *problems.Set) string {
	var out terminal.Writer
	for _, p := range set.Problems {
		out.Line(string(p.ID) + ": " + p.Title)
		out.Paragraph("", p.Statement)
		for _, given := range p.Givens() {
			out.Paragraph("  ", given.Name+": "+given.Value)
		}
		out.Line("Hand in, as .xlsx or .csv:")
		for _, line := range p.HandIn() {
			out.Paragraph("  ", line)
		}
	}
	return out.String()
}

func TestAPastedStatementIsNoAttempt(t *testing.T) {
	t.Parallel()
	for _, set := range trial.Must(problems.BuiltInSets()) {
		if r, err := grader.New(set, grader.Options{}).Check(trial.Files(shown(set))); err == nil {
			t.Errorf("%s was marked:\n%s", set.ID, terminal.Report(r, false))
		}
	}
	answered := shown(trial.Grader("worksheet").Set) + "\nPrediction,w0*e^(w1*x)\nLoss,y - Pred\n"
	wantOutcome(t, trial.Check(t, graders["exp-formulas"], answered), outcome{0.5, "", ""})
}

func TestOfSeveralRunsTheBestCounts(t *testing.T) {
	t.Parallel()
	for _, files := range [][]string{{rightLine, lineSlip}, {lineSlip, rightLine}} {
		r := trial.Check(t, graders["line-table"], files...)
		wantOutcome(t, r, outcome{1, "", ""})
		if len(r.Problems[0].Tables) != 1 || !strings.Contains(said(r), "another attempt") {
			t.Error(terminal.Report(r, false))
		}
	}
	const right, wrong = "case,1\neta,0.5\n\nt,w\n0,4\n1,2\n2,1\n", "case,1\neta,0.25\n\nt,w\n0,4\n1,3\n2,2.9\n"
	wantOutcome(t, trial.Check(t, graders["parabola-runs"], wrong, right), outcome{0.33, "", ""})
}

func TestPredictionsUnderOtherChoicesAreAnotherRun(t *testing.T) {
	t.Parallel()
	const right, wrong = "prediction\n9.5\n10.2\n10.9\n11.6\n12.3\n", "prediction\n1.5\n2.5\n3.5\n4.5\n5.5\n"
	g := graders["batch-predict"]
	r := trial.Check(t, g, "alpha,0.001\niterations,10\n\n"+wrong, right)
	wantOutcome(t, r, outcome{1, "", ""})
	if symbols(r) != "✓✓✓✓✓" {
		t.Errorf("got %s", symbols(r))
	}
	wantOutcome(t, trial.Check(t, g, wrong, right), outcome{0, "", "open-cells"})
}

func TestListsThatDisagreeAreLeftToAPerson(t *testing.T) {
	t.Parallel()
	const minima, claims = "case,w*,L*\n", "case,eta,regime\n"
	for name, c := range map[string]struct {
		problem, first, second, verdicts string
		want                             outcome
	}{
		"formulas": {"exp-formulas", "Loss,y - Pred\nPrediction,w0 e^(w1 x)", "Loss,y + Pred", "!✓!",
			outcome{0.25, "", "open-cells"}},
		"equal forms": {"exp-formulas", "Loss,y - Pred", "Loss,-Pred + y", "✓", outcome{0.25, "", ""}},
		"both wrong":  {"exp-formulas", "Loss,y * Pred", "Loss,y + Pred", "✗", outcome{0, "", ""}},
		"values": {"parabola-minima", minima + "5,-1,0.5", minima + "5,-1,7", "✓!✓!",
			outcome{0.08, "", "open-cells"}},
		"a blank filled": {"parabola-minima", minima + "5,-1,", minima + "5,,0.5", "✓✓", outcome{0.17, "", ""}},
		"claims": {"parabola-regimes", claims + "1,0.5,(i)", claims + "1,1.5,(i)", "!!",
			outcome{0, "", "open-cells"}},
		"a hedge": {"parabola-regimes", claims + "1,1.5,(ii)", claims + "1,1.5,(iii)", "✓✗", outcome{0, "", ""}},
	} {
		t.Run(name, func(t *testing.T) {
			r := trial.Check(t, graders[c.problem], c.first, c.second)
			if wantOutcome(t, r, c.want); symbols(r) != c.verdicts {
				t.Errorf("got %s, want %s", symbols(r), c.verdicts)
			}
		})
	}
}

func TestAnEarlierVersionCountsOnlyForWhatALaterOneLeavesOut(t *testing.T) {
	t.Parallel()
	check := func(problem, earlier, later string) *report.Report {
		files := trial.Files(earlier, later)
		files.Earlier = []string{"work"}
		return trial.Must(graders[problem].Check(files))
	}
	wantOutcome(t, check("line-table", rightLine, lineSlip), outcome{0.9, "", ""})
	wantOutcome(t, check("exp-formulas", "Prediction,w0 e^(w1 x)\nLoss,y - Pred", "Loss,y + Pred"),
		outcome{0.25, "", ""})
	wantOutcome(t, check("line-table", rightLine, scratch), outcome{1, "file", "unread-work"})
}
