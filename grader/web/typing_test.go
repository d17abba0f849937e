package web_test

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
	"github.com/google/go-cmp/cmp"

	"stepcheck/fixtures/simulated"
	"stepcheck/fixtures/trial"
)

const (
	line      = "worksheet/line-table"
	parabolas = "lab/parabola-runs"

	rightTable = "tables/line-table-squared.csv"
	// slipTable has -42.6788 for -50.2104 in its G4, and goes on from there. On the page, the header is in row 2.
	slipTable = "tables/slip-carried.csv"
)

var fourDecimals = simulated.Student{Style: simulated.Style{Decimals: 4}}

func (s student) expectTable(card string, want [][]string) {
	s.Helper()
	if diff := cmp.Diff(want, s.table(card)); diff != "" {
		s.Errorf("%s (-want +got):\n%s", card, diff)
	}
}

func TestTypedCellsOutlastAReloadBackAndAnotherProblem(t *testing.T) {
	onBothScreens(t, line, func(s student) {
		work := cellsOf(slipTable)
		s.screenshot("-blank")
		s.click(run(1, "D3"))
		for _, row := range work[1:] {
			s.press(strings.Join(row[3:], kb.Tab) + kb.Enter)
		}
		s.reload()
		s.expectTable(".run", work)
		s.pick("worksheet/quad-table")
		s.expectValue(run(1, "D3"), "")
		s.evaluate("history.back()")
		s.awaitProblem(line)
		s.awaitText("#statement", "Fit the line")
		s.expectTable(".run", work)
		s.check("7.2 of 8")
		s.await(isInView(`.wrong [data-at="G5"]`))
		s.awaitText("#context", "This does not follow")

		handedIn := s.download("#marked", "line-table-marked.xlsx")
		wrong := trial.Having(trial.Check(s, trial.Grader("line-table"), handedIn), "wrong")
		if !cmp.Equal(wrong, []string{"G5"}) {
			s.Errorf("in the download, %v are wrong", wrong)
		}
	})
}

func TestTwoTabsShareADraftAndItCanBeCleared(t *testing.T) {
	s := newStudent(startBrowser(t), t, course()).inNewTab(laptop, line)
	s.typeOver(run(1, "D3"), "1")
	s.upload("work.csv", trial.Content(slipTable))
	other := s.inNewTab(laptop, line)
	other.awaitText("#status", "7.2 of 8")
	other.typeOver(run(1, "E3"), "2")
	s.toFront()
	s.await(node(run(1, "E3")) + `.value === "2"`)
	s.expectValue(run(1, "D3"), "1")

	s.click("#reset")
	s.expectValue(run(1, "D3"), "")
	s.click("#undo")
	s.expectValue(run(1, "D3"), "1")
	s.awaitText("#status", "7.2 of 8")

	s.evaluate("window.confirm = () => true")
	s.click("#forget")
	s.await(node(run(1, "D3")) + `.value === "" && !` + node(".file"))
	s.expect(`Object.keys(localStorage).filter((key) => key.includes("draft"))`, "")
	s.expect(`(await import("/static/store.js")).isLosingWork()`, "false")
	s.expect(`new Promise((tell) => indexedDB.open("stepcheck").onsuccess = ({target}) =>
		target.result.transaction("files").objectStore("files").count().onsuccess = (e) => tell(e.target.result))`, "0")
}

func TestABrowserThatKeepsNothingSaysSo(t *testing.T) {
	s := newStudent(startBrowser(t), t, course()).inNewTab(phone, line)
	s.evaluate(`Storage.prototype.setItem = () => { throw new DOMException("full", "QuotaExceededError"); }`)
	s.paste(run(1, "A2"), copied(cellsOf(rightTable)))
	s.expect(isInView("#unsaved"), "true")
	s.check("8 of 8")
}

func TestTheKeyboardMovesFromCellToCellAndOut(t *testing.T) {
	onBothScreens(t, "lab/bowl-minima", func(s student) {
		s.click(run(1, "B3"))
		s.press("0" + kb.Tab + "1" + kb.Tab + "<b>0" + kb.Tab)
		s.expect("document.activeElement.dataset.at", "A4")
		s.press(kb.ArrowRight + kb.ArrowDown + kb.ArrowDown + "-5" + kb.Escape + kb.Enter)
		s.awaitText("#status", "0.67 of 4")
		s.expectValue(".wrong input", "1")
		s.expectValue(".unreadable input", "<b>0")
		s.click("#result .wrong button")
		s.expect("document.activeElement.dataset.at", "C3")
		s.expect(isInView(run(1, "C3")), "true")
	})
}

