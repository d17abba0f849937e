package table

import (
	"slices"

	"stepcheck/grader/locate"
	"stepcheck/grader/task"
	"stepcheck/grader/task/choice"
	"stepcheck/problems"
)

// finder looks for one problem's runs in one submission. It is the problem as package locate sees it.
type finder struct {
	*kind
	submission *task.Submission
	// labels holds the student's stated choices, where the problem leaves any.
	labels *choice.Labels
	// settings holds what is stated around each frame that has been tried, and forms what each model stands for.
	settings map[*locate.Frame]*setting
	forms    map[*locate.Model]form
	inferred int
}

func (k *kind) Find(s *task.Submission) []*task.Piece { return k.Survey(s)() }

func (k *kind) Survey(s *task.Submission) func() []*task.Piece {
	f := &finder{kind: k, submission: s, settings: map[*locate.Frame]*setting{}, forms: map[*locate.Model]form{}}
	if k.isOpen() {
		f.labels = choice.Collect(k.Problem, s.Views, f.likelyTables(), problems.ChooseSteps)
	} else {
		f.labels = choice.Collect(k.Problem, nil, nil)
	}
	search := s.Index().Search(f)
	return func() []*task.Piece {
		if !s.OnlyPlainFits {
			search.LookHarder()
		}
		return f.pieces(search.Readings())
	}
}

// isOpen reports whether what a student states can bear on a run.
func (k *kind) isOpen() bool { return len(k.Choose) > 0 || k.Cover != "" }

func (f *finder) regionOf(frame *locate.Frame) task.Region {
	return task.Region{View: f.submission.View(frame.Sheet().Sheet, frame.IsSideways()), Range: frame.Range()}
}

// likelyTables returns the regions whose words are headers, and not labels of the student's choices.
func (f *finder) likelyTables() []task.Region {
	var regions []task.Region
	for _, sideways := range []bool{false, true} {
		for _, table := range f.submission.Index().Tables() {
			if table.IsSideways() != sideways || !f.looksLikeARun(table) {
				continue
			}
			for _, stretch := range f.stretches(table) {
				if r := f.regionOf(stretch); !slices.ContainsFunc(regions, r.Overlaps) {
					regions = append(regions, r)
				}
			}
		}
	}
	return regions
}

func (f *finder) looksLikeARun(table *locate.Frame) bool {
	const leastUnheadedLines = 3
	if slices.ContainsFunc(f.columnsOf(table), column.isState) {
		return table.Lines() > 1
	}
	return table.Lines() >= leastUnheadedLines && table.IsCounted() && len(table.Series()) > 0
}

// Trials parts a table by what its columns, its headers and the labels inside it say.
func (f *finder) Trials(table *locate.Frame) []locate.Trial {
	if !f.isOpen() {
		return []locate.Trial{{Frame: table, Models: f.modelsOf(f.settingIn(f.labels.Around(task.Region{}), ""))}}
	}
	var trials []locate.Trial
	for _, stretch := range f.stretches(table) {
		for _, run := range f.sideBySide(stretch) {
			s := f.settingIn(run.scope, run.track)
			f.infer(s, run.frame)
			f.settings[run.frame] = s
			trials = append(trials, locate.Trial{Frame: run.frame, Models: f.modelsOf(s)})
		}
	}
	return trials
}

// ModelsOn takes the choices that are stated nearest the top of a sheet.
func (f *finder) ModelsOn(page locate.Sheet) []*locate.Model {
	s := f.settingOn(page)
	s.forms = slices.DeleteFunc(s.forms, func(candidate form) bool { return s.made[candidate.Track].obstacle != "" })
	return f.modelsOf(s)
}

func (f *finder) settingOn(page locate.Sheet) *setting {
	whole := task.Region{View: f.submission.View(page.Sheet, false), Range: page.Extent()}
	return f.settingIn(f.labels.Around(whole), "")
}

func (f *finder) modelsOf(s *setting) []*locate.Model {
	models := make([]*locate.Model, len(s.forms))
	for i, candidate := range s.forms {
		models[i] = f.model(candidate)
		f.forms[models[i]] = candidate
	}
	return models
}

func (f *finder) pieces(readings []*locate.Reading) []*task.Piece {
	var runs []*run
	for _, reading := range readings {
		s, isTried := f.settings[reading.Frame]
		if !isTried {
			s = f.settingOn(f.submission.Index().Sheets[reading.Finds[0].Sheet])
		}
		runs = append(runs, f.newRun(reading, s))
	}
	shareStarts(runs)
	if f.Cover != "" {
		findCopies(runs)
	}
	pieces := make([]*task.Piece, len(runs))
	for i, r := range runs {
		pieces[i] = r.piece()
	}
	return pieces
}
