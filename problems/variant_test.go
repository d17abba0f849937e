package problems_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"stepcheck/fixtures/trial"
	"stepcheck/problems"
	"stepcheck/reference/number"
)

const varied = `seed = "spring"
objective = "a*(w - c)^2"
weights = ["w"]
eta = "rate"
steps = 4
[vary]
rate = [0.02, 0.05, "1/16"]
a = { from = 1, to = 4, by = 0.1 }
c = { from = 3, to = 9, by = 1 }
`

func numbersFor(t *testing.T, set *problems.Set, student problems.StudentID) string {
	t.Helper()
	own, err := set.For(student)
	if err != nil {
		t.Fatal(err)
	}
	p := own.Problems[0]
	var parts []string
	for _, v := range p.Vary {
		parts = append(parts, fmt.Sprintf("%s=%s", v.Name, p.Constants[v.Name].Exact()))
	}
	return strings.Join(parts, " ")
}

// The values were worked out apart from this program, from SHA-256 of the seed, the id, the name and the attempt.
// Students have been handed numbers like these, so no release may change them.
func TestVariantsNeverChange(t *testing.T) {
	t.Parallel()
	// At a rate of 0.4, the run is on a boundary where a is 2.5, and diverges above that.
	redrawn := strings.Replace(varied, `[0.02, 0.05, "1/16"]`, "[0.4]", 1)
	for text, students := range map[string]map[problems.StudentID]string{
		varied: {
			"ada":             "a=1.2 c=5 rate=0.0625",
			"20417733":        "a=2.1 c=8 rate=0.0625",
			"zoë@example.edu": "a=1.3 c=9 rate=0.0625",
			"s0042":           "a=3.7 c=3 rate=0.0625",
		},
		redrawn: {
			"ada":             "a=1.2 c=5 rate=0.4",
			"20417733":        "a=2.1 c=8 rate=0.4",
			"zoë@example.edu": "a=1.3 c=9 rate=0.4",
			"s0042":           "a=1.7 c=5 rate=0.4",
		},
	} {
		set := trial.Must(load(t, text))
		for student, want := range students {
			if got := numbersFor(t, set, student); got != want {
				t.Errorf("%s has %s, want %s", student, got, want)
			}
		}
	}
}

