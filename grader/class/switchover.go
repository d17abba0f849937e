package class

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
)

// Where the system can exchange two names in one step, all the results change at one instant. Each becomes a link
// that leads through currentName to what it held. One rename turns currentName to the new results. Then each link
// gives way to what it leads to.
const (
	currentName = ".current"
	oldName     = ".old"
	nextName    = ".next"
)

func linkFor(name string) string { return filepath.Join(stagingName, currentName, name) }

// canSwitchOver tries the file system, since one that is shared or made for Windows may have no links.
func (f *folder) canSwitchOver() bool {
	current, next := f.stagedPath(currentName), f.stagedPath(nextName)
	return os.Symlink(".", current) == nil && os.Symlink(oldName, next) == nil && f.exchange(current, next) == nil
}

// switchOver needs the links that canSwitchOver leaves: currentName to the old results, and nextName to the new.
func (f *folder) switchOver(earlier, fresh []string) error {
	if err := os.Mkdir(f.stagedPath(oldName), 0o755); err != nil {
		return err
	}
	for _, name := range slices.Concat(earlier, fresh) {
		var err error
		aside := filepath.Join(f.stagedPath(oldName), name)
		switch {
		case !exists(f.path(name)):
			err = os.Symlink(linkFor(name), f.path(name))
		case slices.Contains(earlier, name) && !f.isLink(name):
			if err = os.Symlink(linkFor(name), aside); err == nil {
				err = f.exchange(f.path(name), aside)
			}
		}
		if err != nil {
			return inUse(&os.LinkError{Op: "link", Old: name, New: aside, Err: err})
		}
	}
	if err := f.rename(f.stagedPath(nextName), f.stagedPath(currentName)); err != nil {
		return err
	}
	return f.replaceLinks()
}

func (f *folder) isLink(name string) bool {
	target, err := os.Readlink(f.path(name))
	return err == nil && target == linkFor(name)
}

// replaceLinks puts in the place of each link what it leads to, and removes those that lead nowhere.
func (f *folder) replaceLinks() error {
	for _, name := range namesIn(f.root) {
		if !f.isLink(name) {
			continue
		}
		behind := f.path(linkFor(name))
		if exists(behind) && f.exchange(f.path(name), behind) == nil {
			continue
		}
		if err := os.Remove(f.path(name)); err != nil {
			return err
		}
		if !exists(behind) {
			continue
		}
		// The folder has been copied to a system that cannot exchange.
		if err := f.rename(behind, f.path(name)); err != nil {
			return errors.Join(err, os.Symlink(linkFor(name), f.path(name)))
		}
	}
	return nil
}
