package problems

import (
	"crypto/rand"
	_ "embed"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"stepcheck/reference/lazy"
)

// Starter is a commented problem file to begin from.
//
//go:embed starter.toml
var Starter []byte

//go:embed varied.txt
var variations string

const varyHeading = "[vary]\n"

// A setting is a line that sets a key, with the lines that continue its list.
const restOfSetting = ` = .*\n(?:[ \]].*\n)*`

var (
	anySetting = lazy.Regexp(`(?m)^(\w+)` + restOfSetting)
	formatLine = lazy.Regexp(`(?m)^format` + restOfSetting)
)

// VariedCopy returns the files of a built-in problem or set, changed so that each student has numbers of their own.
// The first has a fresh seed.
func (s *Set) VariedCopy() ([]Source, error) {
	sources := slices.Clone(s.Sources)
	varies := false
	for i, source := range sources {
		text := string(source.Content)
		for _, change := range variationsOf(idOf(source.Path)) {
			text = changed(text, change)
			varies = varies || strings.Contains(change, varyHeading)
		}
		if i == 0 {
			const comment = "# Keep this from students: with it, anyone can solve anyone's variant."
			text = added(text, fmt.Sprintf("%s\nseed = %q\n", comment, rand.Text()))
		}
		sources[i].Content = []byte(text)
	}
	if !varies {
		return nil, fmt.Errorf("%s gives students no numbers that could vary", s.ID)
	}
	return sources, nil
}

func variationsOf(id ID) []string {
	var changes []string
	for _, part := range strings.Split(variations, "\n== ")[1:] {
		if ids, change, _ := strings.Cut(part, "\n"); slices.Contains(strings.Fields(ids), string(id)) {
			changes = append(changes, change)
		}
	}
	return changes
}

func changed(text, change string) string {
	settings, vary, hasVary := strings.Cut(change, varyHeading)
	for _, match := range anySetting().FindAllStringSubmatch(settings, -1) {
		setting, key := match[0], match[1]
		if at := regexp.MustCompile(`(?m)^` + key + restOfSetting).FindStringIndex(text); at != nil {
			text = text[:at[0]] + setting + text[at[1]:]
		} else {
			text = added(text, setting)
		}
	}
	if hasVary {
		const comment = "# The constants that differ between students: each is a list of values, or a range."
		text += "\n" + comment + "\n" + varyHeading + vary
	}
	return text
}

// added puts lines near the top of a file, where no table has begun.
func added(text, lines string) string {
	end := formatLine().FindStringIndex(text)[1]
	return text[:end] + lines + text[end:]
}
