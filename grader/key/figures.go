package key

import (
	"fmt"
	"strings"
	"sync"

	"stepcheck/grader/figure"
)

// Figures draws the problem's figures from its solved runs.
func (p *Paper) Figures() []figure.Figure {
	if p.Iteration != nil {
		return figure.OfIteration(p.Runs[0].Solution)
	}
	runs := make([]figure.Run, len(p.Runs))
	for i, run := range p.Runs {
		solved := p.solved(run)
		parts := []string{"η = " + solved.Eta.Exact()}
		if solved.Schedule != nil {
			parts[0] = "η = " + solved.RateFormula().Text(solved.Label)
		}
		if solved.Beta.IsDefined() {
			parts = append(parts, "β = "+solved.Beta.Exact())
		}
		switch {
		case run.Choices.Track != "":
			parts[0] = fmt.Sprintf("%s: %s", run.Choices.Track, parts[0])
		case run.Choices.Case != nil:
			parts[0] = p.CaseTitle(run.Choices.Case) + ", " + parts[0]
		}
		runs[i] = figure.Run{Solved: solved, Title: strings.Join(parts, ", ")}
	}
	return figure.Of(p.Problem, runs)
}

// picture is a figure that has been rendered.
type picture struct {
	figure.Figure
	png []byte
}

// pictures renders each paper's figures, on all cores.
func pictures(papers []*Paper) [][]picture {
	all := make([][]picture, len(papers))
	var group sync.WaitGroup
	for i, p := range papers {
		group.Go(func() {
			for _, f := range p.Figures() {
				all[i] = append(all[i], picture{f, f.PNG()})
			}
		})
	}
	group.Wait()
	return all
}
