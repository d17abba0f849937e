package table

import (
	"math"
	"slices"

	"stepcheck/grader/layout"
	"stepcheck/grader/written"
	"stepcheck/reference"
)

// alignment gives each of a student's rows its row of the reference table, or skipped.
type alignment struct {
	rows []int
	// stride is how far apart a row's old and new weights are: a whole pass where each row is one.
	stride int
}

const skipped = -1

// aligner proposes alignments of some rows; the numbers then decide among them.
type aligner struct {
	grid  *grid
	rows  []gridRow
	plan  plan
	table *reference.Table
	found []alignment
}

func (a *aligner) propose(stride int, index func(i int, row gridRow) int) {
	rows, last := make([]int, len(a.rows)), -1
	for i, row := range a.rows {
		if rows[i] = index(i, row); rows[i] <= last {
			rows[i] = skipped
		}
		last = max(last, rows[i])
	}
	isKnown := func(other alignment) bool { return other.stride == stride && slices.Equal(other.rows, rows) }
	if last >= 0 && !slices.ContainsFunc(a.found, isKnown) {
		a.found = append(a.found, alignment{rows, stride})
	}
}

// counters returns each counter's numbers by row, with -1 where it has none.
func (a *aligner) counters() [][]int {
	var counters [][]int
	for _, field := range a.grid.fieldsWhere(layout.OfKind(layout.Counter)) {
		numbers, counts := make([]int, len(a.rows)), false
		for i, row := range a.rows {
			n, ok := whole(row.entries[field])
			if numbers[i], counts = n, counts || ok; !ok {
				numbers[i] = -1
			}
		}
		if counts {
			counters = append(counters, numbers)
		}
	}
	return counters
}

// byCounter proposes rows at (count + shift) × stride, for each shift.
func (a *aligner) byCounter(counts []int, stride int, shifts ...int) {
	for _, shift := range shifts {
		previous := -1
		a.propose(stride, func(i int, row gridRow) int {
			switch {
			case counts[i] >= 0:
				previous = counts[i] + shift
			case row.isStart || i == 0:
				previous = 0
			case slices.Max(counts[i:]) >= 0 || a.isFull(row):
				previous++
			default:
				return skipped // a line under the table
			}
			return previous * stride
		})
	}
}

func (a *aligner) isFull(row gridRow) bool {
	return !slices.ContainsFunc(slices.Concat(a.plan.fields, a.plan.old), func(field int) bool { return field >= 0 && row.entries[field].Kind == written.Blank })
}

func firstCount(counts []int) int {
	return counts[slices.IndexFunc(counts, func(n int) bool { return n >= 0 })]
}

func rises(counts []int) bool {
	given := slices.DeleteFunc(slices.Clone(counts), func(n int) bool { return n < 0 })
	falls := 0
	for i := 1; i < len(given); i++ {
		if given[i] <= given[i-1] {
			falls++
		}
	}
	return falls*10 < len(given) && 2*len(given) > len(counts)
}

// alignSteps lines up a table that has a row for each t. Where the first row is the only sign of the start, it is t = 0.
func (a *aligner) alignSteps(firstIsStart bool) []alignment {
	for _, counts := range a.counters() {
		switch first := firstCount(counts); {
		case !rises(counts):
		case firstIsStart && counts[0] >= 0:
			a.byCounter(counts, 1, -first)
		case firstIsStart:
			a.byCounter(counts, 1, 0)
		case first == 0:
			a.byCounter(counts, 1, 0, 1)
		default:
			a.byCounter(counts, 1, 0, -1)
		}
	}
	// A counter that was filled in wrongly should not cost the marks, but one that skips is believed.
	if a.found == nil || slices.Max(a.found[0].rows) <= len(a.rows)+1 {
		a.propose(1, func(i int, _ gridRow) int { return i })
		if !firstIsStart {
			a.propose(1, func(i int, _ gridRow) int { return i + 1 })
		}
	}
	return a.found
}

