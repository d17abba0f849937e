package class

import (
	"cmp"
	"embed"
	"fmt"
	"net/url"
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

// Link leads to the student's current feedback, at an item if one is named.
func (r Result) Link(item problems.ID) Link {
	link := Link{Label: r.Label()}
	if item == WholeMark {
		item = ""
	}
	if r.Page != "" {
		link.Target = (&url.URL{Path: r.Page, Fragment: string(item)}).String()
	}
	return link
}

// scores are shares of all that each graded student has been marked on, as their feedback gives them.
func (o *Outcome) scores() []float64 {
	var scores []float64
	for _, r := range o.Results {
		if r.Status == Graded {
			scores = append(scores, r.Total()/o.markedOutOf(r))
		}
	}
	slices.Sort(scores)
	return scores
}

func (o *Outcome) markedOutOf(r Result) float64 {
	program, person := o.Set.Marks()
	return program + person - r.pendingPoints()
}

// Summary counts the students, and gives the mean and median of those who are graded.
func (o *Outcome) Summary() string {
	scores := o.scores()
	n := len(scores)
	text := fmt.Sprintf("%s: %d graded, %d to review.", report.Count(len(o.Results), "student"), n, len(o.Results)-n)
	if n > 0 {
		median := stat.Mean(scores[(n-1)/2:n/2+1], nil)
		text += fmt.Sprintf(" Mean %s, median %s.", report.Percent(stat.Mean(scores, nil)), report.Percent(median))
	}
	return text
}

// Bar is one line of a bar chart. Width is a percentage of the longest.
type Bar struct {
	Label        string
	Count, Width int
}

// Distribution counts the scores by tenths, with full marks apart.
func (o *Outcome) Distribution() []Bar {
	const tenths = 10
	bars := make([]Bar, tenths+1)
	most := 1
	for _, score := range o.scores() {
		bar := &bars[tenths-int(score*tenths+1e-9)]
		bar.Count++
		most = max(most, bar.Count)
	}
	for i := range bars {
		bars[i].Label = fmt.Sprintf("%d to %d%%", 100-tenths*i, 109-tenths*i)
		bars[i].Width = 100 * bars[i].Count / most
	}
	bars[0].Label = "100%"
	return bars
}

// Average is the mean mark for an item, over the students whose mark for it stands.
type Average struct {
	problems.Item
	Count int
	Mean  float64
}

// Share is the mean as a share of the item's marks.
func (a Average) Share() float64 { return a.Mean / cmp.Or(a.Marks, 1) }

// Averages has one for each problem, and each item for a person.
func (o *Outcome) Averages() []Average {
	var averages []Average
	for _, item := range o.Parts() {
		var marks []float64
		for _, r := range o.Results {
			if r.HasMarkFor(item.ID) {
				marks = append(marks, r.PointsFor(item.ID))
			}
		}
		averages = append(averages, Average{Item: item, Count: len(marks), Mean: stat.Mean(marks, nil)})
	}
	return averages
}

// Parts lists the problems, and the items for a person.
func (o *Outcome) Parts() []problems.Item {
	items := Items(o.Set)
	return items[:len(items)-1]
}

// Score is a student's line of the class list. Its links are labelled with the marks.
type Score struct {
	Student Link
	Total   string
	Parts   []Link
}

// Scores lists everyone.
func (o *Outcome) Scores() []Score {
	parts := o.Parts()
	scores := make([]Score, len(o.Results))
	for i, r := range o.Results {
		scores[i] = Score{Student: r.Link(""), Total: string(r.Status)}
		if r.Status == Graded {
			scores[i].Total = report.Marks(r.Total()) + " of " + report.Marks(o.markedOutOf(r))
		}
		for _, item := range parts {
			link := r.Link(item.ID)
			link.Label = "–"
			if r.HasMarkFor(item.ID) {
				link.Label = report.Marks(r.PointsFor(item.ID))
			}
			scores[i].Parts = append(scores[i].Parts, link)
		}
	}
	return scores
}

// Waiting counts the students with drawings or prose still to be marked.
func (o *Outcome) Waiting() (count int) {
	for _, r := range o.Results {
		if r.Pending != nil {
			count++
		}
	}
	return count
}
