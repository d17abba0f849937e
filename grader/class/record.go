package class

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"stepcheck/grader/intake"
	"stepcheck/grader/output"
	"stepcheck/grader/report"
	"stepcheck/problems"
)

// record is what a run writes about itself.
type record struct {
	Version  string    `json:"stepcheck"`
	Finished time.Time `json:"finished"`
	// Folder is where the results were written, so that the inputs can be found when all are moved together.
	Folder   string                           `json:"folder,omitempty"`
	Settings Settings                         `json:"settings"`
	Marking  map[problems.ID]problems.Marking `json:"marking"`
	Marks    map[intake.StudentID]string      `json:"marks"`
	Bases    map[intake.StudentID]basis       `json:"overridden,omitempty"`
	// Rulings identifies the markers' decisions that the results take in.
	Rulings digest `json:"decisions,omitempty"`
}

func (job Job) record(o *Outcome, rulings *rulings) ([]byte, error) {
	r := record{
		Version:  job.Version,
		Finished: time.Now().Truncate(time.Second),
		Folder:   absolute(job.Out),
		Settings: job.withPaths(absolute), // a later run may start elsewhere
		Marking:  map[problems.ID]problems.Marking{},
		Marks:    map[intake.StudentID]string{},
		Bases:    map[intake.StudentID]basis{},
		Rulings:  rulings.digest(),
	}
	if !job.Set.BuiltIn && len(job.Set.Sources) > 0 {
		r.Settings.Problem = absolute(job.Set.Sources[0].Path)
	}
	for _, p := range job.Set.Problems {
		r.Marking[p.ID] = p.Marking
	}
	for _, result := range o.Results {
		r.Marks[result.ID] = result.standing()
		if basis, hasOne := rulings.basis(result.Work); hasOne {
			r.Bases[result.ID] = basis
		}
	}
	return output.JSON(r)
}

// readRecord returns an empty record where there is no readable one.
func readRecord(root string) record {
	var r record
	content, err := os.ReadFile(filepath.Join(root, intake.RecordName))
	if err != nil || json.Unmarshal(content, &r) != nil {
		return record{}
	}
	r.Settings = r.Settings.withPaths(func(path string) string {
		relative, err := filepath.Rel(r.Folder, path)
		if moved := filepath.Join(absolute(root), relative); r.Folder != "" && err == nil && exists(moved) {
			return moved
		}
		return path
	})
	return r
}

// standing is the mark so far, or what is in the way of one.
func (r Result) standing() string {
	if r.Status != Graded {
		return string(r.Status)
	}
	return report.Marks(r.Total())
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
