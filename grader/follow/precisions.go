package follow

import (
	"slices"

	"stepcheck/grader/written"
	"stepcheck/reference"
	"stepcheck/reference/number"
)

// Precisions is how finely one table is worked.
type Precisions struct {
	// Least is what the problem asks for, and Typical and Finest what the student writes.
	Least, Typical, Finest written.Precision
	// coarsest is the least that the student might have worked with unseen.
	coarsest written.Precision
	// miscopied is how roughly the student may have gone on from a cell that they wrote down wrongly.
	miscopied written.Precision
	// coarseZero is what a 0 stands for in a table that has too few decimals throughout, and is otherwise only 0.
	coarseZero number.Interval
}

const (
	precisionSample = 400
	// unseenDigits is how many fewer digits than they write a student may keep in working that they do not show.
	unseenDigits = 2
	floatNoise   = 1e-12
)

func (k *Key) precisionsOf(work Work, least written.Precision) Precisions {
	rounded := make([]written.Value, 0, precisionSample/4)
	var exact []written.Value
	for _, row := range work.Rows {
		for column, entry := range row.Cells {
			switch {
			case entry == nil || !entry.IsNumber() || len(rounded) >= precisionSample:
			case k.Action(row.Index, column) != reference.WorkOut:
			case isNear(number.Point(entry.Number), k.Value(row.Index, column), floatNoise):
				exact = append(exact, entry.Value)
			default:
				rounded = append(rounded, entry.Value)
			}
		}
	}
	all := slices.Concat(rounded, exact)
	p := Precisions{Least: least, miscopied: least, coarseZero: written.CoarseZero(all, least)}
	p.Typical, p.Finest = written.Evident(all, least)
	// A value that is short because it is exact says nothing of how the student rounds.
	if len(rounded) > 0 {
		p.Typical, _ = written.Evident(rounded, least)
	}
	p.coarsest = written.Precision{
		Decimals: max(least.Decimals, p.Typical.Decimals-unseenDigits),
		Figures:  max(least.Figures, p.Typical.Figures-unseenDigits-1),
	}
	return p
}
