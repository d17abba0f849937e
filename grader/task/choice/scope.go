// Package choice reads what a problem leaves to the student, such as η or the start, from the labels around their work.
package choice

import (
	"path/filepath"
	"slices"
	"strings"

	"stepcheck/grader/layout"
	"stepcheck/grader/report"
	"stepcheck/grader/sheet"
	"stepcheck/grader/task"
	"stepcheck/problems"
)

// Labels is the labelled values of one submission, as one problem reads them.
type Labels struct {
	problem *task.Problem
	all     []layout.Label
	tables  []task.Region
	ignored []problems.Choice
	// tagRows holds the rows at which the parts of a template begin, where several share a sheet.
	tagRows map[*sheet.Sheet][]int
}

// Collect finds the labels in some views, outside the tables. Ignored choices are those that
// the work itself shows, as a run shows its length.
func Collect(p *task.Problem, views []*layout.View, tables []task.Region, ignored ...problems.Choice) *Labels {
	l := &Labels{problem: p, tables: tables, ignored: ignored, tagRows: map[*sheet.Sheet][]int{}}
	for _, v := range views {
		if v.Sideways {
			continue
		}
		for _, cell := range v.Sheet.Cells {
			if strings.HasPrefix(cell.Text, layout.ProblemTag) {
				l.tagRows[v.Sheet] = append(l.tagRows[v.Sheet], cell.At.Row)
			}
		}
		ranges := l.tablesOn(v.Sheet)
		l.all = append(l.all, p.Lexicon.Labels(v, func(at sheet.Address) bool {
			return slices.ContainsFunc(ranges, func(r sheet.Range) bool { return r.Holds(at) })
		})...)
	}
	l.all = slices.DeleteFunc(l.all, l.isSomethingElse)
	return l
}

// partOf counts which part of a sheet a row is in. What stands above the first tag goes with the first part.
func (l *Labels) partOf(s *sheet.Sheet, row int) int {
	part, _ := slices.BinarySearch(l.tagRows[s], row+1)
	return max(part, 1)
}

// All returns every label.
func (l *Labels) All() []layout.Label { return l.all }

// isSomethingElse spots the many things that "Loss" and "f" head which are not the function, or the case.
func (l *Labels) isSomethingElse(label layout.Label) bool {
	// Up to the length of "case 10", an unknown case is likelier to be mistyped than to be something else.
	const longestCaseName = 7
	switch label.Topic {
	case layout.Topic(problems.ChooseObjective):
		return label.Style.Read(label.Value).IsNumber()
	case layout.Topic(problems.ChooseCase):
		_, err := l.problem.CaseNamed(label.Value.Text)
		return err != nil && len(label.Value.Text) > longestCaseName
	}
	return false
}

func (l *Labels) tablesOn(s *sheet.Sheet) []sheet.Range {
	var ranges []sheet.Range
	for _, table := range l.tables {
		if table.Sheet == s {
			ranges = append(ranges, table.Range)
		}
	}
	return ranges
}

// Scope is where the choices for one run, or one list, are looked for.
type Scope struct {
	task.Region
	// Own holds the labels in its own columns and headers.
	Own    []layout.Label
	labels *Labels
}

// Around returns the scope of the work in a region.
func (l *Labels) Around(r task.Region) Scope { return Scope{Region: r, labels: l} }

// Find looks in the work's own columns, around it, in the sheet's name, elsewhere in the file, and in the file's name.
func (s Scope) Find(topic layout.Topic) (layout.Label, bool) {
	if own := about(topic, s.Own); len(own) > 0 {
		return own[0], true
	}
	if s.View == nil {
		return layout.Label{}, false
	}
	var onSheet, elsewhere []layout.Label
	for _, label := range about(topic, s.labels.all) {
		if label.Sheet == s.Sheet && !s.isInPart(label.Value.At.Row) {
			continue
		}
		if label.Sheet == s.Sheet {
			onSheet = append(onSheet, label)
		} else if label.Book == s.Book && isParameterSheet(label.Sheet) {
			elsewhere = append(elsewhere, label)
		}
	}
	tables := slices.DeleteFunc(s.labels.tablesOn(s.Sheet), func(r sheet.Range) bool { return !s.isInPart(r.To.Row) })
	if near, found := layout.Nearest(onSheet, topic, s.Range, tables); found {
		return near, true
	}
	if topic == layout.TopicRegime || topic == layout.TopicTrack {
		return layout.Label{}, false
	}
	lexicon := s.labels.problem.Lexicon
	file := filepath.Base(s.Book.Name)
	inSheetName := about(topic, lexicon.LabelsIn(s.View, s.Sheet.Name))
	inFileName := about(topic, lexicon.LabelsIn(s.View, strings.TrimSuffix(file, filepath.Ext(file))))
	for _, labels := range [][]layout.Label{inSheetName, elsewhere, inFileName} {
		if len(labels) > 0 && agree(labels) {
			return labels[0], true
		}
	}
	return layout.Label{}, false
}

func (s Scope) isInPart(row int) bool {
	return s.labels.partOf(s.Sheet, row) == s.labels.partOf(s.Sheet, s.To.Row)
}

func about(topic layout.Topic, labels []layout.Label) []layout.Label {
	var found []layout.Label
	for _, label := range labels {
		if label.Topic == topic {
			found = append(found, label)
		}
	}
	return found
}

func agree(labels []layout.Label) bool {
	return !slices.ContainsFunc(labels, func(l layout.Label) bool { return l.Value.Text != labels[0].Value.Text })
}

// isParameterSheet tells a short list of settings from a sheet with work of its own.
func isParameterSheet(s *sheet.Sheet) bool {
	const mostCells = 20
	isTag := func(c sheet.Cell) bool { return strings.HasPrefix(c.Text, layout.ProblemTag) }
	return len(s.Cells) <= mostCells && !slices.ContainsFunc(s.Cells, isTag)
}

// PlaceOf returns where a label's value stands.
func PlaceOf(l layout.Label) report.Place { return task.Region{View: l.View}.Place(l.Value.At) }
