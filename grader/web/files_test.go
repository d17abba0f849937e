package web_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"stepcheck/fixtures/trial"
)

func TestAFileAndItsMendsOutlastTypingAndAReload(t *testing.T) {
	onBothScreens(t, line, func(s student) {
		s.upload("work.csv", trial.Content("tables/slip-not-carried.csv"))
		s.awaitText("#status", "7.2 of 8")
		s.screenshot("-added")
		s.typeOver(file(1, "I5"), "1.7209"+kb.Enter)
		s.awaitText("#status", "8 of 8")
		s.typeOver(run(1, "D3"), "0")
		s.awaitText("#status", "out of date")
		s.reload()
		s.awaitText("#status", "8 of 8")
		s.expectValue(file(1, "I5"), "1.7209")
		s.expectValue(run(1, "D3"), "0")

		s.paste(file(1, "D2"), "1\t2\t3\t4\t5\t6\r\n")
		s.expectValue(file(1, "I2"), "6")
		s.shortcut("z")
		s.expectValue(file(1, "I2"), "0.02")
		s.awaitText("#status", "8 of 8")
		for _, c := range []struct {
			link, name string
			score      float64
		}{{"#marked", "line-table-marked.xlsx", 1}, {"#template", "line-table-template.xlsx", 0}} {
			if score := trial.Check(s, trial.Grader("line-table"), s.download(c.link, c.name)).Score; score != c.score {
				s.Errorf("%s scores %v, want %v", c.name, score, c.score)
			}
		}
	})
}

func TestARefusedFileSaysWhyInViewAndBlocksNothing(t *testing.T) {
	onBothScreens(t, line, func(s student) {
		s.evaluate(`((data) => {
			data.items.add(new File(["%PDF-1.7"], "scan.pdf"));
			document.body.dispatchEvent(new DragEvent("drop", {dataTransfer: data, bubbles: true}));
		})(new DataTransfer())`)
		s.awaitText("#notice", "scan.pdf: this is a PDF")
		s.expect(isInView("#notice"), "true")
		s.screenshot("-refused")
		s.upload("film.csv", bytes.Repeat([]byte("1,2\n"), 2<<20))
		s.awaitText("#notice", "film.csv: it is too large")
		s.paste(run(1, "A2"), copied(cellsOf(rightTable)))
		s.check("8 of 8")
	})
}

func TestWorkOnAnotherProblemCanBeMovedThere(t *testing.T) {
	onBothScreens(t, line, func(s student) {
		const quadratic = "tables/quad-table-squared.csv"
		s.upload("quad.csv", trial.Content(quadratic))
		s.awaitText("#notice", "this looks like quad-table")
		s.expect(`document.body.innerText.includes("--")`, "false")
		s.screenshot("-offer")
		s.click("#notice button:last-child")
		s.awaitProblem("worksheet/quad-table")
		s.awaitText("#status", "100%")
		s.click(".file header button")

		s.pick(line)
		s.expect(node(".file"), "null")
		s.paste(run(1, "A2"), copied(cellsOf(quadratic)))
		s.click("#check")
		s.awaitText("#notice", "Move it to")
		s.click("#notice button:last-child")
		s.awaitProblem("worksheet/quad-table")
		s.awaitText("#status", "100%")
		s.expectTable(".run", cellsOf(quadratic))

		s.pick(line)
		s.paste(run(1, "A2"), copied(cellsOf(rightTable)))
		s.upload("quad.csv", trial.Content(quadratic))
		s.awaitText("#notice", "Move it to")
		s.awaitText("#status", "8 of 8")
	})
}

func TestFormulasFollowAMend(t *testing.T) {
	onBothScreens(t, line, func(s student) {
		// Its G6 multiplies by y, and not by x.
		s.upload("work.xlsx", trial.Content("tables/formula-workbook-slip.xlsx"))
		s.awaitText("#status", "7.2 of 8")
		s.click(file(1, "G6"))
		s.awaitText("#context", "=-2*E6*C6")
		s.screenshot("-formula")
		for _, mend := range []string{"-104.120128", "=-2*E6*B6"} {
			s.typeOver(file(1, "G6"), mend+kb.Enter)
			s.awaitText("#status", "8 of 8")
			s.expect(node(file(1, "I6"))+".value.slice(0, 8)", "1.720905") // 0.679704 + 0.01 × 104.120128
			s.expect(node("#redo")+".hidden", "true")
		}
	})
}

func TestTwoFilesOfOneNameAreKeptApart(t *testing.T) {
	onBothScreens(t, line, func(s student) {
		s.upload("work.csv", trial.Content(slipTable))
		s.upload("work.csv", trial.Content("tables/slip-not-carried.csv"))
		s.awaitText("#notice", "Both are kept")
		s.awaitText(".file:nth-child(2)", "work (2).csv")
		s.typeOver(file(2, "I5"), "1.7209"+kb.Enter)
		s.awaitText("#status", "8 of 8")
		s.expectTable(".file", append(cellsOf(slipTable), make([]string, 9)))
		s.awaitText(".file", "Not used in the marks")
		s.click(".file:nth-child(2) header button")
		s.awaitText("#status", "7.2 of 8")
	})
}

func TestPrintedOutputAndNotebooksAreShownAndMended(t *testing.T) {
	s := newStudent(startBrowser(t), t, course()).inNewTab(laptop, parabolas)
	// On case 1 with η = 0.5, w halves at each step. The last is wrong.
	var printed string
	for step, w := range []string{"7.3", "3.65", "1.825", "0.9125", "0.45625", "0.228125", "0.5"} {
		printed += fmt.Sprintf("Iteration %d: w = %s\n", step, w)
	}
	s.upload("lab.ipynb", fmt.Appendf(nil, `{"nbformat": 4, "cells": [{"cell_type": "code",
		"source": "case = 1\neta = 0.5",
		"outputs": [{"output_type": "stream", "name": "stdout", "text": %q}]}]}`, printed))
	s.awaitText("#context", "cell 1, output line 7")
	s.screenshot("-notebook")
	s.typeOver(".file .wrong input", "0.1140625"+kb.Enter)
	s.awaitText("#status", "3 of 9")

	s.click("#reset")
	s.paste(run(1, "B7"), "case = 1\neta = 0.5\n"+strings.Replace(printed, "= 0.5\n", "= 0.1140625\n", 1))
	s.awaitText(".file", "pasted.txt")
	s.awaitText("#status", "3 of 9")
}
