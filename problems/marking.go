package problems

import "fmt"

// Marking holds a problem's tolerance, least precision and deductions. Shares run from 0 to 1.
type Marking struct {
	Tolerance float64 `json:"tolerance"`
	Decimals  int     `json:"decimals"`
	Figures   int     `json:"figures"`
	Slip      float64 `json:"slip"`
	Method    float64 `json:"method"`
	Notation  float64 `json:"notation"`
	Imprecise float64 `json:"imprecise"`
}

// mostDigits bounds the precision that a problem may ask for.
const mostDigits = 12

// DefaultMarking is what a problem has unless its file says otherwise.
func DefaultMarking() Marking {
	return Marking{Tolerance: 0.001, Decimals: 2, Figures: 3, Slip: 0.1, Method: 0.3, Notation: 0.1, Imprecise: 0.05}
}

// Precision says in words how many digits are wanted.
func (m Marking) Precision() string {
	return fmt.Sprintf("at least %d decimals or %d significant figures", m.Decimals, m.Figures)
}

// MarkingChanges holds the settings that a file or flags give; the others are nil.
type MarkingChanges struct {
	Tolerance *float64 `toml:"tolerance" json:"tolerance,omitempty"`
	Decimals  *int     `toml:"decimals" json:"decimals,omitempty"`
	Figures   *int     `toml:"figures" json:"figures,omitempty"`
	Slip      *float64 `toml:"slip" json:"slip,omitempty"`
	Method    *float64 `toml:"method" json:"method,omitempty"`
	Notation  *float64 `toml:"notation" json:"notation,omitempty"`
	Imprecise *float64 `toml:"imprecise" json:"imprecise,omitempty"`
}

// rangeError names a setting that is out of range.
type rangeError struct{ setting, allowed string }

func (e *rangeError) Error() string { return e.setting + " must be " + e.allowed }

func change[T int | float64](setting string, target, value *T, least, most T) *rangeError {
	if value == nil {
		return nil
	}
	if isAllowed := *value >= least && *value <= most; !isAllowed { // as NaN is not
		return &rangeError{setting, fmt.Sprintf("from %v to %v", least, most)}
	}
	*target = *value
	return nil
}

func (m *Marking) apply(c MarkingChanges) *rangeError {
	for _, err := range []*rangeError{
		change("tolerance", &m.Tolerance, c.Tolerance, 0, 0.5),
		change("decimals", &m.Decimals, c.Decimals, 0, mostDigits),
		change("figures", &m.Figures, c.Figures, 1, mostDigits),
		change("slip", &m.Slip, c.Slip, 0, 1),
		change("method", &m.Method, c.Method, 0, 1),
		change("notation", &m.Notation, c.Notation, 0, 1),
		change("imprecise", &m.Imprecise, c.Imprecise, 0, 1),
	} {
		if err != nil {
			return err
		}
	}
	return nil
}
