package follow

import "stepcheck/reference"

// Budget bounds the work that one submission can ask for. It counts, and does not time, so a file
// gets the same answer on every machine. Once it is spent, results are cut short and must not be used.
type Budget struct{ spent int }

// Costs, in the additions that reference.Recurrence.Work counts.
const (
	wholeBudget = reference.MaxWork * 6 / 5
	costOfCell  = 10
	costOfFault = 70
	// CostOfDiagnosis is what one search for mistakes costs, apart from the rows that it follows.
	CostOfDiagnosis = 100_000
)

// Spend reports whether there is still budget left. A nil Budget has no limit.
func (b *Budget) Spend(cost int) bool {
	if b != nil {
		b.spent += cost
	}
	return !b.IsSpent()
}

// IsSpent reports whether any work may have been cut short.
func (b *Budget) IsSpent() bool { return b != nil && b.spent > wholeBudget }
