package printed

import (
	"strings"

	"stepcheck/reference/lazy"
)

// restated returns a line with its results as plain names and values, where arithmetic or a full column hides them.
func restated(text string) string {
	switch signs := strings.Count(text, "=") + strings.Count(text, "≈"); {
	case signs == 0:
		return withColumnsApart(text)
	case signs > 1:
		text = withoutWorking(text)
	}
	return withCoefficientsNamed(text)
}

var touching = lazy.Regexp(`(\.\d{3,})-`)

// withColumnsApart parts "-26.0300-104.1201", where a number has filled its column.
func withColumnsApart(text string) string {
	if !strings.Contains(text, "-") || !strings.Contains(text, " ") || strings.Trim(text, " -+.e0123456789") != "" {
		return text
	}
	return touching().ReplaceAllString(text, "$1 -")
}

var (
	// sum is two or more numbers, with nothing but arithmetic between them.
	sum = lazy.Regexp(`^[-−+ ([]*` + digits + `(?:[ )\]²³]*[-−+*/^×·(][-−+*/ ([]*` + digits + `)+[ )\]²³]*$`)
	// formula has an operator in it, and is not some other name's value.
	formula = lazy.Regexp(`^[^,;:|]*[\pL\d)] ?[-−+*/×·][^,;:|]*$`)
	result  = lazy.Regexp(`^ *[-−+]?` + digits + ` *(?:$|[,;|] |\.$| \pL)`)
)

const digits = `(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?`

// withoutWorking makes "w = w - lr*dw = 0.5 - 0.1*2 = 0.3" into "w = 0.3".
func withoutWorking(text string) string {
	parts := strings.Split(strings.ReplaceAll(text, "≈", "="), "=")
	kept := []string{parts[0]}
	for i := 1; i < len(parts); i++ {
		isWorking := i+1 < len(parts) && mayBeSum(parts[i]) && sum().MatchString(parts[i])
		if isWorking && (result().MatchString(parts[i+1]) || sum().MatchString(parts[i+1])) {
			for len(kept) > 1 && formula().MatchString(kept[len(kept)-1]) {
				kept = kept[:len(kept)-1]
			}
			continue
		}
		kept = append(kept, parts[i])
	}
	if len(kept) == len(parts) {
		return text
	}
	return strings.Join(kept, "=")
}

// mayBeSum is a quick test, which the "0.41, cost" between two signs fails.
func mayBeSum(text string) bool {
	last := strings.TrimRight(text, " )]²³")
	return last != "" && isDigit(last[len(last)-1])
}

const decimal = `[-−]?\d+\.\d+(?:e[-+]?\d+)?`

var (
	slopeFirst     = lazy.Regexp(`\b[yh]\w* ?= ?(` + decimal + `) ?\*? ?x ?([-+]) ?(` + decimal + `)($|[,;]| [^-+*/])`)
	interceptFirst = lazy.Regexp(`\b[yh]\w* ?= ?(` + decimal + `) ?([-+]) ?(` + decimal + `) ?\*? ?x($|[,;]| [^-+*/])`)
	signs          = strings.NewReplacer("= +", "= ", "= --", "= ")
)

// withCoefficientsNamed reads a fitted line, "y = 0.50x - 0.14", as its slope and intercept.
func withCoefficientsNamed(text string) string {
	if !strings.Contains(text, "x") || !strings.Contains(text, " + ") && !strings.Contains(text, " - ") {
		return text
	}
	named := slopeFirst().ReplaceAllString(text, "slope = $1, intercept = $2$3$4")
	named = interceptFirst().ReplaceAllString(named, "intercept = $1, slope = $2$3$4")
	if named == text {
		return text
	}
	return signs.Replace(named)
}
