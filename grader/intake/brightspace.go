package intake

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"stepcheck/reference/lazy"
)

const (
	brightspaceDay   = `(?:[\pL\pM]{1,12}\.? \d{1,2}|\d{1,2}\.? (?:de )?[\pL\pM]{1,12}\.?),? (?:de )?\d{4}`
	brightspaceClock = `(\d{1,2})(?:[_:.]| ?h ?)?(\d\d)[\s\x{a0}\x{202f}]?(?:([AaPp])\.? ?[Mm]\.?)?`
)

var (
	brightspaceDated = lazy.Regexp(`^(?:(\d+)-\d+ - )?([^/]+?)(?: ?- |_)(` + brightspaceDay + `),? ` +
		brightspaceClock + `(?:/| - |_)(.*)$`)
	// A date in an unknown form ends a folder's name, and has a year in it.
	brightspaceFolder  = lazy.Regexp(`^(\d+)-\d+ - ([^/]+?)(?: ?- ([^/\-]*20\d\d[^/]*))?/(.*)$`)
	brightspaceUndated = lazy.Regexp(`^(\d+)-\d+ - ([^/]+?)() - ([^/]+)$`)
	loginAndName       = lazy.Regexp(`^([^\s_]*\d[^\s_]*)(?: - |_)(.+)$`)
	digitRun           = lazy.Regexp(`\d+`)
	letterRun          = lazy.Regexp(`\pL{3,}`)
	mark               = lazy.Regexp(`\pM`)
)

func readBrightspace(entries []File) ([]claim, []File) {
	claims, others := readEach(entries, func(f File) (claim, bool) {
		if m := brightspaceDated().FindStringSubmatch(f.Name); m != nil {
			when := dated(m[3], m[4], m[5], m[6])
			return brightspaceClaim(f, m[1], m[2], m[7], when), when.unread == "" || m[1] != ""
		}
		m := brightspaceFolder().FindStringSubmatch(f.Name)
		if m == nil {
			m = brightspaceUndated().FindStringSubmatch(f.Name)
		}
		if m == nil {
			return claim{}, false
		}
		return brightspaceClaim(f, m[1], m[2], m[4], attempt{unread: m[3]}), true
	})
	isDated := slices.ContainsFunc(claims, func(c claim) bool { return !c.attempt.at.IsZero() })
	if !isDated && hasSharedID(claims) { // "2026-27 - Ann - work.csv" is a plain file
		return nil, entries
	}
	return claims, others
}

func brightspaceClaim(f File, number, who, file string, when attempt) claim {
	c := claim{File: File{Name: file, Open: f.Open}, key: cmp.Or(number, who), id: who, name: who, attempt: when}
	c.returnAs = strings.TrimSuffix(f.Name, file)
	if m := loginAndName().FindStringSubmatch(who); m != nil {
		c.login = m[1]
		c.name = m[2]
	}
	return c
}

// monthStarts has how each month begins in English, French, Spanish, Portuguese, Italian, German and Dutch.
var monthStarts = [][]string{
	{"jan", "ene", "gen"}, {"feb", "fev"}, {"mar", "maa", "mrt", "mrz"}, {"apr", "avr", "abr"},
	{"may", "mai", "mag", "mei"}, {"jun", "juin", "giu"}, {"jul", "juil", "lug"}, {"aug", "aou", "ago"},
	{"sep", "set"}, {"oct", "okt", "out", "ott"}, {"nov"}, {"dec", "dez", "dic"},
}

func dated(day, hour, minute, half string) attempt {
	const noon = 12
	word := letterRun().FindString(mark().ReplaceAllString(norm.NFD.String(strings.ToLower(day)), ""))
	month := 1 + slices.IndexFunc(monthStarts, func(starts []string) bool {
		return slices.ContainsFunc(starts, func(start string) bool { return strings.HasPrefix(word, start) })
	})
	if month == 0 {
		return attempt{unread: day + " " + hour + minute + half}
	}
	hours := wholeNumber(hour)
	if half != "" {
		hours %= noon
	}
	if strings.EqualFold(half, "p") {
		hours += noon
	}
	numbers := digitRun().FindAllString(day, 2)
	date, year := wholeNumber(numbers[0]), wholeNumber(numbers[1])
	return attempt{at: time.Date(year, time.Month(month), date, hours, wholeNumber(minute), 0, 0, time.UTC)}
}

func wholeNumber(digits string) int {
	number, _ := strconv.Atoi(digits) // a pattern has matched them
	return number
}
