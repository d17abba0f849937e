package decision

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"stepcheck/reference/lazy"
)

// FolderName is where the files are, inside the folder of results.
const FolderName = "decisions"

const extension = ".jsonl"

// Files lists the files of decisions in a folder of results, however deep they were copied into it.
func Files(results string) ([]string, error) {
	var paths []string
	root := filepath.Join(results, FolderName) + string(filepath.Separator) // which follows a link to a shared folder
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && filepath.Ext(path) == extension && !strings.HasPrefix(entry.Name(), ".") {
			paths = append(paths, path)
		}
		return err
	})
	if paths == nil && errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return paths, err
}

// Read returns everyone's actions.
func Read(results string) ([]Action, error) {
	paths, err := Files(results)
	if err != nil {
		return nil, err
	}
	var actions []Action
	for _, path := range paths {
		content, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		number := 0
		for line := range bytes.Lines(bytes.TrimPrefix(content, []byte("\ufeff"))) {
			number++
			var a Action
			isWhole := json.Unmarshal(line, &a) == nil && a.ID != ""
			// A line that a crash cut short was never shown as saved.
			isCutShort := !bytes.HasSuffix(line, []byte("\n"))
			switch {
			case isWhole:
				actions = append(actions, a)
			case !isCutShort && len(bytes.TrimSpace(line)) > 0:
				const advice = "copy the file again, or delete that line"
				return nil, fmt.Errorf("%s, line %d, is damaged; %s", path, number, advice)
			}
		}
	}
	return actions, nil
}

// Journal is one marker's sitting. Its file is made with the first action.
type Journal struct {
	Results string
	Marker  string
	name    string
}

var notForNames = lazy.Regexp(`[^\pL\pN]+`)

// Add signs an action, and returns once it is on the disk.
func (j *Journal) Add(a Action) error {
	const idLength, nameLength = 16, 6
	a.ID = ID(rand.Text()[:idLength])
	a.By = j.Marker
	a.At = time.Now()
	line, err := json.Marshal(a)
	if err != nil {
		return err
	}
	if j.name == "" {
		marker := notForNames().ReplaceAllString(j.Marker, "_")
		j.name = fmt.Sprintf("%.40s-%s-%s%s", marker, a.At.Format("20060102-1504"), a.ID[:nameLength], extension)
	}
	if err := appendTo(filepath.Join(j.Results, FolderName, j.name), append(line, '\n')); err != nil {
		j.name = "" // the file may now end in half a line
		return fmt.Errorf("the decision could not be saved: %w", err)
	}
	return nil
}

// appendTo opens the file each time, since a program that syncs folders may have replaced it.
func appendTo(path string, line []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o644)
	if err != nil {
		return err
	}
	_, err = file.Write(line)
	return errors.Join(err, file.Sync(), file.Close())
}
