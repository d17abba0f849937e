package review_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"stepcheck/fixtures/trial"
	"stepcheck/grader/class"
	"stepcheck/grader/review"
)

// marker drives the page in Chromium.
type marker struct {
	*testing.T
	ctx context.Context
}

func openBrowser(t *testing.T) marker {
	t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(trial.Program(t, "chromium", "chromium")),
		chromedp.DisableGPU, chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox) // Chromium will not start as root without it
	}
	ctx, giveUp := context.WithTimeout(context.Background(), 4*time.Minute)
	ctx, quit := chromedp.NewExecAllocator(ctx, options...)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(func() { closeTab(); quit(); giveUp() })
	m := marker{T: t, ctx: ctx}
	m.do(chromedp.EmulateViewport(1280, 800))
	return m
}

func (m marker) do(steps ...chromedp.Action[chromedp.Void]) {
	m.Helper()
	if err := chromedp.Do(m.ctx, steps...); err != nil {
		m.Fatal(err)
	}
}

func (m marker) evaluate(script string) string {
	m.Helper()
	text, err := chromedp.Run(m.ctx, chromedp.Evaluate[string]("String("+script+")"))
	if err != nil {
		m.Fatal(err)
	}
	return text
}

// await goes on asking while one page gives way to the next.
func (m marker) await(condition string) {
	m.Helper()
	for m.ctx.Err() == nil {
		if holds, _ := chromedp.Run(m.ctx, chromedp.Evaluate[bool]("Boolean("+condition+")")); holds {
			return
		}
		time.Sleep(20 * time.Millisecond)
	}
	m.Fatalf("it never happened that %s", condition)
}

// sees waits for a page that is ready for keys, and that has some text in an element.
func (m marker) sees(selector, text string) {
	m.Helper()
	m.await(fmt.Sprintf(`document.body.className === "ready" && document.querySelector(%q).textContent.includes(%q)`,
		selector, text))
}

func (m marker) seesPictures(count int) {
	m.Helper()
	m.await(`[...document.images].filter((image) => image.naturalWidth > 0).length === ` + strconv.Itoa(count))
}

func (m marker) types(keys string) {
	m.Helper()
	m.do(chromedp.KeyEvent(keys))
}

func (m marker) clicks(selector string) {
	m.Helper()
	m.evaluate(fmt.Sprintf(`document.querySelector(%q).click()`, selector))
}

// screenshot saves what is in view, where STEPCHECK_SCREENSHOTS names a folder.
func (m marker) screenshot(name string) {
	if folder := os.Getenv("STEPCHECK_SCREENSHOTS"); folder != "" {
		trial.Write(m, folder, "review-"+name+".png", trial.Must(chromedp.Run(m.ctx, chromedp.CaptureScreenshot())))
	}
}

func TestAMixedClassFromDownloadToUploadWithARestart(t *testing.T) {
	m := openBrowser(t)
	job := gradeMixedClass(t)
	download := trial.Must(os.ReadFile(job.Source))
	first := sit(t, job.Out, "kim", review.Share{})
	m.do(chromedp.Navigate(first.address))
	m.sees("#left", "9 marks left")
	m.screenshot("home")

	// Two students have the same words in a cell, which is typed in once.
	m.clicks(`[data-item="line-table"]`)
	m.sees("#student", "Cy Day")
	m.sees(".cell .twins", "1 other student")
	m.screenshot("cell")
	m.types("9.131" + kb.Enter)
	m.sees("#so-far", "8 so far")
	m.sees("#saved", "and 1 other")
	m.types(kb.Enter)

	m.sees("#student", "Ed Fox")
	m.seesPictures(2)
	m.screenshot("pdf")
	m.types("70" + kb.Enter)
	m.await(`document.getElementById("error").textContent.includes("from 0 to 8")`)
	m.types(kb.Backspace + " Hand in a spreadsheet next time" + kb.Enter)
	m.sees("#left", "6 marks left")

	m.clicks(`[data-item="graph"]`)
	m.sees("#student", "Ann Lee")
	m.sees(".prose", "x² bends")
	m.seesPictures(2)
	m.types("ac Label the axes")
	m.screenshot("workbook")
	m.types(kb.Enter)
	m.sees("#student", "Bo Núñez")
	m.seesPictures(1)
	m.types("1" + kb.Enter)
	m.sees("#student", "Cy Day")

	// The program dies. What is typed next is said not to be saved, and all before it is.
	first.Close()
	m.types("0" + kb.Enter)
	m.await(`document.getElementById("error").textContent.includes("not saved")`)
	m.do(chromedp.Navigate(sit(t, job.Out, "kim", review.Share{}).address))
	m.sees("#left", "4 marks left")
	m.do(chromedp.KeyEvent("z", chromedp.KeyModifiers(kb.ModifierCtrl)))
	m.sees("#student", "Bo Núñez")
	m.types(kb.ArrowDown + kb.Enter)
	m.sees("#student", "Cy Day")
	m.types("0 No graph" + kb.Enter)

	// The rest go by student.
	m.sees("#student", "Di Roy")
	m.clicks("#order")
	m.sees("#order", "item")
	m.types("+" + kb.Enter)
	m.sees("#student", "Ed Fox")
	m.types("n")
	m.sees("#student", "Fay Ito")
	m.sees(".prose", "cannot follow the bend")
	m.sees(".listing", "<script>")
	m.seesPictures(2)
	m.screenshot("notebook")
	m.types("2,5" + kb.Enter)
	m.sees("#student", "Ed Fox")
	m.types("0" + kb.Enter)
	m.sees("#left", "Nothing is left")
	m.clicks("#write button")
	m.sees("#files", "feedback.zip")
	m.screenshot("done")
	m.clicks(`#files a[href$="class.html"]`)
	m.await(`document.title.startsWith("Class")`)
	m.screenshot("class")

	// The marks are out of 12, and the worksheet's out of 120.
	want(t, column(job.Out, class.GradebookName, "Grade"), []string{"115", "107", "80", "120", "70", "105"})
	want(t, column(job.Out, class.GradebookName, "Feedback comments")[5], "Mark: 10.5 of 12 (87.5%). (stepcheck)")
	returned := trial.Unzip(trial.Must(os.ReadFile(filepath.Join(job.Out, class.ZipName))))
	for i, says := range []string{
		"Not earned: The axes are labelled", "Label the axes", "your marker read D6", "your marker read D8",
		"a spreadsheet next time", "10.5 of 12",
	} {
		if page := returned[fmt.Sprintf("%s_%d_assignsubmission_file/feedback.html", mixedNames[i],
			11+i)]; !strings.Contains(page, says) {
			t.Errorf("the feedback for %s lacks %q", mixedNames[i], says)
		}
	}
	want(t, trial.Must(os.ReadFile(job.Source)), download)
	want(t, trial.Must(class.Run(t.Context(), job)).Changes, nil)
}

