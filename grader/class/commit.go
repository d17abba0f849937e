package class

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"stepcheck/grader/intake"
)

// mover is the file system's two ways of moving a name in one step.
type mover struct {
	rename   func(from, to string) error
	exchange func(a, b string) error
}

// Where the results cannot be switched over at once, all the old ones leave the folder before any new one enters it,
// so it never holds some of each. They go to a folder whose name says how far the run had come.
const (
	leavingName = ".leaving" // the run is undone
	leftName    = ".left"    // the run is finished
)

// commit puts the staged files in place. If it fails, recover brings back the earlier results.
func (f *folder) commit() error {
	for _, name := range slices.Sorted(maps.Keys(f.staged)) { // a person may have saved a file during the run
		if err := f.place(name, f.staged[name][0]); err != nil {
			return err
		}
	}
	if err := f.carryOverFeedback(); err != nil {
		return err
	}
	_ = os.Remove(f.stagedPath(FeedbackName)) // which succeeds only where it is empty
	ledger, err := json.Marshal(f.staged)
	if err = errors.Join(err, os.WriteFile(f.stagedPath(ledgerName), ledger, 0o644)); err != nil {
		return err
	}
	fresh := namesIn(f.stagedPath(""))
	if f.canSwitchOver() {
		return f.switchOver(f.earlierResults(), fresh)
	}
	_ = os.Remove(f.stagedPath(currentName)) // either may not have been made
	_ = os.Remove(f.stagedPath(nextName))
	return f.moveInTurn(fresh)
}

func (f *folder) moveInTurn(fresh []string) error {
	leaving, left := f.stagedPath(leavingName), f.stagedPath(leftName)
	if err := os.Mkdir(leaving, 0o755); err != nil {
		return err
	}
	if _, err := f.move(f.earlierResults(), f.root, leaving); err != nil {
		return inUse(err)
	}
	if err := f.rename(leaving, left); err != nil {
		return err
	}
	entered, err := f.move(fresh, f.stagedPath(""), f.root)
	if err == nil {
		return nil
	}
	slices.Reverse(entered)
	if _, undoErr := f.move(entered, f.root, f.stagedPath("")); undoErr != nil {
		return errors.Join(err, undoErr)
	}
	return errors.Join(inUse(err), f.rename(left, leaving))
}

func inUse(err error) error {
	const advice = "if it is open in another program, close it and try again. The earlier results are as they were"
	if failed, ok := errors.AsType[*os.LinkError](err); ok {
		return fmt.Errorf("%s cannot be replaced (%w); %s", filepath.Base(failed.Old), failed.Err, advice)
	}
	return err
}

// lastIn has the names that enter last and leave first, so that where one of them is, the rest are too.
var lastIn = []string{intake.RecordName, ZipName, GradebookName, GradesName}

func inOrderOfEntry(names []string) []string {
	slices.SortStableFunc(names, func(a, b string) int { return slices.Index(lastIn, a) - slices.Index(lastIn, b) })
	return names
}

// earlierResults includes what this run does not write again, such as a gradebook, since it would no longer agree.
func (f *folder) earlierResults() []string {
	names := []string{ledgerName, workName, FeedbackName}
	for _, name := range slices.Sorted(maps.Keys(f.ledger)) {
		if filepath.IsLocal(name) && !strings.Contains(name, "/") && !f.isPersons(name) {
			names = append(names, name)
		}
	}
	slices.Reverse(inOrderOfEntry(names))
	return names
}

func namesIn(folder string) []string {
	var names []string
	entries, _ := os.ReadDir(folder) // a folder that is not there has none
	for _, entry := range entries {
		if name := entry.Name(); name != leavingName && name != leftName {
			names = append(names, name)
		}
	}
	return inOrderOfEntry(names)
}

// move replaces nothing. It returns the names that it moved.
func (f *folder) move(names []string, from, to string) (moved []string, err error) {
	for _, name := range names {
		source, target := filepath.Join(from, name), filepath.Join(to, name)
		if !exists(source) || exists(target) {
			continue
		}
		if err := f.rename(source, target); err != nil {
			return moved, err
		}
		moved = append(moved, name)
	}
	return moved, nil
}

// recover leaves the folder with one run's results whole, and clears the staging folder.
func (f *folder) recover() error {
	whole := f.stagedPath(leavingName)
	if exists(f.stagedPath(leftName)) {
		whole = f.stagedPath("")
	}
	_, err := f.move(namesIn(whole), whole, f.root)
	if err = errors.Join(err, f.replaceLinks()); err != nil {
		return fmt.Errorf("the results in %s could not be put back; try again: %w", f.root, err)
	}
	return os.RemoveAll(f.stagedPath(""))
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
