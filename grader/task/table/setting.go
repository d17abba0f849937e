package table

import (
	"slices"

	"stepcheck/grader/layout"
	"stepcheck/grader/task/choice"
	"stepcheck/problems"
	"stepcheck/reference/number"
)

// setting is what a student states around one run, and the forms that the run could then have.
type setting struct {
	scope choice.Scope
	made  map[problems.Track]stated
	forms []form // the likeliest first
}

// stated is the choices for one track. Where some are lacking or unreadable, obstacle says so.
type stated struct {
	choice.Made
	obstacle string
}

// settingIn reads the choices in a scope. track is the one that the run's header names, if any.
func (f *finder) settingIn(scope choice.Scope, track problems.Track) *setting {
	s := &setting{scope: scope, made: map[problems.Track]stated{}}
	for _, track := range f.tracksIn(scope, track) {
		needless := []problems.Choice{problems.ChooseStart, problems.ChooseSteps}
		if track == problems.Plain {
			needless = append(needless, problems.ChooseBeta)
		}
		made := scope.Choices(track)
		made.Track = track
		s.made[track] = stated{made, made.Obstacle(needless...)}
		s.forms = append(s.forms, f.formsOf(made.Choices)...)
	}
	return s
}

// tracksIn lists the runs of a comparison that the work could be, the likeliest first.
func (f *finder) tracksIn(scope choice.Scope, named problems.Track) []problems.Track {
	tracks := f.Tracks()
	if named != "" {
		return []problems.Track{named}
	}
	if label, found := scope.Find(layout.TopicTrack); found && layout.TrackIn(label.Value.Text) != tracks[0] {
		slices.Reverse(tracks)
	}
	return tracks
}

// formsOf has each convention, from the start that is stated or assumed, and then from that of the first row.
func (k *kind) formsOf(choices problems.Choices) []form {
	isOwnStart := k.Leaves(problems.ChooseStart) && !k.Settings.Has(problems.ChooseStart)
	var forms []form
	for _, convention := range k.conventions(choices.Track) {
		if k.startOf(choices) != nil {
			forms = append(forms, form{Choices: choices, convention: convention})
		}
		if isOwnStart {
			free := form{Choices: choices, convention: convention, anyStart: true}
			free.Start = nil
			forms = append(forms, free)
		}
	}
	return forms
}

// startOf returns the start that is known before the rows are read, or nil.
func (k *kind) startOf(choices problems.Choices) []number.Number {
	if k.Leaves(problems.ChooseStart) && !slices.Contains(k.Assume, problems.ChooseStart) {
		return choices.Start
	}
	return choices.Or(k.Defaults()).Start
}
