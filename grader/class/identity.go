package class

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"stepcheck/grader/gradebook"
	"stepcheck/grader/intake"
	"stepcheck/problems"
)

// identity is whose numbers a submission is to be marked by.
type identity struct {
	// IDs has one id, or one for each member of a group. It is empty where that cannot be told, or nothing varies.
	IDs []problems.StudentID `json:",omitempty"`
	// WhyUnknown is for the marker.
	WhyUnknown string `json:",omitempty"`

	// aliases are other ids under which the numbers may have been handed out by mistake.
	aliases []problems.StudentID
}

// roll is everyone who has numbers of their own.
type roll struct {
	// submitted has an identity for each student of the download.
	submitted []identity
	// listed is the class list, which also has those who handed nothing in.
	listed []gradebook.Student
}

// ReadList reads a class list or a gradebook export from a file.
func ReadList(path, idColumn string) (*gradebook.List, error) {
	content, err := readWhole(path)
	if err != nil {
		return nil, err
	}
	list, err := gradebook.ReadList(content, idColumn)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return list, nil
}

// callRoll goes by the download and the class list alone, since a student can write anything in a file.
func (job Job) callRoll(class *intake.Class) (roll, error) {
	r := roll{submitted: make([]identity, len(class.Students))}
	if !job.Set.Varies() {
		return r, nil
	}
	if _, err := job.Set.For("any student"); errors.Is(err, problems.ErrNoSeed) {
		return r, err
	}
	path := cmp.Or(job.ClassList, job.Gradebook)
	if path == "" {
		for i, student := range class.Students {
			r.submitted[i] = job.identityWithoutList(student, class.System)
		}
		return r, nil
	}
	list, err := ReadList(path, job.IDColumn)
	if err != nil {
		return r, err
	}
	r.listed = list.Students
	// Beside a plain folder, a gradebook is only where the marks go.
	isOnlyForMarks := class.System == intake.Folder && job.ClassList == "" && job.IDColumn == ""
	for i, owners := range list.Owners(class.Students, class.System) {
		student := class.Students[i]
		own := identity{aliases: aliasesOf(student)}
		for _, owner := range owners {
			own.IDs = append(own.IDs, owner.ID)
			own.aliases = slices.Concat(own.aliases, []problems.StudentID{owner.ID}, owner.Aliases)
		}
		if isOnlyForMarks {
			own.IDs = job.identityWithoutList(student, class.System).IDs
		}
		if own.IDs == nil {
			own.WhyUnknown = "the class list has nobody, or several people, whose this could be"
		}
		r.submitted[i] = own
	}
	return r, nil
}

func (job Job) identityWithoutList(student intake.Student, system intake.System) identity {
	own := identity{aliases: aliasesOf(student)}
	switch {
	case job.IDColumn != "":
		own.WhyUnknown = "the ids are in the column " + job.IDColumn + " of a list; give it with --class or --gradebook"
	case student.HasLastingID:
		own.IDs = []problems.StudentID{problems.StudentID(student.ID)}
	default:
		own.WhyUnknown = fmt.Sprintf("this %s download does not have the student's id; "+
			"give the class list with --class or --gradebook", system)
	}
	return own
}

func aliasesOf(student intake.Student) []problems.StudentID {
	return []problems.StudentID{
		problems.StudentID(student.ID), problems.StudentID(student.Name), problems.StudentID(student.Login),
	}
}
