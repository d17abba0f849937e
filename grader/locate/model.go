package locate

import (
	"math"
	"slices"
	"sync"

	"stepcheck/grader/written"
	"stepcheck/reference"
	"stepcheck/reference/expr"
)

// Freedom is what a problem leaves open about a run.
type Freedom struct {
	// AnyStart is set where the start is whatever the first row has, and AnyLength where the run may stop anywhere.
	AnyStart, AnyLength bool
}

// Model is a recurrence, compiled to be looked for. It is safe for concurrent use.
type Model struct {
	*reference.Recurrence
	Freedom
	least    grain
	programs []expr.Program[ball]
	slots    []int
	state    []int // the State columns
	points   [][]float64
	families [][]int
	// data holds the size of each number that the problem gives.
	data map[float32]bool

	lexicon  func() *lexicon
	key      func() *targets
	mistaken func() []*Model
	// right is the model that this is a mistaken form of, or itself.
	right *Model
}

// keyRows is how much of the key is searched for. Further down, rounding has taken honest work away from it.
const keyRows = 100

// NewModel compiles a recurrence. least is the precision that the problem asks for.
func NewModel(r *reference.Recurrence, least written.Precision, freedom Freedom) *Model {
	m := compile(r, grainOf(least), freedom)
	m.right = m
	m.lexicon = sync.OnceValue(func() *lexicon { return newLexicon(r) })
	m.mistaken = sync.OnceValue(func() []*Model {
		var models []*Model
		for mistake, other := range r.Rewritings() {
			if mistake.Charge == reference.Method {
				models = append(models, compile(other, m.least, freedom))
				models[len(models)-1].right = m
			}
		}
		return models
	})
	return m
}

func compile(r *reference.Recurrence, least grain, freedom Freedom) *Model {
	m := &Model{Recurrence: r, Freedom: freedom, least: least, state: r.OfKind(reference.State)}
	parameters, slot := r.Values().Bindings(), r.Slots()
	m.programs = make([]expr.Program[ball], len(r.Columns))
	for at, column := range r.Columns {
		m.slots = append(m.slots, slot(column.Name))
		if column.Formula != nil {
			m.programs[at] = expr.Compile(column.Formula.Substitute(parameters), slot, exactly)
		}
	}
	for _, point := range r.Points {
		givens := make([]float64, len(point))
		for i, given := range point {
			givens[i] = given.Float64()
		}
		m.points = append(m.points, givens)
	}
	m.data = dataOf(r)
	m.families = familiesOf(r)
	m.key = sync.OnceValue(func() *targets { return m.solve() })
	return m
}

func dataOf(r *reference.Recurrence) map[float32]bool {
	data := map[float32]bool{}
	for _, p := range r.Parameters {
		data[sizeOf(p.Value.Float64())] = true
	}
	for _, given := range slices.Concat(r.Points...) {
		data[sizeOf(given.Float64())] = true
	}
	return data
}

// sizeOf is coarse enough to pass over a float's noise.
func sizeOf(value float64) float32 { return float32(math.Abs(value)) }

func (m *Model) solve() *targets {
	rows := make([]int, min(keyRows, m.lastRow())+1)
	for row := range rows {
		rows[row] = row
	}
	key := m.expect(nil, rows, grain{})
	key.drift = keyDrift
	return key
}

// Right returns the model that this is a mistaken form of, or itself.
func (m *Model) Right() *Model { return m.right }

// lastRow is the last that is marked.
func (m *Model) lastRow() int {
	if m.AnyLength {
		return reference.MaxRows * reference.MaxRows
	}
	return m.LastRow()
}

func (m *Model) kind(column int) reference.Kind { return m.Columns[column].Kind }

// extra is how many columns a mistaken model has before those of the right one.
func (m *Model) extra() int { return len(m.Columns) - len(m.right.Columns) }

// family lists the columns that differ from one only in which point, or which value of the state, they are of.
func (m *Model) family(column int) []int { return m.families[column] }

func familiesOf(r *reference.Recurrence) [][]int {
	type kin struct {
		quantity reference.Quantity
		belongs  expr.Name
	}
	kinOf := func(c reference.Column) kin {
		if c.Detail {
			return kin{c.Quantity, c.Belongs}
		}
		return kin{quantity: c.Quantity}
	}
	members := map[kin][]int{}
	for at, column := range r.Columns {
		members[kinOf(column)] = append(members[kinOf(column)], at)
	}
	families := make([][]int, len(r.Columns))
	for at, column := range r.Columns {
		families[at] = members[kinOf(column)]
	}
	return families
}
