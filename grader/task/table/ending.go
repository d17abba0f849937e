package table

import (
	"math"
	"slices"

	"stepcheck/grader/layout"
	"stepcheck/grader/report"
	"stepcheck/grader/sheet"
	"stepcheck/grader/task"
	"stepcheck/grader/task/choice"
	"stepcheck/grader/written"
	"stepcheck/reference"
	"stepcheck/reference/landscape"
	"stepcheck/reference/lazy"
	"stepcheck/reference/number"
)

var (
	endNumber  = lazy.Regexp(`[-−–]?\s?(?:\d+(?:[.,]\d+)?|\.\d+)(?:[eE][-+]?\d+)?`)
	saysGlobal = lazy.Regexp(`(?i)global|lowest|deepest|deeper|lower`)
	saysLocal  = lazy.Regexp(`(?i)local|trapped|stuck|shallow|higher`)
	saysNot    = lazy.Regexp(`(?i)\bnot\b|n't|escape|past|instead|miss`)
	saysAway   = lazy.Regexp(`(?i)diverg|nan|inf|blows`)
)

// ending is what a student says of where a run ends.
type ending struct {
	numbers                     []string
	isGlobal, isLocal, runsAway bool
}

func readEnding(text string) (e ending, isUnderstood bool) {
	e = ending{
		numbers:  endNumber().FindAllString(text, -1),
		isGlobal: saysGlobal().MatchString(text),
		isLocal:  saysLocal().MatchString(text),
		runsAway: saysAway().MatchString(text),
	}
	saysSomething := e.numbers != nil || e.isGlobal || e.isLocal || e.runsAway
	isHedged := len(e.numbers) > 1 || e.isGlobal && e.isLocal || saysNot().MatchString(text)
	return e, saysSomething && !isHedged
}

// isTrueOf judges the words. A global minimum is local too, so "local" is false only of a run that ends in none.
func (e ending) isTrueOf(valleys []landscape.LocalMinimum, terrain *landscape.Landscape) bool {
	if e.runsAway || valleys == nil {
		return !e.runsAway && !e.isLocal && !e.isGlobal
	}
	return !e.isGlobal || terrain.IsGlobal(valleys[0]) || terrain.IsGlobal(valleys[len(valleys)-1])
}

// statedEnd accepts the student's own last weight, or the minimum that the run is settling into.
func (j *judgement) statedEnd(label layout.Label, terrain *landscape.Landscape) report.Cell {
	ends, valleys := j.ends(terrain)
	c := report.Cell{
		Place:    choice.PlaceOf(label),
		Label:    "where " + j.form.Track.Title() + " ends",
		Written:  label.Value.Text,
		Verdict:  report.Correct,
		Expected: ends[0].Text(task.ShownDigits),
	}
	said, isUnderstood := readEnding(label.Value.Text)
	if said.runsAway && valleys == nil {
		return c
	}
	if len(said.numbers) == 1 {
		c.Verdict = j.nearest(label.Style.Read(sheet.Cell{Text: said.numbers[0]}), ends)
	}
	switch {
	case !isUnderstood:
		c.Verdict = report.Unreadable
		c.Message = "This is not understood. Give the value of w, or say local minimum or global minimum."
	case c.Verdict == report.Wrong || !said.isTrueOf(valleys, terrain):
		c.Verdict = report.Wrong
		c.Message = "That is neither the last weight of your run nor the minimum that it settles into."
	case c.Verdict == report.Imprecise:
		c.Message = j.run.TooFewDigits()
	case said.isLocal && said.numbers == nil && terrain.IsGlobal(valleys[0]) && len(terrain.Minima) > 1:
		c.Verdict = report.Imprecise
		c.Message = "It is a local minimum, but say too whether it is the lowest."
	}
	return c
}

// ends lists all that could be called the end of the run, and the valleys that those lie in.
func (j *judgement) ends(terrain *landscape.Landscape) (ends []number.Wide, valleys []landscape.LocalMinimum) {
	ends = []number.Wide{j.Value(j.LastRow(), j.OfKind(reference.State)[0])}
	if final := j.Final(); final != nil {
		ends = append(ends, final[0].Mid())
	}
	for _, end := range append(slices.Clone(ends), settled(j.Recurrence)) {
		if valley, found := terrain.Downhill(end.Float64()); found {
			valleys = append(valleys, valley)
			ends = append(ends, number.Float(valley.At))
		}
	}
	return ends, valleys
}

// nearest returns the best verdict that a value has against any of several.
func (j *judgement) nearest(value written.Value, candidates []number.Wide) report.Verdict {
	best := report.Wrong
	for _, candidate := range candidates {
		if verdict, _ := j.run.JudgeValue(value, number.Point(candidate)); task.ShareOf(verdict) > task.ShareOf(best) {
			best = verdict
		}
	}
	return best
}

// settled returns where a run is after many more steps.
func settled(r *reference.Recurrence) number.Wide {
	const moreSteps = 2000
	longer := r.Clone()
	longer.Passes += moreSteps
	if longer.CheckSize() != nil {
		return number.Float(math.NaN())
	}
	return longer.Final()[0].Wide()
}
