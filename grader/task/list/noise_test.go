package list_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"stepcheck/fixtures/trial"
	"stepcheck/grader/sheet"
	"stepcheck/problems"
)

// likeAnswers draw numbers of the size and shape that the course's answers have.
var likeAnswers = []func(*rand.Rand) string{
	func(r *rand.Rand) string { return fmt.Sprintf("%.2f", 8+5*r.Float64()) },
	func(r *rand.Rand) string { return fmt.Sprint(r.IntN(31) - 20) },
}

func TestNoiseInTheShapeOfAListIsNotFound(t *testing.T) {
	t.Parallel()
	const files = 200
	course := trial.Must(problems.Course())
	course.Problems = []*problems.Problem{
		course.Problem("batch-predict"), course.Problem("parabola-minima"), course.Problem("bowl-minima"),
	}
	r := rand.New(rand.NewPCG(3, 4))
	for i := range files {
		draw := likeAnswers[i%len(likeAnswers)]
		width := 1 + r.IntN(6)
		book := bookOf(1, 4+r.IntN(3), func(*rand.Rand, int) string {
			cells := make([]string, width)
			for col := range cells {
				cells[col] = draw(r)
			}
			return strings.Join(cells, ";")
		})
		if _, pieces := findLists(course, book); pieces != nil {
			t.Errorf("%s is found in %v", pieces[0].Problem.ID, textsOf(book))
		}
	}
}

func textsOf(book *sheet.Book) []string {
	var texts []string
	for _, cell := range book.Sheets[0].Cells {
		texts = append(texts, cell.Text)
	}
	return texts
}
