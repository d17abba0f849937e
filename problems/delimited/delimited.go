// Package delimited splits a CSV file, however it was saved, into the cells that a spreadsheet would show.
package delimited

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"stepcheck/reference/lazy"
)

// Cell is a field that is not empty. Rows and columns count from 1.
type Cell struct {
	Row, Col int
	Text     string
}

// Errors of Read. Any other means that the file is damaged.
var (
	ErrNotText  = errors.New("this is not UTF-8 or UTF-16 text")
	ErrTooLarge = errors.New("it has too many cells")
)

var (
	lineEnds      = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n")
	separatorLine = lazy.Regexp(`^"?(?i:sep)=(.)"?[,;\t]*\n`)
	wideGap       = lazy.Regexp(`\s{2,}`)
)

// Decode returns text with plain line ends. A byte that is not UTF-8 becomes U+FFFD.
func Decode(content []byte) (string, error) {
	decoded, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), content)
	text := strings.TrimRight(lineEnds.Replace(string(decoded)), "\x00\x1a")
	if err != nil || strings.Count(text, "\x00") > len(text)/100+2 {
		return "", ErrNotText
	}
	return text, nil
}

// Read returns up to most cells in reading order, and what parts them.
func Read(content []byte, most int) (cells []Cell, separator rune, err error) {
	text, err := Decode(content)
	if err != nil {
		return nil, 0, err
	}
	if declared := separatorLine().FindStringSubmatch(text); declared != nil {
		separator, text = []rune(declared[1])[0], text[len(declared[0]):]
	} else if separator = Separator(text); separator == ' ' {
		text, separator = alignedToTabs(text), '\t'
	}
	cells, err = split(text, separator, most)
	return cells, separator, err
}

func split(text string, separator rune, most int) ([]Cell, error) {
	const widestLine = 1 << 14 // a spreadsheet's columns
	for line := range strings.Lines(text) {
		if strings.Count(line, string(separator)) > widestLine {
			return nil, ErrTooLarge
		}
	}
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord = separator, -1
	reader.LazyQuotes, reader.ReuseRecord, reader.TrimLeadingSpace = true, true, separator != '\t'
	var cells []Cell
	for innerLines := 0; ; { // line ends inside cells, which begin no row
		record, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return cells, nil
		} else if err != nil {
			return nil, err
		}
		line, _ := reader.FieldPos(0)
		row := line - innerLines
		for i, field := range record {
			innerLines += strings.Count(field, "\n")
			if field = strings.TrimSpace(field); field != "" {
				cells = append(cells, Cell{row, i + 1, field})
			}
		}
		swallowsTheRest := strings.Count(record[len(record)-1], "\n") > 1 && int(reader.InputOffset()) == len(text)
		if swallowsTheRest && !strings.HasSuffix(strings.TrimSpace(text), `"`) {
			return nil, fmt.Errorf("a quotation mark in row %d is never closed", row)
		}
		if len(cells) > most {
			return nil, ErrTooLarge
		}
	}
}

// Separator picks what parts the cells, or a space where nothing else does. Commas
// come last, since they also stand inside numbers in files that use another separator.
func Separator(text string) rune {
	const sample = 16 << 10
	text = text[:min(len(text), sample)]
	type tally struct{ rows, cells int }
	breaksQuotes := map[rune]bool{}
	candidates, tallies, best := []rune{'\t', ';', ',', '|'}, map[rune]tally{}, tally{}
	for _, separator := range candidates {
		if !strings.ContainsRune(text, separator) {
			continue
		}
		cells, err := split(text, separator, sample)
		if breaksQuotes[separator] = err != nil; err != nil {
			cells, _ = split(strings.ReplaceAll(text, `"`, ""), separator, sample)
		}
		var t tally
		for i := 1; i < len(cells); i++ {
			if row := cells[i].Row; row == cells[i-1].Row {
				if t.cells++; i == 1 || cells[i-2].Row != row {
					t.rows++
				}
			}
		}
		tallies[separator], best = t, tally{max(best.rows, t.rows), max(best.cells, t.cells)}
	}
	if best.rows < 2 && isAligned(text) {
		return ' '
	}
	for _, separator := range candidates {
		t := tallies[separator]
		isNearBest := t.rows > 0 && 2*t.rows >= best.rows && 2*t.cells >= best.cells
		if isNearBest && (!breaksQuotes[separator] || t.rows == best.rows) {
			return separator
		}
	}
	return ','
}

// isAligned reports whether some lines are a table, and not statements such as "eta = 0.5".
func isAligned(text string) bool {
	const leastGaps = 4
	hasLines := strings.Contains(strings.TrimSpace(text), "\n")
	return hasLines && strings.Count(text, "=") < 2 && strings.Count(alignedToTabs(text), "\t") >= leastGaps
}

// alignedToTabs reads columns that are lined up with spaces. It splits only the lines
// that have as many columns as the last, so that a header is never read out of step.
func alignedToTabs(text string) string {
	lines := strings.Split(strings.TrimRight(text, " \n"), "\n")
	count := len(strings.Fields(lines[len(lines)-1]))
	for i, line := range lines {
		line = strings.TrimSpace(strings.TrimPrefix(line, "#"))
		for _, fields := range [][]string{strings.Fields(line), wideGap().Split(line, -1)} {
			if len(fields) == count {
				lines[i] = strings.Join(fields, "\t")
			}
		}
	}
	return strings.Join(lines, "\n")
}
