package problems_test

import (
	"strings"
	"testing"

	"stepcheck/fixtures/trial"
	"stepcheck/problems"
)

func TestARubricPartsItsItemsMarks(t *testing.T) {
	t.Parallel()
	const set = "[[problems]]\nuse = \"line-table\"\n[[person]]\nid = \"graph\"\nmarks = 3\nrubric = "
	for rubric, says := range map[string]string{
		`[{text = "Axes", marks = 1}, {text = "Curve", marks = 1}]`: "add up to 2 marks, but the item has 3",
		`[{text = "Axes", marks = 1}, {text = "Axes", marks = 2}]`:  "line 2 needs a text of its own",
		`[{text = "Axes", marks = -1}, {text = "Fit", marks = 4}]`:  "marks above 0",
	} {
		if _, err := problems.Load(trial.Write(t, t.TempDir(), "set.toml", set+rubric)); err == nil ||
			!strings.Contains(err.Error(), says) {
			t.Errorf("%s gives %v, want %q", rubric, err, says)
		}
	}
}
