package intake

import (
	"cmp"
	"slices"
	"strings"

	"stepcheck/reference/lazy"
)

var (
	canvasAnonymous = lazy.Regexp(`^(LATE_)?anon_([[:alnum:]]+)_(\d{3,}|text|link)[_.]([^/]+)$`)
	// A name keeps its underscores, and may end in a number, as group_1 does. So an entry can have two readings.
	canvasPlain    = lazy.Regexp(`^([^/]+?)(_LATE|_late)?_(\d+)_(\d{3,}|text|link)[_.]([^/]+)$`)
	canvasNumbered = lazy.Regexp(`^([^/]+?_\d{1,3})(_LATE|_late)?_(\d+)_(\d{3,}|text|link)[_.]([^/]+)$`)
)

func readCanvas(entries []File) ([]claim, []File) {
	digits := usualAttachmentDigits(entries)
	claims, others := readEach(entries, func(f File) (claim, bool) {
		readings := canvasReadings(f)
		if readings == nil {
			return claim{}, false
		}
		byStrangeness := func(a, b claim) int { return a.strangeness(digits) - b.strangeness(digits) }
		return slices.MinFunc(readings, byStrangeness), true
	})
	if len(claims) < len(others) || hasSharedID(claims) {
		return nil, entries
	}
	return claims, others
}

// canvasReadings returns what an entry's name may mean, the likelier first.
func canvasReadings(f File) []claim {
	if m := canvasAnonymous().FindStringSubmatch(f.Name); m != nil {
		c := canvasClaim(f, m[3], m[4])
		c.key = m[2]
		c.late = m[1] != ""
		c.returnAs = "anon_" + c.key + "_"
		return []claim{c}
	}
	plain, isCanvas := readCanvasName(f, canvasPlain().FindStringSubmatch(f.Name))
	if !isCanvas {
		return nil
	}
	const longestGroupNumber = 2
	numbered, mayBeNumbered := readCanvasName(f, canvasNumbered().FindStringSubmatch(f.Name))
	switch {
	case !mayBeNumbered || numbered.name != plain.name+"_"+plain.key:
		return []claim{plain}
	case len(plain.key) <= longestGroupNumber:
		return []claim{numbered, plain}
	}
	return []claim{plain, numbered}
}

func readCanvasName(f File, m []string) (claim, bool) {
	// Canvas writes names in lower case, so "Ann_2026_101_final.csv" is a plain file.
	if m == nil || m[1] != strings.ToLower(m[1]) {
		return claim{}, false
	}
	c := canvasClaim(f, m[4], m[5])
	c.name = m[1]
	c.late = m[2] != ""
	c.key = m[3]
	c.isLasting = true
	// Canvas takes the first two numbers between underscores for the ids, so the name must give it none.
	stem := strings.ReplaceAll(c.name, "_", "")
	if strings.Trim(stem, "0123456789") == "" || stem == "anon" {
		stem = "student" + stem
	}
	c.returnAs = stem + "_" + c.key + "_"
	return c, true
}

func canvasClaim(f File, attachment, name string) claim {
	if attachment == "text" || attachment == "link" {
		return claim{File: File{Name: attachment + "." + name, Open: f.Open, IsTyped: true}}
	}
	return claim{File: File{Name: name, Open: f.Open, Attachment: attachment}}
}

// usualAttachmentDigits is the median length of the attachment ids that are not in doubt, or 0.
// The uploads of one assignment are close in time, and so are their ids.
func usualAttachmentDigits(entries []File) int {
	var lengths []int
	for _, entry := range entries {
		if readings := canvasReadings(entry); len(readings) == 1 && readings[0].Attachment != "" {
			lengths = append(lengths, len(readings[0].Attachment))
		}
	}
	if lengths == nil {
		return 0
	}
	slices.Sort(lengths)
	return lengths[len(lengths)/2]
}

func (c claim) strangeness(usualDigits int) int {
	if usualDigits == 0 || c.IsTyped {
		return 0
	}
	return max(len(c.Attachment)-usualDigits, usualDigits-len(c.Attachment))
}

// hasSharedID spots plain files that only look like Canvas's, with a year or a course where the id would be.
func hasSharedID(claims []claim) bool {
	names := map[string]string{}
	return slices.ContainsFunc(claims, func(c claim) bool {
		names[c.key] = cmp.Or(names[c.key], c.name)
		return names[c.key] != c.name
	})
}
