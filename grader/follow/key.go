package follow

import (
	"stepcheck/reference"
	"stepcheck/reference/number"
)

// Key is a recurrence with its right values, ready to judge work against. It is safe for concurrent use.
type Key struct {
	*reference.Recurrence
	right  *Method
	values []number.Wide
}

// keyBits is ample for a key that is compared in float64.
const keyBits = 128

// Solve works the recurrence.
func Solve(r *reference.Recurrence) *Key {
	k := &Key{Recurrence: r, right: NewMethod(r), values: make([]number.Wide, 0, (r.LastRow()+1)*len(r.Columns))}
	r.Run(keyBits, func(_ int, values reference.Row) {
		for _, value := range values {
			k.values = append(k.values, value.Wide())
		}
	})
	return k
}

// Value returns the right value of a cell.
func (k *Key) Value(row, column int) number.Wide { return k.values[row*len(k.Columns)+column] }

// Feeds reports whether any later cell is worked from a column.
func (k *Key) Feeds(column int) bool { return k.right.steps[column].feeds }

// Right returns a copy of the right method, to vary.
func (k *Key) Right() *Method {
	method := *k.right
	return &method
}
