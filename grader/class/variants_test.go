package class_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"stepcheck/fixtures/simulated"
	"stepcheck/fixtures/trial"
	"stepcheck/grader/class"
	"stepcheck/grader/key"
	"stepcheck/problems"
)

// lineFor is line-table with the numbers that a student was handed.
func lineFor(set *problems.Set, id string) simulated.Worksheet {
	given := trial.Must(set.For(problems.StudentID(id))).Problem("line-table").Constants
	line := simulated.Line
	line.Eta = given["rate"].Float64()
	line.Start = []float64{given["intercept"].Float64(), given["slope"].Float64()}
	return line
}

func rightWork(set *problems.Set, id string) string {
	return lineFor(set, id).Work(simulated.Student{Style: simulated.Style{Decimals: 4}}).CSV()
}

func variedJob(t *testing.T, set *problems.Set, files map[string]string) class.Job {
	t.Helper()
	job := newJob(t, "line-table", files)
	job.Set = set
	return job
}

var habits = []simulated.Habit{
	simulated.UpdateSign, simulated.GradientSign, simulated.LossSign, simulated.MissingChainFactor,
	simulated.WrongEta, simulated.SequentialUpdate, simulated.WeightsReset, simulated.StaleWeights,
}

// anyStudent rounds in any honest way. One in three has a slip, and one in six a habit.
func anyStudent(random *rand.Rand) simulated.Student {
	styles := simulated.Styles()
	s := simulated.Student{Style: styles[random.IntN(len(styles))], Random: random}
	switch random.IntN(6) {
	case 0, 1:
		s.Slip = &simulated.Slip{Row: random.IntN(10), Column: simulated.FirstWorked + random.IntN(6)}
	case 2:
		s.Habit = habits[random.IntN(len(habits))]
	}
	return s
}

func TestInAClassOf300TheHonestAreMarkedAndEveryCopyIsCaught(t *testing.T) {
	t.Parallel()
	const honest, copies = 270, 30
	set, random := trial.Varied(t, "line-table"), simulated.Seeded(16)
	id := func(i int) string { return fmt.Sprintf("s%03d", i) }
	files := map[string]string{}
	var students []simulated.Student
	for i := range honest {
		s := anyStudent(random)
		students = append(students, s)
		table := lineFor(set, id(i)).Work(s)
		files[id(i)+".csv"] = table.CSV()
		if i >= copies {
			continue
		}
		switch i % 3 { // a third of the copies are whole
		case 1:
			table = table.WeightsOnly()
		case 2:
			table.Rows = table.Rows[:5]
		}
		files[id(honest+i)+".csv"] = table.CSV()
	}
	job := variedJob(t, set, files)
	job.MarksOnly = true
	results := run(t, job).Results
	for i, r := range results[:honest] {
		isRight := students[i].Slip == nil && students[i].Habit == ""
		if r.Status != class.Graded || isRight && r.Points != 8 || r.Points < 5.6 {
			t.Errorf("%s (%+v) is %s with %v: %s", r.ID, students[i], r.Status, r.Points, r.Reason())
		}
		if i >= copies && r.Alike != nil {
			t.Errorf("%s worked alone, and is listed with %v", r.ID, r.Alike)
		}
	}
	for i, r := range results[honest:] {
		if r.Status != class.NeedsReview || !strings.Contains(r.Reason(), "fits the numbers of "+id(i)) {
			t.Errorf("%s copied %s (%+v), and is %s: %s", r.ID, id(i), students[i], r.Status, r.Reason())
		}
		want(t, r.AlikeIDs(), id(i))
	}
}

