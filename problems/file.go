package problems

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"stepcheck/reference"
	"stepcheck/reference/descent"
)

// Format is the version of the file format that this program writes, and the newest that it reads.
const Format = 1

// scalar is a number as it was written, or an expression in a string.
type scalar string

func (s *scalar) UnmarshalText(text []byte) error {
	*s = scalar(text)
	return nil
}

type problemFile struct {
	Format    int      `toml:"format"`
	Title     string   `toml:"title"`
	Statement string   `toml:"statement"`
	Remarks   string   `toml:"remarks"`
	Keywords  []string `toml:"keywords"`
	Marks     *float64 `toml:"marks"`
	Ask       Task     `toml:"ask"`

	Weights   []string   `toml:"weights"`
	Start     []scalar   `toml:"start"`
	Eta       scalar     `toml:"eta"`
	Steps     int        `toml:"steps"`
	Momentum  scalar     `toml:"momentum"`
	StopBelow scalar     `toml:"stop_below"`
	Objective string     `toml:"objective"`
	Model     string     `toml:"model"`
	Inputs    []string   `toml:"inputs"`
	Data      [][]scalar `toml:"data"`
	DataFile  string     `toml:"data_file"`
	Cost      string     `toml:"cost"`
	Loss      string     `toml:"loss"`
	Update    string     `toml:"update"`

	Constants map[string]scalar     `toml:"constants"`
	Batch     int                   `toml:"batch"`
	Penalty   string                `toml:"penalty"`
	Working   []cellFile            `toml:"working"`
	Optimizer descent.OptimizerName `toml:"optimizer"`

	State    map[string]scalar `toml:"state"`
	Columns  []cellFile        `toml:"columns"`
	HideRule bool              `toml:"hide_rule"`
	Mistakes []mistakeFile     `toml:"mistakes"`

	Seed  scalar         `toml:"seed"`
	Vary  map[string]any `toml:"vary"`
	Allow []Flaw         `toml:"allow"`

	Convention  ConventionName `toml:"convention"`
	Conventions []struct {
		Name ConventionName `toml:"name"`
		Cost string         `toml:"cost"`
	} `toml:"conventions"`
	CaseLabel string     `toml:"case_label"`
	Cases     []caseFile `toml:"cases"`

	Choose      []Choice  `toml:"choose"`
	Assume      []Choice  `toml:"assume"`
	Cover       Cover     `toml:"cover"`
	Require     []string  `toml:"require"`
	LeastMinima int       `toml:"least_minima"`
	Runs        []runFile `toml:"runs"`

	Tests     [][]scalar     `toml:"tests"`
	Follows   ID             `toml:"follows"`
	Converged scalar         `toml:"converged_within"`
	Slow      scalar         `toml:"slow_beyond"`
	Questions []questionFile `toml:"questions"`

	Marking MarkingChanges `toml:"marking"`
}

type cellFile struct {
	Name    string   `toml:"name"`
	Formula string   `toml:"formula"`
	Label   string   `toml:"label"`
	Also    []string `toml:"also"`
}

type mistakeFile struct {
	ID       reference.MistakeID `toml:"id"`
	Title    string              `toml:"title"`
	Hint     string              `toml:"hint"`
	Charge   string              `toml:"charge"`
	Formulas map[string]string   `toml:"formulas"`
}

type caseFile struct {
	Name      scalar            `toml:"name"`
	Objective string            `toml:"objective"`
	Values    map[string]scalar `toml:"values"`
}

type runFile struct {
	Case  scalar   `toml:"case"`
	Eta   scalar   `toml:"eta"`
	Start []scalar `toml:"start"`
	Steps int      `toml:"steps"`
}

type questionFile struct {
	Name      string   `toml:"name"`
	Also      []string `toml:"also"`
	Prompt    string   `toml:"prompt"`
	Optional  bool     `toml:"optional"`
	Step      string   `toml:"step"`
	Answer    scalar   `toml:"answer"`
	Assigns   string   `toml:"assigns"`
	Names     []string `toml:"names"`
	Condition string   `toml:"condition"`
}

type setFile struct {
	Format     int            `toml:"format"`
	Title      string         `toml:"title"`
	Seed       scalar         `toml:"seed"`
	Convention ConventionName `toml:"convention"`
	Marking    MarkingChanges `toml:"marking"`
	Problems   []struct {
		Use        string         `toml:"use"`
		Marks      *float64       `toml:"marks"`
		Convention ConventionName `toml:"convention"`
		Marking    MarkingChanges `toml:"marking"`
	} `toml:"problems"`
	Person []Item `toml:"person"`
}

// Fault is one error in a file.
type Fault struct {
	Path    string
	Line    int // 0 where the key is absent
	Key     string
	Message string
}

