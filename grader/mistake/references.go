package mistake

import (
	"iter"
	"math"
	"slices"

	"stepcheck/grader/calculate"
	"stepcheck/grader/follow"
	"stepcheck/grader/report"
	"stepcheck/grader/sheet"
	"stepcheck/reference"
	"stepcheck/reference/number"
)

// Mistakes that a student's own formulas show. Each cell gets a hint of its own.
var (
	wrongReference      = &reference.Mistake{ID: "wrong-reference", Title: "A reference to the wrong cell"}
	unanchoredReference = &reference.Mistake{ID: "unanchored-reference", Title: "A missing $"}
	shortRange          = &reference.Mistake{ID: "short-range", Title: "A range that stops short"}
	typedOver           = &reference.Mistake{ID: "typed-over", Title: "A number typed over a formula",
		Hint: "This is a typed number, where the other rows have a formula. Fill the formula in here too."}
)

// tracer looks for the causes of wrong cells in the student's own formulas.
type tracer struct {
	*diagnoser
	books map[*sheet.Book]*calculate.Workbook
	// meanings says which cell of the recurrence each of the student's cells is.
	meanings map[calculate.Cell]spot
	// byColumn holds the marks of each column that are worked, and not copied.
	byColumn map[int][]int
}

type spot struct{ row, column int }

func cellOf(e *follow.Entry) calculate.Cell { return calculate.Cell{Sheet: e.Sheet, Address: e.At} }

func hasFormula(e *follow.Entry) bool { return e.Sheet != nil && !e.Sheet.Cell(e.At).Formula.IsZero() }

// newTracer returns nil where the work has no formulas.
func (d *diagnoser) newTracer() *tracer {
	if !slices.ContainsFunc(d.Marks, func(m follow.Mark) bool { return m.IsNumber() && hasFormula(m.Entry) }) {
		return nil
	}
	t := &tracer{d, map[*sheet.Book]*calculate.Workbook{}, map[calculate.Cell]spot{}, map[int][]int{}}
	for _, row := range d.Work.Rows {
		for column, entry := range row.Cells {
			if entry.IsWritten() {
				t.meanings[cellOf(entry)] = spot{row.Index, column}
			}
		}
	}
	for i, m := range d.Marks {
		if m.IsNumber() {
			t.meanings[cellOf(m.Entry)] = spot{m.Row, m.Column}
			t.byColumn[m.Column] = append(t.byColumn[m.Column], i)
		}
	}
	return t
}

func (t *tracer) book(e *follow.Entry) *calculate.Workbook {
	if t.books[e.Book] == nil {
		t.books[e.Book] = calculate.Open(e.Book)
	}
	return t.books[e.Book]
}

func (t *tracer) formula(mark int) *calculate.Formula {
	return t.book(t.Marks[mark].Entry).Formula(cellOf(t.Marks[mark].Entry))
}

// traced is a wrong cell with the repair that makes it right.
type traced struct {
	mark int
	repair
}

// addReferences names the wrong cells that another reference would make right. A formula that is filled is one cause.
func (t *tracer) addReferences() {
	const mostFailures = 12
	var groups [][]traced
	failures := map[int]int{}
	for i, m := range t.Marks {
		column := m.Column
		if !m.IsFaulty() || m.Working == nil || failures[column] == mostFailures {
			continue
		}
		r, found := t.repairFor(i)
		if !found {
			failures[column]++
			continue
		}
		at := slices.IndexFunc(groups, func(group []traced) bool { return t.isSameCause(group, traced{i, r}) })
		if at < 0 {
			at = len(groups)
			groups = append(groups, nil)
		}
		groups[at] = append(groups[at], traced{i, r})
	}
	for _, group := range slices.DeleteFunc(groups, t.isCoincidence) {
		var marks []int
		for _, member := range group {
			named := *member.mistake
			named.Hint = t.tell(member.mark, member.repair)
			t.Names[member.mark] = &named
			t.Marks[member.mark].Verdict = report.Wrong
			marks = append(marks, member.mark)
		}
		t.addCause(t.Names[marks[0]], t.withCopies(marks))
	}
}

// withCopies adds to the cells of a habit the wrong ones that have the same formula, and that no repair was found for.
func (t *tracer) withCopies(marks []int) []int {
	if t.rowsOf(marks) == 1 {
		return marks
	}
	for _, i := range t.wrongCopiesOf(marks[0]) {
		if t.Names[i] == nil {
			t.Names[i] = t.Names[marks[0]]
			marks = append(marks, i)
		}
	}
	slices.Sort(marks)
	return marks
}