func TestNothingOfAStudentsRunsAndNoOtherSiteGetsIn(t *testing.T) {
	m := openBrowser(t)
	address := sit(t, gradeMixedClass(t).Out, "kim", review.Share{}).address
	m.do(chromedp.Navigate(address + "mark?student=16&item=graph"))
	m.seesPictures(2)
	pictures := strings.Split(m.evaluate(`[...document.images].map((image) => image.src).join(" ")`), " ")
	for _, picture := range pictures { // as when a picture is opened in a tab of its own
		m.do(chromedp.Navigate(picture))
	}
	m.do(chromedp.Navigate(address))
	want(t, m.evaluate(`localStorage.getItem("ran")`), "null")

	other := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `<html><img src=%q onerror="document.title='refused'" onload="document.title='shown'">`,
			pictures[0])
	}))
	defer other.Close()
	m.do(chromedp.Navigate(other.URL))
	m.await(`document.title`)
	want(t, m.evaluate(`document.title`), "refused")
}

func TestFeedbackOnAPhoneAndOnPaper(t *testing.T) {
	m := openBrowser(t)
	var wide strings.Builder
	for i, line := range strings.Split(strings.TrimSpace(oneSlip), "\n") {
		wide.WriteString(line)
		for note := range 14 {
			if i == 0 {
				fmt.Fprintf(&wide, ",check %c", 'a'+note)
			} else {
				fmt.Fprintf(&wide, ",%d.%d71", 7000+i*note, note)
			}
		}
		wide.WriteString("\n")
	}
	job := gradeClass(t, map[string]string{"a.csv": oneSlip, "b.csv": wide.String()})
	address := sit(t, job.Out, "kim", review.Share{}).address + "results/feedback/"

	m.do(chromedp.EmulateViewport(360, 700), chromedp.Navigate(address+"a.html"))
	m.screenshot("phone")
	want(t, m.evaluate(`[...document.querySelectorAll(".first .row span")].filter((cell) => {
		const box = cell.getBoundingClientRect();
		return box.width > 0 && box.right <= innerWidth && box.bottom <= innerHeight;
	}).length`), "9")
	want(t, m.evaluate(`document.querySelector(".first .wrong").textContent`), "Dw1 -42.6788 ✗")
	want(t, m.evaluate(`document.documentElement.scrollWidth <= innerWidth`), "true")

	// A4 is 718 pixels wide inside a browser's usual margins.
	m.do(chromedp.EmulateViewport(718, 1000), chromedp.Navigate(address+"b.html"))
	trial.Must(chromedp.Call(m.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "print"}))
	m.screenshot("paper")
	const inView = `[...document.querySelectorAll("td[data-at]")].filter((cell) => {
		const box = cell.getBoundingClientRect();
		return box.width > 0 && box.right <= innerWidth;
	}).length`
	want(t, m.evaluate(inView), m.evaluate(`document.querySelectorAll("table.work td[data-at]").length`))
}