func (f Fault) String() string {
	place := f.Path
	if f.Line > 0 {
		place += fmt.Sprintf(":%d", f.Line)
	}
	if f.Key != "" {
		place += ": " + f.Key
	}
	return place + ": " + f.Message
}

// Faults is everything that is wrong with a file.
type Faults []Fault

func (f Faults) Error() string {
	lines := make([]string, len(f))
	for i, fault := range f {
		lines[i] = fault.String()
	}
	return strings.Join(lines, "\n")
}

// document is a TOML file that gathers faults by key. A key is a path such as "cases.2.name".
type document struct {
	Source
	lines  map[string]int
	faults Faults
}

func newDocument(source Source) *document {
	source.Content = bytes.TrimPrefix(source.Content, []byte("\ufeff"))
	d := &document{Source: source, lines: map[string]int{}}
	var parser unstable.Parser
	parser.Reset(source.Content)
	table, counts := "", map[string]int{}
	for parser.NextExpression() {
		node := parser.Expression()
		var parts []string
		line := 0
		for keys := node.Key(); keys.Next(); {
			parts, line = append(parts, string(keys.Node().Data)), parser.Shape(keys.Node().Raw).Start.Line
		}
		key := strings.Join(parts, ".")
		switch node.Kind {
		case unstable.ArrayTable:
			counts[key]++
			d.lines[key] = cmp.Or(d.lines[key], line)
			table = fmt.Sprintf("%s.%d.", key, counts[key])
		case unstable.Table:
			table = key + "."
		default:
			d.lines[table+key] = line
			continue
		}
		d.lines[strings.TrimSuffix(table, ".")] = line
	}
	return d
}

func (d *document) has(key string) bool { return d.lines[key] > 0 }

// fault records an error at the key's line, or failing that at the line of what holds the key.
func (d *document) fault(key, message string) {
	holder := key
	for !d.has(holder) && strings.Contains(holder, ".") {
		holder = holder[:strings.LastIndex(holder, ".")]
	}
	d.faults = append(d.faults, Fault{d.Path, d.lines[holder], key, message})
}

func (d *document) check(key string, err error) {
	if err != nil {
		d.fault(key, err.Error())
	}
}

func (d *document) err() error {
	if len(d.faults) == 0 {
		return nil
	}
	slices.SortStableFunc(d.faults, func(a, b Fault) int { return cmp.Or(cmp.Compare(a.Path, b.Path), a.Line-b.Line) })
	return d.faults
}

// decode fills file, and reports whether it is worth checking further.
func decode[File problemFile | setFile](d *document, file *File) bool {
	var version struct {
		Format int `toml:"format"`
	}
	hasFormat := toml.Unmarshal(d.Content, &version) == nil && d.has("format")
	if hasFormat && (version.Format < 1 || version.Format > Format) {
		const tooNew = "this stepcheck reads format %d; format %d needs a newer one"
		d.fault("format", fmt.Sprintf(tooNew, Format, version.Format))
		return false
	}
	err := toml.NewDecoder(bytes.NewReader(d.Content)).DisallowUnknownFields().Decode(file)
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		for _, each := range unknown.Errors {
			line, _ := each.Position()
			d.faults = append(d.faults, Fault{d.Path, line, strings.Join(each.Key(), "."), "unknown key"})
		}
		return true
	}
	if malformed, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := malformed.Position()
		d.faults = append(d.faults, Fault{d.Path, line, d.keyAt(line), inPlainWords(malformed)})
		return false
	}
	d.check("", err)
	return err == nil
}

func (d *document) keyAt(line int) string {
	nearest := ""
	for key, at := range d.lines {
		if at == line && len(key) > len(nearest) {
			nearest = key
		}
	}
	return nearest
}

// inPlainWords takes Go's type names out of a decoder's complaint.
func inPlainWords(err *toml.DecodeError) string {
	message := strings.TrimPrefix(err.Error(), "toml: ")
	given, target, mismatch := strings.Cut(strings.TrimPrefix(message, "cannot decode TOML "), " into ")
	if !mismatch {
		return message
	}
	wanted := "text in quotes"
	switch kind := target[strings.LastIndex(target, " ")+1:]; {
	case strings.HasPrefix(kind, "[]"):
		wanted = "a list in [brackets]"
	case strings.HasPrefix(kind, "map["):
		wanted = "names with their values, in {braces} or under a heading"
	case strings.HasSuffix(kind, "int"):
		wanted = "a whole number"
	case strings.HasSuffix(kind, "float64"), strings.HasSuffix(kind, "scalar"):
		wanted = "a number"
	case strings.HasSuffix(kind, "bool"):
		wanted = "true or false"
	}
	return fmt.Sprintf("this must be %s, but its type is %s", wanted, given)
}
