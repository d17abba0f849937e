package gradescope

import (
	"path/filepath"

	"stepcheck/grader"
	"stepcheck/grader/intake"
	"stepcheck/grader/output"
	"stepcheck/grader/report"
	"stepcheck/grader/terminal"
	"stepcheck/problems"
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

// Results marks the files in a folder, and returns results.json. Gradescope puts its metadata beside that folder.
func Results(g *grader.Grader, submission string) ([]byte, error) {
	files, err := intake.All(submission)
	if err != nil {
		return nil, err
	}
	r, whose := markOwn(g, intake.Read(files), filepath.Join(submission, "..", metadataName))
	var summary terminal.Writer
	summary.Line("Score: " + r.Summary())
	if whose != "" {
		summary.Line("Marked by the numbers of " + string(whose) + ".")
	}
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

// markOwn marks a group by the numbers of the member whom the work fits best, and says whose they are.
func markOwn(g *grader.Grader, files grader.Files, metadata string) (best *report.Report, whose problems.StudentID) {
	if !g.Set.Varies() {
		return mark(g, files), ""
	}
	ids, err := submitters(metadata)
	if err != nil {
		return g.Unmarked(err), ""
	}
	for _, id := range ids {
		own, err := g.For(id)
		if err != nil {
			return g.Unmarked(err), ""
		}
		if r := mark(own, files); best == nil || r.Points > best.Points {
			best = r
			whose = id
		}
	}
	return best, whose
}

func mark(g *grader.Grader, files grader.Files) *report.Report {
	r, err := g.Check(files)
	if err != nil {
		return g.Unmarked(err)
	}
	return r
}
