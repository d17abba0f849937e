package class_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"stepcheck/fixtures/simulated"
	"stepcheck/fixtures/trial"
	"stepcheck/grader/class"
	"stepcheck/grader/key"
	"stepcheck/problems"
)

func TestOf1000WhoWorkAloneAtMostFiveAreListed(t *testing.T) {
	t.Parallel()
	const alone, copies = 1000, 20
	random := simulated.Seeded(5)
	files := map[string]string{}
	for i := range alone {
		files[fmt.Sprintf("a%04d.csv", i)] = simulated.Line.Work(anyStudent(random)).CSV()
	}
	for i := range copies {
		slip := &simulated.Slip{Row: 1 + i%9, Column: simulated.FirstWorked + i%6}
		work := simulated.Line.Work(simulated.Student{Style: simulated.Style{Decimals: 5}, Slip: slip, Random: random})
		files[fmt.Sprintf("b%02d-1.csv", i)] = work.CSV()
		files[fmt.Sprintf("b%02d-2.csv", i)] = work.CSV()
	}
	job := newJob(t, "line-table", files)
	job.MarksOnly = true
	results := run(t, job).Results
	listed := 0
	for _, r := range results[:alone] {
		if r.Alike != nil {
			listed++
		}
	}
	t.Logf("%d of %d simulated students who worked alone are listed", listed, alone)
	want(t, listed <= alone/200, true)
	for i := range copies {
		want(t, results[alone+2*i].AlikeIDs(), fmt.Sprintf("b%02d-2", i))
	}
}

// withCell is the right table, with something else for the -50.2104 of G4.
func withCell(text string) string { return strings.Replace(fullMarks, "-50.2104", text, 1) }

func TestOnlyWhatChanceWouldNotGiveIsAlike(t *testing.T) {
	t.Parallel()
	habit := simulated.Line.Work(simulated.Student{Habit: simulated.UpdateSign}).CSV()
	named := func(name string) string { return "Your name," + name + "\n\n" + fullMarks }
	for name, c := range map[string]struct {
		ann, bo string
		// more is how many others wrote the same as Bo.
		more    int
		isAlike bool
	}{
		"the same odd value":    {ann: withCell("-37.8261"), bo: withCell("-37.8261"), isAlike: true},
		"rounded again":         {ann: withCell("-37.8261"), bo: withCell("-37.83"), isAlike: true},
		"a ring of three":       {ann: withCell("-37.8261"), bo: withCell("-37.8261"), more: 1, isAlike: true},
		"another's name":        {ann: named("Ann Lee"), bo: named("ann lee"), isAlike: true},
		"near values":           {ann: withCell("-37.8261"), bo: withCell("-37.8234")},
		"a slip that many make": {ann: withCell("-37.8261"), bo: withCell("-37.8261"), more: 4},
		"right answers":         {ann: fullMarks, bo: fullMarks},
		"a named habit":         {ann: habit, bo: habit},
		"a dropped sign":        {ann: withCell("50.2104"), bo: withCell("50.2104")},
		"half the value":        {ann: withCell("-25.1052"), bo: withCell("-25.1052")},
		"the cell above":        {ann: withCell("-15.76"), bo: withCell("-15.76")},
		"a round number":        {ann: withCell("-40"), bo: withCell("-40")},
		"partners' names":       {ann: named("Ann and Bo"), bo: named("Ann and Bo")},
		"an untouched template": {ann: template("line-table"), bo: template("line-table")},
	} {
		for _, noReveal := range []bool{false, true} {
			files := map[string]string{"ann.csv": c.ann, "bo.csv": c.bo, "cy.csv": fullMarks, "di.csv": oneSlip}
			for i := range c.more {
				files[fmt.Sprint("more", i, ".csv")] = c.bo
			}
			job := newJob(t, "line-table", files)
			job.MarksOnly = true
			job.NoReveal = noReveal
			if listed := run(t, job).Results[0].AlikeIDs(); strings.HasPrefix(listed, "bo") != c.isAlike {
				t.Errorf("%s: Ann is listed with %q", name, listed)
			}
		}
	}
}

