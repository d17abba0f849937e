// Package gradescope makes an autograder, and the results file that it writes.
package gradescope

import (
	"archive/zip"
	"bytes"
	"debug/buildinfo"
	"debug/elf"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"stepcheck/problems"
)

// Gradescope moves run_autograder up out of source, and a trial may run it where it is.
const runScript = `#!/bin/sh
set -eu
root=$(cd "$(dirname "$0")" && pwd)
[ -d "$root/source" ] || root=$(dirname "$root")
mkdir -p "$root/results"
cd "$root/source"
chmod +x stepcheck
exec ./stepcheck autograde --submission "$root/submission" --out "$root/results/results.json" --force %s
`

const setupScript = `#!/bin/sh
# stepcheck needs nothing installed.
exit 0
`

// Bundle returns the zip. flags are passed to stepcheck on every run.
func Bundle(set *problems.Set, program []byte, flags []string) ([]byte, error) {
	var content bytes.Buffer
	archive := zip.NewWriter(&content)
	var errs []error
	add := func(name string, mode fs.FileMode, data []byte) {
		header := &zip.FileHeader{Name: name, Method: zip.Deflate}
		header.SetMode(mode)
		entry, err := archive.CreateHeader(header)
		if err == nil {
			_, err = entry.Write(data)
		}
		errs = append(errs, err)
	}
	problem := string(set.ID)
	if !set.BuiltIn {
		names, err := bundledNames(set.Sources)
		if err != nil {
			return nil, err
		}
		for i, name := range names {
			if !slices.Contains(names[:i], name) {
				add(name, 0o644, set.Sources[i].Content)
			}
		}
		problem = names[0]
	}
	var words []string
	for _, word := range append(flags, "--problem", problem) {
		words = append(words, "'"+strings.ReplaceAll(word, "'", `'\''`)+"'")
	}
	add("setup.sh", 0o755, []byte(setupScript))
	add("run_autograder", 0o755, fmt.Appendf(nil, runScript, strings.Join(words, " ")))
	add("stepcheck", 0o755, program)
	err := errors.Join(append(errs, archive.Close())...)
	return content.Bytes(), err
}

// bundledNames keeps the files where they are in relation to each other, since that is how they name each other.
func bundledNames(sources []problems.Source) ([]string, error) {
	names := make([]string, len(sources))
	shared := ""
	for i, source := range sources {
		if source.IsAbsolute {
			return nil, fmt.Errorf("%s is named by an absolute path, which Gradescope will not have; "+
				"name it relative to the file that uses it", source.Path)
		}
		full, err := filepath.Abs(source.Path)
		if err != nil {
			return nil, err
		}
		if names[i] = filepath.ToSlash(full); i == 0 {
			shared = names[0]
		}
		for shared != "" && (!strings.HasSuffix(shared, "/") || !strings.HasPrefix(names[i], shared)) {
			shared = shared[:len(shared)-1]
		}
	}
	for i := range names {
		names[i] = path.Join("problems", strings.TrimPrefix(names[i], shared))
	}
	return names, nil
}

// newestGlibc is the minor version of the C library on Gradescope's Ubuntu 22.04.
const newestGlibc = 35

// CheckProgram says why a build of stepcheck would not run on Gradescope, and whether it is static.
func CheckProgram(program []byte) (isStatic bool, err error) {
	executable, err := elf.NewFile(bytes.NewReader(program))
	if err != nil || executable.Machine != elf.EM_X86_64 {
		return false, errors.New("it is not a build for Linux on amd64")
	}
	info, err := buildinfo.Read(bytes.NewReader(program))
	if err != nil || !strings.Contains(info.Path, "cmd/stepcheck") {
		return false, errors.New("it is not stepcheck")
	}
	libraries, _ := executable.ImportedLibraries()
	symbols, _ := executable.ImportedSymbols()
	needsNewer := slices.ContainsFunc(symbols, func(s elf.ImportedSymbol) bool {
		minor, _ := strconv.Atoi(strings.TrimPrefix(s.Version, "GLIBC_2."))
		return minor > newestGlibc
	})
	if len(libraries) > 0 && (needsNewer || !slices.Contains(libraries, "libc.so.6")) {
		return false, errors.New("it is linked to a C library that Gradescope does not have")
	}
	return len(libraries) == 0, nil
}
