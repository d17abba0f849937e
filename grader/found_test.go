package grader_test

import (
	"fmt"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"stepcheck/fixtures/arranged"
	"stepcheck/fixtures/trial"
	"stepcheck/grader"
	"stepcheck/grader/report"
	"stepcheck/problems"
)

const (
	// seedsVariable names the environment variable that raises the number of cases for each layout.
	seedsVariable = "STEPCHECK_SEEDS"
	usualSeeds    = 4
	// missesVariable names a folder to save each miss in, as a problem file and a workbook.
	missesVariable = "STEPCHECK_MISSES"
	// fewerSeeds is for the tests that check several files in each case.
	fewerSeeds = 2

	nearlyAlways     = 0.95
	always           = 1
	oneSlipScore     = 0.9
	differencesShown = 3
)

// forEachArrangement tries every layout with at least so many seeds.
func forEachArrangement(t *testing.T, seeds int, try func(layout arranged.Layout, seed int)) {
	t.Helper()
	if text := os.Getenv(seedsVariable); text != "" {
		asked, err := strconv.Atoi(text)
		if err != nil {
			t.Fatalf("%s: %v", seedsVariable, err)
		}
		seeds = max(seeds, asked)
	}
	for _, layout := range arranged.Layouts {
		for seed := range seeds {
			try(layout, seed)
		}
	}
}

// arrangedCase is a random problem with its grader.
type arrangedCase struct {
	layout  string
	seed    int
	problem arranged.Problem
	grader  *grader.Grader
}

func newArrangedCase(t *testing.T, layout arranged.Layout, seed int, problem arranged.Problem) arrangedCase {
	t.Helper()
	set, err := problems.Load(trial.Write(t, t.TempDir(), "random.toml", problem.TOML()))
	if err != nil {
		t.Fatalf("%s, seed %d: %v\n%s", layout.Name, seed, err, problem.TOML())
	}
	return arrangedCase{layout.Name, seed, problem, grader.New(set, grader.Options{})}
}

// markedWork is what the grader made of some work: a report, or else a refusal.
type markedWork struct {
	arrangedCase
	work    arranged.Work
	report  *report.Report
	refusal error
	// version says how the work was rearranged, if it was.
	version string
}

func (c arrangedCase) mark(work arranged.Work) markedWork {
	var files grader.Files
	files.Add(work.Book(), nil)
	r, err := c.grader.Check(files)
	return markedWork{arrangedCase: c, work: work, report: r, refusal: err}
}

func (m markedWork) scores(want float64) bool {
	return m.refusal == nil && math.Abs(m.report.Score-want) < 1e-9
}

func (m markedWork) goesToAPerson() bool { return m.refusal != nil || m.report.NeedsPerson() }

func (m markedWork) isNoAttempt() bool {
	return m.refusal != nil || m.scores(0) && !m.report.Problems[0].Attempted
}

func (m markedWork) judged() []report.Cell {
	if m.refusal != nil {
		return nil
	}
	return m.report.Problems[0].Cells
}

func placeOfCell(c report.Cell) arranged.Place { return arranged.Place{Sheet: c.Sheet, At: c.At} }

func (m markedWork) having(verdicts ...report.Verdict) []arranged.Place {
	var places []arranged.Place
	for _, c := range m.judged() {
		if slices.Contains(verdicts, c.Verdict) {
			places = append(places, placeOfCell(c))
		}
	}
	return places
}

func (m markedWork) pinsTheSlip() bool {
	wrong := m.having(report.Wrong)
	isBlameless := func(place arranged.Place) bool { return !slices.Contains(m.work.Slips(), place) }
	return wrong != nil && !slices.ContainsFunc(wrong, isBlameless) && m.scores(oneSlipScore)
}

// verdicts go by where each cell was before the work was moved or turned.
func (m markedWork) verdicts() map[arranged.Place]report.Verdict {
	origins := m.work.Origins()
	verdicts := map[arranged.Place]report.Verdict{}
	for _, c := range m.judged() {
		if origin, isWritten := origins[placeOfCell(c)]; isWritten {
			verdicts[origin] = c.Verdict
		}
	}
	return verdicts
}

// differences lists how another marking of the same work departs from this one.
func (m markedWork) differences(other markedWork) []string {
	var found []string
	if m.headline() != other.headline() {
		found = append(found, fmt.Sprintf("%s became %s", m.headline(), other.headline()))
	}
	before := m.verdicts()
	after := other.verdicts()
	either := maps.Clone(before)
	maps.Copy(either, after)
	for place := range either {
		if before[place] != after[place] {
			found = append(found, fmt.Sprintf("%v %q became %q", place, before[place], after[place]))
		}
	}
	slices.Sort(found)
	return found
}

func (m markedWork) headline() string {
	if m.refusal != nil {
		return "refused"
	}
	return fmt.Sprintf("score %.6g", m.report.Score)
}

func (m markedWork) String() string {
	result := fmt.Sprint(m.refusal)
	if m.refusal == nil {
		result = fmt.Sprintf("wrong %v, for a person %v, %q",
			firstFew(m.having(report.Wrong)), firstFew(m.having(report.Unchecked, report.Unreadable)),
			m.report.Problems[0].Arithmetic)
	}
	return fmt.Sprintf("%s, slip at %v: %s, %s", m.name(), m.work.Slips(), m.headline(), result)
}

