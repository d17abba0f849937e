package intake

import (
	"bufio"
	"io"
	"strings"
	"time"

	"stepcheck/reference/lazy"
)

var (
	blackboardName = lazy.Regexp(`^([^/]+_[^/]+)_attempt_(\d{4}(?:-\d\d){5})(?:\.txt|_([^/]+))$`)
	receiptName    = lazy.Regexp(`^\W*\pL+: (.+) \(([^()]+)\)\s*$`)
)

func readBlackboard(entries []File) ([]claim, []File) {
	claims, others := readEach(entries, func(f File) (claim, bool) {
		m := blackboardName().FindStringSubmatch(f.Name)
		if m == nil {
			return claim{}, false
		}
		at, err := time.Parse("2006-01-02-15-04-05", m[2])
		f.Name = m[3]
		return claim{File: f, key: m[1], attempt: attempt{at: at}, isReceipt: m[3] == ""}, err == nil
	})
	if claims != nil {
		nameBlackboard(claims)
	}
	return claims, others
}

// nameBlackboard parts the assignment from the username, since both may hold underscores.
// A receipt says which is which; failing that, the assignment is what all the names share.
func nameBlackboard(claims []claim) {
	assignment := claims[0].key[:strings.LastIndex(claims[0].key, "_")+1]
	for _, c := range claims {
		for !strings.HasPrefix(c.key, assignment) {
			assignment = assignment[:strings.LastIndex(assignment[:len(assignment)-1], "_")+1]
		}
	}
	names := map[string]string{}
	for _, c := range claims {
		if m := receiptName().FindStringSubmatch(firstLine(c)); m != nil && strings.HasSuffix(c.key, "_"+m[2]) {
			names[c.key] = m[1]
			if own := strings.TrimSuffix(c.key, m[2]); len(own) < len(assignment) {
				assignment = own
			}
		}
	}
	for i, c := range claims {
		claims[i].id = strings.TrimPrefix(c.key, assignment)
		claims[i].name = names[c.key]
		claims[i].isLasting = true
	}
}

func firstLine(c claim) string {
	const longest = 500
	if !c.isReceipt {
		return ""
	}
	receipt, err := c.Open()
	if err != nil {
		return ""
	}
	defer receipt.Close()
	line, _ := bufio.NewReader(io.LimitReader(receipt, longest)).ReadString('\n')
	return line
}
