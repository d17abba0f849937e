package decision_test

import (
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"stepcheck/fixtures/trial"
	"stepcheck/grader/decision"
)

func mark(id decision.ID, replaces ...decision.ID) decision.Action {
	subject := decision.Subject{Student: "ann", Item: "graph"}
	return decision.Action{ID: id, Decisions: []decision.Decision{{Subject: subject, Points: new(1.0),
		Replaces: replaces}}}
}

func TestWhatStands(t *testing.T) {
	t.Parallel()
	undo := func(id decision.ID) decision.Action { return decision.Action{ID: "undo", Undoes: id} }
	for name, c := range map[string]struct {
		actions []decision.Action
		want    []decision.ID
	}{
		"one that was seen is replaced": {[]decision.Action{mark("b", "a"), mark("a")}, []decision.ID{"b"}},
		"one that was not seen stays":   {[]decision.Action{mark("a"), mark("b")}, []decision.ID{"a", "b"}},
		"undoing brings back the last":  {[]decision.Action{mark("a"), mark("b", "a"), undo("b")}, []decision.ID{"a"}},
		"but not from under a later": {[]decision.Action{mark("a"), mark("b", "a"), mark("c", "b"), undo("b")},
			[]decision.ID{"c"}},
		"a file that is there twice": {[]decision.Action{mark("a"), mark("a")}, []decision.ID{"a"}},
	} {
		var got []decision.ID
		for _, d := range decision.Resolve(c.actions)["ann"] {
			got = append(got, d.ID)
		}
		if diff := cmp.Diff(c.want, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestACrashLosesNoEarlierLineAndDamageIsNamed(t *testing.T) {
	t.Parallel()
	journal := decision.Journal{Results: t.TempDir(), Marker: "../kim"}
	trial.Must(0, journal.Add(mark("")))
	trial.Must(0, journal.Add(mark("")))
	path := trial.Must(decision.Files(journal.Results))[0]
	content := string(trial.Must(os.ReadFile(path)))

	trial.Write(t, "", path, content[:len(content)-10])
	if actions := trial.Must(decision.Read(journal.Results)); len(actions) != 1 || actions[0].By != "../kim" {
		t.Errorf("got %+v", actions)
	}
	trial.Write(t, "", path, content[10:])
	if _, err := decision.Read(journal.Results); err == nil || !strings.Contains(err.Error(), "line 1, is damaged") {
		t.Errorf("got %v", err)
	}
}
