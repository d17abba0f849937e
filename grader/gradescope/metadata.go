package gradescope

import (
	"encoding/json"
	"errors"
	"os"

	"stepcheck/problems"
)

const metadataName = "submission_metadata.json"

// errWhose is shown to the student.
var errWhose = errors.New("each student has numbers of their own, and Gradescope did not say whose this work is; " +
	"ask a person to mark it")

// submitters returns the email address of the student, or of each member of a group.
func submitters(path string) ([]problems.StudentID, error) {
	var metadata struct {
		Users []struct {
			Email problems.StudentID `json:"email"`
		} `json:"users"`
	}
	content, err := os.ReadFile(path)
	if err != nil || json.Unmarshal(content, &metadata) != nil {
		return nil, errWhose
	}
	var ids []problems.StudentID
	for _, user := range metadata.Users {
		if user.Email.Folded() != "" {
			ids = append(ids, user.Email)
		}
	}
	if ids == nil {
		return nil, errWhose
	}
	return ids, nil
}