func TestAVariantRestsOnTheSeedAndTheIDAlone(t *testing.T) {
	t.Parallel()
	set := trial.Must(load(t, varied))
	want := numbersFor(t, set, "ada")
	retitled := trial.Must(load(t, "title = \"Other\"\n"+varied))
	coarse := problems.MarkingChanges{Decimals: new(0), Figures: new(1)}
	stricter := trial.Must(set.With(problems.Options{Marking: coarse}))
	for _, got := range []string{
		numbersFor(t, set, " ADA "), numbersFor(t, retitled, "ada"), numbersFor(t, stricter, "ada"),
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	if numbersFor(t, trial.Must(load(t, strings.Replace(varied, "spring", "autumn", 1))), "ada") == want {
		t.Error("another seed gives the same numbers")
	}
}

func TestASetGivesItsSeedAndKeepsItsChanges(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	unseeded := trial.Write(t, folder, "one.toml", strings.Replace(varied, `seed = "spring"`, "", 1))
	if _, err := trial.Must(problems.Load(unseeded)).For("ada"); !errors.Is(err, problems.ErrNoSeed) {
		t.Errorf("with no seed, got %v", err)
	}
	set := trial.Must(problems.Load(trial.Write(t, folder, "set.toml", `seed = "spring"
problems = [{ use = "one.toml", marks = 3, marking = { slip = 0.5 } }, { use = "line-table" }]`)))
	if got, want := numbersFor(t, set, "ada"), numbersFor(t, trial.Must(load(t, varied)), "ada"); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	own := trial.Must(trial.Must(set.With(problems.Options{Settings: []string{"steps=2"}})).For("ada"))
	if p := own.Problems[0]; p.Marks != 3 || p.Marking.Slip != 0.5 || p.Table(problems.Choices{}).Passes != 2 {
		t.Errorf("got %+v", p)
	}
}

func TestUnfairVariantsAreSetAsideUnlessAllowed(t *testing.T) {
	t.Parallel()
	// Each step multiplies w by 1 − 2·rate: it lands at 0.5, bounces at 1, and diverges beyond.
	const text = `seed = "s"
objective = "w^2"
weights = ["w"]
start = [5]
eta = "rate"
steps = 3
vary = { rate = [0.00001, 0.2, 0.5, 0.7, 1, 1.2, 1.5], idle = [1, 2] }
`
	set := trial.Must(load(t, text))
	survey := set.Problems[0].Survey()
	got := fmt.Sprint(survey.Variants, survey.Fair, survey.Unused)
	for _, like := range survey.SetAside {
		got += fmt.Sprint(" ", like.Flaw, ":", like.Count)
	}
	if want := "7 2 [idle] boundary:2 divergence:2 small-steps:1"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	for i := range 40 {
		eta := trial.Must(set.For(problems.StudentID(fmt.Sprint(i)))).Problems[0].Base.Eta.Exact()
		if eta != "0.2" && eta != "0.7" {
			t.Errorf("student %d has η = %s", i, eta)
		}
	}
	if fair := trial.Must(load(t, text+`allow = ["divergence"]`)).Problems[0].Survey().Fair; fair != 4 {
		t.Errorf("with divergence allowed, %d are fair", fair)
	}
	hopeless := trial.Must(load(t, strings.Replace(text, "0.00001, 0.2, 0.5, 0.7, 1, ", "", 1)))
	if _, err := hopeless.For("ada"); err == nil || !strings.Contains(err.Error(), "fair") {
		t.Errorf("with no fair variant, got %v", err)
	}
}

func TestAVariantThatDividesByZeroIsDrawnAgain(t *testing.T) {
	t.Parallel()
	set := trial.Must(load(t, `seed = "s"
statement = "Start at {first}."
steps = 2
vary = { first = [0, 3] }
state = { x = "first" }
columns = [{ name = "x", formula = "(x + 2/x)/2" }]`))
	for i := range 10 {
		if p := trial.Must(set.For(problems.StudentID(fmt.Sprint(i)))).Problems[0]; p.Statement != "Start at 3." {
			t.Errorf("student %d is told %q", i, p.Statement)
		}
	}
}

func questionOf(p *problems.Problem) string {
	return strings.ReplaceAll(fmt.Sprint(p.Givens(), p.HandIn()), "— "+string(p.Student), "")
}

func TestVariedCopiesGiveEachStudentAFairExercise(t *testing.T) {
	t.Parallel()
	for _, id := range slices.Concat(problems.SetNames, problems.MethodNames) {
		set := trial.Varied(t, id)
		ada, ben := trial.Must(set.For("ada")), trial.Must(set.For("ben"))
		for i, p := range ada.Problems {
			if warnings := p.Warnings(); warnings != nil || ada.FollowWarning(p) != "" {
				t.Errorf("%s: %v %s", p.ID, warnings, ada.FollowWarning(p))
			}
			hasNoNumbers := p.Task == problems.AskFormulas || p.Leaves(problems.ChooseObjective)
			if isSame := questionOf(p) == questionOf(ben.Problems[i]); isSame != hasNoNumbers {
				t.Errorf("%s: that two students have the same question is %v", p.ID, isSame)
			}
		}
	}
}

func TestEachVariedCopyHasAFreshSeed(t *testing.T) {
	t.Parallel()
	set := trial.Must(problems.Load("newton"))
	if string(trial.Must(set.VariedCopy())[0].Content) == string(trial.Must(set.VariedCopy())[0].Content) {
		t.Error("two copies are the same")
	}
}

func TestARangeEndsAtOrBeforeItsEnd(t *testing.T) {
	t.Parallel()
	for written, want := range map[string]int{
		"to = 0.3, by = 0.1": 4, "to = 0.39, by = 0.1": 4, `to = 1, by = "1/3"`: 4,
	} {
		p := trial.Must(load(t, parabola+"vary.a = { from = 0, "+written+" }")).Problems[0]
		if p.Vary[0].Count != want || !p.Constants["a"].Equal(number.Int(0)) {
			t.Errorf("%s has %d values", written, p.Vary[0].Count)
		}
	}
}

func BenchmarkAStudentsVariant(b *testing.B) {
	for _, id := range []problems.ID{"worksheet", "rates", "lab", "adam", "newton"} {
		set := trial.Varied(b, id)
		b.Run(string(id), func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				trial.Must(set.For(problems.StudentID(fmt.Sprint(i))))
			}
		})
	}
}
