package grader_test

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"stepcheck/fixtures/simulated"
	"stepcheck/fixtures/trial"
	"stepcheck/grader"
	"stepcheck/grader/report"
	"stepcheck/problems"
)

var studentsOfEachMethod = flag.Int("method-students", 12, "simulated students for each method and each kind of work")

// sitting is one simulated student with their own variant of an example.
type sitting struct {
	simulated.Student
	method  simulated.Method
	numbers simulated.Numbers
	grader  *grader.Grader
	problem *problems.Problem
}

func (s sitting) work() *simulated.Table { return s.Run(s.method, s.numbers) }

// onEachMethod has simulated students sit each example, and wants a share of them all to be marked as a TA would.
func onEachMethod(t *testing.T, leastShare float64, sit func(s sitting) (work, fault string)) {
	t.Helper()
	var right, all int
	for _, id := range problems.MethodNames {
		set := trial.Varied(t, id)
		faults := 0
		for i := range *studentsOfEachMethod {
			s := seat(set, i)
			if work, fault := sit(s); fault != "" {
				faults++
				t.Logf("%s, student %d, %s, %v: %s\n%s", id, i, s.Style, s.numbers, fault, work)
			}
		}
		t.Logf("%s: %d of %d", id, *studentsOfEachMethod-faults, *studentsOfEachMethod)
		// The total could hide a method that always fails.
		if oneIn := 4; oneIn*faults > *studentsOfEachMethod {
			t.Errorf("%s: %d are marked wrongly", id, faults)
		}
		right += *studentsOfEachMethod - faults
		all += *studentsOfEachMethod
	}
	if t.Logf("in all: %d of %d", right, all); float64(right) < leastShare*float64(all) {
		t.Errorf("only %d of %d are marked rightly", right, all)
	}
}

func seat(set *problems.Set, i int) sitting {
	own := trial.Must(set.For(problems.StudentID(fmt.Sprint("student ", i))))
	p := own.Problems[0]
	s := sitting{
		method: simulated.Methods[string(p.ID)], numbers: simulated.Numbers{},
		grader: grader.New(own, grader.Options{}), problem: p,
	}
	for name, value := range p.Constants {
		s.numbers[string(name)] = value.Float64()
	}
	styles := slices.DeleteFunc(simulated.Styles(), func(style simulated.Style) bool {
		if style.Mixed {
			return p.Marking != problems.DefaultMarking()
		}
		return style.Decimals < p.Marking.Decimals && style.Figures < p.Marking.Figures
	})
	s.Random = simulated.Seeded(i)
	s.Style = styles[s.Random.IntN(len(styles))]
	return s
}

func (s sitting) check(work string) *report.Report {
	r, err := s.grader.Check(trial.Files(work))
	if err != nil {
		return s.grader.Unmarked(err)
	}
	return r
}

// withSomeWorking leaves out some quantities, such as Adam's corrected sums, or all of them.
func (s sitting) withSomeWorking(table *simulated.Table) simulated.Table {
	isShown := map[string]bool{}
	for _, header := range table.Header {
		isShown[quantityOf(header)] = s.Random.IntN(3) == 0
	}
	return table.Columns(func(header string) bool {
		return header == "step" || strings.HasPrefix(header, "new ") || isShown[quantityOf(header)]
	})
}

func quantityOf(header string) string { return strings.TrimRight(header, "0123456789") }

func TestRoundingLosesNothingInAnyMethod(t *testing.T) {
	t.Parallel()
	onEachMethod(t, 1, func(s sitting) (work, fault string) {
		work = s.work().CSV()
		hidesWorking := s.problem.Required.Columns == nil && s.Random.IntN(2) == 0
		if hidesWorking {
			work = s.withSomeWorking(s.work()).CSV()
		}
		r := s.check(work)
		// With little working and few digits, right cannot always be told from invented. That is left to a person.
		isLeftToPerson := hidesWorking && len(trial.Having(r, report.Unchecked)) > 0 &&
			trial.Having(r, report.Wrong, report.Imprecise, report.Missing) == nil
		if r.Score != 1 && !isLeftToPerson {
			return work, fmt.Sprintf("it scores %v: %v", r.Score, findingsOf(r))
		}
		return work, ""
	})
}

func findingsOf(r *report.Report) []string {
	found := slices.Clone(r.Unmarked)
	for _, f := range r.Problems[0].Findings {
		found = append(found, fmt.Sprintf("%s %s %s ×%d", f.At, f.Verdict, f.Mistake, f.Count))
	}
	return found
}

func TestOneSlipIsPinnedInAnyMethod(t *testing.T) {
	t.Parallel()
	onEachMethod(t, 0.95, func(s sitting) (work, fault string) {
		s.Slip = &simulated.Slip{Row: s.Random.IntN(s.method.Steps), Column: 1 + s.Random.IntN(len(s.work().Header)-1)}
		table := s.work()
		want := table.Address(s.Slip.Row, s.Slip.Column)
		work = table.CSV()
		if r := s.check(work); !slices.Equal(trial.Having(r, report.Wrong), []string{want}) {
			return work, fmt.Sprintf("the slip is in %s: %v", want, findingsOf(r))
		}
		return work, ""
	})
}

func TestHabitsAreNamedInAnyMethod(t *testing.T) {
	t.Parallel()
	onEachMethod(t, 0.9, func(s sitting) (work, fault string) {
		s.Habit = s.method.Habits[s.Random.IntN(len(s.method.Habits))]
		work = s.work().CSV()
		r := s.check(work)
		if found := r.Problems[0].Findings; len(found) != 1 || string(found[0].Mistake) != string(s.Habit) {
			return work, fmt.Sprintf("the habit is %s: %v", s.Habit, findingsOf(r))
		}
		return work, ""
	})
}
