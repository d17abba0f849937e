package descent

import (
	"slices"

	"stepcheck/reference"
)

// Mistakes that formulas and single values can have too.
const (
	WrongEta   reference.MistakeID = "wrong-eta"
	CostFactor reference.MistakeID = "cost-factor"
)

func (b builder) mistakes() []*reference.Mistake {
	return slices.Concat(b.commonMistakes(), b.optimizerMistakes(), b.scheduleMistakes(), b.penaltyMistakes())
}

func (b builder) commonMistakes() []*reference.Mistake {
	const method, notation = reference.Method, reference.Notation
	return []*reference.Mistake{
		{ID: reference.UpdateSign, Charge: method, Rewrite: addTheStep,
			Title: "The step is added",
			Hint:  "The step was added. Descent goes against the gradient, so subtract η times it."},
		{ID: "gradient-sign", Charge: method, Rewrite: flipGradients,
			Title: "The derivative has the wrong sign",
			Hint: "The derivative has the wrong sign. " +
				"Check the sign of the inner derivative: y - Pred falls as Pred rises."},
		{ID: "loss-sign", Charge: notation, Rewrite: flipLoss,
			Title: "Loss is the wrong way round",
			Hint:  "The subtraction in Loss is the wrong way round. Check which of y and Pred comes first."},
		{ID: "loss-squared", Charge: notation, Rewrite: squareLoss,
			Title: "Loss is squared",
			Hint:  "That is the cost. Loss is the plain, signed difference, before it is squared."},
		{ID: "loss-unsigned", Charge: notation, Rewrite: unsignLoss,
			Title: "Loss has lost its sign",
			Hint:  "Loss keeps its sign, which says whether the prediction is too high or too low."},
		{ID: "missing-chain-factor", Charge: method, Rewrite: b.dropChainFactor,
			Title: "A chain-rule factor is missing",
			Hint: "A factor from the chain rule is missing. " +
				"Multiply by the whole derivative of the inner function with respect to this weight."},
		{ID: "sum-for-mean", Charge: method, Rewrite: b.inPlaceOf(Mean),
			Title: "A sum for a mean",
			Hint:  "The points were summed. This cost is their mean, so divide by how many there are."},
		{ID: "mean-for-sum", Charge: method, Rewrite: b.inPlaceOf(Sum),
			Title: "A mean for a sum",
			Hint:  "The points were averaged. This cost is their sum, so do not divide by how many there are."},
		{ID: WrongEta, Charge: method, Rewrite: otherEtas,
			Title: "Another learning rate",
			Hint: "The step is right for another learning rate, or for none. " +
				"Multiply the gradient by this problem's η."},
		{ID: CostFactor, Charge: method, Rewrite: scaleGradients,
			Title: "The derivative is off by a factor",
			Hint: "The derivative is off by a constant factor. Differentiating a square brings down a 2, " +
				"which a ½ in front cancels; keep to one cost throughout."},
		{ID: "cost-scale", Charge: notation, Rewrite: b.scaleCost,
			Title: "The cost is off by a factor",
			Hint: "The cost is off by a constant factor. " +
				"Check whether it is halved, and whether it is a sum or a mean."},
		{ID: reference.SequentialUpdate, Charge: method, Rewrite: b.updateInTurn,
			Title: "Updated in turn",
			Hint: "This was worked out after another weight had moved. " +
				"Find every derivative at the old weights, then update them together."},
		{ID: reference.StateReset, Charge: method, Rewrite: (*reference.Recurrence).ResetEachPass,
			Title: "Each pass starts again",
			Hint:  "The weights went back to the start. Each pass goes on from where the last one ended."},
		{ID: reference.StaleState, Charge: method, Rewrite: b.keepStaleWeights,
			Title: "Out-of-date values",
			Hint: "This uses weights that are out of date. " +
				"Each row works from the weights that the row before it ends with."},
		{ID: "momentum-ignored", Charge: method, Rewrite: b.withBetas(0),
			Title: "No momentum",
			Hint:  "This is a plain step. With momentum, each step also keeps β times the one before."},
		{ID: "wrong-beta", Charge: method, Rewrite: b.withBetas(10, 30, 50, 60, 70, 80, 90, 95, 99),
			Title: "Another β",
			Hint:  "The steps are right for another β. Check the one that you state against the one that you used."},
		{ID: "other-momentum", Charge: method, Rewrite: b.otherForms,
			Title: "Another form of momentum",
			Hint:  "The steps are right for another form of momentum. Use the one that the problem gives."},
		{ID: "skipped-point", Charge: reference.Slip, Rewrite: b.leaveOutOfSum, ManyForms: true,
			Title: "A point is left out",
			Hint:  "A training point was left out. Every point counts, in every step."},
	}
}
