package class

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"stepcheck/grader/intake"
	"stepcheck/grader/output"
	"stepcheck/reference/lazy"
)

// What a run writes in its folder.
const (
	GradesName    = "grades.csv"
	WorkbookName  = "grades.xlsx"
	PageName      = "class.html"
	OverridesName = "overrides.csv"
	GradebookName = "gradebook.csv"
	FeedbackName  = "feedback"

	// ledgerName holds the digests of the files that stepcheck wrote. Any other file is a person's.
	ledgerName  = ".stepcheck-files.json"
	stagingName = ".stepcheck-new"
	retiredName = "old-feedback"
)

type digest string

func digestOf(content []byte) digest {
	sum := sha256.Sum256(content)
	return digest(hex.EncodeToString(sum[:16]))
}

// folder is the output folder. A run writes into a staging folder inside it, and then moves a few names.
type folder struct {
	root, staging string
	earlier       record
	ledger        map[string][]digest
	movedTo       map[string]string // the name that a file got, where its own was a person's

	mutex  sync.Mutex
	staged map[string][]digest
}

func openFolder(root, source string) (*folder, error) {
	f := &folder{root: root, staging: filepath.Join(root, stagingName), ledger: map[string][]digest{}, staged: map[string][]digest{}, movedTo: map[string]string{}}
	if info, err := os.Stat(root); err == nil {
		if own, err := os.Stat(source); !info.IsDir() || err == nil && os.SameFile(info, own) {
			return nil, fmt.Errorf("%s cannot hold the results; give --out a folder of its own", root)
		}
	}
	// Without a readable record there is nothing to compare with, and every file counts as a person's.
	if content, err := os.ReadFile(f.path(intake.RecordName)); err == nil && json.Unmarshal(content, &f.earlier) != nil {
		f.earlier = record{}
	}
	if content, err := os.ReadFile(f.path(ledgerName)); err == nil && (json.Unmarshal(content, &f.ledger) != nil || f.ledger == nil) {
		f.ledger = map[string][]digest{}
	}
	return f, nil
}

func (f *folder) path(name string) string { return filepath.Join(f.root, filepath.FromSlash(name)) }

func (f *folder) stagedPath(name string) string {
	return filepath.Join(f.staging, filepath.FromSlash(name))
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return !errors.Is(err, fs.ErrNotExist)
}

// isPersons reports whether a file is there that stepcheck did not write as it stands.
func (f *folder) isPersons(name string) bool {
	if f.ledger[name] == nil {
		return exists(f.path(name))
	}
	content, err := os.ReadFile(f.path(name))
	return !errors.Is(err, fs.ErrNotExist) && !slices.Contains(f.ledger[name], digestOf(content))
}

// overridesName matches the sheet that a run writes, those that later runs put beside it, and each saved as a workbook.
// A kind of workbook that cannot be read is refused, and not passed over.
var overridesName = lazy.Regexp(`(?i)^overrides(?:\.new\d*)?\.(?:csv|xls[xm]?|ods|numbers)$`)

// overrideFiles returns the TA's own sheet, and those in the folder that a person has filled in.
func (f *folder) overrideFiles(own string) []string {
	var paths []string
	entries, _ := os.ReadDir(f.root) // a first run has no folder yet
	for _, entry := range entries {
		if name := entry.Name(); overridesName().MatchString(name) && f.isPersons(name) {
			paths = append(paths, f.path(name))
		}
	}
	if own != "" {
		paths = append(paths, own)
	}
	return paths
}

func (f *folder) begin() error {
	if err := f.end(); err != nil {
		return err
	}
	return os.MkdirAll(f.stagedPath(FeedbackName), 0o755)
}

// end clears the staging folder. If a run died with the feedback moved aside, that is put back first.
func (f *folder) end() error {
	if retired := f.stagedPath(retiredName); exists(retired) && !exists(f.path(FeedbackName)) {
		if err := os.Rename(retired, f.path(FeedbackName)); err != nil {
			return err
		}
	}
	return os.RemoveAll(f.staging)
}

