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
	slices.SortStableFunc(sorted, func(a, b Result) int {
		return cmp.Or(cmp.Compare(b.AtStake, a.AtStake), len(b.Reviews)-len(a.Reviews))
	})
	return sorted
}

// Reviews returns the students who need a person, the most urgent first.
func (o *Outcome) Reviews() []Result {
	return slices.DeleteFunc(o.byUrgency(), func(r Result) bool { return r.Status == Graded })
}

const reasonWidth = 70

// column is one column of the grades, of text or of numbers. NaN is an empty cell.
type column struct {
	header string
	width  float64
	text   func(Result) string
	number func(Result) float64
}

func textColumn(header string, width float64, text func(Result) string) column {
	const longest = 2000
	return column{header: header, width: width, text: func(r Result) string { return report.Safe(text(r), longest) }}
}

// numberColumn is empty for the students whose value does not hold.
func numberColumn(header string, value func(Result) (number float64, holds bool)) column {
	return column{header: header, number: func(r Result) float64 {
		if number, holds := value(r); holds {
			return math.Round(number*1e4) / 1e4
		}
		return math.NaN()
	}}
}

func (o *Outcome) columns() []column {
	program, person := o.Set.Marks()
	columns := []column{
		textColumn("student", 20, func(r Result) string { return string(r.ID) }),
		textColumn("name", 22, func(r Result) string { return r.Name }),
		textColumn("status", 15, func(r Result) string { return string(r.Status) }),
		numberColumn("points", func(r Result) (float64, bool) { return r.Points, r.Status == Graded }),
		numberColumn("max_points", func(Result) (float64, bool) { return program, true }),
		numberColumn("score", func(r Result) (float64, bool) { return r.Points / program, r.Status == Graded }),
	}
	if person > 0 {
		columns = append(columns,
			numberColumn("person_points", func(r Result) (float64, bool) {
				return r.PersonPoints, len(r.Pending) < len(o.Set.ForPerson)
			}),
			numberColumn("pending_points", func(r Result) (float64, bool) { return r.pendingPoints(), true }),
			numberColumn("total_points", func(r Result) (float64, bool) { return r.Total(), r.IsFinal() }),
			numberColumn("total_max", func(Result) (float64, bool) { return program + person, true }))
	}
	for _, p := range o.Set.Problems {
		columns = append(columns, numberColumn(string(p.ID), func(r Result) (float64, bool) {
			return r.PointsFor(p.ID), r.HasMarkFor(p.ID)
		}))
	}
	columns = append(columns,
		numberColumn("points_so_far", func(r Result) (float64, bool) { return r.Points, r.Status == NeedsReview }),
		textColumn("late", 7, func(r Result) string { return map[bool]string{true: "late"}[r.Late] }),
		textColumn("reason", reasonWidth, func(r Result) string { return r.Reason() }),
		textColumn("attempt", 30, func(r Result) string { return r.Attempt }),
		textColumn("alike", 20, func(r Result) string { return r.AlikeIDs() }))
	if o.Set.Varies() {
		columns = append(columns, textColumn("numbers_of", 20, func(r Result) string { return string(r.Variant) }))
	}
	if o.Gradebook != nil && len(o.Gradebook.Members) > 0 {
		members := func(r Result) string { return strings.Join(o.Gradebook.Members[r.ID], "; ") }
		columns = append(columns, textColumn("members", 40, members))
	}
	return columns
}

func (r Result) pendingPoints() float64 {
	sum := 0.0
	for _, item := range r.Pending {
		sum += item.Marks
	}
	return sum
}

func (o *Outcome) gradesCSV() []byte {
	rows := make([][]string, len(o.Results)+1)
	for _, c := range o.columns() {
		rows[0] = append(rows[0], c.header)
		for i, r := range o.Results {
			text := ""
			if c.text != nil {
				text = c.text(r)
			} else if value := c.number(r); !math.IsNaN(value) {
				text = strconv.FormatFloat(value, 'f', -1, 64)
			}
			rows[i+1] = append(rows[i+1], text)
		}
	}
	return output.ForExcel(rows)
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
				cells[i].Value = c.text(r)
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
