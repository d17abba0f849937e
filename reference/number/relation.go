package number

// Relation compares two values.
type Relation string

// The relations.
const (
	Below   Relation = "<"
	AtMost  Relation = "<="
	Above   Relation = ">"
	AtLeast Relation = ">="
	Same    Relation = "=="
)

// Holds reports whether the relation holds between two values whose difference has a sign.
func (r Relation) Holds(sign int) bool {
	switch r {
	case Below:
		return sign < 0
	case AtMost:
		return sign <= 0
	case Above:
		return sign > 0
	case AtLeast:
		return sign >= 0
	default:
		return sign == 0
	}
}

// Choose returns then where n has the relation to 0, and otherwise the other.
func (n Number) Choose(r Relation, then, otherwise Number) Number {
	switch {
	case !n.IsDefined():
		return n
	case r.Holds(n.Sign()):
		return then
	}
	return otherwise
}

// Choose returns then where w has the relation to 0, and otherwise the other.
func (w Wide) Choose(r Relation, then, otherwise Wide) Wide {
	switch {
	case w.IsNaN():
		return w
	case r.Holds(w.Sign()):
		return then
	}
	return otherwise
}

// Choose returns the branch that i takes, or both where it could take either.
func (i Interval) Choose(r Relation, then, otherwise Interval) Interval {
	mayHold, mayFail := false, false
	for sign := i.Low.Sign(); sign <= i.High.Sign(); sign++ {
		mayHold = mayHold || r.Holds(sign)
		mayFail = mayFail || !r.Holds(sign)
	}
	switch {
	case !i.IsDefined():
		return i
	case mayHold && mayFail:
		return then.Hull(otherwise)
	case mayHold:
		return then
	}
	return otherwise
}
