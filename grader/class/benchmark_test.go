package class_test

import (
	"fmt"
	"testing"

	"stepcheck/fixtures/simulated"
	"stepcheck/fixtures/trial"
	"stepcheck/grader/class"
	"stepcheck/problems"
)

// BenchmarkClass grades simulated line-table workbooks, one in three with a slip.
func BenchmarkClass(b *testing.B) {
	for _, size := range []int{1000, 10_000} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			folder, random := b.TempDir(), simulated.Seeded(1)
			for i := range size {
				s := simulated.Student{Style: simulated.Style{Decimals: 4 + i%6}, Random: random}
				if random.IntN(3) == 0 {
					s.Slip = &simulated.Slip{Row: random.IntN(10), Column: simulated.FirstWorked + random.IntN(6)}
				}
				trial.Write(b, folder, fmt.Sprintf("s%05d.xlsx", i), trial.Must(simulated.Line.Work(s).Workbook()))
			}
			for _, marksOnly := range []bool{true, false} {
				b.Run(map[bool]string{true: "marks-only", false: "feedback"}[marksOnly], func(b *testing.B) {
					for b.Loop() {
						settings := class.Settings{Source: folder, MarksOnly: marksOnly}
						trial.Must(class.Run(b.Context(), class.Job{Set: trial.Must(problems.Load("line-table")), Out: b.TempDir(), Settings: settings}))
					}
				})
			}
		})
	}
}
