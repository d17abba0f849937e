package layout_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"stepcheck/fixtures/trial"
	"stepcheck/grader/layout"
	"stepcheck/grader/sheet"
	"stepcheck/problems"
)

func upright(file string, hints layout.Hints) *layout.View {
	return layout.Views(trial.Files(file).Books[0], hints)[0]
}

func lexiconOf(id string) *layout.Lexicon {
	return layout.NewLexicon(trial.Must(problems.Load(id)).Problems[0])
}

func hasMinimiser(columns []layout.Column) bool {
	return layout.Has(columns, layout.OfKind(layout.Minimiser))
}

func TestAProblemWithNoWeightsHasLabelsAndHeaders(t *testing.T) {
	t.Parallel()
	lexicon := layout.NewLexicon(&problems.Problem{Task: problems.AskTable})
	v := upright("steps,5\nstart,1,2\nw0,3\n\nn,x,gradient,w*,minimiser,\"(w1, w2)\",regime\n0,1,2,3,4,5,6", layout.Hints{})
	got := map[layout.Topic]string{}
	for _, label := range lexicon.Labels(v, func(at sheet.Address) bool { return at.Row > 3 }) {
		got[label.Topic] += label.Value.Text
	}
	if diff := cmp.Diff(map[layout.Topic]string{"steps": "5", "start": "12"}, got); diff != "" {
		t.Error(diff)
	}
	if columns := lexicon.Header(v, v.Line(5)); len(columns) != 7 || hasMinimiser(columns) {
		t.Errorf("the header is read as %+v", columns)
	}
}

func TestWhereAListsHeaderIs(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		name, file string
		hints      layout.Hints
		want       []string
	}{
		{name: "side by side", file: "case,w*,case,w*\n1,0,2,0", want: []string{"A1:B2", "C1:D2"}},
		{name: "one under another", file: "case,w*\n1,0\ncase,w*\n2,0", want: []string{"A1:B2", "A3:B4"}},
		{name: "a cell that spans two lines", file: "case,minimum\n,w*,L*\n1,0,0", want: []string{"A1:C3"}},
		{name: "a label is no header", file: "w*,5\nL*,3"},
		{
			name:  "corrected",
			file:  "case,where\n1,0",
			hints: layout.Hints{Headers: map[string]string{"B": "w*"}},
			want:  []string{"A1:B2"},
		},
	} {
		var got []string
		for _, b := range lexiconOf("parabola-minima").Blocks(upright(c.file, c.hints), hasMinimiser) {
			got = append(got, b.Extent(b.Body[len(b.Body)-1].Index).String())
		}
		if diff := cmp.Diff(c.want, got); diff != "" {
			t.Errorf("%s: %s", c.name, diff)
		}
	}
}
