package intake

import (
	"strings"

	"stepcheck/reference/lazy"
)

// The number is a participant's or a group's. Those who are in no group hand in together, under no number.
var moodleName = lazy.Regexp(`^([^/]+?)(?:_(\d+))?_assignsubmission_([a-z]+)(_?/|_)(.*)$`)

func readMoodle(entries []File) ([]claim, []File) {
	return readEach(entries, func(f File) (claim, bool) {
		m := moodleName().FindStringSubmatch(f.Name)
		if m == nil {
			return claim{}, false
		}
		name, number, plugin, separator := m[1], m[2], m[3], m[4]
		f.Name = m[5]
		f.IsTyped = plugin == "onlinetext" && f.Name == "onlinetext.html"
		if number == "" {
			return claim{File: f, key: name, name: name}, true
		}
		// Each version of Moodle takes back the separator that it wrote, and wants the number in second place.
		returnAs := strings.ReplaceAll(name, "_", " ") + "_" + number + "_assignsubmission_file" + separator
		return claim{File: f, key: number, name: name, returnAs: returnAs}, true
	})
}
