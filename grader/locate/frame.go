package locate

import (
	"slices"
	"strconv"
	"strings"

	"stepcheck/grader/sheet"
	"stepcheck/grader/written"
)

// Frame is cells that repeat along a stride: the lines of a table, or blocks, or sheets. It knows nothing of
// what they mean. Each field is at one offset from every origin.
type Frame struct {
	index   *Index
	axis    axis
	stride  Place
	origins []Place
	fields  []field
	// isTable is set for lines under one another, whose fields may have headers.
	isTable bool
	// top is the origin of the first line of the header, or of the numbers.
	top Place
	// keeps says which lines belong to it, where it is one of several runs in a table.
	keeps func(origin Place) bool
}

type field struct {
	offset Place
	// headers holds the words over it, nearest first.
	headers []string
	// isCore is set where no blank column parts it from the numbers that the frame was found by.
	isCore bool
	// isTold is set where the user gave its header.
	isTold bool
}

func (f *Frame) cell(origin Place, field int) *Cell {
	return f.index.at(origin.plus(f.fields[field].offset))
}

// Sheet is the one that the frame begins on.
func (f *Frame) Sheet() Sheet { return f.index.Sheets[f.origins[0].Sheet] }

// IsSideways reports whether the frame's lines are columns.
func (f *Frame) IsSideways() bool { return f.axis == across }

// Range holds the frame's header and its core, on its first sheet.
func (f *Frame) Range() sheet.Range {
	var whole sheet.Range
	last := f.origins[len(f.origins)-1]
	for _, field := range f.fields {
		if field.isCore {
			whole = whole.Including(f.top.plus(field.offset).Address()).Including(last.plus(field.offset).Address())
		}
	}
	return whole
}

// Headed is one column of a table, as a person sees it.
type Headed struct {
	// Position is the column's number, or the row's in a table on its side.
	Position int
	// Header is the words just over it, and Group those over them.
	Header, Group string
	IsCore        bool
}

func (f *Frame) position(field field) int { return f.axis.other().line(field.offset) }

// Columns lists a table's columns. Other frames have none.
func (f *Frame) Columns() []Headed {
	var columns []Headed
	for _, field := range f.fields {
		if f.isTable && field.offset.Part <= 1 {
			headers := append(slices.Clone(field.headers), "", "")
			columns = append(columns, Headed{f.position(field), headers[0], headers[1], field.isCore})
		}
	}
	return slices.CompactFunc(columns, func(a, b Headed) bool { return a.Position == b.Position })
}

// WithColumns returns the table with only some of its columns, under the headers given.
func (f *Frame) WithColumns(columns []Headed) *Frame {
	narrow := *f
	narrow.fields = nil
	for _, field := range f.fields {
		if at := slices.IndexFunc(columns, func(c Headed) bool { return c.Position == f.position(field) }); at >= 0 {
			field.headers = []string{columns[at].Header, columns[at].Group}
			field.isCore = columns[at].IsCore
			narrow.fields = append(narrow.fields, field)
		}
	}
	return &narrow
}

// Latest returns a column's first cell in the frame, or else the nearest above: a setting is often written once.
func (f *Frame) Latest(c Headed) sheet.Cell {
	offset := f.axis.other().step(c.Position)
	for _, origin := range f.origins {
		if cell := f.index.at(origin.plus(offset)); cell != nil {
			return f.Sheet().Cell(cell.Address())
		}
	}
	const furthestBack = 100_000
	for back := 1; back < min(f.axis.line(f.origins[0]), furthestBack) && f.keeps != nil; back++ {
		if cell := f.index.at(f.origins[0].plus(offset).minus(f.axis.step(back))); cell != nil {
			return f.Sheet().Cell(cell.Address())
		}
	}
	return sheet.Cell{}
}

// Split parts a table into the groups of lines that have the same text in some columns. A blank repeats the line above.
func (f *Frame) Split(by []Headed) []*Frame {
	var groups [][]Place
	groupOf := map[string]int{}
	texts := make([]string, len(by))
	for _, origin := range f.origins {
		for i, c := range by {
			if cell := f.index.at(origin.plus(f.axis.other().step(c.Position))); cell != nil {
				texts[i] = cell.Text
			}
		}
		key := strings.Join(texts, "\x00")
		if _, isKnown := groupOf[key]; !isKnown {
			groupOf[key] = len(groups)
			groups = append(groups, nil)
		}
		groups[groupOf[key]] = append(groups[groupOf[key]], origin)
	}
	// A column with a new value in most lines is no setting.
	if len(groups) == 1 || len(groups)*2 > len(f.origins) {
		return []*Frame{f}
	}
	frames := make([]*Frame, len(groups))
	for i, origins := range groups {
		frames[i] = f.only(origins)
	}
	return frames
}

