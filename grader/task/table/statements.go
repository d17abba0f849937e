package table

import (
	"fmt"
	"math"
	"strings"

	"stepcheck/grader/claim"
	"stepcheck/grader/follow"
	"stepcheck/grader/layout"
	"stepcheck/grader/report"
	"stepcheck/grader/sheet"
	"stepcheck/grader/task"
	"stepcheck/grader/task/choice"
	"stepcheck/problems"
	"stepcheck/reference"
	"stepcheck/reference/lazy"
	"stepcheck/reference/number"
)

// writeStatements marks what is said beside a run: its regime, its function, and where it ends.
func (s *sheetOfMarks) writeStatements(r *run) {
	m, t := s.marker, r.reference.Table
	charge := func(c report.Cell, what string, share float64) {
		if c.At == (sheet.Address{}) || !s.IsListed(c.Place) {
			s.Add(c)
		}
		if c.Verdict == report.Imprecise {
			what, share = "a vague "+strings.TrimPrefix(what, "a wrong "), m.Marking.Imprecise
		}
		if c.Verdict == report.Wrong || c.Verdict == report.Imprecise {
			r.result.Score.Deductions = append(r.result.Score.Deductions, follow.Deduction{For: what, Count: 1, Share: share})
		}
	}
	if label, found := r.scope.Find(layout.TopicRegime); found && t.Momentum.Form == "" && t.Objective != nil {
		if bowl := r.bowl(); bowl != nil {
			charge(s.statedRegime(r, label, bowl), "a wrong regime", m.Marking.Slip)
		}
	}
	if t.Objective == nil || len(t.Weights) > 1 || m.Cover != problems.CoverMomentum && m.LeastMinima == 0 {
		return
	}
	landscape := m.landscapes.Get(t.Objective.String()+t.Start[0].String(), func() *reference.Landscape {
		return reference.NewLandscape(t.Objective, t.Weights[0], t.Start[0].Float64())
	})
	if m.LeastMinima > 0 {
		c := report.Cell{Label: "the function", Written: t.Objective.String(), Verdict: report.Correct}
		if label, ok := r.chosen.Labels[problems.ChooseObjective]; ok {
			c.Place, c.Written = choice.PlaceOf(label), label.Value.Text
		}
		if found := len(landscape.Minima); found < m.LeastMinima {
			c.Verdict, c.Mistake = report.Wrong, "too-few-minima"
			c.Message = fmt.Sprintf("It was read as %s. It needs at least %d local minima, and a search from -%g to %[3]g finds %d.",
				report.Safe(t.Objective.String(), 200), m.LeastMinima, reference.SearchRadius, found)
		}
		charge(c, "a function with too few minima", m.Marking.Method)
	}
	track := map[bool]layout.Track{true: layout.Plain, false: layout.WithMomentum}[r.plain]
	if label, found := r.scope.Find(layout.EndOf(track)); found {
		charge(r.statedEnd(label, landscape), "a wrong end", m.Marking.Slip)
	}
}

func (s *sheetOfMarks) statedRegime(r *run, label layout.Label, bowl *reference.Quadratic) report.Cell {
	t := r.reference.Table
	c := report.Cell{Place: choice.PlaceOf(label), Label: "the regime of the run", Written: label.Value.Text}
	words, ok := claim.ReadRegime(label.Value.Text, t.Weights)
	if !ok {
		c.Verdict, c.Message = report.Unreadable, task.NotUnderstood(claim.RegimeWords(len(t.Weights)))
		return c
	}
	judgement := claim.Judge(bowl, t.Start, claim.Eta{Stretch: reference.Stretch{From: t.Eta, To: t.Eta}}, words)
	c.Verdict, c.Message = judgement.Verdict, judgement.Message
	if c.Verdict == report.Wrong && !s.marker.Reveal {
		// The iterates from the run's own start would be its key.
		c.Message = claim.Explain(bowl.From(t.Start), nil, t.Eta)
	}
	s.Remark(judgement.Remark)
	return c
}

