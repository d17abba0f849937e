package class

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"stepcheck/grader/decision"
	"stepcheck/grader/intake"
	"stepcheck/grader/report"
	"stepcheck/problems"
)

// WholeMark is the item that stands for all the program's marks together.
const WholeMark problems.ID = "total"

// Items returns all that a person can give a mark for: the problems, then their own items, then the total.
func Items(set *problems.Set) []problems.Item {
	var items []problems.Item
	for _, p := range set.Problems {
		items = append(items, problems.Item{ID: p.ID, Title: p.Title, Marks: p.Marks})
	}
	program, _ := set.Marks()
	whole := problems.Item{ID: WholeMark, Title: "All the problems together", Marks: program}
	return append(append(items, set.ForPerson...), whole)
}

// rulings is all that people have decided, in sheets of overrides and on the review page.
type rulings struct {
	set      *problems.Set
	items    []problems.Item
	rows     map[intake.StudentID][]override
	actions  []decision.Action
	standing map[intake.StudentID][]decision.Standing
	bases    map[intake.StudentID]basis
	unused   []string
}

func readRulings(f *folder, job Job, students []intake.Student) (*rulings, error) {
	r := &rulings{set: job.Set, items: Items(job.Set), bases: f.earlier.Bases}
	var err error
	if r.rows, err = readOverrides(f.overrideFiles(job.Overrides), r.items, students); err != nil {
		return nil, err
	}
	if r.actions, err = decision.Read(job.Out); err != nil {
		return nil, err
	}
	all := slices.Clone(r.actions)
	isInClass := map[intake.StudentID]bool{}
	for _, student := range students {
		isInClass[student.ID] = true
		for _, row := range r.rows[student.ID] {
			all = append(all, row.asAction(student.ID))
		}
	}
	r.standing = decision.Resolve(all)
	for _, id := range slices.Sorted(maps.Keys(r.standing)) {
		for _, d := range r.standing[id] {
			isItem := slices.ContainsFunc(r.items, func(item problems.Item) bool { return item.ID == d.Item })
			if !isInClass[id] || !isItem {
				r.unused = append(r.unused, fmt.Sprintf("%s, %s, by %s", id, d.Item, d.By))
			}
		}
	}
	return r, nil
}

func (r *rulings) digest() digest {
	if len(r.standing) == 0 {
		return ""
	}
	var text []byte
	for _, id := range slices.Sorted(maps.Keys(r.standing)) {
		for _, d := range r.standing[id] {
			text = fmt.Appendf(text, "%q %s\n", id, d.ID)
		}
	}
	return digestOf(text)
}

func about(all []decision.Standing, subject decision.Subject) []decision.Standing {
	var own []decision.Standing
	for _, d := range all {
		if d.Subject == subject {
			own = append(own, d)
		}
	}
	return own
}

// readings returns the cells that have been typed in for a student, apart from those that markers read differently.
func (r *rulings) readings(id intake.StudentID) []decision.Standing {
	var readings []decision.Standing
	for _, d := range r.standing[id] {
		if d.IsCell() && !decision.Clash(about(r.standing[id], d.Subject)) {
			readings = append(readings, d)
		}
	}
	return readings
}

// basis ties a student's rows of overrides to the work that they were first applied to.
type basis struct {
	Overrides digest `json:"overrides"`
	Work      digest `json:"work"`
}

// basis keeps the earlier one until a row of that student's is changed.
func (r *rulings) basis(w *Work) (now basis, hasOne bool) {
	rows := r.rows[w.ID]
	if !slices.ContainsFunc(rows, func(o override) bool { return !o.isRemark }) {
		return basis{}, false
	}
	var texts []string
	for _, o := range rows {
		texts = append(texts, o.String())
	}
	now = basis{Overrides: digestOf(fmt.Append(nil, texts)), Work: w.Digest}
	if earlier := r.bases[w.ID]; earlier.Overrides == now.Overrides {
		return earlier, true
	}
	return now, true
}

// isStale reports whether a mark was given for other files than these.
func (r *rulings) isStale(d decision.Standing, w *Work) bool {
	if d.Work != "" {
		return digest(d.Work) != w.Digest
	}
	basis, hasOne := r.basis(w)
	return hasOne && basis.Work != w.Digest
}

// ruling is what the decisions about one student's item come to.
type ruling struct {
	mark    *report.Override
	comment string
	// trouble says why the decisions cannot stand as they are.
	trouble string
	isClash bool
}

func (r *rulings) on(item problems.Item, w *Work) ruling {
	const longestComment = 2000
	var result ruling
	var comments []string
	decisions := about(r.standing[w.ID], decision.Subject{Student: w.ID, Item: item.ID})
	if decision.Clash(decisions) {
		return clashOver(string(item.ID), decisions)
	}
	for _, d := range decisions {
		if said := words(d.Decision); said != "" && !slices.Contains(comments, said) {
			comments = append(comments, said)
		}
		switch {
		case d.Points == nil:
		case *d.Points < 0 || *d.Points > item.Marks:
			result.trouble = fmt.Sprintf("%s: %s gave %s, but it is now worth %s.",
				item.ID, d.By, report.Marks(*d.Points), report.Marks(item.Marks))
		default:
			result.mark = &report.Override{Points: *d.Points}
			if r.isStale(d, w) {
				result.trouble = staleReason
			}
		}
	}
	if len(comments) > 1 {
		comments = []string{joinSentences(comments)}
	}
	if comments != nil {
		result.comment = report.Safe(comments[0], longestComment)
	}
	if result.mark != nil {
		result.mark.Comment = result.comment
		return result
	}
	for _, d := range r.standing[w.ID] {
		if rivals := about(r.standing[w.ID], d.Subject); d.Item == item.ID && decision.Clash(rivals) {
			return clashOver(string(item.ID)+", "+d.Cell.At, rivals)
		}
	}
	return result
}

const staleReason = "The work has changed since it was marked. Give the mark again to confirm it; " +
	"in a sheet of overrides, a new comment is enough."

func clashOver(what string, rivals []decision.Standing) ruling {
	var sides []string
	for _, d := range rivals {
		if d.IsCell() {
			sides = append(sides, fmt.Sprintf("%s reads “%s”", d.By, d.ReadAs))
		} else if d.Points != nil {
			sides = append(sides, d.By+" gives "+report.Marks(*d.Points))
		}
	}
	return ruling{trouble: what + ": the markers disagree: " + strings.Join(sides, ", ") + ".", isClash: true}
}

// words is what a decision says to the student.
func words(d decision.Decision) string {
	var sentences []string
	for _, line := range d.Met {
		sentences = append(sentences, "Earned: "+line)
	}
	for _, line := range d.Unmet {
		sentences = append(sentences, "Not earned: "+line)
	}
	if sentences == nil {
		return d.Comment
	}
	if d.Comment != "" {
		sentences = slices.Insert(sentences, 0, d.Comment)
	}
	return joinSentences(sentences)
}
