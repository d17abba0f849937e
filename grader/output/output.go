// Package output writes files so that nothing is lost: whole or not at all, and never over an input.
package output

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"stepcheck/reference/lazy"
	"stepcheck/reference/number"
)

// Guard says which files may be replaced.
type Guard struct {
	Inputs []string
	Force  bool
}

// Check returns why path may not be written, or nil.
func (g Guard) Check(path string) error {
	existing, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		if _, err := os.Stat(filepath.Dir(path)); err != nil {
			return fmt.Errorf("there is no folder %s", filepath.Dir(path))
		}
		return nil
	} else if err != nil {
		return err
	}
	for _, input := range g.Inputs {
		if info, err := os.Stat(input); err == nil && os.SameFile(info, existing) {
			return fmt.Errorf("%s is an input, and is never replaced; choose another name", path)
		}
	}
	switch {
	case !existing.Mode().IsRegular():
		return fmt.Errorf("%s is not an ordinary file; choose another name", path)
	case !g.Force:
		return fmt.Errorf("%s already exists; --force replaces it", path)
	}
	return nil
}

// Replace writes beside path and then renames, so that a reader sees the old file or the new one.
func Replace(path string, content []byte) error {
	temporary, err := os.CreateTemp(filepath.Dir(path), ".stepcheck-*")
	if err != nil {
		return err
	}
	_, err = temporary.Write(content)
	if err = errors.Join(err, temporary.Chmod(0o644), temporary.Close()); err == nil {
		err = os.Rename(temporary.Name(), path)
	}
	if err != nil {
		return errors.Join(err, os.Remove(temporary.Name()))
	}
	return nil
}

var reservedOnWindows = lazy.Regexp(`(?i)^(?:con|prn|aux|nul|com\d|lpt\d)$`)

// IsReservedName reports whether Windows takes a file's name, without its extension, for a device.
func IsReservedName(stem string) bool { return reservedOnWindows().MatchString(stem) }

// AsText keeps a spreadsheet from running a CSV cell as a formula. A number is left as it is.
func AsText(cell string) string {
	if cell == "" || !strings.ContainsRune("=+-@\t\r", rune(cell[0])) {
		return cell
	}
	if _, err := number.ParseDecimal(cell); err == nil {
		return cell
	}
	return "'" + cell
}

// CSV writes rows whose text stays text.
func CSV(rows [][]string) []byte {
	var content bytes.Buffer
	writer := csv.NewWriter(&content)
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = AsText(cell)
		}
		_ = writer.Write(cells) // a buffer cannot fail
	}
	writer.Flush()
	return content.Bytes()
}

// ForExcel is CSV with a byte-order mark, without which Excel garbles accents, and saves them so.
func ForExcel(rows [][]string) []byte { return append([]byte("\ufeff"), CSV(rows)...) }

// JSON writes an indented document, leaving < and > as they are.
func JSON[T any](document T) ([]byte, error) {
	var content bytes.Buffer
	encoder := json.NewEncoder(&content)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(document)
	return content.Bytes(), err
}
