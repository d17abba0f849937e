package locate

import (
	"slices"

	"stepcheck/grader/written"
	"stepcheck/reference"
)

// Find is a cell of the student's, taken as a multiple of one cell of the recurrence. A blank one is missing.
type Find struct {
	*Cell
	Row, Column int
	Multiple    float64
	// Old marks a value of the state that is written as what the next row starts from.
	Old bool
}

// Reading is one run as a student wrote it.
type Reading struct {
	Model *Model
	// Frame is where it begins. It is nil where the cells stand on no stride.
	Frame *Frame
	// Finds is in the order of the recurrence. Of several for one cell, the first is where it was worked out.
	Finds []Find
	Parts []Part
	Evidence
	// ByPass is set where each line is a whole pass.
	ByPass bool
	// Beyond is set where the run goes on past the end of the problem, and Surplus holds the numbers there.
	Beyond  bool
	Surplus []*Cell
	// isSound is set where most of each column of the state follows from the row before.
	isSound bool
	// isSparse is set where many lines of a table hold no new state, so that they may be blocks.
	isSparse bool
	// isPatchy is set where only some columns of the state follow, and no header vouches for the rest.
	isPatchy bool
}

// Part is a table, or a series of blocks, that holds some of a run.
type Part struct {
	Origins []Place
	Stride  Place
	Fields  []Field
	IsTable bool
}

// Field is what stands at one offset from each origin. Column is negative where it was set aside.
type Field struct {
	Offset   Place
	Header   string
	Column   int
	Multiple float64
	// Lag is how many lines earlier than the line's working its row is.
	Lag       int
	IsCounter bool
	// Varies is set where it holds numbers that change from line to line, as work does.
	Varies bool
}

// At is the field's place from an origin.
func (f Field) At(origin Place) Place { return origin.plus(f.Offset) }

// Evidence is what shows a reading to be work on its model.
type Evidence struct {
	// Anchored is set where its numbers fit the model beyond chance, and Mistaken where they fit a known mistake.
	Anchored, Mistaken bool
	// Fitting counts the cells that follow from the student's own state.
	Fitting int
	// Points counts the rows that hold the model's givens, less those that hold others.
	Points int
	// Named counts the fields whose headers name their columns.
	Named int
	// HasOwnNames is set where the state is headed as the problem names it.
	HasOwnNames bool
	// Complete is set where it reaches the last row.
	Complete bool
}

// add takes in the cells of a draft that are within the problem's rows.
func (r *Reading) add(d *draft, finds []Find) {
	last := r.Model.lastRow()
	// A line with working where the start has none is something else, such as the subscripts of a header.
	isNoStart := slices.ContainsFunc(finds, func(f Find) bool {
		isSkipped := f.Row == 0 && r.Model.Action(0, f.Column) == reference.Skip
		return d.missesStart && isSkipped && f.IsNumber() && f.value != 0
	})
	r.Finds = slices.Grow(r.Finds, len(finds))
	for _, find := range finds {
		switch {
		case find.Row == 0 && isNoStart:
		case find.Row > last:
			r.Beyond = r.Beyond || find.isNumber() && r.Model.kind(find.Column) == reference.State
		case r.Model.Action(find.Row, find.Column) != reference.Skip:
			r.Finds = append(r.Finds, find)
		}
	}
	sortFinds(r.Finds)
	r.Complete = r.Model.AnyLength || r.reaches(max(1, last-oneIf(!r.Model.StateFirst)))
	r.Parts = append(r.Parts, d.part())
}

// reaches reports whether each column of the state is written in a row, or in a later one.
func (r *Reading) reaches(row int) bool {
	return !slices.ContainsFunc(r.Model.state, func(column int) bool {
		for i := len(r.Finds) - 1; i >= 0 && r.Finds[i].Row >= row; i-- {
			if r.Finds[i].Column == column && r.Finds[i].isNumber() {
				return false
			}
		}
		return true
	})
}

func (r *Reading) points() int {
	wrong := map[int]bool{}
	for _, f := range r.Finds {
		if r.Model.kind(f.Column) == reference.Given && f.IsNumber() {
			given := r.Model.points[r.Model.PointOf(f.Row)][r.Model.Columns[f.Column].Index]
			wrong[f.Row] = wrong[f.Row] || max(given-f.value, f.value-given) > r.Model.least.unit(f.Cell)
		}
	}
	points := 0
	for _, isWrong := range wrong {
		points += 1 - 2*oneIf(isWrong)
	}
	return points
}

// merit counts the cells that follow from the student's own, less those that do not, for choosing between readings.
func (r *Reading) merit() int {
	last := r.Finds[len(r.Finds)-1].Row
	sampled := min(last, sampleLines*r.Model.RowsPerPass())
	t, net := r.expect(0, sampled, r.Model.least, true), 0
	for i, f := range r.Finds {
		isRepeat := i > 0 && r.Finds[i-1].Row == f.Row && r.Finds[i-1].Column == f.Column
		if want := t.at(f.Row, f.Column); want != nil && f.IsNumber() && !want.isCopied && !isRepeat {
			_, matches := t.match(f.Cell, want, f.Multiple)
			net += 2*oneIf(matches) - 1
		}
	}
	return net * (last + 1) / (sampled + 1)
}

// Work returns the cells that the student worked out, which no other reading can have.
func (r *Reading) Work() []*Cell {
	cells := make([]*Cell, 0, len(r.Finds))
	for _, f := range r.Finds {
		if f.isNumber() && r.Model.kind(f.Column) != reference.Given {
			cells = append(cells, f.Cell)
		}
	}
	return cells
}

// Size counts the cells of the recurrence that the student worked out, however often each is written.
func (r *Reading) Size() int {
	size := 0
	for i, f := range r.Finds {
		isRepeat := i > 0 && r.Finds[i-1].Row == f.Row && r.Finds[i-1].Column == f.Column
		size += oneIf(f.isNumber() && !isRepeat && r.Model.Action(f.Row, f.Column) == reference.WorkOut)
	}
	return max(size, 1)
}

// isAttempt reports whether there is more than a template gives.
func (r *Reading) isAttempt() bool {
	return slices.ContainsFunc(r.Finds, func(f Find) bool {
		isFilled := f.isNumber() || f.Kind == written.Unreadable && !f.isWords
		return isFilled && (r.Model.AnyLength || r.Model.Action(f.Row, f.Column) == reference.WorkOut)
	})
}
