package gradescope

import (
	"stepcheck/grader"
	"stepcheck/grader/intake"
	"stepcheck/grader/output"
	"stepcheck/grader/report"
	"stepcheck/grader/terminal"
)

// asText is set everywhere, since Gradescope otherwise renders output as HTML.
const asText = "text"

const longestName = 200

type (
	results struct {
		Score        float64 `json:"score"`
		Output       string  `json:"output"`
		OutputFormat string  `json:"output_format"`
		Tests        []test  `json:"tests"`
	}
	test struct {
		Name         string  `json:"name"`
		NameFormat   string  `json:"name_format"`
		Score        float64 `json:"score"`
		MaxScore     float64 `json:"max_score"`
		Status       string  `json:"status"`
		Output       string  `json:"output"`
		OutputFormat string  `json:"output_format"`
		Visibility   string  `json:"visibility"`
	}
)

// Results marks the files in a folder, and returns results.json.
func Results(g *grader.Grader, submission string) ([]byte, error) {
	files, err := intake.All(submission)
	if err != nil {
		return nil, err
	}
	r, err := g.Check(intake.Read(files))
	if err != nil {
		r = g.Unmarked(err)
	}
	var summary terminal.Writer
	summary.Line("Score: " + r.Summary())
	summary.Notes(r)
	all := results{Score: r.Points, Output: summary.String(), OutputFormat: asText}
	for i, p := range r.Problems {
		var text terminal.Writer
		if r.Refused {
			text.Notes(r)
		} else {
			text.Problem(&r.Problems[i])
		}
		if p.NeedsPerson() {
			text.Paragraph("", "Some cells could not be judged, and earn nothing yet. "+
				"Mend them and submit again, or ask a person to look.")
		}
		status := "failed"
		if p.Score == 1 {
			status = "passed"
		}
		all.Tests = append(all.Tests, test{
			Name: report.Safe(p.Heading(), longestName), NameFormat: asText, Score: p.Points, MaxScore: p.MaxPoints,
			Status: status, Output: text.String(), OutputFormat: asText, Visibility: "visible",
		})
	}
	return output.JSON(all)
}
