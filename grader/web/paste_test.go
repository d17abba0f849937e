package web_test

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
	"github.com/google/go-cmp/cmp"

	"stepcheck/fixtures/simulated"
)

func TestAPasteChangesOnlyItsCellsAndCanBeUndone(t *testing.T) {
	onBothScreens(t, line, func(s student) {
		work := cellsOf(slipTable)
		s.paste(run(1, "D3"), copied(work))
		s.expectTable(".run", work)

		s.paste(run(1, "A3"), "7\t8\r\n9\t10\r\n")
		changed := cellsOf(slipTable)
		copy(changed[1], []string{"7", "8"})
		copy(changed[2], []string{"9", "10"})
		s.expectTable(".run", changed)
		s.shortcut("z")
		s.expectTable(".run", work)
		s.shortcut("y")
		s.expectTable(".run", changed)
		s.click("#undo")
		s.check("7.2 of 8")

		// A row goes across the marked table, and columns go under their own headers.
		s.paste(run(1, "D5"), "1\t2\t3\t4\t5\t6")
		copy(work[3][3:], []string{"1", "2", "3", "4", "5", "6"})
		s.paste(run(1, "A2"), "New w1\tPred\n11\t12\n")
		work[1][8] = "11"
		work[1][3] = "12"
		s.expectTable(".run", work)
	})
}

func TestPastedTextOfEachKindIsReadAsItWasMeant(t *testing.T) {
	s := newStudent(startBrowser(t), t, course()).inNewTab(laptop, parabolas)
	for _, c := range []struct {
		pasted string
		want   [][]string // from B7, which is w at t = 0
	}{
		{"0,5\n0,25\n", [][]string{{"0,5", ""}, {"0,25", ""}}},
		{"5,12.5\n2.5,3.125", [][]string{{"5", "12.5"}, {"2.5", "3.125"}}},
		{"0,5;1\n0,25;2", [][]string{{"0,5", "1"}, {"0,25", "2"}}},
		{"5   12.5\n2.5 3.125\n", [][]string{{"5", "12.5"}, {"2.5", "3.125"}}},
		{"t,w\n0,5\n1,3\n", [][]string{{"5", ""}, {"3", ""}}},
		{"step\tweight\n0\t5\n1\t3\n", nil},
		{"\"two\nlines\"\t<b>\n\t1\n", [][]string{{"two lines", "<b>"}, {"", "1"}}},
		{"1,234.5", [][]string{{"1,234.5", ""}, {"", ""}}},
		{"78.539 816", [][]string{{"78.539 816", ""}, {"", ""}}},
	} {
		at := "B7"
		if c.want == nil {
			at = "A6"
			c.want = [][]string{{"5", ""}, {"3", ""}}
		}
		s.paste(run(1, at), c.pasted)
		shown := s.table(".run")
		if diff := cmp.Diff(c.want, [][]string{shown[1][1:3], shown[2][1:3]}); diff != "" {
			t.Errorf("%q (-want +got):\n%s", c.pasted, diff)
		}
		s.shortcut("z")
	}
}

func TestLongRunsArePastedWithTheirChoicesAndKeptApart(t *testing.T) {
	onBothScreens(t, parabolas, func(s student) {
		oneSided := simulated.Parabola(2, 0.05, 5, 1000).Work(fourDecimals)
		swinging := simulated.Parabola(5, 1.95, 5, 100).Work(fourDecimals)
		diverging := simulated.Parabola(3, 0.21, 1, 10).Work(fourDecimals)
		s.paste(run(2, "A6"), copied(swinging.Lines()))
		s.paste(run(1, "B3"), copied(oneSided.Lines()))
		s.choose(run(3, "B2"), "3")
		s.typeOver(run(3, "B3"), "2.1/a"+kb.Tab+"1")
		s.paste(run(3, "A7"), copied(diverging.Rows))
		s.reload()
		s.expectValue(run(2, "B2"), "5")
		s.expectValue(run(2, "B3"), "1.95")
		s.expectValue(run(2, "B107"), swinging.Rows[100][1])
		s.check("9 of 9")
		s.screenshot("-checked")

		// The arrows go on past the end of a page.
		s.click(run(1, "B126"))
		s.press(kb.ArrowDown)
		s.expect("document.activeElement.value", oneSided.Rows[120][1])
		s.press(kb.ArrowUp)
		s.expect("document.activeElement.dataset.at", "B126")
		s.expect(isInView(run(1, "B126")), "true")
		s.screenshot("-paged")

		s.awaitText("#result", "Your iterates on the function: case 3, η = 0.21")
		s.expect(`[...document.querySelectorAll("figure svg")].map((svg) => svg.getBoundingClientRect().width >= 340)`,
			strings.Repeat("true,", 5)+"true")
		s.click("#why")
	})
}

func TestRunsCanBeAddedAndRemoved(t *testing.T) {
	onBothScreens(t, "lab/bowl-runs", func(s student) {
		for bowl := 1; bowl <= 4; bowl++ {
			s.paste(run(bowl, "A6"), copied(simulated.Bowl(bowl, 0.15, 8, 6, 10).Work(fourDecimals).Lines()))
		}
		s.check("6 of 6")
		s.awaitText("#result", "Your path over the contours: function f4, η = 0.15")
		s.click(".run:nth-child(2) header button")
		s.awaitText("#status", "4.5 of 6")
		s.expectValue(run(2, "B2"), "f3")

		s.click("#add-run")
		second := simulated.Bowl(2, 0.1, 1, 2, 10).Work(fourDecimals)
		s.choose(run(4, "B2"), "f2")
		s.typeOver(run(4, "B3"), "0.1")
		s.paste(run(4, "B4"), "1\t2")
		s.expectValue(run(4, "C4"), "2")
		s.paste(run(4, "A7"), copied(second.Rows))
		s.check("6 of 6")
		s.click(run(4, "F12"))
	})
}

func TestSeveralRunsPastedAtOnceAreKeptWhole(t *testing.T) {
	s := newStudent(startBrowser(t), t, course()).inNewTab(laptop, parabolas)
	s.typeOver(run(1, "B3"), "0.7")
	var lines [][]string
	for _, eta := range []float64{0.5, 1.5, 2.1} {
		lines = append(append(lines, simulated.Parabola(5, eta, 5, 10).Work(fourDecimals).Lines()...), nil)
	}
	s.paste(run(1, "A6"), copied(lines))
	s.awaitText("#status", "9 of 9")
	s.awaitText("#notice", "added whole")
	s.expectValue(run(1, "B3"), "0.7")
}