func firstFew(places []arranged.Place) []arranged.Place {
	return places[:min(len(places), differencesShown)]
}

// layoutTally counts how often something holds in each layout, and keeps the misses.
type layoutTally map[string]*layoutCount

type layoutCount struct {
	held, all int
	misses    []string
}

func (c layoutTally) add(holds bool, m markedWork, remarks ...string) {
	if c[m.layout] == nil {
		c[m.layout] = &layoutCount{}
	}
	count := c[m.layout]
	count.all++
	if holds {
		count.held++
		return
	}
	count.misses = append(count.misses, m.String()+" "+report.List(remarks, differencesShown))
	if folder := os.Getenv(missesVariable); folder != "" {
		name := filepath.Join(folder, m.name())
		trial.Must(0, os.WriteFile(name+".toml", []byte(m.problem.TOML()), 0o644))
		trial.Must(0, os.WriteFile(name+".xlsx", trial.Must(m.work.XLSX()), 0o644))
	}
}

func (m markedWork) name() string {
	name := fmt.Sprint(m.layout, " ", m.seed, " ", m.version)
	if len(m.work.Slips()) > 0 {
		name += " slip"
	}
	return strings.Join(strings.Fields(name), "-")
}

func (c layoutTally) want(t *testing.T, what string, share float64) {
	t.Helper()
	var total layoutCount
	var counts, misses []string
	for _, name := range slices.Sorted(maps.Keys(c)) {
		count := c[name]
		total.held += count.held
		total.all += count.all
		counts = append(counts, fmt.Sprintf("%4d of %-4d %s", count.held, count.all, name))
		misses = append(misses, count.misses...)
	}
	t.Logf("%s: %d of %d\n%s", what, total.held, total.all, strings.Join(counts, "\n"))
	for _, miss := range misses {
		t.Logf("%s, missed: %s", what, miss)
	}
	if total.all == 0 || float64(total.held) < share*float64(total.all) {
		t.Errorf("%s: %d of %d, want at least %v%%", what, total.held, total.all, 100*share)
	}
}

func TestFoundRightWorkEarnsFullMarks(t *testing.T) {
	t.Parallel()
	full := layoutTally{}
	safe := layoutTally{}
	forEachArrangement(t, usualSeeds, func(layout arranged.Layout, seed int) {
		work := layout.Right(seed)
		m := newArrangedCase(t, layout, seed, work.Problem).mark(work)
		full.add(m.scores(1), m)
		safe.add(m.scores(1) || m.goesToAPerson(), m)
	})
	full.want(t, "full marks", nearlyAlways)
	safe.want(t, "full marks, or left to a person", always)
}

func TestFoundSlipIsPinned(t *testing.T) {
	t.Parallel()
	pinned := layoutTally{}
	safe := layoutTally{}
	forEachArrangement(t, usualSeeds, func(layout arranged.Layout, seed int) {
		work := layout.Slipped(seed)
		m := newArrangedCase(t, layout, seed, work.Problem).mark(work)
		pinned.add(m.pinsTheSlip(), m)
		safe.add(m.scores(oneSlipScore) || m.goesToAPerson(), m)
	})
	pinned.want(t, "pinned, for one deduction", nearlyAlways)
	safe.want(t, "one deduction, or left to a person", always)
}

func TestFoundNothingInUnrelatedNumbers(t *testing.T) {
	t.Parallel()
	noise := layoutTally{}
	foreign := layoutTally{}
	forEachArrangement(t, fewerSeeds, func(layout arranged.Layout, seed int) {
		work := layout.Right(seed)
		c := newArrangedCase(t, layout, seed, work.Problem)
		m := c.mark(work.Noise(seed).WithoutHeaders())
		noise.add(m.isNoAttempt(), m)
		m = c.mark(layout.Right(seed + 1).WithoutHeaders())
		foreign.add(m.isNoAttempt(), m)
	})
	noise.want(t, "noise earns nothing", always)
	foreign.want(t, "work for another problem earns nothing", always)
}

func TestFoundVerdictsSurviveRearranging(t *testing.T) {
	t.Parallel()
	changes := []struct {
		name  string
		apply func(arranged.Work) arranged.Work
		same  layoutTally
	}{
		{"moved", func(w arranged.Work) arranged.Work { return w.Moved(17, 5) }, layoutTally{}},
		{"turned", arranged.Work.Turned, layoutTally{}},
		{"stripped of headers", arranged.Work.WithoutHeaders, layoutTally{}},
	}
	forEachArrangement(t, fewerSeeds, func(layout arranged.Layout, seed int) {
		work := layout.Right(seed)
		if seed%2 == 1 {
			work = layout.Slipped(seed)
		}
		c := newArrangedCase(t, layout, seed, work.Problem)
		before := c.mark(work)
		for _, change := range changes {
			after := c.mark(change.apply(work))
			after.version = change.name
			differences := before.differences(after)
			change.same.add(differences == nil, after, differences...)
		}
	})
	for _, change := range changes {
		change.same.want(t, "the same verdicts when "+change.name, always)
	}
}
