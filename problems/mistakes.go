package problems

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"stepcheck/reference"
	"stepcheck/reference/descent"
	"stepcheck/reference/expr"
	"stepcheck/reference/lazy"
	"stepcheck/reference/number"
)

const maxMistakes = 50

var (
	validMistakeID = lazy.Regexp(`^[\pL\d][\pL\d_-]{0,59}$`)
	charges        = map[string]reference.Charge{
		"method": reference.Method, "notation": reference.Notation, "slip": reference.Slip,
	}
)

// readMistakes reads [[mistakes]], once the right table is known to be sound.
func (b *builder) readMistakes() {
	if len(b.file.Mistakes) > maxMistakes {
		b.fault("mistakes", fmt.Sprintf("there may be up to %d of these", maxMistakes))
		return
	}
	var mistakes []*reference.Mistake
	for i, file := range b.file.Mistakes {
		key := entry("mistakes", i)
		isTaken := slices.ContainsFunc(mistakes, func(m *reference.Mistake) bool { return m.ID == file.ID })
		if isTaken || !validMistakeID().MatchString(string(file.ID)) {
			b.fault(key+".id", `each mistake needs an id of its own, such as "no-division"`)
		}
		if strings.TrimSpace(file.Hint) == "" {
			b.fault(key+".hint", "give the hint that a student who makes this mistake is shown")
		}
		charge := cmp.Or(file.Charge, "method")
		oneOf(b, key+".charge", charge, slices.Sorted(maps.Keys(charges))...)
		mistakes = append(mistakes, &reference.Mistake{
			ID: file.ID, Hint: b.p.filledIn(file.Hint), Charge: charges[charge], Foreseen: true,
			Title:   cmp.Or(file.Title, Capitalised(strings.ReplaceAll(string(file.ID), "-", " "))),
			Rewrite: b.p.Base.Replacing(b.mistakenFormulas(key+".formulas", file.Formulas)),
		})
	}
	b.p.Mistakes = mistakes
	if len(b.faults) > 0 || mistakes == nil && b.p.Iteration == nil {
		return
	}
	table := b.p.Table(Choices{})
	b.check("mistakes", reference.CheckMistakes(table.Mistakes))
	for i, mistake := range mistakes {
		if others := mistake.Rewrite(opening(table)); others == nil || haveSameValues(opening(table), others[0]) {
			b.fault(entry("mistakes", i)+".formulas", "this mistake changes nothing: it gives the right table")
		}
	}
}

func (b *builder) mistakenFormulas(key string, texts map[string]string) expr.Bindings {
	if len(texts) == 0 {
		b.fault(key, `give the wrong formula of each column that changes, as in formulas = { x = "x - f" }`)
	}
	table := b.p.Table(Choices{})
	columns := columnNames(table)
	formulas := expr.Bindings{}
	for _, written := range slices.Sorted(maps.Keys(texts)) {
		own := key + "." + written
		name := columns[expr.Fold(expr.Plain(written))]
		switch at := table.Named(name); {
		case at < 0 || table.Columns[at].Formula == nil:
			const notWorked = "%q is not a column that is worked out; those are %s"
			b.fault(own, fmt.Sprintf(notWorked, written, workedNames(table)))
		case b.p.Iteration != nil:
			formulas[name] = b.p.Iteration.Settled(name, b.columnFormula(own, texts[written], name))
		default:
			formulas[name] = b.descentFormula(own, texts[written], table, at)
		}
	}
	if it := b.p.Iteration; it != nil {
		it.Variations = append(it.Variations, formulas)
	}
	return formulas
}

// descentFormula reads another formula for a column of a descent.
func (b *builder) descentFormula(key, text string, table *reference.Recurrence, at int) *expr.Expr {
	vocabulary := columnNames(table)
	vocabulary.Spell(descent.Eta, "eta", "η", "alpha", "α")
	for _, p := range table.Parameters {
		vocabulary.Spell(p.Name, p.ID())
	}
	if table.Named(reference.Step) >= 0 {
		vocabulary.Spell(reference.Step, "step")
	}
	if quantity := table.Columns[at].Quantity; quantity == descent.Gradients || quantity == descent.Costs {
		for _, name := range b.p.Base.OfOnePoint() {
			vocabulary.Spell(name, strings.TrimPrefix(string(name), "@"))
		}
	}
	formula := b.expression(key, text, vocabulary)
	// Where the weights come first, they are moved by the working of the row above.
	if !table.StateFirst || !table.Columns[at].Kind.IsCarried() {
		var unworked []expr.Name
		for _, later := range table.Columns[at:] {
			if !later.Kind.IsCarried() {
				unworked = append(unworked, later.Name)
			}
		}
		b.checkOrder(key, formula, unworked, table.Label)
	}
	return formula
}

// columnNames is how an author may spell the columns of a table. Their own names win over ours.
func columnNames(table *reference.Recurrence) expr.Vocabulary {
	names := expr.Vocabulary{}
	shown := slices.DeleteFunc(slices.Clone(table.Columns), func(c reference.Column) bool { return !c.Kind.IsShown() })
	for _, c := range shown {
		names.Spell(c.Name)
	}
	for _, c := range shown {
		names.Spell(c.Name, c.ID(), c.Label)
	}
	return names
}

func workedNames(table *reference.Recurrence) string {
	var names []string
	for _, at := range table.Shown() {
		if c := table.Columns[at]; c.Formula != nil {
			names = append(names, c.ID())
		}
	}
	return strings.Join(names, ", ")
}

func haveSameValues(r, other *reference.Recurrence) bool {
	const digits = 25
	var rows []reference.Row
	r.Run(number.DefaultBits, func(_ int, values reference.Row) { rows = append(rows, slices.Clone(values)) })
	agree := func(a, b number.Number) bool { return a.Agrees(b, digits) }
	isSame := true
	other.Run(number.DefaultBits, func(row int, values reference.Row) {
		isSame = isSame && row < len(rows) && slices.EqualFunc(rows[row], values, agree)
	})
	return isSame
}
