package table

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"stepcheck/grader/layout"
	"stepcheck/grader/locate"
	"stepcheck/grader/sheet"
	"stepcheck/grader/task"
	"stepcheck/grader/task/choice"
	"stepcheck/problems"
	"stepcheck/reference"
	"stepcheck/reference/number"
)

// run is one reading of a student's work, on its way to a mark.
type run struct {
	*kind
	submission *task.Submission
	reading    *locate.Reading
	setting    *setting
	form       form
	// obstacle says why it cannot be marked.
	obstacle string
	regions  []task.Region
	// copyOf is the run whose numbers it only repeats, if any.
	copyOf *run
}

func (f *finder) newRun(reading *locate.Reading, s *setting) *run {
	r := &run{kind: f.kind, submission: f.submission, reading: reading, setting: s}
	r.form = f.forms[reading.Model.Right()]
	r.regions = r.findRegions()
	if !r.isSettled() {
		for _, track := range f.Tracks() {
			r.obstacle = cmp.Or(r.obstacle, s.made[track].obstacle)
		}
	}
	if r.form.anyStart {
		r.form.anyStart = false
		r.form.Start = r.firstRow()
		if r.form.Start == nil {
			r.obstacle = cmp.Or(r.obstacle, choice.AskFor(f.Problem, problems.ChooseStart))
		}
	}
	if reading.Model.AnyLength {
		r.form.Steps = max(1, r.Settings.Steps, r.lastWrittenRow())
		if err := r.sized().CheckSize(); err != nil {
			r.obstacle = err.Error()
		}
	}
	return r
}

// sized returns the model at the run's own length.
func (r *run) sized() *reference.Recurrence {
	sized := *r.reading.Model.Recurrence
	sized.Passes = r.form.Steps
	return &sized
}

func (r *run) made() stated { return r.setting.made[r.form.Track] }

// isSettled reports whether the rows leave no doubt about the choices that were used, stated or not.
func (r *run) isSettled() bool {
	if !r.reading.Anchored || r.made().Faults != nil {
		return false
	}
	// The state alone can be the same in two cases, each with an η of its own.
	showsWorking := slices.ContainsFunc(r.reading.Finds, func(f locate.Find) bool {
		return f.IsNumber() && r.reading.Model.Columns[f.Column].Kind == reference.Working
	})
	return showsWorking || !slices.ContainsFunc(r.setting.forms, func(other form) bool {
		return other.Case != nil && other.Case != r.form.Case
	})
}

// firstRow returns the state that is written for row 0, or nil.
func (r *run) firstRow() []number.Number {
	var start []number.Number
	for _, at := range r.reading.Model.OfKind(reference.State) {
		isStart := func(f locate.Find) bool { return f.Row == 0 && f.Column == at && f.IsNumber() }
		i := slices.IndexFunc(r.reading.Finds, isStart)
		if i < 0 {
			return nil
		}
		start = append(start, r.reading.Finds[i].Number.Number())
	}
	return start
}

// shareStarts holds the runs of a comparison that stand side by side to the start of the first.
func shareStarts(runs []*run) {
	for i := 1; i < len(runs); i++ {
		first, second := runs[i-1], runs[i]
		a, b := first.regions[0], second.regions[0]
		if first.form.Track != second.form.Track && first.obstacle == "" && a.Sheet == b.Sheet && a.From == b.From {
			second.form.Start = first.form.Start
		}
	}
}

// findCopies spots a run that is handed in again for another slot. The one that fits better is the original.
func findCopies(runs []*run) {
	const leastStates = 3
	byState := map[string]*run{}
	bestFirst := func(a, b *run) int { return b.reading.Fitting - a.reading.Fitting }
	for _, r := range slices.SortedStableFunc(slices.Values(runs), bestFirst) {
		var states []string
		for _, f := range r.reading.Finds {
			if f.IsNumber() && r.reading.Model.Columns[f.Column].Kind == reference.State {
				states = append(states, f.Text)
			}
		}
		key := strings.Join(states, " ")
		if original := byState[key]; original == nil {
			byState[key] = r
		} else if len(states) >= leastStates && r.reading.Fitting < original.reading.Fitting {
			r.copyOf = original
		}
	}
}

func (r *run) sheetOf(p locate.Place) *sheet.Sheet { return r.submission.Index().Sheets[p.Sheet].Sheet }

// findRegions returns the rectangle around the run on each of its sheets, with the table's header.
func (r *run) findRegions() []task.Region {
	frame := r.reading.Frame
	var regions []task.Region
	include := func(page *sheet.Sheet, at sheet.Address) {
		i := slices.IndexFunc(regions, func(region task.Region) bool { return region.Sheet == page })
		if i < 0 {
			i = len(regions)
			regions = append(regions, task.Region{View: r.submission.View(page, frame != nil && frame.IsSideways())})
		}
		regions[i].Range = regions[i].Including(at)
	}
	if frame != nil && frame.Columns() != nil {
		whole := frame.Range()
		include(frame.Sheet().Sheet, whole.From)
		first := regions[0]
		include(first.Sheet, first.Address(first.LineOf(whole.From), first.PosOf(whole.To)))
	}
	for _, f := range r.reading.Finds {
		include(r.sheetOf(f.Place), f.Address())
	}
	for _, cell := range r.reading.Surplus {
		include(r.sheetOf(cell.Place), cell.Address())
	}
	return regions
}

func (r *run) piece() *task.Piece {
	reading := r.reading
	p := &task.Piece{Problem: r.Problem, Regions: r.regions, Obstacle: r.obstacle}
	p.Cells = task.NewCells(len(reading.Finds))
	for _, cell := range append(reading.Work(), reading.Surplus...) {
		p.Cells.Add(r.sheetOf(cell.Place), cell.Address())
	}
	p.Named = len(r.made().Labels)
	p.Tentative = r.obstacle != "" && !reading.Anchored && !reading.HasOwnNames
	if r.obstacle == "" {
		p.Size = reading.Size()
		p.Evidence = task.Evidence{
			Anchored:     reading.Anchored,
			Fitting:      min(reading.Fitting, p.Size),
			KnownMistake: reading.Mistaken,
			Points:       reading.Points,
			Named:        reading.Named + p.Named,
			Complete:     reading.Complete,
		}
		if in, _ := r.slot(); in != "" {
			p.Slots = []task.Slot{in}
		}
	} else {
		p.Anchored = reading.Anchored
		p.Fitting = reading.Fitting
		p.Lacking = r.made().Lacking(problems.ChooseStart, problems.ChooseSteps)
	}
	if label, found := r.setting.scope.Find(layout.TopicRegime); found {
		p.Beside = append(p.Beside, choice.PlaceOf(label))
	}
	judged := sync.OnceValue(r.judge)
	p.Write = func(m *task.Marks) {
		if j := judged(); j != nil {
			j.write(m)
		} else if r.obstacle != "" {
			r.writeUnmarked(m)
		}
	}
	p.Final = func() task.Ending {
		if j := judged(); j != nil && j.score.Value() > 0 {
			return task.Ending{Weights: j.Final(), Slipped: len(j.Causes) > 0}
		}
		return task.Ending{}
	}
	return p
}
