package locate

import (
	"slices"

	"stepcheck/reference"
)

// expect works some rows of the recurrence from the reading's own cells, or from its state alone.
func (r *Reading) expect(firstRow, lastRow int, g grain, fromAll bool) *targets {
	var own []Find
	for _, f := range r.Finds {
		if f.Row <= lastRow && f.IsNumber() && (fromAll || r.Model.kind(f.Column) == reference.State) {
			own = append(own, f)
		}
	}
	var rows []int
	for row := firstRow; row <= min(lastRow, r.Model.lastRow()); row++ {
		rows = append(rows, row)
	}
	return r.Model.expect(own, rows, g)
}

// absent lists the columns of working that the reading does not show.
func (r *Reading) absent() []int {
	isShown := make([]bool, len(r.Model.Columns))
	for _, f := range r.Finds {
		isShown[f.Column] = isShown[f.Column] || f.isNumber()
	}
	kinds := r.Model.OfKind(reference.State, reference.Memory, reference.Working)
	return slices.DeleteFunc(kinds, func(at int) bool { return isShown[at] })
}

// addWorking looks for the reading's working on other strides, as where blocks stand beside a summary.
func (s *Search) addWorking(r *Reading) {
	const mostParts, rowsFollowed = 4, 300
	g := r.Frame.grain(r.Model.least)
	t := r.expect(0, min(r.Finds[len(r.Finds)-1].Row, rowsFollowed), g, false)
	for range mostParts {
		b := s.newBallot(s.isUnused)
		b.seek(r.Model, t, r.absent())
		if !slices.ContainsFunc(b.frames(r.Model), func(f *Frame) bool { return s.addPart(r, f, t) }) {
			return
		}
	}
}

func (s *Search) addPart(r *Reading, f *Frame, t *targets) bool {
	isAnotherRun := func(other *Reading) bool { return other != r && other.Finds[0].Sheet == f.origins[1].Sheet }
	if f.origins[1].Sheet != r.Finds[0].Sheet && slices.ContainsFunc(s.anchored, isAnotherRun) {
		return false
	}
	d := newDraft(f, r.Model, pace{1, noField, noField}, grain{}, s.isUnused)
	lines := []line{{f.origins[0], 0}}
	for row := 1; row < len(t.rows); row++ {
		lines = append(lines, line{f.originAfter(lines[row-1].origin), row})
	}
	d.setLines(lines)
	d.findWorking(t, finally)
	// Among so many fields, some fit once by chance. A family's line is no chance.
	d.others = slices.DeleteFunc(d.others, func(l lane) bool { return l.fits < 2 && !d.model.Columns[l.column].Detail })
	d.lineUpFamilies()
	d.others = slices.DeleteFunc(d.others, func(l lane) bool { return l.fits == 1 && !d.standsInLine(l) })
	d.dropStrays()
	absent := r.absent()
	// Another attempt has a state of its own. A copy of this one's may differ in a single row, which is a slip.
	const mostMiscopied = 1
	var added tally
	miscopied := 0
	for _, l := range d.others {
		if slices.Contains(absent, l.column) {
			l.bits = d.netBits(l)
			added.add(l.tally)
		} else if r.Model.kind(l.column) == reference.State {
			miscopied = max(miscopied, l.misses)
		}
	}
	if added.bits < s.chance()+margin || miscopied > mostMiscopied {
		return false
	}
	if d.lines = d.ofTheRun(lines, t); len(d.lines) == 0 {
		return false
	}
	isSpare := func(f Find) bool { return !s.isUnused(f.Cell) || t.at(f.Row, f.Column) == nil }
	r.add(d, slices.DeleteFunc(d.finds(), isSpare))
	r.Fitting += added.fits
	s.use(r)
	return true
}

// ofTheRun keeps the lines in which most cells fit, and those that look just like the line before, if that is kept.
func (d *draft) ofTheRun(lines []line, t *targets) []line {
	var kept []line
	for i, at := range lines {
		fitting, alike := 0, 0
		followsKept := len(kept) > 0 && kept[len(kept)-1] == lines[i-1]
		for _, l := range d.others {
			cell, want := d.cell(at.origin, l.field), t.at(at.row+l.shift, l.column)
			if !cell.isNumber() || want == nil {
				continue
			}
			_, matches := t.match(cell, want, l.multiple)
			fitting += 2*oneIf(matches) - 1
			if followsKept {
				alike += oneIf(d.index.looksLike(cell.Place, lines[i-1].origin.plus(d.fields[l.field].offset)))
			}
		}
		if fitting > 0 || 2*alike > len(d.others) {
			kept = append(kept, at)
		}
	}
	return kept
}
