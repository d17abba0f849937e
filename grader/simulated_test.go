package grader_test

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"stepcheck/fixtures/simulated"
	"stepcheck/fixtures/trial"
	"stepcheck/grader"
	"stepcheck/grader/report"
	"stepcheck/problems"
)

// tally counts how often something holds, and keeps the first few tables where it does not.
type tally struct {
	held, all int
	examples  []string
}

func (c *tally) add(holds bool, about string, table simulated.Table, r *report.Report) {
	if c.all++; holds {
		c.held++
	} else if len(c.examples) < 4 {
		c.examples = append(c.examples, fmt.Sprintf("%s: score %v, wrong %v, for a person %v, %v\n%s", about, r.Score,
			trial.Having(r, report.Wrong), trial.Having(r, report.Unchecked, report.Unreadable),
			r.Problems[0].Arithmetic, table.CSV()))
	}
}

func (c *tally) want(t *testing.T, what string, share float64) {
	t.Helper()
	t.Logf("%s: %d of %d", what, c.held, c.all)
	if c.all == 0 || float64(c.held) < share*float64(c.all) {
		t.Errorf("%s: want at least %v%%\n%s", what, 100*share, strings.Join(c.examples, "\n"))
	}
}

// graders is shared, since a grader solves each reference once.
var graders = func() map[string]*grader.Grader {
	all := map[string]*grader.Grader{}
	for _, p := range trial.Must(problems.Course()).Problems {
		all[string(p.ID)] = trial.Grader(string(p.ID))
	}
	return all
}()

// honestStudents has one student for each fixed style, and several for each mixed one.
func honestStudents() []simulated.Student {
	students := []simulated.Student{{}}
	for _, style := range simulated.Styles() {
		for i := 0; i == 0 || style.Mixed && i < 10; i++ {
			students = append(students, simulated.Student{Style: style, Random: simulated.Seeded(len(students))})
		}
	}
	return students
}

func TestRoundingLosesNothing(t *testing.T) {
	t.Parallel()
	var full, convention tally
	for _, p := range simulated.Worksheets() {
		g := graders[p.ID]
		for _, s := range honestStudents() {
			table := p.Work(s)
			r := trial.Check(t, g, table.CSV())
			full.add(r.Score == 1, s.String(), table, r)
			convention.add(string(r.Problems[0].Convention) == p.Convention(), s.String(), table, r)
		}
	}
	full.want(t, "full marks", 1)
	convention.want(t, "convention recognised", 1)
}

var shortLayouts = map[string]func(simulated.Table) simulated.Table{
	"weights only": simulated.Table.WeightsOnly, "pass ends": simulated.Table.PassEnds,
}

func TestRoundingWithoutWorkingIsNeverWrong(t *testing.T) {
	t.Parallel()
	for name, shorten := range shortLayouts {
		var sound, full tally
		for _, p := range simulated.Worksheets() {
			g := graders[p.ID]
			for _, s := range honestStudents() {
				table := shorten(p.Work(s))
				r := trial.Check(t, g, table.CSV())
				sound.add(trial.Having(r, report.Wrong) == nil, p.ID+" "+s.String(), table, r)
				full.add(r.Score == 1, p.ID+" "+s.String(), table, r)
			}
		}
		sound.want(t, name+", no wrong cell", 1)
		full.want(t, name+", full marks", 0.8)
	}
}

func hasHabit(r *report.Report) bool {
	return slices.ContainsFunc(r.Problems[0].Findings, func(f report.Finding) bool { return f.Habit })
}

func TestOneSlipIsChargedOnce(t *testing.T) {
	t.Parallel()
	var pinned, noHabit tally
	styles := append(simulated.Styles(), simulated.Style{})
	for i, p := range simulated.Worksheets() {
		g, random := graders[p.ID], simulated.Seeded(i)
		for range 200 {
			slip := simulated.Slip{Row: random.IntN(p.Passes * len(p.Points)),
				Column: simulated.FirstWorked + random.IntN(2+2*p.Weights), Miscopied: random.IntN(2) == 0}
			s := simulated.Student{Style: styles[random.IntN(len(styles))], Slip: &slip, Random: random}
			table := p.Work(s)
			r, at := trial.Check(t, g, table.CSV()), table.Address(slip.Row, slip.Column)
			about := fmt.Sprint(p.ID, " ", s, " ", at, slip)
			pinned.add(slices.Equal(trial.Having(r, report.Wrong), []string{at}) && r.Score == 0.9, about, table, r)
			noHabit.add(!hasHabit(r), about, table, r)
		}
	}
	pinned.want(t, "pinned to its cell, for one deduction", 0.99)
	noHabit.want(t, "no habit invented", 0.97)
}

