package class_test

import (
	"html"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"stepcheck/fixtures/trial"
	"stepcheck/grader/class"
)

// words returns what a reader sees of a page.
func words(page string) string {
	_, body, _ := strings.Cut(page, "<body>")
	return strings.Join(strings.Fields(html.UnescapeString(regexp.MustCompile(`<[^>]*>`).ReplaceAllString(body, " "))),
		" ")
}

func reads(t *testing.T, text string, has, lacks []string) {
	t.Helper()
	for _, part := range has {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in:\n%.1500s", part, text)
		}
	}
	for _, part := range lacks {
		if strings.Contains(text, part) {
			t.Errorf("%q is in:\n%.1500s", part, text)
		}
	}
}

func TestFeedbackAgreesWithTheMark(t *testing.T) {
	t.Parallel()
	job := newJob(t, "worksheet", map[string]string{
		"scan.pdf": "%PDF-1.7", "drawn/work.xlsx": allButLineTable(), "drawn/line.pdf": "%PDF-1.7",
		"raised.csv": oneSlip, "read.csv": unclear,
		"half.pdf": "%PDF-1.7",
	})
	trial.Write(t, job.Out, class.OverridesName, "student,item,points,comment\nscan,total,30,\n"+
		"drawn,line-table,8,\ndrawn,line-graph,0,\ndrawn,quad-graph,0,No graph\nraised,line-table,8,\nread,line-table,7,\nhalf,exp-table,6,")
	run(t, job)
	page := func(student string) string { return words(written(job, "feedback/"+student+".html")) }
	reads(t, page("scan"), []string{"Score: 30 of 36"}, []string{"not attempted", "0 of 8", "cannot be read"})
	reads(t, page("half"), []string{"Score: 6 of 36", "not marked yet"}, []string{"not attempted"})
	reads(t, page("drawn"), []string{"Score: 36 of 40 (90%)", "No graph"},
		[]string{"36 of 36", "left for a person", "not attempted"})
	reads(t, page("raised"), []string{"8 of 8, from your marker"}, []string{"Fix this first", "✗", "90%", "convention"})
	reads(t, page("read"), []string{"7 of 8, from your marker"}, []string{"unreadable", "98.3%", "should look"})
	summary := trial.Must(trial.Open([]byte(written(job, "feedback/raised.xlsx"))).GetCols("stepcheck summary"))
	reads(t, strings.Join(summary[0], " "), []string{"8 of 8, from your marker"}, []string{"✗", "90%"})
}

func TestFixThisFirstIsWhatCostsMost(t *testing.T) {
	t.Parallel()
	// A slip in the first row costs a tenth, and the habit that begins after it more.
	job := newJob(t, "line-table", map[string]string{
		"a.csv": strings.Replace(string(trial.Content("mistakes/weights-reset.csv")), "1,1,1,0,1,", "1,1,1,0.7,1,", 1),
	})
	run(t, job)
	_, first, _ := strings.Cut(words(written(job, "feedback/a.html")), "Fix this first ")
	reads(t, first[:20], []string{"pass 2"}, nil)
}

func TestExpectedValuesStayOutUntilTheyAreAskedFor(t *testing.T) {
	t.Parallel()
	job := newJob(t, "line-table", map[string]string{"Ann_1_assignsubmission_file/a.csv": oneSlip})
	tells := func() (count int) {
		for name, content := range trial.Unzip([]byte(written(job, class.ZipName))) {
			if strings.HasSuffix(name, ".xlsx") {
				content = strings.Join(slices.Collect(maps.Values(trial.Unzip([]byte(content)))), "")
			}
			count += min(1, strings.Count(content, "50.21"))
		}
		return count + min(1, strings.Count(written(job, "feedback/Ann_1.html"), "50.21"))
	}
	for _, c := range []struct {
		noReveal, reveal bool
		want             int
	}{{want: 3}, {noReveal: true}, {}, {reveal: true, want: 3}, {want: 3}} {
		job.NoReveal = c.noReveal
		job.Reveal = c.reveal
		run(t, job)
		want(t, tells(), c.want)
	}
}

func TestTheClassPageSaysWhoAndLeadsToCurrentFeedback(t *testing.T) {
	t.Parallel()
	job := newJob(t, "worksheet", map[string]string{
		"ann #1.csv": oneSlip, "bo.csv": oneSlip, "cy.csv": string(trial.Content("mistakes/update-sign.csv")),
		"di.csv": fullMarks, "ed.pdf": "%PDF-1.7",
	})
	trial.Write(t, job.Out, "feedback/bo.html", "edited")
	run(t, job)
	page := written(job, class.PageName)
	reads(t, words(page), []string{
		"A slip in Dw1 line-table 2 students ann #1 , bo", "Dw1: -42.6788 line-table 2 students ann #1 , bo",
		"line-table 1 student cy",
		"line-table 4 7 of 8", // 7.2, 7.2, 5.6 and 8
		"di 8 of 36", "ed not-a-table 36 ed.pdf: this is a PDF",
	}, []string{"update-sign"})
	links := regexp.MustCompile(`href="(feedback[^"]*)"`).FindAllStringSubmatch(page, -1)
	want(t, len(links) > 40, true)
	for _, link := range links {
		target := trial.Must(url.Parse(html.UnescapeString(link[1])))
		feedback := written(job, target.Path)
		if !strings.Contains(feedback, "Score") || target.Fragment != "" &&
			!strings.Contains(feedback, `id="`+target.Fragment+`"`) {
			t.Errorf("%s leads to no current feedback on its item", link[1])
		}
	}
}
