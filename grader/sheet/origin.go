package sheet

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Origin is where a person would look for something in a file that has no grid, as in "cell 7, output line 12".
type Origin struct {
	Part   string // "cell 7", or empty in a file of one part
	Unit   string // "output line"
	Number int
	// IsCode is set for what was taken from a program, which need not be what the program then used.
	IsCode bool
}

func (o Origin) String() string { return o.naming(o.Unit, strconv.Itoa(o.Number)) }

func (o Origin) naming(unit, numbers string) string {
	return strings.TrimPrefix(o.Part+", ", ", ") + unit + " " + numbers
}

func (o Origin) isBeside(other Origin) bool { return o.Part == other.Part && o.Unit == other.Unit }

// Stretch is the cells from one address up to the next Stretch, which all have one origin.
type Stretch struct {
	From Address
	Origin
}

// Origins is in reading order. It is nil for a spreadsheet, whose cells go by their addresses.
type Origins []Stretch

// Of returns the origin of a cell. It is zero where there is none.
func (o Origins) Of(at Address) Origin {
	i, found := slices.BinarySearchFunc(o, at, func(s Stretch, at Address) int { return s.From.Compare(at) })
	startsItsRow := i < len(o) && o[i].From.Row == at.Row && (i == 0 || o[i-1].From.Row < at.Row)
	switch {
	case at == Address{}:
		return Origin{}
	case found || startsItsRow:
		return o[i].Origin
	case i == 0:
		return Origin{}
	}
	return o[i-1].Origin
}

// Name says where a person would look for a cell.
func (o Origins) Name(at Address) string {
	if origin := o.Of(at); origin != (Origin{}) {
		return origin.String()
	}
	return at.String()
}

// NameRange says where a person would look for some cells.
func (o Origins) NameRange(r Range) string {
	first := o.Of(r.From)
	last := o.Of(r.To)
	switch {
	case first == Origin{}:
		return r.String()
	case first == last:
		return first.String()
	case first.isBeside(last):
		return first.naming(first.Unit+"s", fmt.Sprintf("%d–%d", first.Number, last.Number))
	}
	return first.String() + " to " + last.String()
}

// NameAll lists up to most places, each once, and counts the rest.
func (o Origins) NameAll(cells []Address, most int) string {
	if o != nil {
		cells = slices.CompactFunc(slices.Clone(cells), func(a, b Address) bool { return o.Of(a) == o.Of(b) })
	}
	named := cells[:min(len(cells), most)]
	names := make([]string, len(named))
	for i, at := range named {
		origin := o.Of(at)
		switch {
		case o == nil:
			names[i] = at.String()
		case i > 0 && origin.isBeside(o.Of(named[i-1])):
			names[i] = strconv.Itoa(origin.Number)
		case i+1 < len(named) && origin.isBeside(o.Of(named[i+1])):
			names[i] = origin.naming(origin.Unit+"s", strconv.Itoa(origin.Number))
		default:
			names[i] = origin.String()
		}
	}
	if len(cells) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names, ", "), len(cells)-most)
	}
	return strings.Join(names, ", ")
}
