package problems

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

//go:embed builtin/*.toml methods/*.toml
var builtinFiles embed.FS

// SetNames lists the built-in sets in the order of the course.
var SetNames = []ID{"worksheet", "rates", "lab"}

// MethodNames lists the examples of other methods, which are built in but are no part of the course.
var MethodNames = []ID{
	"adagrad", "rmsprop", "adam", "decay", "mini-batch", "ridge", "network", "backpropagation",
	"newton", "secant", "bisection", "fixed-point", "euler", "runge-kutta", "jacobi", "gauss-seidel", "perceptron",
}

// Extension ends the name of every problem or set file.
const Extension = ".toml"

const maxFileSize = 1 << 20

// Load reads a built-in problem or set by its id, or a problem or set file by its path.
func Load(name string) (*Set, error) {
	if IsBuiltIn(name) {
		return loader{builtIn: true}.load(name + Extension)
	}
	if info, err := os.Stat(name); !strings.HasSuffix(name, Extension) && (err != nil || info.IsDir()) {
		return nil, fmt.Errorf("there is no problem or set %q; `stepcheck list` shows them", name)
	}
	return loader{}.load(name)
}

// IsBuiltIn reports whether id is a built-in problem or set.
func IsBuiltIn(id string) bool {
	_, err := fs.Stat(builtinFiles, builtinPath(id+Extension))
	return err == nil
}

func builtinPath(file string) string {
	if slices.Contains(MethodNames, ID(strings.TrimSuffix(file, Extension))) {
		return "methods/" + file
	}
	return "builtin/" + file
}

// Methods returns the examples of other methods.
func Methods() ([]*Problem, error) {
	var examples []*Problem
	for _, name := range MethodNames {
		set, err := Load(string(name))
		if err != nil {
			return nil, err
		}
		examples = append(examples, set.Problems...)
	}
	return examples, nil
}

// BuiltInSets returns the course.
func BuiltInSets() ([]*Set, error) {
	sets := make([]*Set, len(SetNames))
	for i, name := range SetNames {
		var err error
		if sets[i], err = Load(string(name)); err != nil {
			return nil, err
		}
	}
	return sets, nil
}

// Course returns all the built-in problems as one set.
func Course() (*Set, error) {
	sets, err := BuiltInSets()
	course := &Set{BuiltIn: true}
	for _, set := range sets {
		course.Problems = append(course.Problems, set.Problems...)
	}
	return course, err
}

// Alone returns the set that holds only p.
func Alone(p *Problem) *Set {
	return &Set{ID: p.ID, Title: p.Title, Problems: []*Problem{p}, BuiltIn: p.BuiltIn, Student: p.Student}
}

type loader struct{ builtIn, insideSet bool }

func (l loader) read(path string) (Source, error) {
	if l.builtIn {
		content, err := builtinFiles.ReadFile(builtinPath(path))
		return Source{Path: path, Content: content}, err
	}
	switch info, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist):
		return Source{}, fmt.Errorf("there is no file %s", path)
	case err == nil && (info.Size() > maxFileSize || !info.Mode().IsRegular()):
		return Source{}, fmt.Errorf("%s must be a file of up to %d MB", path, maxFileSize>>20)
	}
	content, err := os.ReadFile(path)
	return Source{Path: path, Content: content}, err
}

func beside(path, name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(filepath.Dir(path), name)
}

func idOf(path string) ID { return ID(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))) }

func (l loader) load(path string) (*Set, error) {
	source, err := l.read(path)
	if err != nil {
		return nil, err
	}
	doc := newDocument(source)
	set := &Set{ID: idOf(path), Sources: []Source{source}, BuiltIn: l.builtIn}
	switch {
	case !doc.has("problems"):
		l.loadProblem(doc, set)
	case l.insideSet:
		return nil, fmt.Errorf("%s is a set, and a set can use only problems", path)
	default:
		l.loadSet(doc, set)
	}
	return set, doc.err()
}