// write stages a file. It is safe for concurrent use.
func (f *folder) write(name string, content []byte) error {
	sum := digestOf(content)
	f.mutex.Lock()
	f.staged[name] = []digest{sum}
	f.mutex.Unlock()
	return os.WriteFile(f.stagedPath(name), content, 0o644)
}

func besideName(name string, n int) string {
	extension := path.Ext(name)
	return strings.TrimSuffix(name, extension) + strings.TrimSuffix(fmt.Sprint(".new", n), "1") + extension
}

// commit puts the staged files in place, and returns what it did about those that are a person's.
func (f *folder) commit(r record) (kept []string, err error) {
	content, err := output.JSON(r)
	if err = errors.Join(err, f.write(intake.RecordName, content)); err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(f.staged)) {
		free := name
		for n := 1; f.isPersons(free); n++ {
			free = besideName(name, n)
		}
		if free == name {
			continue
		}
		if err := os.Rename(f.stagedPath(name), f.stagedPath(free)); err != nil {
			return nil, err
		}
		f.staged[free], f.movedTo[name] = f.staged[name], free
		delete(f.staged, name)
		if name != OverridesName {
			kept = append(kept, fmt.Sprintf("%s was edited or put there by a person, so it is kept; the new one is %s.", name, free))
		}
	}
	if err := f.carryOverFeedback(); err != nil {
		return nil, err
	}
	// Until the last name has moved, a file may be either version, and both are stepcheck's own.
	either := maps.Clone(f.ledger)
	for name, sums := range f.staged {
		either[name] = slices.Concat(either[name], sums)
	}
	if err := f.writeLedger(either); err != nil {
		return nil, err
	}
	if err := f.swap(); err != nil {
		return nil, err
	}
	return kept, f.writeLedger(f.staged)
}

func (f *folder) writeLedger(ledger map[string][]digest) error {
	content, err := json.Marshal(ledger)
	return errors.Join(err, output.Replace(f.path(ledgerName), content))
}

// carryOverFeedback puts a person's files from the old feedback folder into the new one too.
func (f *folder) carryOverFeedback() error {
	switch info, err := os.Lstat(f.path(FeedbackName)); {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return err
	case !info.IsDir():
		return fmt.Errorf("%s is in the way; move it, or choose another --out", f.path(FeedbackName))
	}
	return fs.WalkDir(os.DirFS(f.root), FeedbackName, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir():
			return os.MkdirAll(f.stagedPath(name), 0o755)
		case f.staged[name] != nil || !f.isPersons(name) || os.Link(f.path(name), f.stagedPath(name)) == nil:
			return nil
		}
		content, err := os.ReadFile(f.path(name)) // the file system has no links
		return errors.Join(err, os.WriteFile(f.stagedPath(name), content, 0o644))
	})
}

func (f *folder) swap() error {
	if exists(f.path(FeedbackName)) {
		if err := os.Rename(f.path(FeedbackName), f.stagedPath(retiredName)); err != nil {
			return err
		}
	}
	if err := os.Rename(f.stagedPath(FeedbackName), f.path(FeedbackName)); err != nil {
		return err
	}
	if err := os.RemoveAll(f.stagedPath(retiredName)); err != nil { // or end would put it back
		return err
	}
	_ = os.Remove(f.path(FeedbackName)) // which succeeds only where it is empty
	for name := range f.ledger {
		// A gradebook from an earlier run would no longer agree with the marks.
		if filepath.IsLocal(name) && !strings.Contains(name, "/") && f.staged[name] == nil && exists(f.path(name)) && !f.isPersons(name) {
			if err := os.Remove(f.path(name)); err != nil {
				return err
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(f.staged)) {
		if !strings.Contains(name, "/") {
			if err := os.Rename(f.stagedPath(name), f.path(name)); err != nil {
				return err
			}
		}
	}
	return nil
}
