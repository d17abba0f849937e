package class_test

import (
	"fmt"
	"runtime/debug"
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
						set := trial.Must(problems.Load("line-table"))
						trial.Must(class.Run(b.Context(), class.Job{Set: set, Out: b.TempDir(), Settings: settings}))
					}
				})
			}
		})
	}
}

// BenchmarkWorksheet grades 300 simulated students on the whole worksheet, one in three with a habit in each table.
func BenchmarkWorksheet(b *testing.B) {
	const size = 300
	habits := []simulated.Habit{
		simulated.UpdateSign, simulated.GradientSign, simulated.LossSign, simulated.LossSquared, simulated.WrongEta,
		simulated.MissingChainFactor, simulated.SequentialUpdate, simulated.WeightsReset, simulated.StaleWeights,
	}
	defer debug.SetGCPercent(debug.SetGCPercent(800)) // as the program does
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(180 << 20))
	folder := b.TempDir()
	for i := range size {
		s := simulated.Student{Style: simulated.Style{Decimals: 3 + i%4}}
		if i%3 == 0 {
			s.Habit = habits[i/3%len(habits)]
		}
		for _, p := range []simulated.Worksheet{simulated.Line, simulated.Quadratic, simulated.Exponential} {
			trial.Write(b, folder, fmt.Sprintf("s%03d/%s.xlsx", i, p.ID), trial.Must(p.Work(s).Workbook()))
		}
		for _, name := range []string{"exp-formulas.csv", "quad-procedure.csv", "exp-predict-underflow.csv"} {
			trial.Write(b, folder, fmt.Sprintf("s%03d/%s", i, name), trial.Content("course/"+name))
		}
	}
	for b.Loop() {
		job := class.Job{Set: trial.Must(problems.Load("worksheet")), Out: b.TempDir()}
		job.Source = folder
		trial.Must(class.Run(b.Context(), job))
	}
}

// BenchmarkVariants grades 300 simulated workbooks with one problem for all, and with numbers of their own.
func BenchmarkVariants(b *testing.B) {
	const size, oneCopyIn = 300, 30
	defer debug.SetGCPercent(debug.SetGCPercent(800)) // as the program does
	for _, name := range []string{"same", "varied"} {
		folder, random := b.TempDir(), simulated.Seeded(1)
		load := func() *problems.Set { return trial.Must(problems.Load("line-table")) }
		if name == "varied" {
			load = func() *problems.Set { return trial.Varied(b, "line-table") }
		}
		set := load()
		var work []byte
		for i := range size {
			id, line := fmt.Sprintf("s%03d", i), simulated.Line
			if set.Varies() {
				line = lineFor(set, id)
			}
			if i%oneCopyIn != 1 {
				work = trial.Must(line.Work(anyStudent(random)).Workbook())
			}
			trial.Write(b, folder, id+".xlsx", work)
		}
		for _, output := range []string{"marks-only", "feedback"} {
			b.Run(name+"/"+output, func(b *testing.B) {
				for b.Loop() {
					settings := class.Settings{Source: folder, MarksOnly: output == "marks-only"}
					trial.Must(class.Run(b.Context(), class.Job{Set: load(), Out: b.TempDir(), Settings: settings}))
				}
			})
		}
	}
}
