package gradebook_test

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"stepcheck/fixtures/trial"
	"stepcheck/grader/gradebook"
	"stepcheck/grader/intake"
)

func TestAnExportKeepsItsEncoding(t *testing.T) {
	t.Parallel()
	const export = "Last Name\tFirst Name\tUsername\tWork [Total Pts: 10 Score] |1\r\nÉ\tÜ\tone\t@\r\n"
	for name, encode := range map[string]func(string) string{
		"UTF-16": func(text string) string {
			return trial.Must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text))
		},
		"Latin-1": strings.NewReplacer("É", "\xc9", "Ü", "\xdc").Replace,
	} {
		book := trial.Must(gradebook.Read([]byte(encode(strings.Replace(export, "@", "", 1))), ""))
		filled := trial.Must(book.Fill([]gradebook.Mark{{ID: "one", Share: 0.75}}, intake.Blackboard))
		if want := encode(strings.Replace(export, "@", "7.5", 1)); string(filled.Content) != want {
			t.Errorf("%s: got %q, want %q", name, filled.Content, want)
		}
	}
}

func TestTheColumnIsNeverGuessed(t *testing.T) {
	t.Parallel()
	const export = "Student,ID,Quiz 1 (7),Quiz 2 (8),Notes (9)\nPoints Possible,,5,5,\nA,1,,,\n"
	for wanted, says := range map[string]string{"": "--gradebook-column", "quiz": "--gradebook-column",
		"notes": "maximum points"} {
		if _, err := gradebook.Read([]byte(export), wanted); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("%q gives %v, want %q", wanted, err, says)
		}
	}
	if got := trial.Must(gradebook.Read([]byte(export), "quiz 2")).Column; got != "Quiz 2 (8)" {
		t.Errorf("it chose %q", got)
	}
}

func TestAWholeTitleBeatsPartOfOne(t *testing.T) {
	t.Parallel()
	const export = "Student,ID,HW 10 (7),HW 1 (8)\nPoints Possible,,5,5\nA,1,,\n"
	if got := trial.Must(gradebook.Read([]byte(export), "hw 1")).Column; got != "HW 1 (8)" {
		t.Errorf("it chose %q", got)
	}
}

func TestAFirstNameIsNotAUsername(t *testing.T) {
	t.Parallel()
	const export = "OrgDefinedId,Username,Work Points Grade <Numeric MaxPoints:10>,End-of-Line Indicator\n#1,#kim,,#\n#2,#two,@,#\n"
	book := trial.Must(gradebook.Read([]byte(strings.Replace(export, "@", "", 1)), ""))
	marks := []gradebook.Mark{{ID: "a", Name: "Kim Student One", Share: 1},
		{ID: "b", Name: "two Student Two", Share: 0.5}}
	if filled := trial.Must(book.Fill(marks, intake.Brightspace)); string(filled.Content) != strings.Replace(export,
		"@", "5", 1) || !filled.LacksNames {
		t.Errorf("got %+v\n%s", filled.Unmatched, filled.Content)
	}
}