// Stretches parts a table where its count begins again, and at the lines that isAside picks by their number.
func (f *Frame) Stretches(isAside func(line int) bool) []*Frame {
	var stretches [][]Place
	counter, last, isOpen := f.counter(), 0, false
	for _, origin := range f.origins {
		if isAside(f.axis.line(origin)) {
			isOpen = false
			continue
		}
		if n, isCount := f.countAt(origin, counter); isCount {
			isOpen = isOpen && (n > 1 || n >= last)
			last = n
		}
		if !isOpen {
			stretches = append(stretches, nil)
			isOpen = true
		}
		stretches[len(stretches)-1] = append(stretches[len(stretches)-1], origin)
	}
	if len(stretches) == 1 && len(stretches[0]) == len(f.origins) {
		return []*Frame{f}
	}
	frames := make([]*Frame, len(stretches))
	for i, origins := range stretches {
		frames[i] = f.only(origins)
	}
	return frames
}

func (f *Frame) countAt(origin Place, counter int) (int, bool) {
	if counter == noField {
		return 0, false
	}
	return count(f.cell(origin, counter))
}

// only returns the frame of some lines, in order, beyond which no run goes on.
func (f *Frame) only(origins []Place) *Frame {
	part := f.from(origins)
	part.keeps = func(origin Place) bool {
		_, found := slices.BinarySearchFunc(origins, origin, Place.compare)
		return found
	}
	return part
}

// Lines counts the frame's lines.
func (f *Frame) Lines() int { return len(f.origins) }

// IsCounted reports whether a field numbers the lines.
func (f *Frame) IsCounted() bool { return f.counter() != noField }

// Above returns the cell just over a column's first line.
func (f *Frame) Above(c Headed) sheet.Cell {
	return f.Sheet().Cell(f.origins[0].minus(f.stride).plus(f.axis.other().step(c.Position)).Address())
}

// Series returns the first numbers of each field that changes from line to line, as far as the lines count by ones.
func (f *Frame) Series() [][]written.Value {
	var all [][]written.Value
	counter := f.counter()
	first, _ := f.countAt(f.origins[0], counter)
	for i, field := range f.fields {
		var values []written.Value
		for k, origin := range f.origins[:min(len(f.origins), headLines)] {
			n, isCounted := f.countAt(origin, counter)
			cell := f.cell(origin, i)
			if cell == nil || !cell.IsNumber() || isCounted && n != first+k {
				break
			}
			values = append(values, cell.Value)
		}
		changes := slices.ContainsFunc(values, func(v written.Value) bool { return v.Number != values[0].Number })
		if changes && field.isCore && i != counter {
			all = append(all, values)
		}
	}
	return all
}

// from returns the frame of some later lines, which has the same header.
func (f *Frame) from(origins []Place) *Frame {
	rest := *f
	rest.origins = origins
	if origins[0] != f.origins[0] {
		rest.top = origins[0]
	}
	return &rest
}

// labelOf reads a field's header. A cell of several numbers has a header for each, or one for them all.
func (f *Frame) labelOf(i int, m *Model) label {
	field, lexicon := f.fields[i], m.right.lexicon()
	for _, header := range field.headers {
		forms := []string{header}
		if part := field.offset.Part; part > 0 {
			forms = []string{nthName(header, part), header + strconv.Itoa(part)}
		}
		for _, form := range forms {
			if found := lexicon.read(form); found.columns != nil {
				found.isOwn = found.isOwn && (field.offset.Part == 0 || form == forms[0])
				return found
			}
		}
	}
	return label{}
}

// nthName returns one name from a header such as "(x, y)".
func nthName(header string, n int) string {
	if names := strings.Split(header, ","); len(names) > 1 && n <= len(names) {
		return names[n-1]
	}
	return ""
}

// grain is how the numbers of the first lines are typically rounded.
func (f *Frame) grain(least grain) grain {
	values := make([]written.Value, 0, headLines*len(f.fields))
	for _, origin := range f.origins[:min(len(f.origins), headLines)] {
		for i := range f.fields {
			if cell := f.cell(origin, i); cell != nil && cell.IsNumber() {
				values = append(values, cell.Value)
			}
		}
	}
	const oneDigit = 1
	typical, _ := written.Evident(values, written.Precision{Decimals: oneDigit + 1, Figures: oneDigit + 2})
	own := grainOf(typical)
	return grain{min(own.absolute, least.absolute), min(own.relative, least.relative)}
}
