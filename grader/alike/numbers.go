package alike

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"math"
	"slices"

	"stepcheck/grader/report"
	"stepcheck/grader/sheet"
	"stepcheck/problems"
	"stepcheck/reference"
)

// Numbers are values by which one student's variant can be told from the others, sorted and without their signs.
type Numbers []float64

// leastDigits is the fewest with which a number says anything about whose it is.
const leastDigits = 3

func (n *Numbers) add(d decimal) {
	if d.digits >= leastDigits {
		*n = append(*n, math.Abs(d.value))
	}
}

func (n Numbers) sorted() Numbers {
	slices.Sort(n)
	return slices.Clip(slices.Compact(n))
}

// span is all that rounds or truncates to a number, with room for some drift in a long one.
func (d decimal) span() (low, high float64) {
	const drift = 1e-6
	size := math.Abs(d.value)
	return size - max(d.unit/2, drift*size), size + max(d.unit, drift*size)
}

// KeyNumbers returns the first rows of each table that varies, and its minima.
func KeyNumbers(set *problems.Set) Numbers {
	const mostRows, bits = 12, 64
	var numbers Numbers
	for _, p := range set.Problems {
		if !p.Varies() {
			continue
		}
		for _, c := range p.Cases {
			if p.Task == problems.AskMinima {
				numbers.add(decimalOf(c.Bowl.Minimum.Float64()))
			}
		}
		if p.Task != problems.AskTable || p.Leaves(problems.ChooseEta) || p.Leaves(problems.ChooseStart) {
			continue
		}
		for _, convention := range p.Conventions() {
			run := p.Recurrence(p.Examples()[0], convention)
			run.Passes = min(run.Passes, max(1, mostRows/run.RowsPerPass()))
			shown := run.Shown()
			run.Run(bits, func(row int, values reference.Row) {
				for _, at := range shown {
					if row <= mostRows && values[at].IsDefined() {
						numbers.add(decimalOf(values[at].Float64()))
					}
				}
			})
		}
	}
	return numbers.sorted()
}

// Trace is what is kept of one student's work, to tell whose numbers it has.
type Trace struct {
	// own has the key's numbers, and those that the student rightly worked from it.
	own Numbers
	// foreign has the numbers in the files that are neither the key's nor right, where some work MayBeAnothers.
	foreign []decimal
	answers []answers
}

// answers identifies all that was written for a problem that varies.
type answers struct {
	digest [sha256.Size]byte
	score  float64
}

// TraceOf takes a student's report under their own numbers, which set has.
func TraceOf(set *problems.Set, r *report.Report, books []*sheet.Book) Trace {
	const mostForAProblem = 100
	var key Numbers
	if !set.IsExample() {
		key = KeyNumbers(set)
	}
	t := Trace{own: slices.Clone(key)}
	isInDoubt := false
	for i, p := range r.Problems {
		if !set.Problems[i].Varies() {
			continue
		}
		isInDoubt = isInDoubt || MayBeAnothers(p, r)
		if p.Attempted {
			t.answers = append(t.answers, answersTo(p))
		}
		for _, c := range p.Cells[:min(len(p.Cells), mostForAProblem)] {
			if c.Verdict.Accepted() || c.Mistake != "" {
				t.own.add(readDecimal(c.Written))
			}
		}
	}
	t.own = t.own.sorted()
	if isInDoubt {
		t.foreign = foreignNumbers(books, key, rightAnswers(r))
	}
	return t
}

func rightAnswers(r *report.Report) map[report.Place]bool {
	places := map[report.Place]bool{}
	for _, p := range r.Problems {
		for _, c := range p.Cells {
			if c.Verdict == report.Correct {
				places[c.Place] = true
			}
		}
	}
	return places
}

// TraceOfKey is for a student who handed nothing in.
func TraceOfKey(set *problems.Set) Trace { return Trace{own: KeyNumbers(set)} }

func answersTo(p report.Problem) answers {
	const mostRows = 200
	var texts []string
	for _, table := range p.Tables {
		for _, row := range table.Rows[:min(len(table.Rows), mostRows)] {
			for _, cell := range row {
				texts = append(texts, cell.Text)
			}
		}
	}
	slices.Sort(texts)
	return answers{digest: sha256.Sum256(fmt.Appendf(nil, "%s %q", p.ID, slices.Compact(texts))), score: p.Score}
}

func foreignNumbers(books []*sheet.Book, key Numbers, isRight map[report.Place]bool) []decimal {
	const mostOnASheet, most = 400, 2000
	var foreign []decimal
	for _, book := range books {
		for _, page := range book.Sheets {
			room := min(most, len(foreign)+mostOnASheet)
			for i := 0; i < len(page.Cells) && len(foreign) < room; i++ {
				if isRight[report.Place{File: book.Name, Sheet: page.Name, At: page.Cells[i].At}] {
					continue
				}
				d := readDecimal(page.Cells[i].Text)
				low, high := d.span()
				at, _ := slices.BinarySearch(key, low)
				if isKeys := at < len(key) && key[at] <= high; !isKeys && d.digits >= leastDigits {
					d.value = math.Abs(d.value)
					foreign = append(foreign, d)
				}
			}
		}
	}
	slices.SortFunc(foreign, func(a, b decimal) int { return cmp.Compare(a.value, b.value) })
	return slices.Clone(slices.Compact(foreign))
}
