package class

import (
	"cmp"
	"embed"
	"fmt"
	"maps"
	"slices"

	"gonum.org/v1/gonum/stat"

	"stepcheck/grader/page"
	"stepcheck/grader/report"
	"stepcheck/problems"
)

//go:embed *.html
var pages embed.FS

var overview = page.New[*Outcome](pages)

func (o *Outcome) page() ([]byte, error) { return overview.Render("class", o) }

func (o *Outcome) scores() []float64 {
	program, _ := o.Set.Marks()
	var scores []float64
	for _, r := range o.Results {
		if r.Status == Graded {
			scores = append(scores, r.Points/program)
		}
	}
	slices.Sort(scores)
	return scores
}

// Summary counts the students, and gives the mean and median of those who are graded.
func (o *Outcome) Summary() string {
	scores := o.scores()
	text := fmt.Sprintf("%s: %d graded, %d to review.", report.Count(len(o.Results), "student"), len(scores), len(o.Results)-len(scores))
	if n := len(scores); n > 0 {
		median := stat.Mean(scores[(n-1)/2:n/2+1], nil)
		text += fmt.Sprintf(" Mean %s, median %s.", report.Percent(stat.Mean(scores, nil)), report.Percent(median))
	}
	return text
}

// Bar is one line of a bar chart. Width is a percentage of the longest.
type Bar struct {
	Label, Detail string
	Count, Width  int
}

func scaled(bars []Bar) []Bar {
	for i := range bars {
		bars[i].Width = 100 * bars[i].Count / max(1, slices.MaxFunc(bars, func(a, b Bar) int { return a.Count - b.Count }).Count)
	}
	return bars
}

// Distribution counts the scores by tenths, with full marks apart.
func (o *Outcome) Distribution() []Bar {
	bars := make([]Bar, 11)
	for i := range bars {
		bars[i].Label = fmt.Sprintf("%d to %d%%", 100-10*i, 109-10*i)
	}
	bars[0].Label = "100%"
	for _, score := range o.scores() {
		bars[10-int(score*10+1e-9)].Count++
	}
	return scaled(bars)
}

// Commonest counts the students who make each named mistake.
func (o *Outcome) Commonest() []Bar {
	counts := map[Occurrence]int{}
	for _, r := range o.Results {
		for _, m := range r.Mistakes {
			counts[m]++
		}
	}
	var bars []Bar
	for m, count := range counts {
		bars = append(bars, Bar{Label: string(m.Mistake), Detail: string(m.Problem), Count: count})
	}
	slices.SortFunc(bars, func(a, b Bar) int { return cmp.Or(b.Count-a.Count, cmp.Compare(a.Label+a.Detail, b.Label+b.Detail)) })
	const most = 15
	return scaled(bars[:min(len(bars), most)])
}

// HeatMap counts, for each cell of a table, the students whose first wrong cell it is.
type HeatMap struct {
	Problem problems.ID
	Columns []string
	Rows    []HeatRow
}

// HeatRow is a row of a HeatMap.
type HeatRow struct {
	Label string
	Cells []Bar
}

// HeatMaps has one for each table that anyone got wrong.
func (o *Outcome) HeatMaps() []HeatMap {
	const lastRow = 30
	var all []HeatMap
	for _, p := range o.Set.Problems {
		rows, columns, counts, most := map[int]string{}, map[int]string{}, map[[2]int]int{}, 0
		for _, r := range o.Results {
			for _, slip := range r.FirstSlips {
				if slip.Problem != p.ID {
					continue
				}
				if slip.Row > lastRow {
					slip.Row, slip.RowLabel = lastRow+1, "later"
				}
				if slip.Column < 0 {
					slip.ColumnLabel = "a residual"
				}
				at := [2]int{slip.Row, slip.Column}
				rows[slip.Row], columns[slip.Column], counts[at] = slip.RowLabel, slip.ColumnLabel, counts[at]+1
				most = max(most, counts[at])
			}
		}
		heat, order := HeatMap{Problem: p.ID}, slices.Sorted(maps.Keys(columns))
		for _, column := range order {
			heat.Columns = append(heat.Columns, columns[column])
		}
		for _, row := range slices.Sorted(maps.Keys(rows)) {
			line := HeatRow{Label: rows[row]}
			for _, column := range order {
				count := counts[[2]int{row, column}]
				line.Cells = append(line.Cells, Bar{Count: count, Width: 70 * count / most})
			}
			heat.Rows = append(heat.Rows, line)
		}
		if most > 0 {
			all = append(all, heat)
		}
	}
	return all
}

// Waiting returns the students with drawings or prose still to be marked.
func (o *Outcome) Waiting() []Result {
	return slices.DeleteFunc(slices.Clone(o.Results), func(r Result) bool { return r.Pending == nil })
}

// List is some students, under the reason that they are listed.
type List struct {
	Title string
	Names []string
}

// Lists says whose marks changed, and who is not in the gradebook's copy.
func (o *Outcome) Lists() []List {
	lists := []List{{"Changed since the last run", o.Changes}}
	if g := o.Gradebook; g != nil {
		unmatched := "Gradebook: submissions that match nobody, or several"
		if g.LacksNames {
			unmatched += "; export it again with Last Name and First Name"
		}
		lists = append(lists,
			List{"Gradebook: did not submit, left alone", g.NotSubmitted},
			List{unmatched, g.Unmatched},
			List{"Gradebook: marks still pending, left alone", g.Pending},
			List{"Gradebook: excused, left alone", g.Excused},
			List{"Gradebook: an earlier grade is replaced in the copy", g.Replaced})
	}
	return slices.DeleteFunc(lists, func(l List) bool { return len(l.Names) == 0 })
}