func withFormula(at, formula string) string {
	file := trial.Open(trial.Must(simulated.Line.Work(simulated.Student{}).Workbook()))
	trial.Must(0, file.SetCellFormula("Sheet1", at, formula))
	return trial.Must(file.WriteToBuffer()).String()
}

func TestAnOddFormulaIsAlikeAndAPlainOneIsNot(t *testing.T) {
	t.Parallel()
	for formula, isOdd := range map[string]bool{
		"-2*E5*B5*7/7": true, "-2*E5*B5*1+0": true, "-EXP(LN(2))*E5*B5": true, "-2*E5*B5+C5-C5": true,
		"-2*E5*B5": false, "-2*E5*B5^1": false, "(-2)*((C5-D5)*(B5))": false, "-2*PRODUCT(E5,B5)": false,
	} {
		work := withFormula("G5", formula)
		plain := withFormula("G5", "-2*B5*E5")
		job := newJob(t, "line-table", map[string]string{"a.xlsx": work, "b.xlsx": work, "c.xlsx": plain})
		run(t, job)
		if got := grades(job, "score", "alike"); (got[0] == "1|b") != isOdd || got[2] != "1|" {
			t.Errorf("%s gives %q", formula, got)
		}
	}
}

func TestAlikeWorkIsShownSideBySideAndChangesNothing(t *testing.T) {
	t.Parallel()
	files := map[string]string{"<b>ann.csv": withCell("-37.8261"), "=bo.csv": "\n" + withCell("-37.83")}
	job := newJob(t, "line-table", files)
	run(t, job)
	want(t, grades(job, "status", "alike"), []string{"graded|'=bo", "graded|<b>ann"})
	page := written(job, class.PageName)
	reads(t, words(page), []string{"pass 1, point (3, 9), Dw1 line-table -37.8261 G4 -37.83 G5"}, nil)
	reads(t, page, nil, []string{"<b>ann"})
	delete(files, "<b>ann.csv")
	alone := newJob(t, "line-table", files)
	run(t, alone)
	want(t, written(job, "feedback/bo.html"), written(alone, "feedback/bo.html"))
}

func TestAKeyThatIsHandedInIsReviewed(t *testing.T) {
	t.Parallel()
	for _, problem := range []string{"line-table", "newton", "worksheet"} {
		set := trial.Must(problems.Load(problem))
		papers := trial.Must(key.Solve(set))
		workbook := trial.Must(key.Workbook(set, papers))
		trimmed := trial.Open(workbook)
		trial.Must(0, trimmed.DeleteSheet("Contents"))
		job := newJob(t, problem, map[string]string{
			"a.xlsx": string(workbook), "b.xlsx": trial.Must(trimmed.WriteToBuffer()).String(),
			"c.txt": key.Text(papers), "d.csv": string(key.CSV(papers)),
		})
		for _, r := range run(t, job).Results {
			want(t, r.Status, class.NeedsReview)
			reads(t, r.Reason(), []string{"own answer key"}, nil)
			reads(t, words(written(job, r.Page)), nil, []string{"own answer key"})
		}
		trial.Write(t, job.Out, class.OverridesName, "student,item,points\nd,total,1\n")
		run(t, job)
		want(t, grades(job, "status", "points")[3], "graded|1")
	}
}

func TestAProgramsOwnDigitsAreNoKey(t *testing.T) {
	t.Parallel()
	files := map[string]string{}
	for i, format := range []string{"%v", "%.17g", "%.16f", "%.18e", "%.10g"} {
		table := simulated.Line.Work(simulated.Student{})
		for _, row := range table.Rows {
			for k := simulated.FirstWorked; k < len(row); k++ {
				var value float64
				trial.Must(fmt.Sscan(row[k], &value))
				row[k] = fmt.Sprintf(format, value)
			}
		}
		files[fmt.Sprint(i, ".csv")] = table.CSV()
	}
	job := newJob(t, "line-table", files)
	run(t, job)
	want(t, grades(job, "status", "score", "alike"), slices.Repeat([]string{"graded|1|"}, len(files)))
}
