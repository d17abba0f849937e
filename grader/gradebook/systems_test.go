package gradebook_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"stepcheck/fixtures/trial"
	"stepcheck/grader/gradebook"
	"stepcheck/grader/intake"
)

// fills checks an export in which «before|after» marks each change, and «after» one to an empty cell.
func fills(t *testing.T, export string, from intake.System, marks ...gradebook.Mark) gradebook.Filled {
	t.Helper()
	change := regexp.MustCompile(`«(?:([^«»|]*)\|)?([^«»]*)»`)
	book := trial.Must(gradebook.Read([]byte(change.ReplaceAllString(export, "$1")), ""))
	filled := trial.Must(book.Fill(marks, from))
	same(t, string(filled.Content), change.ReplaceAllString(export, "$2"))
	return filled
}

func same[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestThousandsInAMaximum(t *testing.T) {
	t.Parallel()
	mark := gradebook.Mark{ID: "1", Share: 0.9}
	for maximum, want := range map[string]string{
		"1,000": "900", "1.000": "900", "1\u00a0000": "900", "1,000.5": "900.45", "1.000,5": "900,45", "12,5": "11,25",
		"12.5": "11.25",
	} {
		fills(t, `"Last Name","First Name","Username","Work [Total Pts: `+maximum+` Score] |7"`+"\n"+`"A","B","1","«`+want+`»"`, intake.Blackboard, mark)
	}
	fills(t, "Student,ID,Work (7)\nPoints Possible,,\"1,000.00\"\nA,1,«900»\n", intake.Canvas, mark)
	mark.Name = "A"
	fills(t, "ID,Name,Status,Bewertung,Bestwertung\nTeilnehmer/in 1,A,,«9»,\"10,000\"\n", intake.Moodle, mark)
}

func TestCanvasWithNamesApartAndStudentsWhoAreNotAssigned(t *testing.T) {
	t.Parallel()
	const export = "LastName,FirstName,ID,Work (7)\nPoints Possible,,,10\nLee,Ann,1,«0|5»\nLi,Bo,2,N/A\n"
	filled := fills(t, export, intake.Folder, gradebook.Mark{Name: "Ann Lee", Share: 0.5},
		gradebook.Mark{ID: "2", Share: 1})
	same(t, filled.NotAssigned, []string{"Bo Li (2)"})
	same(t, filled.Replaced, []string{"Ann Lee (1), which had 0"})
}

func TestMoodleMatchesANumberOnlyWithItsName(t *testing.T) {
	t.Parallel()
	const export = "Identifier,Full name,Status,Grade,Maximum Grade,Grade can be changed\n" +
		"Participant 11,Ann O'Neil,,«10»,10,Yes\nParticipant 12,Bo Li,,,10,Yes\nParticipant 13,Cy Day,,,10,No\nParticipant 14,,,«10»,10,Yes\n"
	filled := fills(t, export, intake.Moodle,
		gradebook.Mark{ID: "11", Name: "aon Ann ONeil", Share: 1}, gradebook.Mark{ID: "12", Name: "Team A", Share: 1},
		gradebook.Mark{ID: "13", Name: "Cy Day", Share: 1}, gradebook.Mark{ID: "14", Name: "Participant", Share: 1})
	same(t, filled.Unmatched, []string{"12"})
	same(t, filled.Locked, []string{"Cy Day (13)"})
}

func TestCommentsAreTextAndNeverReplaceAPersons(t *testing.T) {
	t.Parallel()
	const comment = "Mark: 9. w &lt; 1 &#8776; &#34;x&#34; (stepcheck)"
	export := strings.ReplaceAll("Last Name,First Name,Username,Work [Total Pts: 10 Score] |7,Grading Notes,Feedback to Learner\n"+
		"A,A,a,«9»,,«@»\nB,B,b,«9»,,«Mark: 2. (stepcheck)|@»\nC,C,c,«9»,,See me\n", "@", comment)
	var marks []gradebook.Mark
	for _, id := range []intake.StudentID{"a", "b", "c"} {
		marks = append(marks, gradebook.Mark{ID: id, Share: 0.9, Comment: `9. w < 1 ≈ "x"`})
	}
	same(t, fills(t, export, intake.Blackboard, marks...).Commented, []string{"C C (c)"})
}

func TestBrightspaceByLoginAndWithoutItsNameColumns(t *testing.T) {
	t.Parallel()
	const export = "OrgDefinedId,«Last Name,First Name,|»Work Points Grade <Numeric MaxPoints:10>,End-of-Line Indicator\n" +
		"#A001,«\"Lee, Jr\",Ann,|»,#\n#A002,«\"Lee, Jr\",Ann,|»«5»,#\n"
	fills(t, export, intake.Brightspace, gradebook.Mark{ID: "x", Name: "Ann Lee Jr", Login: "A002", Share: 0.5})
}
