package reference

import "stepcheck/reference/expr"

// Momentum is a way of writing the momentum update. The zero value is plain descent.
type Momentum struct {
	Form MomentumForm
	// The next two change what the working columns show, and not the weights.
	Velocity      VelocityScale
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

// VelocityScale says what a velocity column holds.
type VelocityScale int

// The scales of a velocity.
const (
	InGradients VelocityScale = iota // w ← w − ηv
	InSteps                          // w ← w + v
	InStepsBack                      // w ← w − v
)

// MomentumForms lists every accepted way of writing momentum, the default first.
func MomentumForms() []Momentum {
	var forms []Momentum
	for _, scale := range []VelocityScale{InGradients, InSteps, InStepsBack} {
		forms = append(forms,
			Momentum{Form: Classical, Velocity: scale},
			Momentum{Form: Averaged, Velocity: scale},
			Momentum{Form: Nesterov, Velocity: scale, GradientAhead: true},
			Momentum{Form: Nesterov, Velocity: scale})
	}
	return append(forms, Momentum{Form: NesterovShifted})
}

// move returns w after a step along v.
func (m Momentum) move(w, v *expr.Expr) *expr.Expr {
	switch m.Velocity {
	case InSteps:
		return w.Add(v)
	case InStepsBack:
		return w.Sub(v)
	default:
		return w.Sub(expr.Var(Eta).Mul(v))
	}
}

// velocity returns the next v, given the gradient g.
func (m Momentum) velocity(v, g *expr.Expr) *expr.Expr {
	kept := expr.Var(Beta).Mul(v)
	if m.Form == Averaged {
		g = expr.Int(1).Sub(expr.Var(Beta)).Mul(g)
	}
	switch m.Velocity {
	case InSteps:
		return kept.Sub(expr.Var(Eta).Mul(g))
	case InStepsBack:
		return kept.Add(expr.Var(Eta).Mul(g))
	default:
		return kept.Add(g)
	}
}

// weight returns the next w, given the new v and the gradient g.
func (m Momentum) weight(w, v, g *expr.Expr) *expr.Expr {
	switch m.Form {
	case "":
		return m.move(w, g)
	case NesterovShifted:
		return m.move(w, g.Add(expr.Var(Beta).Mul(v)))
	default:
		return m.move(w, v)
	}
}

// ahead binds each weight to where Nesterov's form takes the gradient.
func (m Momentum) ahead(weights []expr.Name) expr.Bindings {
	bindings := expr.Bindings{}
	for _, w := range weights {
		bindings[w] = m.move(expr.Var(w), expr.Var(Beta).Mul(expr.Var(VelocityOf(w))))
	}
	return bindings
}
