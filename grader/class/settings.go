package class

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"

	"stepcheck/problems"
)

// Settings are all that can change the results, and are recorded with them.
type Settings struct {
	Source    string           `json:"source"`
	Problem   string           `json:"problem"`
	Options   problems.Options `json:"options"`
	MarksOnly bool             `json:"marks_only"`
	// NoReveal leaves the expected values out of the feedback. Later runs do so too, until one is told to reveal.
	NoReveal bool `json:"no_reveal,omitempty"`
	// Overrides are the markers' own sheets. Once given, each is used by every later run.
	Overrides       Paths  `json:"overrides,omitempty"`
	Gradebook       string `json:"gradebook,omitempty"`
	GradebookColumn string `json:"gradebook_column,omitempty"`
	// ClassList and IDColumn say whose numbers are whose. Later runs keep to them.
	ClassList string `json:"class,omitempty"`
	IDColumn  string `json:"id_column,omitempty"`
	// ProgramMarks uploads the program's marks alone, without waiting for a person's.
	ProgramMarks bool `json:"program_marks,omitempty"`
}

// Paths is a list of files.
type Paths []string

// UnmarshalJSON also takes one path alone, as the first release recorded it.
func (p *Paths) UnmarshalJSON(content []byte) error {
	var one string
	if json.Unmarshal(content, &one) == nil {
		*p = Paths{one}
		return nil
	}
	return json.Unmarshal(content, (*[]string)(p))
}

// remember adds what earlier runs were told, where forgetting it would lose marks or give answers away.
func (job *Job) remember(earlier Settings) error {
	job.NoReveal = job.NoReveal || earlier.NoReveal && !job.Reveal
	job.ClassList = cmp.Or(job.ClassList, earlier.ClassList)
	job.IDColumn = cmp.Or(job.IDColumn, earlier.IDColumn)
	var sheets Paths
	for _, path := range slices.Concat(earlier.Overrides, job.Overrides) {
		if !slices.Contains(sheets, absolute(path)) {
			sheets = append(sheets, absolute(path))
		}
	}
	for _, path := range job.Forget {
		at := slices.Index(sheets, absolute(path))
		if at < 0 {
			return fmt.Errorf("%s is not one of the sheets of overrides that are remembered: %q", path, sheets)
		}
		sheets = slices.Delete(sheets, at, at+1)
	}
	job.Overrides = sheets
	return nil
}

// withPaths returns the settings with each file's path changed.
func (s Settings) withPaths(change func(string) string) Settings {
	s.Overrides = slices.Clone(s.Overrides)
	paths := []*string{&s.Source, &s.Gradebook, &s.ClassList}
	if filepath.Ext(s.Problem) == problems.Extension {
		paths = append(paths, &s.Problem)
	}
	for i := range s.Overrides {
		paths = append(paths, &s.Overrides[i])
	}
	for _, path := range paths {
		if *path != "" {
			*path = change(*path)
		}
	}
	return s
}

func absolute(path string) string {
	full, _ := filepath.Abs(path)
	return cmp.Or(full, path)
}
