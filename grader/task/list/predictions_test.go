package list_test

import (
	"testing"

	"stepcheck/fixtures/trial"
)

// The predictions of batch-predict, from w ← w − α·Xᵀ(Xw − y) in 64-bit floats:
//
//	α = 0.01,  5000 iterations: 9.5    10.2    10.9    11.6    12.3
//	α = 0.005, 1000 iterations: 9.4961 10.1952 10.8944 11.5935 12.2927
//	α = 0.001, 1000 iterations: 9.2469 9.8919 10.5368 11.1818 11.8268
//	α = 0.001,   10 iterations: 8.9116 9.4658 10.0201 10.5743 11.1285
const slowRun = "9.2469 9.8919 10.5368 11.1818 11.8268"

func TestPredictionsAreFoundByTheirNumbers(t *testing.T) {
	t.Parallel()
	checkAll(t, []work{
		{name: "nothing but the numbers", problem: "batch-predict", score: 1, file: `
			9.5;10.2;10.9;11.6;12.3`},
		{name: "no header", problem: "batch-predict", score: 0.8, wrong: "11.9", file: `
			3.1;5.5;9.5
			3.3;5.9;10.2
			3.5;6.3;10.9
			3.7;6.7;11.9
			3.9;7.1;12.3`},
		{name: "after the training points", problem: "batch-predict", score: 1, file: `
			2.7;4.7;8.1
			2.9;5.1;8.8
			3.1;5.5;9.5
			3.3;5.9;10.2
			3.5;6.3;10.9
			3.7;6.7;11.6
			3.9;7.1;12.3`},
		{name: "in German", problem: "batch-predict", score: 1, uprightOnly: true, says: "0.001 (B1)", file: `
			Lernrate;0,001
			Iterationen;10

			x1;x2;y;Vorhersage
			3,1;5,5;9,5;8,9116
			3,3;5,9;10,2;9,4658
			3,5;6,3;10,9;10,0201
			3,7;6,7;11,6;10,5743
			3,9;7,1;12,3;11,1285`},
		{name: "only the labels in Spanish", problem: "batch-predict", score: 1, uprightOnly: true, file: `
			tasa de aprendizaje = 0.001, iteraciones = 1000

			x1;x2;prediction
			3.1;5.5;9.2469
			3.3;5.9;9.8919
			3.5;6.3;10.5368
			3.7;6.7;11.1818
			3.9;7.1;11.8268`},
		{name: "a row for each run", problem: "batch-predict", score: 1, says: "another attempt", file: `
			alpha;iterations;p1;p2;p3;p4;p5
			0.001;10;8.9116;9.4658;10.0201;10.5743;11.1285
			0.001;1000;9.99;9.8919;10.5368;11.1818;11.8268`},
		{name: "such a row with no header", problem: "batch-predict", score: 1, file: `
			0.001;10;8.9116;9.4658;10.0201;10.5743;11.1285`},
		{name: "a wrong row under numbered names", problem: "batch-predict", wrong: "1.1 2.1 3.1 4.1 5.1", file: `
			alpha;iterations;pred 1;pred 2;pred 3;pred 4;pred 5
			0.001;10;1.1;2.1;3.1;4.1;5.1`},
		{name: "a row under the inputs", problem: "batch-predict", score: 1, file: `
			alpha;iterations;(3.1, 5.5);(3.3, 5.9);(3.5, 6.3);(3.7, 6.7);(3.9, 7.1)
			0.001;10;8.9116;9.4658;10.0201;10.5743;11.1285`},
		{name: "a row after its name", problem: "batch-predict", score: 1, uprightOnly: true, file: `
			alpha;0.001
			iterations;10
			predictions;8.9116;9.4658;10.0201;10.5743;11.1285`},
		{name: "a printed array", problem: "batch-predict", score: 1, uprightOnly: true, file: `
			alpha;0.001
			iterations;10
			Test predictions: [ 8.9116 9.4658 10.0201 10.5743 11.1285]`},
		{name: "bare rates", problem: "batch-predict", score: 1, uprightOnly: true, wrong: slowRun, file: `
			iterations;1000

			x1;x2;0.001;0.005
			3.1;5.5;9.2469;9.2469
			3.3;5.9;9.8919;9.8919
			3.5;6.3;10.5368;10.5368
			3.7;6.7;11.1818;11.1818
			3.9;7.1;11.8268;11.8268`},
		{name: "bare rates and lengths", problem: "batch-predict", score: 1, file: `
			α;0.001;0.001
			iterations;10;1000
			first;8.9116;9.2469
			second;9.4658;9.8919
			third;10.0201;10.5368
			fourth;10.5743;11.1818
			fifth;11.1285;11.8268`},
		{name: "as pandas saves a series", problem: "batch-predict", score: 1, file: `
			;0
			0;9.5
			1;10.2
			2;10.9
			3;11.6
			4;12.3`},
		{name: "one prediction", problem: "exp-predict", score: 1, file: `
			x;Vorhersage
			4;7.014e19`},

		{name: "a stated rate is not overruled", problem: "batch-predict", uprightOnly: true, wrong: slowRun, file: `
			alpha;0.005
			iterations;1000
			also tried;0.001

			x1;x2;prediction
			3.1;5.5;9.2469
			3.3;5.9;9.8919
			3.5;6.3;10.5368
			3.7;6.7;11.1818
			3.9;7.1;11.8268`},
		{name: "the true values beside wrong ones", problem: "batch-predict", wrong: "9.1 10.6 11.1 12.1 13.1", file: `
			x1;x2;expected;prediction
			3.1;5.5;9.5;9.1
			3.3;5.9;10.2;10.6
			3.5;6.3;10.9;11.1
			3.7;6.7;11.6;12.1
			3.9;7.1;12.3;13.1`},
		{name: "two columns that could be them", problem: "batch-predict", needsPerson: true, file: `
			x1;x2;Soll;Ist
			3.1;5.5;9.5;9.1
			3.3;5.9;10.2;10.6
			3.5;6.3;10.9;11.1
			3.7;6.7;11.6;12.1
			3.9;7.1;12.3;13.1`},
		{name: "wrong, with no header", problem: "batch-predict", needsPerson: true, file: `
			9.1;10.2;11.1;12.1;13.1`},
		{name: "a bare rate and no length", problem: "batch-predict", needsPerson: true, file: `
			x1;x2;0.001
			3.1;5.5;9.2469
			3.3;5.9;9.8919
			3.5;6.3;10.5368
			3.7;6.7;11.1818
			3.9;7.1;11.8268`},
		{name: "a 0 with no header", problem: "exp-predict", needsPerson: true, file: `
			4;0`},
	})
}

func TestPredictionsThatTakeNoWorkEarnNothing(t *testing.T) {
	t.Parallel()
	// The start predicts 1 + x1 + x2.
	const fromTheStart = "\nprediction\n9.6\n10.2\n10.8\n11.4\n12"
	const allNaN = "\nprediction\nNaN\nNaN\ninf\nNaN\nNaN"
	all := []work{
		{name: "α = 0", file: "alpha;0\niterations;10\n" + fromTheStart, says: "hardly moves"},
		{name: "a tiny α", file: "alpha;1e-9\niterations;1000\n" + fromTheStart, says: "hardly moves"},
		{name: "overflow", file: "alpha;1\niterations;1000\n" + allNaN, says: "without making the run"},
	}
	for i := range all {
		all[i].problem = "batch-predict"
		all[i].uprightOnly = true
	}
	checkAll(t, all)
}

func TestOverflowIsPaidForWhereTheProblemSetsTheRun(t *testing.T) {
	t.Parallel()
	g := trial.Grader("batch-predict", "eta=0.05", "steps=1000")
	if r := trial.Check(t, g, "prediction\nNaN\nNaN\nNaN\nNaN\nNaN"); r.Score != 1 {
		t.Errorf("got %v", r.Score)
	}
}
