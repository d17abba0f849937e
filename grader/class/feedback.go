package class

import (
	"errors"
	"fmt"
	"os"
	"path"

	"stepcheck/grader/handback"
	"stepcheck/grader/intake"
	"stepcheck/grader/marked"
	"stepcheck/grader/page"
	"stepcheck/grader/report"
)

// feedbackWriter stages each student's page and workbooks, and the zip that their system takes back.
type feedbackWriter struct {
	folder *folder
	class  *intake.Class
	names  []string // nil where no feedback is wanted
	file   *os.File
	zip    *handback.Zip
}

func newFeedbackWriter(f *folder, class *intake.Class, marksOnly bool) (*feedbackWriter, error) {
	w := &feedbackWriter{folder: f, class: class}
	if err := os.MkdirAll(f.stagedPath(FeedbackName), 0o755); err != nil || marksOnly {
		return w, err
	}
	w.names = fileNames(class.Students)
	if !handback.TakesZip(class.System) {
		return w, nil
	}
	var err error
	w.file, err = os.Create(f.stagedPath(ZipName))
	w.zip = handback.NewZip(w.file)
	return w, err
}

// write is safe for concurrent use.
func (w *feedbackWriter) write(student int, result *Result, m marking) error {
	const longestLabel = 200
	if w.names == nil {
		return nil
	}
	stem := path.Join(FeedbackName, w.names[student])
	content, err := page.Feedback(m.report, report.Safe(result.Label(), longestLabel))
	if err != nil {
		return err
	}
	feedback := handback.Feedback{Report: m.report, Page: content}
	if !m.report.Refused {
		// The page has all the findings, so a copy that cannot be made is no reason to stop.
		feedback.Workbooks, _ = marked.Workbooks(m.report, m.files.Books)
	}
	errs := []error{w.folder.write(stem+".html", content)}
	result.Page = w.folder.placeOf(stem + ".html")
	for i, workbook := range feedback.Workbooks {
		name := stem + ".xlsx"
		if i > 0 {
			name = fmt.Sprintf("%s+%d.xlsx", stem, i+1)
		}
		errs = append(errs, w.folder.write(name, workbook))
	}
	if w.zip != nil {
		files, obstacle, err := handback.Files(w.class.System, w.class.Students[student], feedback)
		result.obstacle = obstacle
		errs = append(errs, err, w.zip.Add(files...))
	}
	return errors.Join(errs...)
}

func (w *feedbackWriter) close() error {
	if w.zip == nil {
		return nil
	}
	return errors.Join(w.zip.Close(), w.file.Close(), w.folder.adopt(ZipName))
}
