package alike

import (
	"cmp"
	"crypto/sha256"
	"maps"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"
)

// Index finds whose numbers some work has, without comparing it with everyone's. It is safe for concurrent use.
type Index struct {
	traces  []Trace
	entries []entry // by value
	// best has, for each set of answers, the student to whom they earn most.
	best map[[sha256.Size]byte]earner
}

type entry struct {
	value   float64
	student int
}

type earner struct {
	student int
	score   float64
}

// NewIndex knows each student by the place of their trace.
func NewIndex(traces []Trace) *Index {
	x := &Index{traces: traces, best: map[[sha256.Size]byte]earner{}}
	for student, t := range traces {
		for _, value := range t.own {
			x.entries = append(x.entries, entry{value, student})
		}
		for _, a := range t.answers {
			if a.score > x.best[a.digest].score {
				x.best[a.digest] = earner{student, a.score}
			}
		}
	}
	slices.SortFunc(x.entries, func(a, b entry) int { return cmp.Compare(a.value, b.value) })
	return x
}

// Sources returns the few others whose numbers a student's work may have. Only marking it by those can tell.
func (x *Index) Sources(student int) []int {
	var sources []int
	for _, a := range x.traces[student].answers {
		if best := x.best[a.digest]; best.score > a.score && !slices.Contains(sources, best.student) {
			sources = append(sources, best.student)
		}
	}
	for _, other := range x.sharingNumbers(student) {
		if !slices.Contains(sources, other) {
			sources = append(sources, other)
		}
	}
	return sources
}

// sharingNumbers returns those who have most of a student's foreign numbers, or more than anyone would by chance.
func (x *Index) sharingNumbers(student int) []int {
	const mostSharing, leastShared, mostSources, mostByChance = 256, 2, 3, 0.05
	counts := map[int]int{}
	lastCounted := map[int]int{}
	all := 0
	for i, d := range x.traces[student].foreign {
		near := x.between(d.span())
		if len(near) > mostSharing {
			continue
		}
		for _, e := range near {
			if e.student != student && lastCounted[e.student] != i+1 {
				lastCounted[e.student] = i + 1
				counts[e.student]++
				all++
			}
		}
	}
	others := slices.SortedFunc(maps.Keys(counts), func(a, b int) int { return cmp.Or(counts[b]-counts[a], a-b) })
	class := float64(len(x.traces))
	return slices.DeleteFunc(others[:min(len(others), mostSources)], func(other int) bool {
		// What chance gives is judged by the rest of the class.
		byChance := distuv.Poisson{Lambda: float64(all-counts[other]+1) / class}
		isUnlikely := class*byChance.Survival(float64(counts[other]-1)) <= mostByChance
		hasMost := 2*counts[other] > len(x.traces[student].foreign)
		return counts[other] < leastShared || !isUnlikely && !hasMost
	})
}

func (x *Index) between(low, high float64) []entry {
	byValue := func(e entry, value float64) int { return cmp.Compare(e.value, value) }
	from, _ := slices.BinarySearchFunc(x.entries, low, byValue)
	to, _ := slices.BinarySearchFunc(x.entries, high, byValue)
	return x.entries[from:to]
}
