// Package intake sorts a folder or a bulk download into students and their files.
// It unpacks nothing to disk, so no entry's name can reach outside it.
package intake

import (
	"archive/zip"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// System is where a download came from.
type System string

// The systems. Folder is a file or a sub-folder for each student.
const (
	Folder      System = "folder"
	Canvas      System = "Canvas"
	Moodle      System = "Moodle"
	Brightspace System = "Brightspace"
	Blackboard  System = "Blackboard"
)

// StudentID is what tells students apart: the system's own id where the download has one.
type StudentID string

// Student is one student's latest attempt.
type Student struct {
	ID   StudentID
	Name string
	// Login is the username or the institution's id, where Brightspace gives one beside the name.
	Login string
	// HasLastingID is set where the student has the same ID in every assignment.
	HasLastingID bool
	Late         bool
	Files        []File
	// ReturnAs is how a file's name must begin for the system to hand it back to this student. It may be empty.
	ReturnAs string
	// IsOrderUnknown is set where Files holds several attempts, because their dates could not be read.
	IsOrderUnknown bool
	// Attempt says which attempt counts, where there were several.
	Attempt string
	// Earlier names the files that have a later version beside them.
	Earlier []string
	// Superseded holds the files of the attempts that do not count.
	Superseded []File
}

// File is one entry, under the name that the student gave it.
type File struct {
	Name string
	Open func() (io.ReadCloser, error) // nil for an empty folder
	// Attachment is Canvas's id for the upload, which rises with time.
	Attachment string
	// IsTyped is set for the page that holds what was typed into the system itself.
	IsTyped bool
}

// Class is everyone in a download, in order of id.
type Class struct {
	System   System
	Students []Student
	io.Closer
}

// MaxEntries bounds the files in one download.
const MaxEntries = 200_000

// Open lists a folder or a zip file. The paths in skip, such as the output folder, are passed over.
func Open(source string, skip ...string) (*Class, error) {
	info, err := os.Stat(source)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("there is no folder or zip file %s", source)
	} else if err != nil {
		return nil, err
	}
	class := &Class{Closer: io.NopCloser(nil)}
	var entries []File
	if info.IsDir() {
		entries, err = listFolder(source, skip)
	} else {
		entries, class.Closer, err = listDownload(source)
	}
	if err != nil {
		return nil, err
	}
	if len(entries) > MaxEntries {
		return nil, errors.Join(fmt.Errorf("%s has more than %d files", source, MaxEntries), class.Close())
	}
	if class.System, class.Students = sortOut(entries, !info.IsDir()); len(class.Students) == 0 {
		return nil, errors.Join(fmt.Errorf("%s holds no submissions", source), class.Close())
	}
	return class, nil
}

func listDownload(source string) ([]File, io.Closer, error) {
	archive, err := zip.OpenReader(source)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		const advice = "download it again, or use `stepcheck check` for one student's file"
		return nil, nil, fmt.Errorf("%s is not a folder or a whole zip file; %s", source, advice)
	}
	if slices.ContainsFunc(archive.File, func(f *zip.File) bool { return f.Name == "[Content_Types].xml" }) {
		err := fmt.Errorf("%s is one workbook, not a class; use `stepcheck check`, or give its folder", source)
		return nil, nil, errors.Join(err, archive.Close())
	}
	return listArchive(&archive.Reader), archive, nil
}

func listArchive(archive *zip.Reader) []File {
	var entries []File
	names := make([]string, len(archive.File))
	for i, f := range archive.File {
		names[i] = cmp.Or(unicodeName(f), f.Name)
	}
	for i, name := range decodeNames(names) {
		f := archive.File[i]
		entry := File{Name: strings.TrimPrefix(path.Clean("/"+strings.ReplaceAll(name, `\`, "/")), "/"), Open: f.Open}
		if f.FileInfo().IsDir() {
			entry.Name, entry.Open = entry.Name+"/", nil
		}
		if !isJunk(entry.Name) {
			entries = append(entries, entry)
		}
	}
	return entries
}

func listFolder(root string, skip []string) ([]File, error) {
	root, err := filepath.EvalSymlinks(root)
	if err != nil {
		return nil, err
	}
	skipped := map[string]bool{}
	for _, name := range skip {
		if resolved, err := filepath.EvalSymlinks(name); err == nil && name != "" {
			skipped[absolute(resolved)] = true
		}
	}
	var entries []File
	root = absolute(root)
	err = filepath.WalkDir(root, func(name string, d fs.DirEntry, walkErr error) error {
		if name == root {
			return walkErr
		}
		entry := File{
			Name: filepath.ToSlash(strings.TrimPrefix(name[len(root):], string(filepath.Separator))),
			Open: func() (io.ReadCloser, error) { return openRegular(name, walkErr) },
		}
		if d.IsDir() && walkErr == nil {
			entry.Name, entry.Open = entry.Name+"/", nil
		}
		switch {
		case !skipped[name] && !isJunk(entry.Name) && (!d.IsDir() || !isResults(name)):
			entries = append(entries, entry)
		case d.IsDir():
			return fs.SkipDir
		}
		return nil
	})
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.Name
	}
	for i, name := range decodeNames(names) { // a program that unpacks a zip may leave its names as they were
		entries[i].Name = name
	}
	return entries, err
}

// RecordName is the file in which a run records itself. A folder that has one holds results, not a student's work.
const RecordName = "run.json"

func isResults(folder string) bool {
	_, recordErr := os.Stat(filepath.Join(folder, RecordName))
	_, gradesErr := os.Stat(filepath.Join(folder, "grades.csv"))
	return recordErr == nil && gradesErr == nil
}

func absolute(name string) string {
	full, _ := filepath.Abs(name)
	return cmp.Or(full, name)
}

// openRegular follows no link, which could lead to another student's work or to a pipe.
func openRegular(name string, walkErr error) (io.ReadCloser, error) {
	info, err := os.Lstat(name)
	if err = cmp.Or(walkErr, err); err == nil && !info.Mode().IsRegular() {
		err = errors.New("it is a link or a device, not a file")
	}
	if err != nil {
		return nil, err
	}
	return os.Open(name)
}

func isJunk(name string) bool {
	for part := range strings.SplitSeq(strings.TrimSuffix(name, "/"), "/") {
		switch lower := strings.ToLower(part); {
		case part == "", part[0] == '.', strings.HasPrefix(part, "~$"):
			return true
		case lower == "__macosx", lower == "__pycache__", lower == "thumbs.db", lower == "desktop.ini":
			return true
		}
	}
	return false
}