func TestACellsCaseRegimeOrPointIsInViewOnAPhone(t *testing.T) {
	s := newStudent(startBrowser(t), t, course()).inNewTab(phone, "lab/bowl-regimes")
	s.typeOver(run(1, "B16"), "0.5")
	for _, selector := range []string{run(1, "A16"), run(1, "B16"), run(1, "C16"), run(1, "B2"), "#context"} {
		s.expect(isInView(selector), "true")
	}
	s.awaitText("#context", "function = f4 · regime = oscillation in one coordinate")
	s.screenshot("-regimes")

	s.pick(line)
	s.click(run(1, "D11"))
	s.press(strings.Repeat(kb.Tab, 5) + "3.2")
	for _, at := range []string{"A11", "B11", "C11", "I11", "I2"} {
		s.expect(isInView(run(1, at)), "true")
	}
	s.awaitText("#context", "New w1 · j = 2 · x = 4 · y = 16")
}

func TestMarksGoOutOfDateAndNoEditIsLostToACheck(t *testing.T) {
	onBothScreens(t, line, func(s student) {
		s.click("#check")
		s.awaitText("#notice", "Type or paste your answers")
		s.expect(isInView("#notice"), "true")
		s.paste(run(1, "A2"), copied(cellsOf(rightTable)))
		s.check("8 of 8")
		s.typeOver(run(1, "D4"), "9")
		s.awaitText("#status", "out of date")
		s.expect(node(".grid .correct"), "null")
		s.screenshot("-stale")
		s.shortcut("z")
		s.awaitText("#status", "8 of 8")

		s.gate.Lock()
		s.click("#check")
		s.typeOver(run(1, "D4"), "7")
		s.expect(node("#status")+".innerText", "Checking…")
		s.gate.Unlock()
		s.awaitText("#status", "out of date")
		s.press("7")
		s.expectValue(run(1, "D4"), "77")
		s.expect(node(".grid .correct"), "null")
	})
}

func TestMendingACarriedSlipSaysWhatToRedo(t *testing.T) {
	onBothScreens(t, line, func(s student) {
		s.paste(run(1, "A2"), copied(cellsOf(slipTable)))
		s.check("7.2 of 8")
		s.typeOver(run(1, "G5"), "-50.2104")
		s.awaitText("#redo", "You changed G5. Now redo the 43 cells that came from its old value, starting at I5.")
		s.press(kb.Enter)
		s.awaitText("#status", "Score")
		s.screenshot("-mended")
		s.reload()
		s.awaitText("#status", "Score")
		s.expect(isInView("#redo"), "true")
		s.paste(run(1, "A2"), copied(cellsOf(rightTable)))
		s.check("8 of 8")
		s.expect(node("#redo")+".hidden", "true")
	})
}

func TestDraftsCountTogether(t *testing.T) {
	onBothScreens(t, "worksheet", func(s student) {
		s.click("#check")
		s.awaitText("#notice", "pick a problem")
		s.pick("worksheet/exp-table")
		s.paste(run(1, "A2"), copied(cellsOf("tables/exp-table-squared.csv")))
		s.pick("worksheet/exp-predict")
		s.typeOver(run(1, "B3"), "0")
		s.check("1 of 1")
		s.screenshot("-predict")

		s.pick(line)
		s.upload("line.csv", trial.Content(slipTable))
		s.upload("shopping.csv", []byte("eggs,6\nmilk,2\n"))
		s.pick("worksheet")
		s.awaitText("#status", "14.2 of 36")
		s.awaitText("#others", "line.csv, shopping.csv (Not used in the marks)")
		s.awaitText("#progress", "2 of 6 problems done")
		s.expect(node("#progress")+`.innerText.match(/To do/g).length`, "3")
		s.click("#why")
		s.screenshot("-set")
		s.click("#result .wrong button")
		s.awaitProblem(line)
		s.await(`document.activeElement.value === "-42.6788"`)
	})
}
