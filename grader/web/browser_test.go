package web_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"stepcheck/fixtures/trial"
	"stepcheck/grader/web"
)

// student drives the page in Chromium.
type student struct {
	*testing.T
	ctx context.Context
}

func openPage(t *testing.T, width, height int64) student {
	t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(trial.Program(t, "chromium", "chromium")),
		chromedp.DisableGPU, chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox) // Chromium will not start as root without it
	}
	url := start(t, false, web.DefaultLimits())
	ctx, giveUp := context.WithTimeout(context.Background(), 2*time.Minute)
	ctx, quit := chromedp.NewExecAllocator(ctx, options...)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(func() { closeTab(); quit(); giveUp() })
	s := student{t, ctx}
	s.do(chromedp.EmulateViewport(width, height), chromedp.Navigate(url))
	s.await(`document.getElementById("statement").dataset.problem`)
	return s
}

func (s student) do(steps ...chromedp.Action[chromedp.Void]) {
	s.Helper()
	if err := chromedp.Do(s.ctx, steps...); err != nil {
		s.Fatal(err)
	}
}

func (s student) evaluate(script string) string {
	s.Helper()
	text, err := chromedp.Run(s.ctx, chromedp.Evaluate[string]("String("+script+")"))
	if err != nil {
		s.Fatal(err)
	}
	return text
}

func (s student) await(condition string) {
	s.Helper()
	for s.evaluate("Boolean("+condition+")") != "true" {
		if time.Sleep(20 * time.Millisecond); s.ctx.Err() != nil {
			s.Fatalf("it never happened that %s", condition)
		}
	}
}

func (s student) awaitStatus(text string) {
	s.Helper()
	s.await(`document.getElementById("status").textContent.includes(` + strconv.Quote(text) + `)`)
}

func (s student) pick(problem string) {
	s.Helper()
	s.evaluate(fmt.Sprintf(`Object.assign(document.getElementById("problem"), {value: %q}).dispatchEvent(new Event("change"))`, problem))
	s.await(fmt.Sprintf(`document.getElementById("statement").dataset.problem === %q`, problem))
}

// screenshot saves a picture of the page, where STEPCHECK_SCREENSHOTS names a folder.
func (s student) screenshot() {
	if folder := os.Getenv("STEPCHECK_SCREENSHOTS"); folder != "" {
		trial.Write(s, folder, s.Name()+".png", trial.Must(chromedp.Run(s.ctx, chromedp.FullScreenshot(100))))
	}
}

func TestAStudentChoosesAFileMendsACellAndDownloadsIt(t *testing.T) {
	s, downloads := openPage(t, 1100, 800), t.TempDir()
	s.pick("worksheet/line-table")
	s.do(chromedp.SetUploadFiles(chromedp.CSS("#files"), []string{trial.Path("tables/slip-not-carried.csv")}))
	s.awaitStatus("7.2 of 8")
	s.await(`document.querySelector("#result svg") && document.querySelector("td.wrong").dataset.at === "I5"`)
	s.screenshot()
	s.evaluate(`document.querySelector("td.wrong input").select()`)
	s.do(chromedp.Focus(chromedp.CSS("td.wrong input")), chromedp.KeyEvent("1.7209"+kb.Enter))
	s.awaitStatus("8 of 8")
	s.await(`document.activeElement.value === "1.7209"`)

	trial.Must(chromedp.CallBrowser(s.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: downloads}))
	s.do(chromedp.Click(chromedp.CSS("#marked")), chromedp.Click(chromedp.CSS("#template")))
	for name, want := range map[string]float64{"marked.xlsx": 1, "line-table-template.xlsx": 0} {
		content, err := os.ReadFile(filepath.Join(downloads, name))
		for ; len(content) == 0 && s.ctx.Err() == nil; content, err = os.ReadFile(filepath.Join(downloads, name)) {
			time.Sleep(20 * time.Millisecond)
		}
		if score := trial.Check(t, trial.Grader("line-table"), trial.Must(content, err)).Score; score != want {
			t.Errorf("%s scores %v, want %v", name, score, want)
		}
	}
	if outside := s.evaluate(`performance.getEntriesByType("resource").map((r) => r.name).filter((name) => !name.startsWith(location.origin))`); outside != "" {
		t.Errorf("the page asked for %s", outside)
	}
}

func TestAStudentTypesWithTheKeyboardAloneOnAPhone(t *testing.T) {
	s := openPage(t, 375, 700)
	s.pick("lab/bowl-minima")
	s.do(chromedp.Focus(chromedp.CSS("#files")), chromedp.KeyEvent(kb.Tab))
	s.await(`document.activeElement.closest("#grid")`)
	s.do(chromedp.KeyEvent(kb.ArrowRight + strings.Repeat(kb.ArrowDown, 4) + "5" + kb.ArrowRight + "3" + kb.ArrowRight + "<b>-19" + kb.Tab + kb.Enter))
	s.awaitStatus("0.33 of 4")
	s.await(`document.querySelector("td.wrong").dataset.at === "B5" && document.querySelector("td.unreadable input").value === "<b>-19"`)
	s.screenshot()
	if s.evaluate(`document.documentElement.scrollWidth <= innerWidth`) != "true" {
		t.Error("the page is wider than the phone")
	}
}

func TestAStudentPastesCellsAndThenDropsAFile(t *testing.T) {
	s := openPage(t, 375, 700)
	s.pick("worksheet/line-table")
	cells := strings.ReplaceAll(string(trial.Content("mistakes/update-sign.csv")), ",", "\t")
	s.evaluate(fmt.Sprintf(`((data) => {
		data.setData("text/plain", %q);
		document.getElementById("cell-A1").dispatchEvent(new ClipboardEvent("paste", {clipboardData: data, bubbles: true}));
	})(new DataTransfer())`, cells))
	s.do(chromedp.Click(chromedp.CSS("#check")))
	s.awaitStatus("5.6 of 8")
	s.screenshot()
	s.evaluate(`((data) => {
		data.items.add(new File(["%PDF-1.7"], "scan.pdf"));
		document.body.dispatchEvent(new DragEvent("drop", {dataTransfer: data, bubbles: true}));
	})(new DataTransfer())`)
	s.awaitStatus("this is a PDF")
}
