package alike_test

import (
	"fmt"
	"testing"

	"stepcheck/fixtures/simulated"
	"stepcheck/fixtures/trial"
	"stepcheck/grader"
	"stepcheck/grader/alike"
	"stepcheck/problems"
)

// BenchmarkCompare times the part of a run that looks across the class. Every simulated student has a slip.
func BenchmarkCompare(b *testing.B) {
	sizes := []int{1000, 2000, 4000, 8000}
	random := simulated.Seeded(1)
	same := grader.New(trial.Must(problems.Load("line-table")), grader.Options{Reveal: true})
	varied := grader.New(trial.Varied(b, "line-table"), grader.Options{})
	var signs [][]alike.Sign
	var traces []alike.Trace
	for i := range sizes[len(sizes)-1] {
		slip := &simulated.Slip{Row: random.IntN(10), Column: simulated.FirstWorked + random.IntN(6)}
		s := simulated.Student{Style: simulated.Style{Decimals: 2 + i%5}, Slip: slip, Random: random}
		signs = append(signs, alike.SignsIn(trial.Check(b, same, simulated.Line.Work(s).CSV()), nil))

		own := trial.Must(varied.For(problems.StudentID(fmt.Sprint(i))))
		given, line := own.Set.Problems[0].Constants, simulated.Line
		line.Eta = given["rate"].Float64()
		line.Start = []float64{given["intercept"].Float64(), given["slope"].Float64()}
		files := trial.Files(line.Work(s).CSV())
		traces = append(traces, alike.TraceOf(own.Set, trial.Must(own.Check(files)), files.Books))
	}
	for _, size := range sizes {
		b.Run(fmt.Sprint("alike/", size), func(b *testing.B) {
			for b.Loop() {
				alike.Find(signs[:size])
			}
		})
		b.Run(fmt.Sprint("whose-numbers/", size), func(b *testing.B) {
			remarkings := 0
			for b.Loop() {
				index := alike.NewIndex(traces[:size])
				remarkings = 0
				for student := range size {
					remarkings += len(index.Sources(student))
				}
			}
			b.ReportMetric(float64(remarkings), "suspects")
		})
	}
}
