package mistake

import (
	"cmp"
	"iter"
	"maps"
	"slices"

	"gonum.org/v1/gonum/stat/combin"

	"stepcheck/grader/calculate"
	"stepcheck/grader/sheet"
	"stepcheck/reference"
)

// repair is a change to the references of one formula that might make a wrong cell right.
type repair struct {
	mistake *reference.Mistake
	formula *calculate.Formula
	// ref is the first reference that is changed, which is the one that the feedback names.
	ref      *calculate.Reference
	pointing map[*calculate.Reference]calculate.Area
}

func (r repair) target() calculate.Area { return r.pointing[r.ref] }

func repairOf(mistake *reference.Mistake, f *calculate.Formula, ref *calculate.Reference, to calculate.Area) repair {
	pointing := map[*calculate.Reference]calculate.Area{}
	for _, other := range f.References {
		if other.Area == ref.Area {
			pointing[other] = to
		}
	}
	return repair{mistake, f, ref, pointing}
}

// filledThrough makes the same repair in each of some formulas that is a copy of this one.
func (r repair) filledThrough(others []*calculate.Formula) (filled repair, hasCopies bool) {
	filled = r
	for _, other := range others {
		if other == r.formula || !other.IsCopyOf(r.formula) {
			continue
		}
		if !hasCopies {
			filled.pointing = maps.Clone(r.pointing)
			hasCopies = true
		}
		for i, ref := range r.formula.References {
			if to, isChanged := r.pointing[ref]; isChanged {
				moved := calculate.Reference{Area: to, RowIsFixed: ref.RowIsFixed, ColumnIsFixed: ref.ColumnIsFixed}
				filled.pointing[other.References[i]] = moved.CopiedTo(r.formula.At, other.At)
			}
		}
	}
	return filled, hasCopies
}

// repairsOf yields the repairs of a formula, the likeliest first. sound holds its like in the rows that are right.
func repairsOf(f *calculate.Formula, sound []*calculate.Formula) iter.Seq[repair] {
	return func(yield func(repair) bool) {
		for _, model := range sound {
			if f.IsCopyOf(model) && !yieldAll(yield, unslid(f, model)) {
				return
			}
		}
		for _, more := range []func(*calculate.Formula) []repair{lengthened, unfixed} {
			if !yieldAll(yield, more(f)) {
				return
			}
		}
		for _, model := range sound {
			if f.IsLike(model) && !yieldAll(yield, asIn(f, model)) {
				return
			}
		}
		yieldAll(yield, shifted(f))
	}
}

func yieldAll(yield func(repair) bool, repairs []repair) bool {
	return !slices.ContainsFunc(repairs, func(r repair) bool { return !yield(r) })
}

// unslid puts back each set of the references that have slid since the formula that was filled.
func unslid(f, first *calculate.Formula) []repair {
	const mostSlid = 7
	var slid []int
	for i, ref := range f.References {
		isNew := !slices.ContainsFunc(slid, func(k int) bool { return f.References[k].Area == ref.Area })
		if ref.Area != first.References[i].Area && isNew && len(slid) < mostSlid {
			slid = append(slid, i)
		}
	}
	var repairs []repair
	for size := 1; size <= len(slid); size++ {
		for _, set := range combin.Combinations(len(slid), size) {
			r := repair{unanchoredReference, f, f.References[slid[set[0]]], map[*calculate.Reference]calculate.Area{}}
			for _, k := range set {
				i := slid[k]
				maps.Copy(r.pointing, repairOf(nil, f, f.References[i], first.References[i].Area).pointing)
			}
			repairs = append(repairs, r)
		}
	}
	return repairs
}

// lengthened makes each range, and then all of them, a little longer at either end.
func lengthened(f *calculate.Formula) []repair {
	const mostLeftOut = 3
	var repairs []repair
	for more := 1; more <= mostLeftOut; more++ {
		for _, atEnd := range []bool{true, false} {
			all := repair{shortRange, f, nil, map[*calculate.Reference]calculate.Area{}}
			for _, ref := range f.References {
				if !ref.IsCell() {
					repairs = append(repairs, repairOf(shortRange, f, ref, longer(ref.Area, more, atEnd)))
					all.pointing[ref] = longer(ref.Area, more, atEnd)
					all.ref = cmp.Or(all.ref, ref)
				}
			}
			if len(all.pointing) > 1 {
				repairs = append(repairs, all)
			}
		}
	}
	return repairs
}

func longer(a calculate.Area, more int, atEnd bool) calculate.Area {
	rows, columns := more, 0
	if a.From.Row == a.To.Row {
		rows, columns = 0, more
	}
	if atEnd {
		a.To = a.Moved(rows, columns).To
	} else {
		a.From = a.Moved(-rows, -columns).From
	}
	return a
}

// unfixed moves each fixed cell level with the formula, or with the line before it.
func unfixed(f *calculate.Formula) []repair {
	var repairs []repair
	for _, ref := range f.References {
		for back := 0; back <= 1 && ref.IsCell(); back++ {
			if ref.RowIsFixed {
				repairs = append(repairs, repairOf(wrongReference, f, ref, ref.Moved(f.At.Row-back-ref.From.Row, 0)))
			}
			if ref.ColumnIsFixed {
				repairs = append(repairs, repairOf(wrongReference, f, ref, ref.Moved(0, f.At.Col-back-ref.From.Col)))
			}
		}
	}
	return repairs
}

// asIn points each reference where that of a sound formula would, if that were copied here.
func asIn(f, sound *calculate.Formula) []repair {
	var repairs []repair
	for i, ref := range f.References {
		if to := sound.References[i].CopiedTo(sound.At, f.At); to != ref.Area {
			repairs = append(repairs, repair{wrongReference, f, ref, map[*calculate.Reference]calculate.Area{ref: to}})
		}
	}
	return repairs
}

// shifted moves each reference to the rows and columns near it.
func shifted(f *calculate.Formula) []repair {
	const furthestRow, furthestColumn = 2, 5
	var repairs []repair
	for distance := 1; distance <= furthestColumn; distance++ {
		for _, ref := range f.References {
			for _, by := range []sheet.Address{{Row: distance}, {Row: -distance}, {Col: distance}, {Col: -distance}} {
				if distance <= furthestRow || by.Row == 0 {
					repairs = append(repairs, repairOf(wrongReference, f, ref, ref.Moved(by.Row, by.Col)))
				}
			}
		}
	}
	return repairs
}