// alignPoints lines up a table that has a row for each point, or for each pass.
func (a *aligner) alignPoints(key func(row, column int) float64) []alignment {
	perPass, counters := a.table.RowsPerPass(), a.counters()
	// A first row with no working and no point may be the start.
	starts := []int{0}
	if first := a.rows[0]; first.isStart || a.isBare(first) && (a.plan.showsWorking(a.table) || a.hasGivens()) {
		starts = []int{1}
	} else if a.isBare(first) || a.isAtStart(first) {
		starts = []int{0, 1}
	}
	byPass := func() {
		for _, counts := range counters {
			if rises(counts) {
				a.byCounter(counts, perPass, 0, 1)
			}
		}
		for _, start := range starts {
			a.propose(perPass, func(i int, _ gridRow) int { return (i + 1 - start) * perPass })
		}
	}
	mayBeByPass := len(a.rows) <= a.table.Steps+1 || !a.hasGivens() && !a.plan.showsWorking(a.table)
	if len(a.rows) <= a.table.Steps+1 && len(a.rows) < a.table.LastRow() && !a.hasGivens() && !a.plan.showsWorking(a.table) {
		byPass()
	}
	for _, start := range starts {
		if a.hasGivens() && a.byGivens(start, counters) {
			return a.found
		}
		a.propose(1, func(i int, _ gridRow) int { return i + 1 - start })
	}
	for i, counts := range counters {
		if rises(counts) {
			a.byCounter(counts, 1, 0, 1)
		} else if i+1 < len(counters) {
			a.byPassAndPoint(counts, counters[i+1])
		}
	}
	if mayBeByPass {
		byPass()
	}
	if !a.hasGivens() && len(a.rows) < a.table.LastRow() && len(a.rows)*a.table.LastRow() < 1e6 {
		a.byNumbers(key)
	}
	return a.found
}

func (a *aligner) hasGivens() bool { return a.plan.shows(a.table, reference.RoleGiven) }

func (a *aligner) isBare(row gridRow) bool {
	for at, field := range a.plan.fields {
		if field >= 0 && a.table.Columns[at].Role != reference.RoleWeight && row.entries[field].IsNumber() {
			return false
		}
	}
	return true
}

// isAtStart spots a starting row that is padded with zeros.
func (a *aligner) isAtStart(row gridRow) bool {
	return !slices.ContainsFunc(a.table.With(reference.RoleWeight), func(at int) bool {
		field := a.plan.fields[at]
		return field < 0 || row.entries[field].Number != a.table.Start[a.table.Columns[at].Index].Wide()
	})
}

// agreement counts the givens of a row that are those of a point, and those that are not.
func (a *aligner) agreement(row gridRow, point reference.Point) (same, different int) {
	for k, at := range a.table.With(reference.RoleGiven) {
		if field := a.plan.fields[at]; field >= 0 && row.entries[field].IsNumber() {
			if written.WithNoise(row.entries[field].Interval(written.Precision{Decimals: 2, Figures: 3})).Contains(point[k].Wide()) {
				same++
			} else {
				different++
			}
		}
	}
	return same, different
}

// byGivens walks forward to the next row with the same point, in the pass that the row is labelled with.
// It reports whether that shows a point to have been left out, which any other alignment would call a miscopy.
func (a *aligner) byGivens(start int, counters [][]int) (showsGap bool) {
	perPass := a.table.RowsPerPass()
	var passes []int
	for _, counts := range counters {
		if passes == nil && slices.Max(counts) <= a.table.Steps && slices.IsSorted(slices.DeleteFunc(slices.Clone(counts), func(n int) bool { return n < 0 })) {
			passes = counts
		}
	}
	current, shift, matched := 0, 0, 0
	if passes != nil && slices.Contains(passes[start:], 0) {
		shift = 1
	}
	a.propose(1, func(i int, row gridRow) int {
		if i < start {
			return 0
		}
		pass := row.pass
		if passes != nil && passes[i] >= 0 {
			pass = passes[i] + shift
		}
		from := max(current, (pass-1)*perPass) + 1
		current = from
		for next := from; next < from+perPass; next++ {
			if same, different := a.agreement(row, a.table.Data[a.table.PointOf(next)]); same > 0 && different == 0 {
				current, matched = next, matched+1
				break
			}
		}
		return current
	})
	gaps := current - matched
	return matched == len(a.rows)-start && matched > a.table.Steps && gaps > 0 && gaps <= a.table.Steps && current <= a.table.LastRow()
}

func (a *aligner) byPassAndPoint(passes, points []int) {
	firstPass, firstPoint, pass := min(1, firstCount(passes)), 1, 0
	if slices.Contains(points[min(1, len(points)-1):], 0) {
		firstPoint = 0
	}
	a.propose(1, func(i int, _ gridRow) int {
		if passes[i] >= 0 {
			pass = passes[i] - firstPass
		}
		return max(0, pass*a.table.RowsPerPass()+points[i]-firstPoint+1)
	})
}

// byNumbers puts each row at the next row of the key that it is near, or else at the very next.
func (a *aligner) byNumbers(key func(row, column int) float64) {
	current := 0
	a.propose(1, func(i int, row gridRow) int {
		const near = 0.02
		best, least := current+1, near
		for next := current + 1; next <= a.table.LastRow()-(len(a.rows)-1-i); next++ {
			worst := 0.0
			for at, field := range a.plan.fields {
				if field >= 0 && row.entries[field].IsNumber() {
					worst = max(worst, math.Abs(row.entries[field].Number.Float64()-key(next, at))/(math.Abs(key(next, at))+1))
				}
			}
			if worst < least {
				best, least = next, worst
			}
		}
		current = best
		return best
	})
}