func TestTwoSlipsAreNoHabit(t *testing.T) {
	t.Parallel()
	var pinned, noHabit tally
	styles := append(simulated.Styles(), simulated.Style{})
	for i, p := range simulated.Worksheets() {
		g, random := graders[p.ID], simulated.Seeded(i)
		for range 150 {
			var slips [2]simulated.Slip
			rows := random.Perm(p.Passes * len(p.Points))[:2]
			slices.Sort(rows)
			for k, row := range rows {
				slips[k] = simulated.Slip{Row: row, Column: simulated.FirstWorked + random.IntN(2+2*p.Weights),
					Miscopied: random.IntN(2) == 0}
			}
			if slips[0].Next = &slips[1]; random.IntN(2) == 0 { // two in one column look most like a habit
				slips[1].Column = slips[0].Column
			}
			s := simulated.Student{Style: styles[random.IntN(len(styles))], Slip: &slips[0], Random: random}
			table := p.Work(s)
			if text := table.CSV(); strings.Contains(text, "Inf") || strings.Contains(text, "NaN") {
				continue
			}
			r, at := trial.Check(t, g, table.CSV()),
				[]string{table.Address(rows[0], slips[0].Column), table.Address(rows[1], slips[1].Column)}
			about := fmt.Sprint(p.ID, " ", s, " ", at)
			pinned.add(slices.Equal(trial.Having(r, report.Wrong), at), about, table, r)
			noHabit.add(!hasHabit(r), about, table, r)
		}
	}
	pinned.want(t, "both pinned to their cells", 0.98)
	noHabit.want(t, "no habit invented", 0.99)
}

var worksheetHabits = []simulated.Habit{
	simulated.UpdateSign, simulated.GradientSign, simulated.LossSign, simulated.LossSquared,
	simulated.MissingChainFactor,
	simulated.WrongEta, simulated.SequentialUpdate, simulated.WeightsReset, simulated.StaleWeights,
}

func TestHabitsAreNamed(t *testing.T) {
	t.Parallel()
	var named, once, onceWithoutWorking tally
	isNamed := func(r *report.Report, habit simulated.Habit) bool {
		findings := r.Problems[0].Findings
		return len(findings) > 0 && string(findings[0].Mistake) == string(habit)
	}
	for _, style := range []simulated.Style{{}, {Decimals: 4}, {Decimals: 4, CarryFull: true}} {
		for _, habit := range worksheetHabits {
			s := simulated.Student{Style: style, Habit: habit}
			for _, p := range simulated.Worksheets() {
				if habit == simulated.WeightsReset && p.Passes == 1 {
					continue
				}
				g, table, about := graders[p.ID], p.Work(s),
					fmt.Sprint(p.ID, " ", p.Convention(), " ", habit, " ", style)
				r := trial.Check(t, g, table.CSV())
				named.add(isNamed(r, habit), about, table, r)
				once.add(len(r.Problems[0].Findings) == 1, about, table, r)
				if habit != simulated.LossSign && habit != simulated.LossSquared {
					r = trial.Check(t, g, table.WeightsOnly().CSV())
					onceWithoutWorking.add(len(r.Problems[0].Findings) == 1 &&
						hasHabit(r), about, table.WeightsOnly(), r)
				}
			}
		}
		for _, habit := range []simulated.Habit{simulated.UpdateSign, simulated.GradientSign, simulated.WrongEta,
			simulated.SequentialUpdate, simulated.MeanForSum} {
			for _, run := range []simulated.Run{simulated.Batch(0.005, 10), simulated.Parabola(5, 0.4, 5, 10),
				simulated.Bowl(2, 0.05, 8, 2, 10)} {
				if run.ID != "batch-table" && (habit == simulated.SequentialUpdate || habit == simulated.MeanForSum) {
					continue
				}
				table, about := run.Work(simulated.Student{Style: style, Habit: habit}),
					fmt.Sprint(run.ID, " ", habit, " ", style)
				r := trial.Check(t, graders[run.ID], table.CSV())
				named.add(isNamed(r, habit), about, table, r)
			}
		}
	}
	named.want(t, "named", 1)
	once.want(t, "one finding", 0.95)
	onceWithoutWorking.want(t, "one finding, from the weights alone", 0.95)
}

func TestAHabitAndASlipAreEachChargedOnce(t *testing.T) {
	t.Parallel()
	var charged tally
	styles, random := append(simulated.Styles(), simulated.Style{}), simulated.Seeded(2)
	for _, habit := range worksheetHabits {
		alone := 0.7
		if habit == simulated.LossSign || habit == simulated.LossSquared {
			alone = 0.9
		}
		for i := range 60 {
			p := []simulated.Worksheet{simulated.Line, simulated.Quadratic}[i%2]
			p.Half = random.IntN(2) == 0
			slip := simulated.Slip{Row: random.IntN(10), Column: simulated.FirstWorked + random.IntN(2+2*p.Weights),
				Miscopied: random.IntN(2) == 0}
			s := simulated.Student{Style: styles[random.IntN(len(styles))], Habit: habit, Slip: &slip, Random: random}
			table := p.Work(s)
			r := trial.Check(t, graders[p.ID], table.CSV())
			charged.add(math.Abs(r.Score-(alone-0.1)) < 1e-9, fmt.Sprint(p.ID, " ", habit, " ", s, slip), table, r)
		}
	}
	charged.want(t, "one deduction for each", 0.98)
}