func TestEachSystemsStudentsAreMarkedByTheIDsOfTheHandOut(t *testing.T) {
	t.Parallel()
	set := trial.Varied(t, "line-table")
	const moodle = "Identifier,Full name,Email address,Status,Group,Grade,Maximum Grade\n" +
		"Participant %d,Ann O'Neil,ann@u.edu,,Team A,,8.00\nParticipant %d,Bo Li,bo@u.edu,,Team A,,8.00\n"
	const canvas = "Student,ID,SIS Login ID,Work (8)\nPoints Possible,,,8\n\"Neil, Ann\",101,ann,\n\"Li, Bo\",102,bo,\n"
	for name, c := range map[string]struct {
		// handOut is the list that the numbers were handed out from, and ids what it gives.
		handOut, idColumn string
		ids               []string
		// files has the name of the second student's upload, and gradebook or list what grade is given.
		file, gradebook, list string
	}{
		"Canvas":            {handOut: canvas, ids: []string{"101", "102"}, file: "libo_102_9002_w.csv"},
		"Canvas, by login":  {canvas, "sis login id", []string{"ann", "bo"}, "libo_102_9002_w.csv", canvas, ""},
		"folder":            {handOut: "Ann\nBo\n", ids: []string{"Ann", "Bo"}, file: "bo.csv", gradebook: canvas},
		"folder, by a list": {handOut: canvas, ids: []string{"101", "102"}, file: "Bo Li.csv", list: canvas},
		"Moodle": {
			handOut: fmt.Sprintf(moodle, 11, 12), ids: []string{"ann@u.edu", "bo@u.edu"},
			file: "Bo Li_71_assignsubmission_file/w.csv", gradebook: fmt.Sprintf(moodle, 72, 71),
		},
		"Moodle, a member's numbers for the group": {
			handOut: fmt.Sprintf(moodle, 11, 12), ids: []string{"ann@u.edu", "bo@u.edu"},
			file: "Team A_72_assignsubmission_file/w.csv", gradebook: fmt.Sprintf(moodle, 72, 71),
		},
		"Moodle, the group's own numbers": {
			handOut: fmt.Sprintf(moodle, 11, 12), idColumn: "Group", ids: []string{"Team A"},
			file: "Team A_72_assignsubmission_file/w.csv", gradebook: fmt.Sprintf(moodle, 72, 71),
		},
		"Moodle, from its gradebook": {
			handOut: "First name,Last name,ID number,Username,Email address\nBo,Li,7,bli,bo@u.edu\n",
			ids:     []string{"bo@u.edu"},
			file:    "Bo Li_71_assignsubmission_file/w.csv", gradebook: fmt.Sprintf(moodle, 72, 71),
		},
		"Moodle, by a plain list": {
			handOut: "student,name\n71,Bo Li\ns2,Ann O'Neil\n", ids: []string{"71", "s2"},
			file: "Ann ONeil_71_assignsubmission_file/w.csv", list: "student,name\n71,Bo Li\ns2,Ann O'Neil\n",
		},
		"Brightspace": {
			handOut: "OrgDefinedId,Username,End-of-Line Indicator\n#7,#bli,#\n", ids: []string{"bli"},
			file: "72-5 - Bo Li - Sep 9, 2026 101 PM/w.csv",
			gradebook: "OrgDefinedId,Username,Last Name,First Name,W Points Grade <Numeric MaxPoints:8>,End\n" +
				"#7,#bli,Li,Bo,,#\n",
		},
		"Blackboard": {
			handOut: "Last Name,First Name,Username,Student ID,W [Total Pts: 8 Score] |44\nLi,Bo,bli,7,\n",
			ids:     []string{"bli"}, file: "W_bli_attempt_2026-09-20-11-00-00_w.csv",
		},
	} {
		t.Run(name, func(t *testing.T) {
			var ids []string
			list := trial.Must(class.ReadList(trial.Write(t, t.TempDir(), "list", c.handOut), c.idColumn))
			for _, s := range list.Students {
				ids = append(ids, string(s.ID))
			}
			want(t, ids, c.ids)
			last := c.ids[len(c.ids)-1]
			job := variedJob(t, set, map[string]string{c.file: rightWork(set, last)})
			job.IDColumn = c.idColumn
			if c.gradebook != "" {
				job.Gradebook = trial.Write(t, t.TempDir(), "export.csv", c.gradebook)
			}
			if c.list != "" {
				job.ClassList = trial.Write(t, t.TempDir(), "list.csv", c.list)
			}
			for range 2 { // the second run remembers
				run(t, job)
				row := grades(job, "status", "score", "numbers_of")[0]
				want(t, strings.ToLower(row), strings.ToLower("graded|1|"+last))
				job.ClassList = ""
				job.IDColumn = ""
			}
		})
	}
}

func TestAStudentWhoseNumbersCannotBeToldIsReviewed(t *testing.T) {
	t.Parallel()
	set := trial.Varied(t, "line-table")
	const namesakes = "student,name\ns1,Bo Li\ns2,Bo Li\n"
	for file, list := range map[string]string{
		"Bo Li_71_assignsubmission_file/w.csv":    "",
		"anon_71_9001_w.csv":                      "",
		"71-5 - Bo Li - Sep 9, 2026 101 PM/w.csv": namesakes,
		"71.csv": namesakes,
	} {
		job := variedJob(t, set, map[string]string{file: rightWork(set, "71")})
		if list != "" {
			job.ClassList = trial.Write(t, t.TempDir(), "list.csv", list)
		}
		r := run(t, job).Results[0]
		want(t, grades(job, "status", "score", "numbers_of"), []string{"needs-review||"})
		reads(t, r.Reason(), []string{"cannot be told"}, nil)
		reads(t, written(job, r.Page), []string{"a person has to find"}, []string{"--class", "class list"})
	}
}

