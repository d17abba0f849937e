// Package follow judges a table against what the student's own earlier cells
// imply, names the mistakes that reproduce its wrong cells, and scores it by cause.
// docs/marking.md gives the rule in words.
package follow

import (
	"math"
	"slices"
	"sync"

	"stepcheck/grader/report"
	"stepcheck/grader/sheet"
	"stepcheck/grader/written"
	"stepcheck/problems"
	"stepcheck/reference"
	"stepcheck/reference/expr"
	"stepcheck/reference/number"
)

// Entry is one cell of a student's table.
type Entry struct {
	written.Value
	At   sheet.Address // zero where the whole row or column is absent
	Text string
	// Piece says which of the student's tables it is in, where one run is spread over several.
	Piece int
	// Old marks a weight that is written in the next row, as what that row starts from.
	Old bool
}

// Row is what a student wrote of one row of the reference table. Both lists go by
// that table's columns. A nil entry is not asked for, and a blank one is missing.
type Row struct {
	Index  int
	Cells  []*Entry
	Echoes []*Entry // weights that are written a second time; may be nil
}

// Work is a student's table, lined up with the reference table.
type Work struct {
	Rows []Row // in order
	// OwnStart is set where the student chose the start, and so may have written it rounded.
	OwnStart bool
	Budget   *Budget
}

// Head returns the work cut short after so many rows.
func (w Work) Head(rows int) Work {
	w.Rows = w.Rows[:min(rows, len(w.Rows))]
	return w
}

func (e *Entry) isWritten() bool { return e != nil && (e.IsNumber() || e.Kind == written.Overflow) }

// Reference is a table with its key, ready to judge work against. It is safe for concurrent use.
type Reference struct {
	Table    *reference.Table
	machine  *machine
	key      []number.Wide
	variants func() []*variant
}

// keyBits is ample for a key that is compared in float64.
const keyBits = 128

// NewReference solves the table.
func NewReference(t *reference.Table) *Reference {
	r := &Reference{Table: t, machine: compile(t), key: make([]number.Wide, 0, (t.LastRow()+1)*len(t.Columns))}
	t.Run(keyBits, func(_ int, values reference.Row) {
		for _, value := range values {
			r.key = append(r.key, value.Wide())
		}
	})
	r.variants = sync.OnceValue(func() []*variant { return rewritesOf(t) })
	return r
}

// Key returns the right value of a cell.
func (r *Reference) Key(row, column int) number.Wide { return r.key[row*len(r.Table.Columns)+column] }

// Mark is the judgement of one entry.
type Mark struct {
	*Entry
	Row, Column int
	Echo        bool
	Verdict     report.Verdict
	// Early is set where the cell follows only if the student rounded before the last step.
	Early bool
	// OnlyEnd is set where the cell is unchecked because no row shows the run still moving.
	OnlyEnd bool
	// Cause is the position in Result.Marks of the wrong cell that a carried one comes from.
	Cause int
	// Passed is all that the student may have gone on with.
	Passed  number.Interval
	Mistake *Mistake
	*Working
	// isClose is set, under a mistake, where the room for a weight is a small part of its step.
	isClose bool
}

func (m Mark) isFaulty() bool {
	return m.Verdict == report.Wrong || m.Verdict == report.Unchecked || m.Verdict == report.Imprecise
}

// Working is what a cell should have been, from the student's own numbers. Accepted cells have none.
type Working struct {
	Expected number.Wide
	Inputs   map[expr.Name]number.Wide
	// Shared is set where one slip in working that is not shown has moved all the row's weights.
	Shared bool
	span   number.Interval
	before number.Wide // a weight's value in the row above
}

// Result is a judged table.
type Result struct {
	Marks  []Mark
	Causes []Cause
	Score  Score
	// Drifted is set where honest rounding has left a final weight far from the key.
	Drifted bool
}

// Cause is a slip or a habit: wrong cells that are charged together.
type Cause struct {
	Mistake *Mistake // nil where none reproduces the number
	Charge  Charge
	Marks   []int
	Spoiled []int
	Eta     number.Number // the one that the student used, for a wrong η
}

// Trial is a table that has been followed through, but whose mistakes are not yet named.
// It is cheap, and tells apart the ways of reading a table.
type Trial struct {
	judge *judge
	// Accepted and Faulty count the cells that cost nothing, and those that are wrong, imprecise or unchecked.
	Accepted, Faulty int
	Rows             int
}

// Try follows the work through.
func (r *Reference) Try(work Work, marking problems.Marking) Trial {
	j := newJudge(r, work, marking)
	j.followAll()
	trial := Trial{judge: j, Rows: len(work.Rows)}
	for _, m := range j.marks {
		switch {
		case m.isFaulty():
			trial.Faulty++
		case m.Echo:
		case m.Verdict.Accepted():
			trial.Accepted++
		}
	}
	return trial
}

// Finish names the mistakes and works out the score.
func (t Trial) Finish() *Result {
	j := t.judge
	if !j.work.Budget.Spend(costOfDiagnosis * min(1, t.Faulty)) {
		return &Result{}
	}
	result := &Result{Causes: j.diagnose()}
	// Where steps are tiny, all of a habit but its first cell can hide in the room that is allowed after a miscopy.
	if causes := result.Causes; len(causes) == 1 && causes[0].Charge == Slip && j.mayBeHabit {
		strict := j.under(j.variant)
		strict.miscopied = j.finest
		strict.followAll()
		if again := strict.diagnose(); len(again) == 1 && again[0].Charge == Method {
			j, result.Causes = strict, again
		}
	}
	j.doubtBareEnds()
	result.Marks = j.marks
	result.Score = j.score(result.Causes)
	result.Drifted = len(result.Causes) == 0 && slices.ContainsFunc(j.marks, j.hasDrifted)
	return result
}

// IsBetter prefers the higher score, then the smaller deductions, then a known mistake to a formula that merely fits.
func (r *Result) IsBetter(other *Result) bool {
	const noise = 1e-9
	for _, gain := range []float64{r.Score.Value() - other.Score.Value(), other.Score.Lost() - r.Score.Lost()} {
		if math.Abs(gain) > noise {
			return gain > 0
		}
	}
	isFitted := func(c Cause) bool { return c.Mistake != nil && c.Mistake.ID == WrongFormula }
	return slices.ContainsFunc(other.Causes, isFitted) && !slices.ContainsFunc(r.Causes, isFitted)
}

// Final returns what the student's last weights stand for, or nil where the table stops short.
func (r *Result) Final(t *reference.Table) []number.Interval {
	var weights []number.Interval
	for _, at := range t.With(reference.RoleWeight) {
		i := slices.IndexFunc(r.Marks, func(m Mark) bool { return m.Row == t.LastRow() && m.Column == at && m.IsNumber() })
		if i < 0 {
			return nil
		}
		weights = append(weights, r.Marks[i].Passed)
	}
	return weights
}
