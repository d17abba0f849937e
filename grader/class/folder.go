package class

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/gofrs/flock"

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
	ZipName       = "feedback.zip"

	// ledgerName holds the digests of the files that stepcheck wrote. Any other file is a person's.
	ledgerName  = ".stepcheck-files.json"
	workName    = ".stepcheck-work.json"
	lockName    = ".stepcheck-lock"
	stagingName = ".stepcheck-new"
)

type digest string

const digestBytes = 16

func digestOf(content []byte) digest {
	sum := sha256.Sum256(content)
	return digest(hex.EncodeToString(sum[:digestBytes]))
}

func digestOfFile(path string) (digest, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	sum := sha256.New()
	_, err = io.Copy(sum, file)
	return digest(hex.EncodeToString(sum.Sum(nil)[:digestBytes])), err
}

// folder is the output folder. A run writes into a staging folder inside it, and then moves a few names.
type folder struct {
	root    string
	earlier record
	ledger  map[string][]digest
	lock    *flock.Flock
	isNew   bool
	*mover

	mutex   sync.Mutex
	staged  map[string][]digest
	movedTo map[string]string // the name that a file got, where its own was a person's
}

// lockFolder takes the folder for one run, and mends what a run that was killed has left.
// The system lets go of the lock when the program ends, however it ends.
func lockFolder(job Job) (*folder, error) {
	info, err := os.Stat(job.Out)
	source, _ := os.Stat(job.Source) // a missing source is reported when it is opened
	if err == nil && (!info.IsDir() || os.SameFile(info, source)) {
		return nil, fmt.Errorf("%s cannot hold the results; give --out a folder of its own", job.Out)
	}
	f := &folder{root: job.Out, isNew: err != nil, mover: cmp.Or(job.mover, &mover{os.Rename, exchange})}
	if err := os.MkdirAll(f.root, 0o755); err != nil {
		return nil, err
	}
	f.lock = flock.New(f.path(lockName), flock.SetPermissions(0o644))
	if isLocked, err := f.lock.TryLock(); err != nil {
		return nil, fmt.Errorf("%s cannot be locked: %w", f.root, err)
	} else if !isLocked {
		return nil, fmt.Errorf("another stepcheck is writing to %s; wait for it to end", f.root)
	}
	if err := f.recover(); err != nil {
		return nil, errors.Join(err, f.lock.Close())
	}
	f.readEarlier()
	return f, nil
}

// readEarlier reads what the last run left. Without a readable ledger, every file counts as a person's.
func (f *folder) readEarlier() {
	f.earlier = readRecord(f.root)
	f.staged = map[string][]digest{}
	f.movedTo = map[string]string{}
	if content, err := os.ReadFile(f.path(ledgerName)); err != nil || json.Unmarshal(content, &f.ledger) != nil {
		f.ledger = nil
	}
}

// unlock leaves no trace of a first run that failed.
func (f *folder) unlock() error {
	err := errors.Join(f.recover(), f.lock.Close())
	if entries, _ := os.ReadDir(f.root); f.isNew && len(entries) == 1 {
		return errors.Join(err, os.Remove(f.path(lockName)), os.Remove(f.root))
	}
	return err
}

func (f *folder) path(name string) string { return filepath.Join(f.root, filepath.FromSlash(name)) }

func (f *folder) stagedPath(name string) string { return f.path(path.Join(stagingName, name)) }

func exists(path string) bool {
	_, err := os.Lstat(path)
	return !errors.Is(err, fs.ErrNotExist)
}

// isPersons reports whether a file is there that stepcheck did not write as it stands.
func (f *folder) isPersons(name string) bool {
	if name == workName {
		return false
	}
	if f.ledger[name] == nil {
		return exists(f.path(name))
	}
	sum, err := digestOfFile(f.path(name))
	return !errors.Is(err, fs.ErrNotExist) && !slices.Contains(f.ledger[name], sum)
}

// overridesName matches the sheet that a run writes, those that later runs put beside it, and each saved as a workbook.
// A kind of workbook that cannot be read is refused, and not passed over.
var overridesName = lazy.Regexp(`(?i)^overrides(?:\.new\d*)?\.(?:csv|xls[xm]?|ods|numbers)$`)

// overrideFiles returns the sheets in the folder that a person has filled in, and the markers' own.
func (f *folder) overrideFiles(own []string) []string {
	var paths []string
	entries, _ := os.ReadDir(f.root) // it has just been made or read
	for _, entry := range entries {
		if name := entry.Name(); overridesName().MatchString(name) && f.isPersons(name) {
			paths = append(paths, f.path(name))
		}
	}
	return append(paths, own...)
}

// write stages a file. It is safe for concurrent use.
func (f *folder) write(name string, content []byte) error {
	if err := os.WriteFile(f.stagedPath(name), content, 0o644); err != nil {
		return err
	}
	return f.place(name, digestOf(content))
}

// adopt stages a file that has been written to its staged path.
func (f *folder) adopt(name string) error {
	sum, err := digestOfFile(f.stagedPath(name))
	return errors.Join(err, f.place(name, sum))
}

// place gives a staged file its own name, or the first one beside it that is not a person's.
func (f *folder) place(name string, sum digest) error {
	free := name
	for n := 1; f.isPersons(free); n++ {
		free = besideName(name, n)
	}
	f.mutex.Lock()
	defer f.mutex.Unlock()
	delete(f.staged, name)
	f.staged[free] = []digest{sum}
	if free == name {
		return nil
	}
	f.movedTo[name] = free
	return os.Rename(f.stagedPath(name), f.stagedPath(free))
}

// placeOf returns the name that a staged file will have.
func (f *folder) placeOf(name string) string {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if moved, isMoved := f.movedTo[name]; isMoved {
		return moved
	}
	return name
}

func besideName(name string, n int) string {
	extension := path.Ext(name)
	suffix := ".new"
	if n > 1 {
		suffix = fmt.Sprint(suffix, n)
	}
	return strings.TrimSuffix(name, extension) + suffix + extension
}

// kept says what was done about the files that are a person's.
func (f *folder) kept() (lines []string) {
	const kept = "%s was edited or put there by a person, so it is kept; the new one is %s."
	for _, name := range slices.Sorted(maps.Keys(f.movedTo)) {
		if name != OverridesName {
			lines = append(lines, fmt.Sprintf(kept, name, f.movedTo[name]))
		}
	}
	return lines
}