// isCoincidence reports whether a repair works in only a few of the places where its formula is wrong.
func (t *tracer) isCoincidence(group []traced) bool {
	return 2*len(group) <= len(t.wrongCopiesOf(group[0].mark))
}

// wrongCopiesOf lists the wrong cells of a mark's column that have its formula.
func (t *tracer) wrongCopiesOf(mark int) []int {
	own := t.formula(mark)
	return slices.DeleteFunc(slices.Clone(t.byColumn[t.Marks[mark].Column]), func(i int) bool {
		return t.Marks[i].Verdict != report.Wrong || !own.IsCopyOf(t.formula(i))
	})
}

// addCause charges cells of one row as a slip, and those of several as a habit.
func (d *diagnoser) addCause(mistake *reference.Mistake, marks []int) {
	cause := Cause{Mistake: mistake, Charge: reference.Notation, Marks: marks}
	if d.rowsOf(marks) == 1 {
		cause.Charge = reference.Slip
	}
	d.Causes = append(d.Causes, cause)
}

func (t *tracer) isSameCause(group []traced, next traced) bool {
	const mostCompared = 60
	compared := group[:min(len(group), mostCompared)]
	return group[0].mistake == next.mistake && slices.ContainsFunc(compared, func(other traced) bool {
		isSameRow := t.Marks[other.mark].Row == t.Marks[next.mark].Row
		movesAlike := other.ref.From.Row-other.target().From.Row == next.ref.From.Row-next.target().From.Row
		isSameCell := other.ref.Area == next.ref.Area || other.target() == next.target()
		isOneRange := next.mistake == shortRange && t.quantityOf(other.mark) == t.quantityOf(next.mark)
		return next.formula.IsCopyOf(other.formula) || isSameCell || isOneRange || isSameRow && movesAlike
	})
}

// repairFor tries the cell's own formula, and then those of the cells that it reads which are not marked.
func (t *tracer) repairFor(mark int) (repair, bool) {
	m, own := t.Marks[mark], t.formula(mark)
	if own == nil || !m.IsNumber() {
		return repair{}, false
	}
	book := t.book(m.Entry)
	formulas := t.withHelpers(book, own)
	redone := map[calculate.Cell]*calculate.Formula{}
	for _, f := range formulas[1:] {
		redone[f.At] = f
	}
	gives := func(pointing map[*calculate.Reference]calculate.Area, wanted number.Interval) bool {
		value := book.Value(own, calculate.Change{Pointing: pointing, Redone: redone}) / m.Multiple()
		return !math.IsNaN(value) && wanted.Contains(number.Float(value))
	}
	if !gives(nil, m.Interval(t.Least)) { // the saved value is not this formula's
		return repair{}, false
	}
	for _, right := range t.targetsOf(m) {
		for r := range t.repairsAmong(mark, formulas) {
			if gives(r.pointing, right) {
				return r, true
			}
		}
	}
	return repair{}, false
}

// repairsAmong yields the repairs of each formula alone, and then those that are filled through its copies.
// The cell's own formula is the first.
func (t *tracer) repairsAmong(mark int, formulas []*calculate.Formula) iter.Seq[repair] {
	return func(yield func(repair) bool) {
		var tried []repair
		for _, f := range formulas {
			for r := range repairsOf(f, t.soundLike(mark, f)) {
				if !t.isWorthTrying(r, formulas[0]) {
					continue
				}
				if !yield(r) {
					return
				}
				tried = append(tried, r)
			}
		}
		for _, r := range tried {
			if filled, hasCopies := r.filledThrough(formulas[1:]); hasCopies && !yield(filled) {
				return
			}
		}
	}
}

// targetsOf lists what a repaired formula should give: the very value, or else one that its rounding could have moved.
func (t *tracer) targetsOf(m follow.Mark) []number.Interval {
	const sharpness = 200
	exact := number.Point(m.Expected).Widen(m.Expected.Abs().Scale(formulaNoise))
	rounded := m.Span.Widen(m.Interval(t.Least).Width())
	if rounded.Width().Scale(sharpness).Less(m.Number.Sub(m.Expected).Abs()) {
		return []number.Interval{exact, rounded}
	}
	return []number.Interval{exact}
}

