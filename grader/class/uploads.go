package class

import (
	"strings"

	"stepcheck/grader/gradebook"
	"stepcheck/grader/report"
)

// uploads gives each student's share of the whole set, or of the program's part of it.
func (o *Outcome) uploads() []gradebook.Mark {
	program, person := o.Set.Marks()
	marks := make([]gradebook.Mark, len(o.Results))
	for i, r := range o.Results {
		marks[i] = gradebook.Mark{
			ID: r.ID, Name: r.Name, Login: r.Login, Comment: r.comment,
			Share: r.Total() / (program + person), Pending: !r.IsFinal(),
		}
		if o.ProgramMarks {
			marks[i].Share = r.Points / program
			marks[i].Pending = r.Status != Graded
		}
	}
	return marks
}

// gradebookComment gives the mark, what the markers said, and what to fix first. It holds no expected value.
func gradebookComment(r *report.Report, isProgramOnly bool) string {
	const longest = 600
	shown := *r
	if isProgramOnly {
		shown.ForPerson = nil
		shown.PendingPoints = 0
	}
	sentences := []string{shown.Summary()}
	say := func(about string, override *report.Override) {
		if override != nil && override.Comment != "" {
			sentences = append(sentences, about+override.Comment)
		}
	}
	say("", r.Total)
	for _, p := range r.Problems {
		say(string(p.ID)+": ", p.Override)
	}
	for _, item := range shown.ForPerson {
		say(string(item.ID)+": ", item.Override)
	}
	if first := r.FixFirst(); first != nil {
		where := strings.TrimSpace(string(first.Problem.ID) + " " + first.Problem.Where(first.Place))
		sentences = append(sentences, "Fix first, in "+where+": "+plainName(first.Finding))
	}
	return report.Safe(joinSentences(sentences), longest)
}

func joinSentences(sentences []string) string {
	var text strings.Builder
	for _, sentence := range sentences {
		text.WriteString(sentence)
		if strings.TrimRight(sentence, ".!?") == sentence {
			text.WriteString(".")
		}
		text.WriteString(" ")
	}
	return strings.TrimSpace(text.String())
}
