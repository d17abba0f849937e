package descent

import (
	"stepcheck/reference"
	"stepcheck/reference/expr"
)

// Momentum is a way of writing the momentum update. The zero value is plain descent.
type Momentum struct {
	Form MomentumForm
	// GradientAhead changes what the gradient column shows, and not the weights.
	GradientAhead bool
}

// MomentumForm names a method with iterates of its own.
type MomentumForm string

// The forms of momentum.
const (
	Classical       MomentumForm = "classical"        // v ← βv + g, w ← w − ηv
	Averaged        MomentumForm = "averaged"         // v ← βv + (1 − β)g
	Nesterov        MomentumForm = "nesterov"         // g is taken at w − ηβv
	NesterovShifted MomentumForm = "nesterov-shifted" // v ← βv + g, w ← w − η(g + βv)
)

// MomentumForms lists every accepted way of writing momentum, the default first.
func MomentumForms() []Momentum {
	return []Momentum{
		{Form: Classical},
		{Form: Averaged},
		{Form: Nesterov, GradientAhead: true},
		{Form: Nesterov},
		{Form: NesterovShifted},
	}
}

// moved returns w after a step against a direction.
func moved(w, direction *expr.Expr) *expr.Expr { return w.Sub(expr.Var(Eta).Mul(direction)) }

// velocity returns the next v, given the gradient g.
func (m Momentum) velocity(v, g *expr.Expr) *expr.Expr {
	if m.Form == Averaged {
		g = expr.Int(1).Sub(expr.Var(Beta)).Mul(g)
	}
	return expr.Var(Beta).Mul(v).Add(g)
}

// weight returns the next w, given the new v and the gradient g.
func (m Momentum) weight(w, v, g *expr.Expr) *expr.Expr {
	switch m.Form {
	case "":
		return moved(w, g)
	case NesterovShifted:
		return moved(w, g.Add(expr.Var(Beta).Mul(v)))
	default:
		return moved(w, v)
	}
}

// lookingAhead binds each weight to where Nesterov's form takes the gradient.
func lookingAhead(weights []expr.Name) expr.Bindings {
	bindings := expr.Bindings{}
	for _, w := range weights {
		bindings[w] = moved(expr.Var(w), expr.Var(Beta).Mul(expr.Var(VelocityOf(w))))
	}
	return bindings
}

// otherForms works the run by each of the other forms of momentum.
func (b builder) otherForms(r *recurrence) []*recurrence {
	if b.Momentum.Form == "" {
		return nil
	}
	var others []*recurrence
	for _, b.Momentum = range MomentumForms() {
		other := b.build()
		theirs := func(c reference.Column) *expr.Expr { return other.Columns[other.Named(c.Name)].Formula }
		others = append(others, r.Changed(r.Of(Gradients, Velocities, Weights), theirs))
	}
	return others
}
