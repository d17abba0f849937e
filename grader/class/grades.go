package class

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"stepcheck/grader/output"
	"stepcheck/grader/report"
	"stepcheck/grader/sheet"
	"stepcheck/grader/xlsx"
)

// byUrgency puts first those with most marks at stake, and the graded last.
func (o *Outcome) byUrgency() []Result {
	sorted := slices.Clone(o.Results)
	slices.SortStableFunc(sorted, func(a, b Result) int { return cmp.Compare(b.AtStake, a.AtStake) })
	return sorted
}

// Reviews returns the students who need a person, the most urgent first.
func (o *Outcome) Reviews() []Result {
	return slices.DeleteFunc(o.byUrgency(), func(r Result) bool { return r.Status == Graded })
}

// Reason says in one line what needs a person.
func (r Result) Reason() string {
	reasons := make([]string, len(r.Reviews))
	for i, review := range r.Reviews {
		reasons[i] = review.Reason
	}
	return report.Safe(strings.Join(reasons, " "), 1000)
}

const reasonWidth = 70

// column is one column of the grades, of text or of numbers. NaN is an empty cell.
type column struct {
	header string
	width  float64
	text   func(Result) string
	number func(Result) float64
}

func (o *Outcome) columns() []column {
	program, person := o.Set.Marks()
	when := func(holds bool, value float64) float64 {
		if holds {
			return math.Round(value*1e4) / 1e4
		}
		return math.NaN()
	}
	columns := []column{
		{header: "student", width: 20, text: func(r Result) string { return string(r.ID) }},
		{header: "name", width: 22, text: func(r Result) string { return r.Name }},
		{header: "status", width: 15, text: func(r Result) string { return string(r.Status) }},
		{header: "points", number: func(r Result) float64 { return when(r.Status == Graded, r.Points) }},
		{header: "max_points", number: func(Result) float64 { return program }},
		{header: "score", number: func(r Result) float64 { return when(r.Status == Graded, r.Points/program) }},
	}
	if person > 0 {
		columns = append(columns,
			column{header: "person_points", number: func(r Result) float64 { return when(len(r.Pending) < len(o.Set.ForPerson), r.PersonPoints) }},
			column{header: "pending_points", number: Result.pendingPoints},
			column{header: "total_points", number: func(r Result) float64 { return when(r.Status == Graded && r.Pending == nil, r.Points+r.PersonPoints) }},
			column{header: "total_max", number: func(Result) float64 { return program + person }})
	}
	for i, p := range o.Set.Problems {
		columns = append(columns, column{header: string(p.ID), number: func(r Result) float64 {
			isOpen := slices.ContainsFunc(r.Reviews, func(review Review) bool {
				return review.Item == p.ID || review.Item == wholeMark && r.ByProblem[i] == 0
			})
			return when(!isOpen, r.ByProblem[i])
		}})
	}
	return append(columns,
		column{header: "points_so_far", number: func(r Result) float64 { return when(r.Status == NeedsReview, r.Points) }},
		column{header: "late", text: func(r Result) string { return map[bool]string{true: "late"}[r.Late] }},
		column{header: "reason", width: reasonWidth, text: Result.Reason},
		column{header: "attempt", width: 30, text: func(r Result) string { return r.Attempt }})
}

func (r Result) pendingPoints() float64 {
	sum := 0.0
	for _, item := range r.Pending {
		sum += item.Marks
	}
	return sum
}

func (o *Outcome) gradesCSV() []byte {
	columns, rows := o.columns(), make([][]string, len(o.Results)+1)
	for _, c := range columns {
		rows[0] = append(rows[0], c.header)
		for i, r := range o.Results {
			text := ""
			if c.text != nil {
				text = report.Safe(c.text(r), 2000)
			} else if value := c.number(r); !math.IsNaN(value) {
				text = strconv.FormatFloat(value, 'f', -1, 64)
			}
			rows[i+1] = append(rows[i+1], text)
		}
	}
	return output.CSV(rows)
}

func (o *Outcome) gradesWorkbook() ([]byte, error) {
	file, columns := xlsx.New(), o.columns()
	name := file.AddSheet("Grades")
	file.FitToWidth(name, true)
	stream, err := file.NewStreamWriter(name)
	if err != nil {
		return nil, err
	}
	cells := make([]excelize.Cell, len(columns))
	for i, c := range columns {
		file.Try(stream.SetColWidth(i+1, i+1, cmp.Or(c.width, float64(len(c.header)+3))))
		cells[i] = excelize.Cell{StyleID: file.Style(xlsx.Header), Value: c.header}
	}
	file.Try(stream.SetPanes(xlsx.Frozen(1)))
	file.Try(stream.SetRow("A1", xlsx.Values(cells)))
	for row, r := range o.byUrgency() {
		for i, c := range columns {
			if cells[i] = (excelize.Cell{}); r.Status != Graded {
				cells[i].StyleID = file.Style(xlsx.Look{Fill: "EDDFFA", Wrap: true})
			}
			if c.text != nil && c.text(r) != "" {
				cells[i].Value = report.Safe(c.text(r), 2000)
			} else if c.number != nil && !math.IsNaN(c.number(r)) {
				cells[i].Value = c.number(r)
			}
		}
		height := excelize.RowOpts{Height: xlsx.Height(r.Reason(), reasonWidth)}
		file.Try(stream.SetRow(sheet.Address{Row: row + 2, Col: 1}.String(), xlsx.Values(cells), height))
	}
	file.Try(stream.Flush())
	return file.Bytes()
}
