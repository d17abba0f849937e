package locate

import (
	"cmp"
	"math"
	"slices"
	"sort"
)

// head is one of the first numbers of a field.
type head struct {
	value float64
	field int
}

// headsOf returns, for each line in order of value, the cells that are among the first few of their field.
func headsOf(sample [][]*Cell) [][]head {
	heads := make([][]head, 0, headLines)
	for field, cells := range sample {
		taken := 0
		for line := 0; line < len(cells) && taken < hopeless; line++ {
			if cell := cells[line]; cell != nil && isFinite(cell.value) && cell.value != 0 {
				for len(heads) <= line {
					heads = append(heads, make([]head, 0, len(sample)))
				}
				heads[line] = append(heads[line], head{cell.value, field})
				taken++
			}
		}
	}
	for _, line := range heads {
		slices.SortFunc(line, func(a, b head) int { return cmp.Compare(a.value, b.value) })
	}
	return heads
}

// suggestion is a lane that has not been counted yet.
type suggestion struct {
	column, shift int32
	multiple      float64
}

func (s suggestion) in(field int) lane {
	return lane{field: field, column: int(s.column), shift: int(s.shift), multiple: s.multiple}
}

// suggestions lists, by field, the lanes whose target is near one of its first cells. Only those are worth counting.
func (d *draft) suggestions(t *targets) [][]suggestion {
	const usualCount = 4
	suggested, space := make([][]suggestion, len(d.fields)), make([]suggestion, usualCount*len(d.fields))
	for field := range suggested {
		suggested[field] = space[field*usualCount:][:0:usualCount]
	}
	for column := range d.model.Columns {
		c := &d.model.Columns[column]
		if !c.Kind.IsShown() || c.Detail && !isEnoughOf(d.model.family(column), len(d.fields)) {
			continue
		}
		for _, shift := range []int{0, 1, -1} {
			l := suggestion{column: int32(column), shift: int32(d.shift() + shift), multiple: 1}
			d.suggest(l, t, suggested)
			for _, l.multiple = range c.Multiples {
				d.suggest(l, t, suggested)
			}
		}
	}
	return suggested
}

func (d *draft) suggest(l suggestion, t *targets, suggested [][]suggestion) {
	for line, heads := range d.heads {
		want := t.at(d.lines[line].row+int(l.shift)*d.pace.rows, int(l.column))
		if want == nil || len(heads) == 0 {
			continue
		}
		centre := want.ball
		if own := want.written; own != nil {
			centre = ball{own.value / own.Multiple, t.least.unit(own.Cell)}
		}
		value := centre.mid * l.multiple
		room := math.Abs(l.multiple)*(centre.radius+2*shareOfSurprise*math.Abs(centre.mid)) + 2*t.least.of(value)
		if value+room < heads[0].value || value-room > heads[len(heads)-1].value {
			continue
		}
		first := sort.Search(len(heads), func(i int) bool { return heads[i].value >= value-room })
		for _, h := range heads[first:] {
			if h.value > value+room {
				break
			}
			if own := suggested[h.field]; len(own) == 0 || own[len(own)-1] != l {
				suggested[h.field] = append(own, l)
			}
		}
	}
}