// formulaNoise allows for a spreadsheet's other order of working.
const formulaNoise = 1e-7

// isWorthTrying leaves out a reference to an empty cell, which could only take a term away, and one to the cell itself.
func (t *tracer) isWorthTrying(r repair, own *calculate.Formula) bool {
	target := r.target()
	isCircular := target.Sheet == own.At.Sheet && target.Holds(own.At.Address)
	return !isCircular && target.Sheet.Cell(target.From).Text != "" && target.Sheet.Cell(target.To).Text != ""
}

// withHelpers lists a formula, and those of the unmarked cells that it is worked from, such as a sum or a z.
func (t *tracer) withHelpers(book *calculate.Workbook, own *calculate.Formula) []*calculate.Formula {
	const mostFormulas = 40
	formulas := []*calculate.Formula{own}
	for i := 0; i < len(formulas); i++ {
		for _, ref := range formulas[i].References {
			for at := range ref.Cells() {
				if len(formulas) == mostFormulas || at.Row > ref.From.Row+mostFormulas {
					break
				}
				_, isMarked := t.meanings[at]
				if f := book.Formula(at); !isMarked && f != nil && !slices.Contains(formulas, f) {
					formulas = append(formulas, f)
				}
			}
		}
	}
	// With round numbers, more than one repair may work. The likeliest is where a column's pattern breaks.
	var odd, regular []*calculate.Formula
	for _, f := range formulas[1:] {
		if breaksPattern(book, f) {
			odd = append(odd, f)
		} else {
			regular = append(regular, f)
		}
	}
	return slices.Concat(formulas[:1], odd, regular)
}

// breaksPattern reports whether the formulas above and below one are copies of each other, and it is not.
func breaksPattern(book *calculate.Workbook, f *calculate.Formula) bool {
	beside := func(rows int) *calculate.Formula {
		return book.Formula(calculate.Cell{Sheet: f.At.Sheet, Address: sheet.Address{Row: f.At.Row + rows, Col: f.At.Col}})
	}
	above := beside(-1)
	return above != nil && above.IsCopyOf(beside(1)) && !above.IsCopyOf(f)
}

// soundLike returns the formulas that stand as f does to the first and the nearest right cells of a mark's column.
func (t *tracer) soundLike(mark int, f *calculate.Formula) []*calculate.Formula {
	const each = 2
	m := t.Marks[mark]
	var before, after []*calculate.Formula
	for _, i := range t.byColumn[m.Column] {
		other := t.Marks[i]
		if !other.Verdict.Accepted() || other.Book != m.Book || len(after) == each {
			continue
		}
		at := sheet.Address{Row: other.At.Row + f.At.Row - m.At.Row, Col: other.At.Col + f.At.Col - m.At.Col}
		switch like := t.book(m.Entry).Formula(calculate.Cell{Sheet: other.Sheet, Address: at}); {
		case !f.IsLike(like):
		case i > mark:
			after = append(after, like)
		default:
			before = append(before, like)
		}
	}
	if len(before) > 2*each {
		before = slices.Delete(before, each, len(before)-each)
	}
	return append(before, after...)
}

// addFilledFormulas charges once for a formula that is wrong wherever it was filled, and that nothing else explains.
func (t *tracer) addFilledFormulas() {
	for _, i := range t.open() {
		first := t.formula(i)
		if first == nil || t.Names[i] != nil {
			continue
		}
		marks := slices.DeleteFunc(t.open(), func(k int) bool { return !first.IsCopyOf(t.formula(k)) })
		if t.rowsOf(marks) < 2 {
			continue
		}
		named := *wrongFormula
		named.Hint = "The formula " + quoted(first) + " is filled through the table. " +
			"Check it against the problem, term by term."
		for _, k := range marks {
			t.Names[k] = &named
		}
		t.addCause(&named, marks)
	}
}

// isTypedOver reports whether a cell is a bare number among formulas.
func (t *tracer) isTypedOver(mark int) bool {
	m := t.Marks[mark]
	typed, worked := 0, 0
	for _, i := range t.byColumn[m.Column] {
		switch other := t.Marks[i]; {
		case t.IsTaken(other) || other.IsRepeat != m.IsRepeat:
		case hasFormula(other.Entry):
			worked++
		default:
			typed++
		}
	}
	return !hasFormula(m.Entry) && !t.IsTaken(m) && m.Verdict == report.Wrong && worked >= 2*typed
}
