package key

import (
	"slices"

	"stepcheck/grader"
	"stepcheck/grader/read"
	"stepcheck/grader/report"
	"stepcheck/problems"
)

// Shortfall marks a problem's own key, and says why it does not earn full marks, or returns "".
func Shortfall(p *problems.Problem) (string, error) {
	set := problems.Alone(p)
	papers, err := Solve(set)
	if err != nil {
		return "", err
	}
	var files grader.Files
	files.Add(read.File("the key", CSV(papers)))
	g := grader.New(set, grader.Options{})
	r, err := g.Check(files)
	if err != nil {
		r = g.Unmarked(err)
	}
	if r.Score == 1 {
		return "", nil
	}
	reasons := slices.Concat(r.Unmarked, r.Problems[0].Remarks)
	for _, f := range r.Problems[0].Findings {
		reasons = append(reasons, f.Headline()+". "+f.Message)
	}
	return "its own key earns only " + report.Percent(r.Score) + ". " + report.List(reasons, 2), nil
}