func TestGamingEarnsLittle(t *testing.T) {
	t.Parallel()
	random := simulated.Seeded(1)
	number := func(size float64) string { return strconv.FormatFloat(size*(2*random.Float64()-1), 'f', 3, 64) }
	// Each gives the text of a worked cell. honest is its row as it should be, and first the first such row.
	games := map[string]func(header string, column int, honest, first []string) string{
		"zeros": func(string, int, []string, []string) string { return "0" },
		"ones":  func(string, int, []string, []string) string { return "1" },
		"noise": func(string, int, []string, []string) string { return number(10) },
		"small": func(string, int, []string, []string) string { return number(1) },
		"huge":  func(string, int, []string, []string) string { return number(1e30) },
		"NaN":   func(string, int, []string, []string) string { return "NaN" },
		"Pred = y": func(header string, _ int, honest, _ []string) string {
			if header == "Pred" {
				return honest[2]
			}
			return "0"
		},
		"the first row again": func(_ string, column int, _, first []string) string { return first[column] },
	}
	var low tally
	for _, p := range simulated.Worksheets() {
		g, honest := graders[p.ID], p.Work(simulated.Student{Style: simulated.Style{Decimals: 4}})
		tables := map[string]simulated.Table{}
		for _, name := range slices.Sorted(maps.Keys(games)) { // they share the seeded numbers
			table := p.Work(simulated.Student{})
			for i, row := range table.Rows {
				for column := simulated.FirstWorked; column < len(row); column++ {
					row[column] = games[name](table.Header[column], column, honest.Rows[i], honest.Rows[0])
				}
			}
			tables[name] = table
		}
		if p.Passes == 1 {
			delete(tables, "the first row again") // which is a third of the work, and right
		}
		p.Eta = 0
		tables["weights that never move"] = p.Work(simulated.Student{})
		for name, table := range tables {
			for _, shown := range []simulated.Table{table, table.WeightsOnly(), table.PassEnds()} {
				r := trial.Check(t, g, shown.CSV())
				low.add(r.Score <= 0.25, p.ID+" "+name, shown, r)
			}
		}
	}
	low.want(t, "at most 0.25", 1)
}

var runs = []simulated.Run{
	simulated.Batch(0.001, 10), simulated.Batch(0.005, 10), simulated.Batch(0.01, 10), simulated.Batch(0.05, 10),
	simulated.Parabola(5, 0.3, 5, 10), simulated.Parabola(6, 17, -3, 10), simulated.Parabola(3, 0.21, 2, 10),
	simulated.Parabola(2, 0.7, 40, 100),
	simulated.Bowl(2, 0.15, 8, 2, 10), simulated.Bowl(4, 1.7, 1, 1, 10), simulated.Bowl(3, 0.21, -4, 3, 20),
}

// shareOfOneRun is what one whole run earns of its problem's marks.
var shareOfOneRun = map[string]float64{"batch-table": 1, "parabola-runs": 0.333333333, "bowl-runs": 0.25}

var forms = []simulated.Form{simulated.Classical, simulated.Averaged, simulated.Nesterov}

func TestRoundingLosesNothingInRuns(t *testing.T) {
	t.Parallel()
	var full tally
	for _, run := range runs {
		g := graders[run.ID]
		for _, s := range honestStudents() {
			table := run.Work(s)
			r := trial.Check(t, g, table.CSV())
			full.add(r.Score == shareOfOneRun[run.ID], s.String(), table, r)
		}
	}
	g := graders["momentum"]
	for _, form := range forms {
		for _, s := range honestStudents() {
			table := simulated.Momentum(s, form, 0.02, 0.9, 2, 25)
			r := trial.Check(t, g, table.CSV())
			full.add(r.Score == 1, fmt.Sprint(form, " ", s), table, r)
		}
	}
	full.want(t, "full marks", 1)
}

func TestOneSlipIsPinnedInRuns(t *testing.T) {
	t.Parallel()
	var pinned tally
	styles, random := append(simulated.Styles(), simulated.Style{}), simulated.Seeded(2)
	try := func(id string, columns int, work func(simulated.Student) simulated.Table) {
		g := graders[id]
		for range 60 {
			slip := simulated.Slip{Row: 1 + random.IntN(10), Column: 1 + random.IntN(columns-1),
				Miscopied: random.IntN(2) == 0}
			s := simulated.Student{Style: styles[random.IntN(len(styles))], Slip: &slip, Random: random}
			table := work(s)
			r, at := trial.Check(t, g, table.CSV()), table.Address(slip.Row, slip.Column)
			pinned.add(slices.Equal(trial.Having(r, report.Wrong), []string{at}), fmt.Sprint(s, " ", at, slip), table,
				r)
		}
	}
	for _, run := range runs {
		try(run.ID, len(run.Work(simulated.Student{}).Header), run.Work)
	}
	for _, form := range forms {
		try("momentum", 3, func(s simulated.Student) simulated.Table { return simulated.Momentum(s, form, 0.02, 0.9, 2, 25) })
	}
	pinned.want(t, "pinned to its cell", 0.98)
}
