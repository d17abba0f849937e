package class

import (
	"errors"
	"fmt"
	"slices"

	"stepcheck/problems"
)

// checkSameAssignment keeps one assignment's results and overrides from being taken for another's.
func (r record) checkSameAssignment(set *problems.Set, out string) error {
	for _, p := range set.Problems {
		if _, found := r.Marking[p.ID]; found {
			return nil
		}
	}
	for _, standing := range r.Marks {
		if standing != "" && standing[0] <= '9' { // a mark, and not a status
			return fmt.Errorf("%s holds the marks for %s; give --out another folder", out, r.Settings.Problem)
		}
	}
	return nil
}

// checkIsAClass refuses a download whose students have all been taken for one.
func checkIsAClass(results []Result) error {
	marked := slices.DeleteFunc(slices.Clone(results), func(r Result) bool { return r.Obstacle != NeedsReview })
	if len(marked) != 1 || !marked[0].hasRivalFiles {
		return nil
	}
	return errors.New("all the work was taken as one student's, " + marked[0].Label() +
		", but several files answer the same problem; " +
		"give the folder or zip file that has a file or a sub-folder for each student, named for that student")
}