var (
	endNumber  = lazy.Regexp(`[-−–]?\s?(?:\d+(?:[.,]\d+)?|\.\d+)(?:[eE][-+]?\d+)?`)
	saysGlobal = lazy.Regexp(`(?i)global|lowest|deepest|deeper|lower`)
	saysLocal  = lazy.Regexp(`(?i)local|trapped|stuck|shallow|higher`)
	saysNot    = lazy.Regexp(`(?i)\bnot\b|n't|escape|past|instead|miss`)
	saysAway   = lazy.Regexp(`(?i)diverg|nan|inf|blows`)
)

// statedEnd accepts the student's own last weight, or the minimum that the run is settling into.
func (r *run) statedEnd(label layout.Label, landscape *reference.Landscape) report.Cell {
	m, t, text := r.marker, r.reference.Table, label.Value.Text
	c := report.Cell{Place: choice.PlaceOf(label), Label: "where " + string(trackRun(r.plain)) + " ends", Written: text, Verdict: report.Wrong,
		Message: "That is neither the last weight of your run nor the minimum that it settles into."}
	ends := []number.Wide{r.reference.Key(t.LastRow(), t.Find(reference.RoleWeight, 0))}
	if final := r.result.Final(t); final != nil {
		ends = append(ends, final[0].Mid())
	}
	var valleys []reference.LocalMinimum
	for _, end := range append(ends, settled(t)) {
		if valley, ok := landscape.Downhill(end.Float64()); ok {
			valleys, ends = append(valleys, valley), append(ends, number.Float(valley.At))
		}
	}
	c.Expected = ends[0].Text(task.ShownDigits)
	numbers, global, local := endNumber().FindAllString(text, -1), saysGlobal().MatchString(text), saysLocal().MatchString(text)
	if saysAway().MatchString(text) && len(valleys) == 0 {
		return report.Cell{Place: c.Place, Label: c.Label, Written: text, Verdict: report.Correct}
	}
	if len(numbers) > 1 || global && local || saysNot().MatchString(text) || len(numbers) == 0 && !global && !local && !saysAway().MatchString(text) {
		c.Verdict, c.Message = report.Unreadable, "This is not understood. Give the value of w, or say local minimum or global minimum."
		return c
	}
	// The global minimum is a local one too, so "local" is false only of a run that ends in none.
	isTrue := !saysAway().MatchString(text) && (!local || len(valleys) > 0)
	if global {
		isTrue = isTrue && len(valleys) > 0 && (landscape.IsGlobal(valleys[0]) || landscape.IsGlobal(valleys[len(valleys)-1]))
	}
	verdict := report.Correct
	if len(numbers) == 1 {
		value := label.Style.Read(sheet.Cell{Text: numbers[0]})
		verdict = report.Wrong
		for _, end := range ends {
			if judged, _ := m.JudgeValue(value, number.Point(end)); judged.Accepted() || judged == report.Imprecise && verdict == report.Wrong {
				verdict = judged
			}
		}
	}
	if isTrue && verdict != report.Wrong {
		c.Verdict, c.Message = verdict, ""
		if verdict == report.Imprecise {
			c.Message = m.TooFewDigits()
		}
	}
	if c.Verdict == report.Correct && local && len(numbers) == 0 && landscape.IsGlobal(valleys[0]) && len(landscape.Minima) > 1 {
		c.Verdict, c.Message = report.Imprecise, "It is a local minimum, but say too whether it is the lowest."
	}
	return c
}

// settled returns where a run is after many more steps.
func settled(t *reference.Table) number.Wide {
	const moreSteps = 2000
	longer := t.Clone()
	if longer.Steps += moreSteps; longer.CheckSize() != nil {
		return number.Float(math.NaN())
	}
	return longer.Final()[0].Wide()
}