func (l loader) loadProblem(doc *document, set *Set) {
	r := &recipe{document: *doc, id: set.ID, builtIn: set.BuiltIn}
	if !decode(doc, &r.file) {
		return
	}
	before := len(doc.faults)
	if r.vary = (&builder{document: doc, file: r.file}).readVary(); len(doc.faults) > before {
		return
	}
	if name := r.file.DataFile; name != "" {
		r.dataFile, r.dataErr = l.read(beside(doc.Path, name))
		r.dataFile.IsAbsolute = filepath.IsAbs(name)
		set.Sources = append(set.Sources, r.dataFile)
	}
	p, err := r.example()
	faults, _ := errors.AsType[Faults](err)
	doc.faults = append(doc.faults, faults...)
	set.Problems = []*Problem{p}
	set.Title = p.Title
}

func (l loader) loadSet(doc *document, set *Set) {
	var file setFile
	if !decode(doc, &file) {
		return
	}
	set.Title, set.ForPerson = cmp.Or(file.Title, string(set.ID)), file.Person
	var ids []ID
	claim := func(key string, id ID, marks float64) {
		if id == "" || slices.Contains(ids, id) {
			doc.fault(key, fmt.Sprintf("each problem and item needs an id of its own, and %q is not one", id))
		}
		checkMarks(doc, key+".marks", marks)
		ids = append(ids, id)
	}
	for i, entry := range file.Problems {
		key := fmt.Sprintf("problems.%d", i+1)
		p := l.use(doc, key+".use", entry.Use, set)
		if p == nil {
			continue
		}
		p.Marks = *cmp.Or(entry.Marks, &p.Marks)
		p.seed = cmp.Or(string(file.Seed), p.seed)
		claim(key, p.ID, p.Marks)
		applyMarking(doc, "marking", &p.Marking, file.Marking)
		applyMarking(doc, key+".marking", &p.Marking, entry.Marking)
		set.Problems = append(set.Problems, p)
	}
	if file.Convention != "" && len(set.Problems) > 0 {
		doc.check("convention", set.applyToAny(func(p *Problem) error { return p.pin(file.Convention) }))
	}
	for i, entry := range file.Problems {
		if p := set.Problem(idOf(entry.Use)); p != nil && entry.Convention != "" {
			doc.check(fmt.Sprintf("problems.%d.convention", i+1), p.pin(entry.Convention))
		}
	}
	for i, item := range file.Person {
		claim(fmt.Sprintf("person.%d", i+1), item.ID, item.Marks)
		checkRubric(doc, fmt.Sprintf("person.%d.rubric", i+1), item)
	}
	if len(file.Problems) == 0 {
		doc.fault("problems", "a set needs at least one problem")
	}
	doc.faults = slices.Compact(doc.faults)
}

// use loads one problem of a set, or records why it cannot.
func (l loader) use(doc *document, key, name string, set *Set) *Problem {
	inner, path := loader{builtIn: l.builtIn, insideSet: true}, beside(doc.Path, name)
	switch {
	case IsBuiltIn(name):
		inner.builtIn, path = true, name+Extension
	case !strings.HasSuffix(name, Extension):
		doc.fault(key, fmt.Sprintf("%q is neither a built-in problem nor a %s file", name, Extension))
		return nil
	}
	used, err := inner.load(path)
	if faults, ok := errors.AsType[Faults](err); ok {
		doc.faults = append(doc.faults, faults...)
		return nil
	} else if err != nil {
		doc.check(key, err)
		return nil
	}
	if inner.builtIn == l.builtIn {
		used.Sources[0].IsAbsolute = filepath.IsAbs(name)
		set.Sources = append(set.Sources, used.Sources...)
	}
	return used.Problems[0]
}

func checkMarks(doc *document, key string, marks float64) {
	const most = 10_000
	if !(marks > 0 && marks <= most) {
		doc.fault(key, fmt.Sprintf("marks must be above 0 and at most %d", most))
	}
}

func applyMarking(doc *document, key string, marking *Marking, changes MarkingChanges) {
	if err := marking.apply(changes); err != nil {
		doc.fault(key+"."+err.setting, "it must be "+err.allowed)
	}
}
