package descent

import (
	"fmt"
	"slices"

	"stepcheck/reference"
	"stepcheck/reference/expr"
	"stepcheck/reference/number"
)

// A row of a run in mini-batches has all the points of its batch as its givens. A short last batch is filled up
// with copies of its first point, and further givens say which points count, and how many do.
const (
	isCounted expr.Name = "counts"
	batchSize expr.Name = "@size"
)

// InBatches reports whether a pass takes several steps, each over some of the points.
func (d Descent) InBatches() bool { return d.Batch > 0 && d.Batch < len(d.Data) }

// pointsInStep is how many points a whole step looks at.
func (d Descent) pointsInStep() int {
	switch {
	case d.InBatches():
		return d.Batch
	case d.PerPoint():
		return 1
	}
	return len(d.Data)
}

// pointsInShortBatch is 0 where all the batches are whole.
func (d Descent) pointsInShortBatch() int {
	if !d.InBatches() {
		return 0
	}
	return len(d.Data) % d.Batch
}

// overStep sums a term for each point of a step, or averages them.
func (b builder) overStep(term func(point int) *expr.Expr) *expr.Expr {
	short := b.pointsInShortBatch()
	total := term(0)
	for i := 1; i < b.pointsInStep(); i++ {
		if short > 0 && i >= short {
			total = total.Add(expr.Var(reference.DatumOf(isCounted, i)).Mul(term(i)))
		} else {
			total = total.Add(term(i))
		}
	}
	switch {
	case b.Update != Mean:
		return total
	case short > 0:
		return total.Div(expr.Var(batchSize))
	}
	return total.Div(expr.Int(b.pointsInStep()))
}

// batchGiven is one given of a batch's row. Its datum is "" where it is not of the data.
type batchGiven struct {
	name, datum expr.Name
	label       string
	value       number.Number
}

// givensOfBatch lists the givens of the batch that begins with a point.
func (b builder) givensOfBatch(first int) []batchGiven {
	size := min(b.Batch, len(b.Data)-first)
	var givens []batchGiven
	for i := range b.Batch {
		point, counts := first+i, 1
		if i >= size {
			point = first
			counts = 0
		}
		for k, given := range b.Givens() {
			givens = append(givens, batchGiven{
				name: reference.DatumOf(given, i), datum: reference.DatumOf(given, point),
				label: fmt.Sprintf("%s of point %d", given, i+1), value: b.Data[point][k],
			})
		}
		if short := b.pointsInShortBatch(); short > 0 && i >= short {
			label := fmt.Sprintf("[there is a point %d]", i+1)
			name := reference.DatumOf(isCounted, i)
			givens = append(givens, batchGiven{name: name, label: label, value: number.Int(counts)})
		}
	}
	if b.pointsInShortBatch() > 0 {
		givens = append(givens, batchGiven{name: batchSize, label: "[points in the batch]", value: number.Int(size)})
	}
	return givens
}

// divideIntoBatches gives r a point for each batch, and the columns that hold it.
func (b builder) divideIntoBatches(r *recurrence) {
	var columns []reference.Column
	for k, given := range b.givensOfBatch(0) {
		columns = append(columns, reference.Column{
			Name: given.name, Kind: reference.Given, Quantity: Givens, Index: k, Label: given.label, Detail: true,
		})
	}
	r.Columns = slices.Concat(columns, r.Columns)
	for first := 0; first < len(b.Data); first += b.Batch {
		var point reference.Point
		var data []expr.Name
		for _, given := range b.givensOfBatch(first) {
			point = append(point, given.value)
			data = append(data, given.datum)
		}
		r.Points = append(r.Points, point)
		r.Batches = append(r.Batches, data)
	}
}