func TestWorkOnOtherNumbersIsReviewedWhateverTheFileSays(t *testing.T) {
	t.Parallel()
	set := trial.Varied(t, "line-table")
	madeFor := func(id string) string { return "stepcheck setting: student=" + id + "\n\n" }
	job := variedJob(t, set, map[string]string{
		"ann.csv": madeFor("bo") + rightWork(set, "ann"),
		"bo.csv":  rightWork(set, "cy"), // they have swapped
		"cy.csv":  rightWork(set, "bo"),
		"di.csv":  rightWork(set, "absent"),
		"ed.csv":  madeFor("eddie") + rightWork(set, "eddie"),
		"flo.csv": rightWork(set, "flo@u.edu"),
		"gus.csv": fullMarks,
	})
	job.ClassList = trial.Write(t, t.TempDir(), "list.csv",
		"student,name,email\nann\nbo\ncy\ndi\ned\nflo,,flo@u.edu\ngus\nabsent,Al Sent\n")
	run(t, job)
	want(t, grades(job, "student", "status", "reason", "alike"), []string{
		"ann|graded||",
		"bo|needs-review|line-table: the work fits the numbers of cy.|cy",
		"cy|needs-review|line-table: the work fits the numbers of bo.|bo",
		"di|needs-review|line-table: the work fits the numbers of Al Sent (absent).|",
		"ed|needs-review|line-table: the work fits the numbers of the id “eddie”.|",
		"flo|needs-review|line-table: the work fits the numbers of the id “flo@u.edu”.|",
		"gus|needs-review|line-table: the work starts from other numbers than those of gus.|",
	})
}

// Work at another rate looks like an honest habit, unless the student's other ids are tried.
func TestNumbersHandedOutByAnotherColumnAreNoticed(t *testing.T) {
	t.Parallel()
	text := string(trial.Varied(t, "line-table").Sources[0].Content)
	text = strings.Replace(text, `["intercept", "slope"]`, "[0, 0]", 1)
	set := trial.Must(problems.Load(trial.Write(t, t.TempDir(), "line-table.toml", text)))
	line := lineFor(set, "ann")
	line.Start = nil
	job := variedJob(t, set, map[string]string{"leeann_101_9001_w.csv": line.Work(simulated.Student{}).CSV()})
	job.ClassList = trial.Write(t, t.TempDir(), "list.csv", "Student,ID,SIS Login ID\nAnn Lee,101,ann\n")
	reads(t, run(t, job).Results[0].Reason(), []string{"fits the numbers of the id “ann”"}, nil)
}

var longDecimal = regexp.MustCompile(`(\.\d{8})\d+`)

// byCalculator is a key's answers, with the digits that a student would write.
func byCalculator(papers []*key.Paper) string {
	return longDecimal.ReplaceAllString(string(key.CSV(papers)), "$1")
}

func solved(set *problems.Set, id problems.StudentID) string {
	return byCalculator(trial.Must(key.Solve(trial.Must(set.For(id)))))
}

func TestACopyOfAnyKindOfProblemSaysWhoseItIs(t *testing.T) {
	t.Parallel()
	for _, problem := range []problems.ID{
		"exp-table", "batch-table", "batch-predict", "batch-rates", "parabola-minima", "parabola-regimes",
		"parabola-runs", "bowl-minima", "newton", "adam", "perceptron",
	} {
		t.Run(string(problem), func(t *testing.T) {
			t.Parallel()
			set := trial.Varied(t, problem)
			job := variedJob(t, set, map[string]string{
				"ann.csv": solved(set, "ann"), "bo.csv": solved(set, "bo"), "cy.csv": solved(set, "bo"),
			})
			job.MarksOnly = true
			results := run(t, job).Results
			want(t, grades(job, "score", "alike"), []string{"1|", "1|cy", "|bo"})
			reads(t, results[2].Reason(), []string{"fits the numbers of bo"}, nil)
		})
	}
}

func TestNothingForStudentsHoldsTheSeedOrTellsOfCopying(t *testing.T) {
	t.Parallel()
	text := trial.Varied(t, "line-table").Sources[0].Content
	path := trial.Write(t, t.TempDir(), "line-table.toml", strings.Replace(string(text), `"fixed"`, `"hush-hush"`, 1))
	set := trial.Must(problems.Load(path))
	slip := &simulated.Slip{Row: 3, Column: 6}
	slipped := lineFor(set, "101").Work(simulated.Student{Random: simulated.Seeded(1), Slip: slip})
	work := map[string]string{"ann_101_9001_w.csv": slipped.CSV(), "bo_102_9002_w.csv": slipped.CSV()}
	together := variedJob(t, set, work)
	reads(t, run(t, together).Results[1].Reason(), []string{"fits the numbers of ann (101)"}, nil)
	reads(t, written(together, "feedback/bo_102.html")+written(together, "feedback/ann_101.html"), nil,
		[]string{"hush-hush", "[vary]", "intercept", "fits the numbers", "like work"})
	pages := map[string]string{"ann_101_9001_w.csv": "ann_101.html", "bo_102_9002_w.csv": "bo_102.html"}
	for name, page := range pages {
		alone := variedJob(t, set, map[string]string{name: work[name]})
		run(t, alone)
		want(t, written(together, "feedback/"+page), written(alone, "feedback/"+page))
	}
}
