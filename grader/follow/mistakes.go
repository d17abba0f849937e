package follow

import (
	"slices"

	"stepcheck/grader/report"
	"stepcheck/reference"
)

// Charge is which of a problem's deductions a cause costs.
type Charge int

// The charges.
const (
	Slip Charge = iota
	Method
	Notation // only while the weights stay right; otherwise it is one of method
)

// Mistake is something that a TA would recognise. It is named only where it reproduces the student's number.
type Mistake struct {
	ID   report.MistakeID
	Hint string // teaches, and does not give the number away
	// Charge is what it costs where it explains several cells. Alone, any cell is a slip.
	Charge Charge

	// At most one of these finds it: by rewriting the table's formulas, by a method
	// that is fitted to the student's work, or by the look of one wrong number.
	rewrite func(t *reference.Table) []*reference.Table
	fit     func(j *judge, t *reference.Table) []*variant
	looks   func(j *judge, m Mark) bool
}

// IDs that the grader also uses for formulas and single values.
const (
	UpdateSign      report.MistakeID = "update-sign"
	GradientSign    report.MistakeID = "gradient-sign"
	WrongEta        report.MistakeID = "wrong-eta"
	OtherConvention report.MistakeID = "cost-factor"
	DroppedSign     report.MistakeID = "dropped-sign"
	WeightsReset    report.MistakeID = "weights-reset"
	WrongFormula    report.MistakeID = "wrong-formula"
)

// Mistakes lists every mistake. Where two explain the same cells, the earlier is named.
var Mistakes = []*Mistake{
	{ID: UpdateSign, Charge: Method, rewrite: addTheStep,
		Hint: "The step was added. Descent goes against the gradient, so subtract η times it."},
	{ID: GradientSign, Charge: Method, rewrite: flipGradients,
		Hint: "The derivative has the wrong sign. Check the sign of the inner derivative: y - Pred falls as Pred rises."},
	{ID: "loss-sign", Charge: Notation, rewrite: flipLoss,
		Hint: "The subtraction in Loss is the wrong way round. Check which of y and Pred comes first."},
	{ID: "loss-squared", Charge: Notation, rewrite: squareLoss,
		Hint: "That is the cost. Loss is the plain, signed difference, before it is squared."},
	{ID: "loss-unsigned", Charge: Notation, rewrite: unsignLoss,
		Hint: "Loss keeps its sign, which says whether the prediction is too high or too low."},
	{ID: "missing-chain-factor", Charge: Method, rewrite: dropChainFactor,
		Hint: "A factor from the chain rule is missing. Multiply by the whole derivative of the inner function with respect to this weight."},
	{ID: "sum-for-mean", Charge: Method, rewrite: changeUpdate(reference.Mean, reference.Sum),
		Hint: "The points were summed. This cost is their mean, so divide by how many there are."},
	{ID: "mean-for-sum", Charge: Method, rewrite: changeUpdate(reference.Sum, reference.Mean),
		Hint: "The points were averaged. This cost is their sum, so do not divide by how many there are."},
	{ID: WrongEta, Charge: Method, rewrite: otherEtas,
		Hint: "The step is right for another learning rate, or for none. Multiply the gradient by this problem's η."},
	{ID: WrongEta, Charge: Method, fit: fittedEta,
		Hint: "The steps are right for another learning rate. Multiply the gradient by this problem's η."},
	{ID: OtherConvention, Charge: Method, rewrite: scaleGradients,
		Hint: "The derivative is off by a constant factor. Differentiating a square brings down a 2, which a ½ in front cancels; keep to one cost throughout."},
	{ID: "cost-scale", Charge: Notation, rewrite: scaleCost,
		Hint: "The cost is off by a constant factor. Check whether it is halved, and whether it is a sum or a mean."},
	{ID: "sequential-update", Charge: Method, rewrite: updateInTurn,
		Hint: "This was worked out after another weight had moved. Find every derivative at the old weights, then update them together."},
	{ID: WeightsReset, Charge: Method, rewrite: resetEachPass,
		Hint: "The weights went back to the start. Each pass goes on from where the last one ended."},
	{ID: "stale-weights", Charge: Method, rewrite: keepStaleWeights,
		Hint: "This uses weights that are out of date. Each row works from the weights that the row before it ends with."},
	{ID: "momentum-ignored", Charge: Method, rewrite: dropMomentum,
		Hint: "This is a plain step. With momentum, each step also keeps β times the one before."},
	{ID: "wrong-beta", Charge: Method, rewrite: otherBetas,
		Hint: "The steps are right for another β. Check the one that you state against the one that you used."},
	{ID: "swapped-columns", Charge: Notation, fit: swapColumns,
		Hint: "Two columns have changed places: each is written, or used, where the other belongs."},
	{ID: "reordered-points", Charge: Method, fit: reorderPoints,
		Hint: "The points are taken in another order. Each one moves the weights, so the order matters."},
	{ID: "skipped-point", Charge: Slip, fit: skipPoints,
		Hint: "A training point was left out. Every point counts, in every pass."},
	{ID: "wrong-start", Charge: Method, fit: otherStarts,
		Hint: "The work is right for other starting weights. Begin from those that the problem gives."},
	{ID: WrongFormula, Charge: Notation, // searched for only where the others leave much unexplained
		Hint: "One wrong formula runs through the table. Check it against the problem, term by term."},
	{ID: "miscopied-given", Charge: Slip, looks: isGivenCell,
		Hint: "This is not the value that the problem gives. Copy it again."},
	{ID: "miscopied-weight", Charge: Slip, looks: isEcho,
		Hint: "This should repeat the weight that the row before ends with."},
	{ID: DroppedSign, Charge: Slip, looks: func(j *judge, m Mark) bool { return hasOtherSign(m.Interval(j.least), m.span) },
		Hint: "The digits are right, but the sign is not."},
	{ID: "decimal-shift", Charge: Slip, looks: func(j *judge, m Mark) bool { return isShifted(m.Interval(j.least), m.span) },
		Hint: "The digits are right, but the decimal point is in the wrong place."},
	{ID: "transposed-digits", Charge: Slip, looks: func(_ *judge, m Mark) bool { return isTransposed(m.Value, m.span) },
		Hint: "Two neighbouring digits have changed places."},
}

// MistakeNamed returns the mistake with that id.
func MistakeNamed(id report.MistakeID) *Mistake { return Mistakes[indexOfMistake(id)] }

func indexOfMistake(id report.MistakeID) int {
	return slices.IndexFunc(Mistakes, func(m *Mistake) bool { return m.ID == id })
}

// Rewrites returns the tables that a student with this mistake would work, if it is one of formulas.
func (m *Mistake) Rewrites(t *reference.Table) []*reference.Table {
	if m.rewrite == nil {
		return nil
	}
	return m.rewrite(t)
}
