package class

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"time"

	"stepcheck/grader/intake"
	"stepcheck/grader/report"
	"stepcheck/problems"
)

// record is what a run writes about itself.
type record struct {
	Version  string                           `json:"stepcheck"`
	Finished time.Time                        `json:"finished"`
	Settings Settings                         `json:"settings"`
	Marking  map[problems.ID]problems.Marking `json:"marking"`
	Marks    map[intake.StudentID]string      `json:"marks"`
	Bases    map[intake.StudentID]basis       `json:"overridden,omitempty"`
}

func (job Job) record(o *Outcome) record {
	r := record{job.Version, time.Now().Truncate(time.Second), job.Settings, map[problems.ID]problems.Marking{}, map[intake.StudentID]string{}, map[intake.StudentID]basis{}}
	if full, err := filepath.Abs(job.Overrides); err == nil && job.Overrides != "" {
		r.Settings.Overrides = full // a later run may start elsewhere
	}
	for _, p := range job.Set.Problems {
		r.Marking[p.ID] = p.Marking
	}
	for _, result := range o.Results {
		if r.Marks[result.ID] = result.standing(); result.basis != (basis{}) {
			r.Bases[result.ID] = result.basis
		}
	}
	return r
}

// standing is the mark so far, or what is in the way of one.
func (r Result) standing() string {
	if r.Status != Graded {
		return string(r.Status)
	}
	return report.Marks(r.Points + r.PersonPoints)
}

// changes lists whose marks differ from the last run's.
func changes(earlier map[intake.StudentID]string, results []Result) []string {
	var changed []string
	gone := maps.Clone(earlier)
	for _, r := range results {
		if before, known := earlier[r.ID]; known && before != r.standing() {
			changed = append(changed, fmt.Sprintf("%s: %s → %s", r.Label(), before, r.standing()))
		} else if !known && earlier != nil {
			changed = append(changed, fmt.Sprintf("%s: new, %s", r.Label(), r.standing()))
		}
		delete(gone, r.ID)
	}
	for _, id := range slices.Sorted(maps.Keys(gone)) {
		changed = append(changed, fmt.Sprintf("%s: %s → no longer in the download", id, gone[id]))
	}
	return changed
}
