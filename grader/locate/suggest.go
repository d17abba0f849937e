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
	var heads [][]head
	for field, cells := range sample {
		taken := 0
		for line := 0; line < len(cells) && taken < hopeless; line++ {
			if cell := cells[line]; cell != nil && isFinite(cell.value) && cell.value != 0 {
				for len(heads) <= line {
					heads = append(heads, nil)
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

// suggestions lists, by field, the lanes whose target is near one of its first cells. Only those are worth counting.
func (d *draft) suggestions(t *targets) [][]lane {
	suggested := make([][]lane, len(d.fields))
	for column := range d.model.Columns {
		c := &d.model.Columns[column]
		if !c.Kind.IsShown() || c.Detail && !isEnoughOf(d.model.family(column), len(d.fields)) {
			continue
		}
		for _, shift := range []int{0, 1, -1} {
			l := lane{column: column, shift: d.shift() + shift, multiple: 1}
			d.suggest(l, t, suggested)
			for _, l.multiple = range c.Multiples {
				d.suggest(l, t, suggested)
			}
		}
	}
	return suggested
}

func (d *draft) suggest(l lane, t *targets, suggested [][]lane) {
	for line, heads := range d.heads {
		want := t.at(d.rowOf(l, line), l.column)
		if want == nil || heads == nil {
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
			l.field = h.field
			if own := suggested[h.field]; len(own) == 0 || own[len(own)-1] != l {
				suggested[h.field] = append(own, l)
			}
		}
	}
}
