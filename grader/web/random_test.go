package web_test

import (
	stdcmp "cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"stepcheck/fixtures/simulated"
	"stepcheck/fixtures/trial"
	"stepcheck/grader/report"
)

// tables is what a draft of line-table should hold: the typed table, and then each file.
type tables [][][]string

func (t tables) clone() tables {
	copied := make(tables, len(t))
	for i, table := range t {
		for _, row := range table {
			copied[i] = append(copied[i], slices.Clone(row))
		}
	}
	return copied
}

// fidget does things to the page at random, and keeps its own account of what the draft must then be.
type fidget struct {
	student
	random       *rand.Rand
	now          tables
	past, future []tables
}

const firstWorked, workedColumns, bodyRows = 3, 6, 10

func cardOf(table int) string {
	if table == 0 {
		return ".run"
	}
	return fmt.Sprintf(".file:nth-child(%d)", table)
}

func addressIn(table, row, column int) string {
	if table == 0 {
		row++ // under the problem's tag
	}
	return fmt.Sprintf("%c%d", 'A'+column, row+1)
}

func (f *fidget) begin() {
	f.past = append(f.past, f.now.clone())
	f.future = nil
}

func selectorOf(table, row, column int) string {
	return cardOf(table) + ` [data-at="` + addressIn(table, row, column) + `"]`
}

// anyCell is never in the last column, so that a block from it has several cells.
func (f *fidget) anyCell() (table, row, column int) {
	return f.random.IntN(len(f.now)), 1 + f.random.IntN(bodyRows), firstWorked + f.random.IntN(workedColumns-1)
}

func (f *fidget) edit() {
	table, row, column := f.anyCell()
	text := strconv.Itoa(f.random.IntN(90)) + ".5"
	f.click("h1") // or two edits of one cell would be undone together
	f.typeOver(selectorOf(table, row, column), text)
	f.begin()
	f.now[table][row][column] = text
}

func (f *fidget) pasteBlock() {
	table, row, column := f.anyCell()
	var block [][]string
	f.begin()
	for r, cells := range cellsOf(rightTable)[row:] {
		block = append(block, cells[column:])
		copy(f.now[table][row+r][column:], cells[column:])
	}
	f.paste(selectorOf(table, row, column), copied(block))
}

func (f *fidget) pasteWhole() {
	f.begin()
	f.now[0] = cellsOf(slipTable)
	f.paste(run(1, "D3"), copied(f.now[0]))
}

func (f *fidget) add() {
	const mostFiles = 2
	f.begin()
	if len(f.now) > mostFiles {
		f.now = slices.Delete(f.now, 1, 2)
		f.settle()
		f.click(".file header button")
		return
	}
	fixture := []string{slipTable, "tables/slip-not-carried.csv", "mistakes/update-sign.csv"}[f.random.IntN(3)]
	f.now = append(f.now, append(cellsOf(fixture), make([]string, firstWorked+workedColumns)))
	f.upload("work.csv", trial.Content(fixture))
}

func (f *fidget) travel(letter string, from, to *[]tables) {
	f.shortcut(letter)
	if last := len(*from) - 1; last >= 0 {
		*to = append(*to, f.now)
		f.now = (*from)[last]
		*from = (*from)[:last]
	}
}

func (f *fidget) step() {
	actions := []func(){
		f.edit, f.edit, f.pasteBlock, f.pasteBlock, f.pasteWhole, f.add, f.add,
		func() { f.travel("z", &f.past, &f.future) },
		func() { f.travel("z", &f.past, &f.future) },
		func() { f.travel("y", &f.future, &f.past) },
		func() { f.click("#check") },
		func() { f.pick("worksheet/quad-table"); f.pick(line) },
		func() { f.reload(); f.past, f.future = nil, nil },
	}
	actions[f.random.IntN(len(actions))]()
	f.await(fmt.Sprintf(`document.querySelectorAll(".file tbody").length === %d`, len(f.now)-1))
	for table, want := range f.now {
		f.expectTable(cardOf(table), want)
	}
}

// expectMarks marks the tables as plain files, apart from the page, and wants the same verdicts on it.
func (f *fidget) expectMarks() {
	var contents []string
	for _, table := range slices.Concat(f.now[1:], f.now[:1]) {
		contents = append(contents, copied(table))
	}
	contents[len(contents)-1] = "stepcheck problem: line-table\n" + contents[len(contents)-1]
	want := trial.Check(f, trial.Grader("line-table"), contents...)
	f.check(want.Summary())
	verdicts := make([]map[string]bool, len(contents))
	for i := range verdicts {
		verdicts[i] = map[string]bool{}
	}
	for _, cell := range want.Problems[0].Cells {
		number, _ := strconv.Atoi(strings.TrimPrefix(cell.File, "work"))
		if cell.At.String() != "" {
			verdicts[max(1, number)%len(contents)][cell.At.String()+" "+string(cell.Verdict)] = true
		}
	}
	for table := range f.now {
		if diff := cmp.Diff(verdicts[table], f.verdictsOn(cardOf(table))); diff != "" {
			f.Errorf("the verdicts on %s (-want +got):\n%s", cardOf(table), diff)
		}
	}
}

func (s student) verdictsOn(card string) map[string]bool {
	shown := map[string]bool{}
	for _, verdict := range report.Verdicts {
		boxes := fmt.Sprintf(`[...%s.querySelectorAll(".%s [data-at]")]`, node(card), verdict)
		for at := range strings.FieldsSeq(s.evaluate(boxes + `.map((box) => box.dataset.at).join(" ")`)) {
			shown[at+" "+string(verdict)] = true
		}
	}
	return shown
}

func TestAfterAnythingWhatIsShownIsWhatIsMarked(t *testing.T) {
	const rounds, steps = 4, 12
	seeds := trial.Must(strconv.Atoi(stdcmp.Or(os.Getenv("STEPCHECK_SEEDS"), "2")))
	chromium := startBrowser(t)
	for seed := range seeds {
		t.Run(strconv.Itoa(seed), func(t *testing.T) {
			s := newStudent(chromium, t, course()).inNewTab([]screen{laptop, phone}[seed%2], line)
			s.paste(run(1, "A2"), copied(cellsOf(slipTable)))
			s.reload()
			f := &fidget{student: s, random: simulated.Seeded(seed), now: tables{cellsOf(slipTable)}}
			for i := 1; i <= rounds*steps && !t.Failed(); i++ {
				if f.step(); i%steps == 0 {
					f.expectMarks()
				}
			}
		})
	}
}
