package grader

import (
	"slices"
	"strings"

	"stepcheck/grader/layout"
	"stepcheck/grader/sheet"
	"stepcheck/grader/task"
	"stepcheck/problems"
)

// Keys and templates say in a cell which problem and set they are for.
const (
	ProblemTag = layout.ProblemTag
	SetTag     = "stepcheck set: "
	settingTag = "stepcheck setting: "
)

const (
	conventionSetting = "convention="
	studentSetting    = "student="
)

// SettingTags returns the cells that record what --set, --convention and --student have made of a set.
func SettingTags(set *problems.Set) []string {
	var tags []string
	for _, setting := range set.Options.Settings {
		tags = append(tags, settingTag+setting)
	}
	if set.Options.Convention != "" {
		tags = append(tags, settingTag+conventionSetting+string(set.Options.Convention))
	}
	if set.Student != "" {
		tags = append(tags, settingTag+studentSetting+string(set.Student))
	}
	return tags
}

// MadeWith reads SettingTags back. A student can edit them, so they are for self-checking only.
func MadeWith(book *sheet.Book) (options problems.Options) {
	for _, s := range book.Sheets {
		for _, cell := range s.Cells {
			if name, found := strings.CutPrefix(cell.Text, settingTag+conventionSetting); found {
				options.Convention = problems.ConventionName(name)
			} else if id, found := strings.CutPrefix(cell.Text, settingTag+studentSetting); found {
				options.Student = problems.StudentID(id)
			} else if setting, found := strings.CutPrefix(cell.Text, settingTag); found {
				options.Settings = append(options.Settings, setting)
			}
		}
	}
	return options
}

type tag struct {
	id    problems.ID
	ref   string // with its extension, where it is an instructor's own
	isSet bool
	sheet *sheet.Sheet
	row   int
}

func tagsOf(book *sheet.Book) []tag {
	var tags []tag
	for _, s := range book.Sheets {
		for _, cell := range s.Cells {
			for _, prefix := range []string{ProblemTag, SetTag} {
				if len(cell.Text) > len(prefix) && strings.EqualFold(cell.Text[:len(prefix)], prefix) {
					ref := cell.Text[len(prefix):]
					id := problems.ID(strings.TrimSuffix(ref, problems.Extension))
					tags = append(tags, tag{id: id, ref: ref, isSet: prefix == SetTag, sheet: s, row: cell.At.Row})
				}
			}
		}
	}
	return tags
}

// MadeFor returns the set or problem that the files are templates of, where they all name the same one.
func MadeFor(books ...*sheet.Book) string {
	var sets, singles []string
	for _, book := range books {
		tags := tagsOf(book)
		if len(tags) == 0 {
			return ""
		}
		for _, t := range tags {
			if t.isSet {
				sets = append(sets, t.ref)
			} else {
				singles = append(singles, t.ref)
			}
		}
	}
	for _, ids := range [][]string{sets, singles} {
		if ids = slices.Compact(ids); len(ids) == 1 {
			return ids[0]
		}
	}
	return ""
}

func (s *submission) hasTag(id problems.ID) bool {
	return slices.ContainsFunc(s.tags, func(t tag) bool { return t.id == id })
}

// tagOver returns the problem that the nearest tag above a piece names.
func (s *submission) tagOver(r task.Region) problems.ID {
	var id problems.ID
	for _, t := range s.tags {
		if !t.isSet && t.sheet == r.Sheet && t.row <= r.To.Row {
			id = t.id
		}
	}
	return id
}
