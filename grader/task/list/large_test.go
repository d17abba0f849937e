package list_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"stepcheck/fixtures/trial"
	"stepcheck/grader/follow"
	"stepcheck/grader/layout"
	"stepcheck/grader/report"
	"stepcheck/grader/sheet"
	"stepcheck/grader/task"
	"stepcheck/grader/task/formulas"
	"stepcheck/grader/task/minima"
	"stepcheck/grader/task/outcomes"
	"stepcheck/grader/task/predictions"
	"stepcheck/grader/task/regimes"
	"stepcheck/problems"
)

var listKinds = map[problems.Task]func(*task.Problem) task.Kind{
	problems.AskFormulas:    formulas.New,
	problems.AskMinima:      minima.New,
	problems.AskOutcomes:    outcomes.New,
	problems.AskPredictions: predictions.New,
	problems.AskRegimes:     regimes.New,
}

// bulk writes the large, ordinary things that stand beside answers, a sheet at a time.
var bulk = []struct {
	name          string
	sheets, lines int
	line          func(r *rand.Rand, i int) string
}{
	{"log", 1, 30_000, func(r *rand.Rand, i int) string {
		return fmt.Sprintf("Epoch %d: loss = %.5f lr = 0.01 w0 = %.4f", i, r.Float64(), r.Float64())
	}},
	{"prose", 1, 30_000, func(r *rand.Rand, _ int) string { return word(r) + " " + word(r) + " " + word(r) }},
	{"data", 1, 10_000, func(r *rand.Rand, _ int) string { return word(r) + ";" + numbers(r, 2) }},
	{"rows", 1, 2500, func(r *rand.Rand, _ int) string { return numbers(r, 6) }},
	{"blocks", 25, 168, func(r *rand.Rand, i int) string {
		const linesInBlock = 7
		switch i % linesInBlock {
		case 0:
			return "x;y;prediction;w;L"
		case linesInBlock - 1:
			return ""
		}
		return numbers(r, 5)
	}},
}

func word(r *rand.Rand) string {
	letters := make([]byte, 7)
	for i := range letters {
		letters[i] = byte('a' + r.IntN(26))
	}
	return string(letters)
}

func numbers(r *rand.Rand, count int) string {
	texts := make([]string, count)
	for i := range texts {
		texts[i] = fmt.Sprintf("%.3f", 12*r.Float64())
	}
	return strings.Join(texts, ";")
}

func bookOf(sheets, lines int, line func(*rand.Rand, int) string) *sheet.Book {
	r := rand.New(rand.NewPCG(1, 2))
	book := &sheet.Book{Name: "bulk"}
	for range sheets {
		page := &sheet.Sheet{}
		for row := range lines {
			for col, text := range strings.Split(line(r, row), ";") {
				if text != "" {
					page.Cells = append(page.Cells, sheet.Cell{At: sheet.Address{Row: row + 1, Col: col + 1}, Text: text})
				}
			}
		}
		book.Sheets = append(book.Sheets, page)
	}
	return book
}

// findLists looks for every list of the course, with nothing remembered.
func findLists(course *problems.Set, book *sheet.Book) (*task.Submission, []*task.Piece) {
	s := &task.Submission{Views: layout.Views(book, layout.Hints{}), Budget: &follow.Budget{}}
	var pieces []*task.Piece
	for _, p := range course.Problems {
		if prepare, isList := listKinds[p.Task]; isList {
			pieces = append(pieces, prepare(task.NewProblem(p, false)).Find(s)...)
		}
	}
	return s, pieces
}

func TestBulkIsNeitherAListNorTooLarge(t *testing.T) {
	t.Parallel()
	course := trial.Must(problems.Course())
	for _, b := range bulk {
		s, pieces := findLists(course, bookOf(b.sheets, b.lines, b.line))
		if s.Budget.IsSpent() || len(pieces) > 0 {
			t.Errorf("%s gives %d pieces; too large: %v", b.name, len(pieces), s.Budget.IsSpent())
		}
	}
}

func TestAListIsReadOnEitherSideOfALog(t *testing.T) {
	t.Parallel()
	const answers = "case;w*;L*\n5;-1;0.5\n6;10;-6\n\n"
	r := rand.New(rand.NewPCG(1, 2))
	for _, b := range bulk[:2] {
		var log strings.Builder
		for i := range b.lines {
			log.WriteString(b.line(r, i) + "\n")
		}
		for _, file := range []string{answers + log.String(), log.String() + "\n" + answers} {
			r := trial.Check(t, trial.Grader("parabola-minima"), "sep=;\n"+file)
			if right := trial.Having(r, report.Correct); len(right) != 4 {
				t.Errorf("beside the %s, the right cells are %v", b.name, right)
			}
		}
	}
}

func BenchmarkFindingListsInBulk(b *testing.B) {
	course := trial.Must(problems.Course())
	for _, each := range bulk {
		book := bookOf(each.sheets, each.lines, each.line)
		b.Run(each.name, func(b *testing.B) {
			for b.Loop() {
				findLists(course, book)
			}
		})
	}
}
