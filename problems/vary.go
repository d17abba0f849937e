package problems

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"

	"stepcheck/reference/expr"
	"stepcheck/reference/number"
)

// maxValues bounds the values that one constant may take.
const maxValues = 1_000_000

// Varying is a constant that differs between students.
type Varying struct {
	Name  expr.Name
	Count int
	// listed has its values, unless they run from `from` in steps of `by`.
	listed   []number.Number
	from, by number.Number
}

func (v Varying) value(i int) number.Number {
	if v.listed != nil {
		return v.listed[i]
	}
	return v.from.Add(v.by.Mul(number.Int(i)))
}

func (v Varying) equal(other Varying) bool {
	isSameRange := v.listed != nil || v.from.Equal(other.from) && v.by.Equal(other.by)
	return v.Name == other.Name && v.Count == other.Count && isSameRange &&
		slices.EqualFunc(v.listed, other.listed, number.Number.Equal)
}

// readVary reads [vary], in the order of the names.
func (b *builder) readVary() []Varying {
	var all []Varying
	var taken []expr.Name
	for _, written := range slices.Sorted(maps.Keys(b.file.Vary)) {
		key := "vary." + written
		v, err := readVarying(b.file.Vary[written])
		b.check(key, err)
		v.Name = b.names(key, []string{written}, taken...)[0]
		taken = append(taken, v.Name)
		all = append(all, v)
	}
	return all
}

var errNotVarying = errors.New("give a list, as in [0.02, 0.05], or a range, as in { from = 1, to = 4, by = 0.1 }")

// readVarying takes TOML's own types, since a list and a table are both allowed.
func readVarying(written any) (Varying, error) {
	switch written := written.(type) {
	case []any:
		v := Varying{Count: len(written)}
		for _, each := range written {
			value, err := tomlNumber(each)
			if err != nil {
				return v, err
			}
			v.listed = append(v.listed, value)
		}
		if v.Count > 0 {
			return v, nil
		}
	case map[string]any:
		if slices.Equal(slices.Sorted(maps.Keys(written)), []string{"by", "from", "to"}) {
			return readRange(written)
		}
	}
	return Varying{}, errNotVarying
}

func readRange(written map[string]any) (Varying, error) {
	from, fromErr := tomlNumber(written["from"])
	to, toErr := tomlNumber(written["to"])
	by, byErr := tomlNumber(written["by"])
	if fromErr != nil || toErr != nil || byErr != nil {
		return Varying{}, errNotVarying
	}
	if by.Sign() <= 0 || to.Cmp(from) < 0 {
		return Varying{}, errors.New("by must be above 0, and to must not be below from")
	}
	strides := math.Round(to.Sub(from).Div(by).Float64())
	if strides >= maxValues {
		return Varying{}, fmt.Errorf("a range may have up to %d values", maxValues)
	}
	v := Varying{Count: int(strides) + 1, from: from, by: by}
	if v.value(v.Count-1).Cmp(to) > 0 {
		v.Count--
	}
	return v, nil
}

func tomlNumber(written any) (number.Number, error) {
	switch written := written.(type) {
	case int64:
		return readNumber(strconv.FormatInt(written, 10))
	case float64:
		// The shortest decimal that gives the float is the one that was written.
		return readNumber(strconv.FormatFloat(written, 'g', -1, 64))
	case string:
		return readNumber(written)
	}
	return number.Number{}, errNotVarying
}
