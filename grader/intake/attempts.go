package intake

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"stepcheck/reference/lazy"
)

// attempt is when something was handed in.
type attempt struct {
	at time.Time
	// unread is the date as it was written, where it could not be understood.
	unread string
}

// latest makes a student of their entries. Where the attempts cannot be put in order, all of them count.
func latest(claims []claim) Student {
	slices.SortStableFunc(claims, func(a, b claim) int {
		return cmp.Or(
			a.attempt.at.Compare(b.attempt.at),
			len(a.Attachment)-len(b.Attachment),
			cmp.Compare(a.Attachment, b.Attachment),
			cmp.Compare(a.Name, b.Name))
	})
	last := claims[len(claims)-1]
	student := Student{
		ID: StudentID(last.id), Name: last.name, Login: last.login,
		HasLastingID: last.isLasting, ReturnAs: last.returnAs,
	}
	attempts := map[attempt]bool{}
	for _, c := range claims {
		attempts[c.attempt] = true
	}
	hasUnreadDate := slices.ContainsFunc(claims, func(c claim) bool { return c.attempt.unread != "" })
	student.IsOrderUnknown = hasUnreadDate && len(attempts) > 1
	taken := map[string]int{}
	for i, c := range claims {
		switch {
		case c.isReceipt || c.Open == nil:
		case c.attempt != last.attempt && !student.IsOrderUnknown:
			student.Superseded = append(student.Superseded, c.File)
		default:
			file := c.File
			file.Name = distinct(c.Name, taken)
			if c.Attachment != "" && slices.ContainsFunc(claims[i+1:], c.isReplacedBy) {
				student.Earlier = append(student.Earlier, file.Name)
			}
			student.Files = append(student.Files, file)
			student.Late = student.Late || c.late
		}
	}
	switch {
	case student.IsOrderUnknown:
		student.Attempt = "The dates of the attempts could not be read, so all were marked together."
	case len(attempts) > 1:
		date := last.attempt.at.Format("2 January 2006, 15:04")
		student.Attempt = fmt.Sprintf("The latest of %d attempts was marked: that of %s.", len(attempts), date)
	case student.Earlier != nil:
		student.Attempt = "If two uploads of one name answer the same problem, the latest counts."
	}
	return student
}

// distinct numbers the second upload of one name, and the later ones.
func distinct(name string, taken map[string]int) string {
	taken[name]++
	if taken[name] == 1 {
		return name
	}
	extension := path.Ext(name)
	return distinct(fmt.Sprintf("%s (%d)%s", strings.TrimSuffix(name, extension), taken[name], extension), taken)
}

var clashSuffix = lazy.Regexp(`-\d+(\.\w+)$`)

// isReplacedBy knows that Canvas calls a second work.csv work-1.csv. But table-1.csv and table-2.csv are two files.
func (c claim) isReplacedBy(later claim) bool {
	return later.Name == c.Name || clashSuffix().ReplaceAllString(later.Name, "$1") == c.Name
}
