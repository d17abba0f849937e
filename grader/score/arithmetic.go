package score

import (
	"fmt"
	"strings"

	"stepcheck/grader/report"
)

// Arithmetic shows how Value comes about, in words that a student can follow.
func (s Score) Arithmetic() string {
	switch {
	case s.Trivial != "":
		return "0%, because " + s.Trivial
	case s.Value() == 1 && s.Deductions == nil:
		return "100%, with nothing taken off"
	}
	text := "100%"
	for _, d := range s.Deductions {
		text += fmt.Sprintf(" − %s for %s", report.Percent(float64(d.Count)*d.Share), d.For)
	}
	if s.Judged < s.Cells {
		done := fmt.Sprintf("%d of %d cells marked%s", s.Judged, s.Cells, s.whyUnmarked())
		if s.Deductions != nil {
			done += " × (" + text + ")"
		}
		text = done
	}
	text += " = " + report.Percent(s.uncapped())
	if s.Value() < s.uncapped() {
		text += fmt.Sprintf("; but only %d of the %d cells hold, so %s", s.Holding, s.Cells, report.Percent(s.Value()))
	}
	return text
}

func (s Score) whyUnmarked() string {
	var reasons []string
	if s.StillRows > 0 {
		rows := report.Count(s.StillRows, "row")
		reasons = append(reasons, fmt.Sprintf("%s where the %ss should move and do not", rows, s.noun))
	}
	if s.NotNumbers > 0 {
		reasons = append(reasons, report.Count(s.NotNumbers, "cell")+" of NaN or inf")
	}
	if reasons == nil {
		return ""
	}
	return " (not " + strings.Join(reasons, ", nor ") + ")"
}
