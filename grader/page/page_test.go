package page_test

import (
	"regexp"
	"strings"
	"testing"

	"stepcheck/fixtures/simulated"
	"stepcheck/fixtures/trial"
	"stepcheck/grader"
	"stepcheck/grader/page"
	"stepcheck/problems"
)

func TestFeedback(t *testing.T) {
	t.Parallel()
	table := simulated.Line.Work(simulated.Student{Style: simulated.Style{Decimals: 4}})
	table.Rows[2][6], table.Rows[3][3] = "-53", "<script>alert(1)</script>"
	for _, reveal := range []bool{false, true} {
		r := trial.Check(
			t,
			grader.New(trial.Must(problems.Load("line-table")), grader.Options{Reveal: reveal}),
			table.CSV(),
		)
		html := string(trial.Must(page.Feedback(r, "<img src=x>")))
		for _, want := range []string{"Score:", "Fix this first", `aria-label="wrong"`, "✗", "<svg", "&lt;script&gt;",
			"&lt;img"} {
			if !strings.Contains(html, want) {
				t.Errorf("the page lacks %q", want)
			}
		}
		if active := regexp.MustCompile(`<script|<img|(?:src|href)="http`).FindString(html); active != "" {
			t.Errorf("the page holds %q", active)
		}
		if strings.Contains(html, "-50.21") != reveal {
			t.Errorf("with reveal = %v, the right value is wrongly shown or left out", reveal)
		}
	}
}
