package gradebook_test

import (
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"stepcheck/fixtures/trial"
	"stepcheck/grader/gradebook"
)

func listedIn(content, idColumn string) string {
	list, err := gradebook.ReadList([]byte(content), idColumn)
	if err != nil {
		return err.Error()
	}
	var students []string
	for _, s := range list.Students {
		students = append(students, string(s.ID)+"="+s.Name)
	}
	return strings.Join(append(students, list.Lacking...), "; ")
}

func paddedWorkbook() string {
	file := excelize.NewFile()
	trial.Must(0, file.SetSheetRow("Sheet1", "A3", &[]string{"Student number", "Name"}))
	trial.Must(0, file.SetCellInt("Sheet1", "A4", 123))
	trial.Must(0, file.SetCellStr("Sheet1", "B4", "Ann"))
	padded := trial.Must(file.NewStyle(&excelize.Style{CustomNumFmt: new("0000")}))
	trial.Must(0, file.SetCellStyle("Sheet1", "A4", "A4", padded))
	return trial.Must(file.WriteToBuffer()).String()
}

// Students have been handed numbers by these ids, so no release may pick others.
func TestTheIDsOfAClassList(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ content, idColumn, want string }{
		"ids alone":     {content: "ann\r\n\r\nbo\r\nANN\r\n", want: "ann=; bo="},
		"grades.csv":    {content: "\ufeffstudent,name,status,points\ns1,Ann Lee,graded,8\n", want: "s1=Ann Lee"},
		"a title":       {content: "Maths\nSurname;Forename;STUDENT ID\nLee;Ann;007\n", want: "007=Ann Lee"},
		"Windows-1252":  {content: "Username\tName\nzo\xeb\tZo\xeb\n", want: "zoë=Zoë"},
		"UTF-16":        {content: "\xff\xfei\x00d\x00\n\x00a\x00", want: "a="},
		"a workbook":    {content: paddedWorkbook(), want: "0123=Ann"},
		"Gradescope":    {content: "Name,SID,Email,Role\nAnn,7,a@u.edu,Student\n", want: "a@u.edu=Ann"},
		"like Moodle's": {content: "ID,Name,Email,Term,Year\ns1,Ann,a@u.edu,x,2\n", want: "s1=Ann"},
		"Canvas, before the assignment is made": {
			content: "Student,ID,SIS Login ID,Section\nPoints Possible,,,\n\"Lee, Ann\",101,al,A\n",
			want:    "101=Lee, Ann",
		},
		"Moodle in German": {
			content: "ID,Vollständiger Name,E-Mail-Adresse,Bewertung,Bestwertung\n" +
				"Teilnehmer/in11,Ann,a@u.de,,\"5,00\"\n",
			want: "a@u.de=Ann",
		},
		"Moodle with addresses hidden": {
			content: "Identifier,Full name,Status,Grade,Maximum Grade\nParticipant 11,Ann Lee,,,5.00\n",
			want:    "Ann Lee=Ann Lee",
		},
		"a chosen column": {content: "id,name,Matr.-Nr.\n1,Ann,77\n2,Bo,\n", idColumn: "matr nr", want: "77=Ann; Bo"},

		"no such column": {
			content: "id,name\n1,Ann\n", idColumn: "x", want: `it has no column "x"; its header has "id", "name"`,
		},
		"no header": {
			content: "s1,Ann\n",
			want:    `head the column of ids "student", or name it with --id-column; its header has "s1", "Ann"`,
		},
		"rounded": {
			content: "id\n2.01234E+11\n",
			want:    "a spreadsheet has rounded the id 2.01234E+11; use the list as it was exported",
		},
		"empty":          {want: "it lists nobody"},
		"a header alone": {content: "student,name\n", want: "it lists nobody with an id"},
	} {
		if got := listedIn(c.content, c.idColumn); got != c.want {
			t.Errorf("%s gives %q, want %q", name, got, c.want)
		}
	}
}
