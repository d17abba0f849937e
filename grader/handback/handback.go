// Package handback names and shapes a student's feedback so that the system it came from takes it back.
package handback

import (
	"path"
	"slices"
	"strings"

	"stepcheck/grader/intake"
	"stepcheck/grader/marked"
	"stepcheck/grader/report"
)

// Feedback is all that there is to give one student.
type Feedback struct {
	Report    *report.Report
	Page      []byte
	Workbooks [][]byte
}

// File is one entry of a zip.
type File struct {
	Name    string
	Content []byte
}

// Obstacle is why a student's feedback does not go back as it should. It is empty where nothing is in the way.
type Obstacle string

// The obstacles, in words for the marker.
const (
	NoPlace  Obstacle = "Not in feedback.zip, as the system has no upload of theirs to attach it to"
	Misnamed Obstacle = "Canvas will show their feedback under their own file's name; they must rename it to .html"
)

// Obstacles lists them all.
var Obstacles = []Obstacle{NoPlace, Misnamed}

// TakesZip reports whether a system takes feedback files in bulk.
func TakesZip(system intake.System) bool {
	return system == intake.Canvas || system == intake.Moodle || system == intake.Brightspace
}

// Files returns a student's entries of the zip.
func Files(system intake.System, student intake.Student, feedback Feedback) ([]File, Obstacle, error) {
	switch {
	case student.ReturnAs == "":
		return nil, NoPlace, nil
	case system == intake.Canvas:
		return forCanvas(student, feedback)
	}
	return feedback.files(student.ReturnAs), "", nil
}

func (f Feedback) files(prefix string) []File {
	files := []File{{Name: prefix + "feedback.html", Content: f.Page}}
	for i, workbook := range f.Workbooks {
		files = append(files, File{Name: prefix + marked.Numbered("marked.xlsx", i), Content: workbook})
	}
	return files
}

// forCanvas answers one of the student's own uploads. Canvas shows the answer under that upload's name,
// so it must be a file of the same kind, or it would not open.
func forCanvas(student intake.Student, feedback Feedback) ([]File, Obstacle, error) {
	uploads := slices.DeleteFunc(slices.Clone(student.Files), func(f intake.File) bool { return f.Attachment == "" })
	if len(uploads) == 0 {
		return nil, NoPlace, nil
	}
	answer := func(upload intake.File, extension string, content []byte) File {
		return File{Name: student.ReturnAs + upload.Attachment + "_feedback" + extension, Content: content}
	}
	if workbooks := markedUploads(uploads, feedback.Report); workbooks != nil && feedback.Workbooks != nil {
		var files []File
		for i, content := range feedback.Workbooks {
			files = append(files, answer(workbooks[min(i, len(workbooks)-1)], ".xlsx", content))
		}
		return files, "", nil
	}
	for _, form := range forms {
		for _, upload := range uploads {
			if extension := extensionOf(upload); slices.Contains(form.extensions, extension) {
				content, err := form.write(feedback)
				return []File{answer(upload, extension, content)}, "", err
			}
		}
	}
	return []File{answer(uploads[0], ".html", feedback.Page)}, Misnamed, nil
}

func extensionOf(upload intake.File) string { return strings.ToLower(path.Ext(upload.Name)) }

// markedUploads returns the workbooks that hold marked work.
func markedUploads(uploads []intake.File, r *report.Report) []intake.File {
	var workbooks []intake.File
	for _, upload := range uploads {
		isMarked := slices.ContainsFunc(r.Problems, func(p report.Problem) bool {
			return slices.ContainsFunc(p.Tables, func(t report.Table) bool { return t.File == upload.Name })
		})
		if isMarked && extensionOf(upload) == ".xlsx" {
			workbooks = append(workbooks, upload)
		}
	}
	return workbooks
}
