package gradebook

import (
	"strconv"
	"strings"

	"stepcheck/grader/intake"
	"stepcheck/reference/lazy"
)

var (
	groupedByCommas = lazy.Regexp(`^[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?$`)
	// Blackboard writes no zero at the end of a fraction, so 1.000 is a thousand, and 1.125 is not.
	groupedByPoints = lazy.Regexp(`^[1-9]\d{0,2}(?:(?:\.\d{3})+,\d+|(?:\.\d{3})*\.\d\d0)$`)
	space           = lazy.Regexp(`[\s\x{a0}\x{202f}]`)
)

// readPoints reads a number as a system writes it, and says whether its decimal mark is the comma.
// Canvas and Blackboard group thousands. Moodle does not, and may show three decimals.
func readPoints(text string, system intake.System) (points float64, hasDecimalComma, isNumber bool) {
	const tooMany = 1e9
	text = space().ReplaceAllString(text, "")
	mayBeGrouped := system == intake.Canvas || system == intake.Blackboard
	hasBothMarks := strings.Contains(text, ".") && strings.Contains(text, ",")
	switch {
	case (mayBeGrouped || hasBothMarks) && groupedByCommas().MatchString(text):
		text = strings.ReplaceAll(text, ",", "")
	case (system == intake.Blackboard || hasBothMarks) && groupedByPoints().MatchString(text):
		text = strings.ReplaceAll(text, ".", "")
		hasDecimalComma = true
	default:
		hasDecimalComma = strings.Contains(text, ",")
	}
	points, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	return points, hasDecimalComma, err == nil && points >= 0 && points < tooMany
}

func (g *Gradebook) number(text string) (float64, bool) {
	points, _, isNumber := readPoints(text, g.System)
	return points, isNumber
}
