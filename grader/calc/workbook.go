package calc

import (
	"iter"
	"math"
	"strconv"

	"stepcheck/grader/sheet"
)

// Workbook reads each formula of a book once. It is not safe for concurrent use.
type Workbook struct {
	book     *sheet.Book
	formulas map[Cell]*Formula
	// Reads counts the cells that have been read, so that a caller can bound its work.
	Reads int
}

// Open prepares to read a book's formulas.
func Open(book *sheet.Book) *Workbook { return &Workbook{book: book, formulas: map[Cell]*Formula{}} }

// Formula returns a cell's formula, or nil where it has none that can be worked out here.
func (b *Workbook) Formula(at Cell) *Formula {
	f, isRead := b.formulas[at]
	if isRead {
		return f
	}
	if written := at.Sheet.Cell(at.Address).Formula; !written.IsZero() {
		if parsed, err := parse(b.book, at, written.Text()); err == nil {
			f = parsed
		}
	}
	b.formulas[at] = f
	return f
}

// Change is a way of working a formula again.
type Change struct {
	// Pointing gives some references other areas.
	Pointing map[*Reference]Area
	// Redone holds the formulas that are worked again too, where their saved values would otherwise be read.
	Redone map[Cell]*Formula
}

type working struct {
	*Workbook
	Change
	depth int
}

// Value works a formula out from the saved values of the cells that it reads. It is NaN where it has none.
func (b *Workbook) Value(f *Formula, change Change) float64 {
	return (&working{Workbook: b, Change: change}).value(f)
}

func (w *working) value(f *Formula) float64 {
	const deepest = 8 // a changed reference may lead round in a circle
	if w.depth == deepest {
		return math.NaN()
	}
	w.depth++
	defer func() { w.depth-- }()
	return f.root(w).numbers[0]
}

// largestRange is more cells than any problem has points.
const largestRange = 5000

func (w *working) read(ref *Reference) values {
	area, isChanged := w.Pointing[ref]
	if !isChanged {
		area = ref.Area
	}
	size := (area.To.Row - area.From.Row + 1) * (area.To.Col - area.From.Col + 1)
	if size < 1 || size > largestRange {
		return one(math.NaN())
	}
	w.Reads += size
	v := values{numbers: make([]float64, 0, size)}
	for at := range area.Cells() {
		if f := w.Redone[at]; f != nil {
			v.numbers = append(v.numbers, w.value(f))
			continue
		}
		number, err := strconv.ParseFloat(at.Sheet.Cell(at.Address).Text, 64)
		if err != nil {
			v.blanks++
		}
		v.numbers = append(v.numbers, number)
	}
	return v
}

// Cells yields an area's cells in reading order.
func (a Area) Cells() iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		for row := a.From.Row; row <= a.To.Row; row++ {
			for col := a.From.Col; col <= a.To.Col; col++ {
				if !yield(Cell{a.Sheet, sheet.Address{Row: row, Col: col}}) {
					return
				}
			}
		}
	}
}
