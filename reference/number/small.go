package number

// small is a fraction whose products fit in an int64. Most of the numbers in a problem are,
// and big.Rat spends ten times as long on reducing one.
type small struct{ numerator, denominator int64 }

func (n Number) small() (s small, isSmall bool) {
	const mostBits = 31
	if n.exact == nil || n.exact.Num().BitLen() > mostBits {
		return small{}, false
	}
	if n.exact.IsInt() {
		return small{n.exact.Num().Int64(), 1}, true
	}
	return small{n.exact.Num().Int64(), n.exact.Denom().Int64()}, n.exact.Denom().BitLen() <= mostBits
}

func (a small) add(b small) small {
	return small{a.numerator*b.denominator + b.numerator*a.denominator, a.denominator * b.denominator}
}

func (a small) sub(b small) small { return a.add(small{-b.numerator, b.denominator}) }

func (a small) mul(b small) small {
	return small{a.numerator * b.numerator, a.denominator * b.denominator}
}

func (a small) div(b small) small {
	if b.numerator < 0 {
		return a.mul(small{-b.denominator, -b.numerator})
	}
	return a.mul(small{b.denominator, b.numerator})
}

func (a small) number(bits uint) Number {
	divisor, rest := a.denominator, max(a.numerator, -a.numerator)
	for rest != 0 {
		divisor, rest = rest, divisor%rest
	}
	numerator, denominator := a.numerator/divisor, a.denominator/divisor
	if denominator == 1 && numerator >= -2 && numerator <= 2 {
		return Int(int(numerator)).WithBits(bits)
	}
	r := new(rational)
	r.SetInt64(numerator)
	r.Denom().SetInt64(denominator) // once r is set, this is its own denominator
	return Number{exact: r, bits: bits}
}
