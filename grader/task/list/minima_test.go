package list_test

import (
	"testing"

	"stepcheck/fixtures/trial"
)

func TestMinimaAreFoundByTheirNumbers(t *testing.T) {
	t.Parallel()
	checkAll(t, []work{
		{name: "no header", problem: "parabola-minima", score: 1, file: `
			1;0;0
			2;0;0
			3;0;0
			4;0;10
			5;-1;0.5
			6;10;-6`},
		{name: "no cases either", problem: "parabola-minima", score: 11. / 12, wrong: "6", file: `
			0;0
			0;0
			0;0
			0;10
			-1;1/2
			10;6`},
		{name: "in German, with the constants", problem: "parabola-minima", score: 1, file: `
			Fall;a;b;c;Minimalwert;Minimalstelle
			Fall 1;1;0;0;0;0
			Fall 2;0,1;0;0;0;0
			Fall 3;10;0;0;0;0
			Fall 4;1;0;10;10;0
			Fall 5;1;1;1;0,5;-1
			Fall 6;0,1;-1;-1;-6;10`},
		{name: "half of the header understood", problem: "parabola-minima", score: 6. / 12, file: `
			caso;w*;valor mínimo
			6;10;-6
			5;-1;0.5
			4;0;10`},
		{name: "a blank", problem: "parabola-minima", score: 5. / 12, file: `
			4;0;10
			5;-1;
			6;10;-6`},
		{name: "pairs", problem: "bowl-minima", score: 1, file: `
			Función;Punto;Valor
			f1;(0, 0);0
			f2;(0, 0);0
			f3;(0, 0);0
			f4;(-5, 3);-19`},
		{name: "a slip in the only bowl that tells", problem: "bowl-minima", score: 11. / 12, wrong: "-17", file: `
			f1;0;0;0
			f2;0;0;0
			f3;0;0;0
			f4;-5;3;-17`},
		{name: "a header is not overruled", problem: "parabola-minima", score: 2. / 12, wrong: "1 -10", file: `
			case;w*;L*;check;again
			5;1;0.5;-1;0.5
			6;-10;-6;10;-6`},

		{name: "the constants alone", problem: "parabola-minima", needsPerson: true, file: `
			1;1;0;0
			2;0.1;0;0
			3;10;0;0
			4;1;0;10
			5;1;1;1
			6;0.1;-1;-1`},
		{name: "only zeros are right", problem: "bowl-minima", needsPerson: true, file: `
			f1;0;0;0
			f2;0;0;0
			f3;0;0;0
			f4;5;-3;7`},
	})
}

func TestARunIsNoListOfMinima(t *testing.T) {
	t.Parallel()
	for name, file := range map[string]string{
		"a case on each line": `
			function;w1;w2
			f1;0.0016;0.0012
			f1;0.00032;0.00024
			f1;0.000064;0.000048`,
		"a case on the first line": `
			function;w1;w2
			f1;0.0016;0.0012
			;0.00032;0.00024
			;0.000064;0.000048`,
		"the optimum beside each step": `
			function;f4
			eta;0.5

			t;w1;w2;w1*;w2*
			0;3;7;-5;3
			1;-1;5;-5;3
			2;-3;4;-5;3
			3;-4;3.5;-5;3`,
	} {
		for _, problem := range []string{"bowl-minima", "lab"} {
			r, err := trial.Grader(problem).Check(trial.Files(csv(rowsOf(file))))
			if err == nil && problemIn(r, "bowl-minima").Attempted {
				t.Errorf("%s is marked as minima in %s", name, problem)
			}
		}
	}
}
