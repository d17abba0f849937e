package web_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"stepcheck/fixtures/trial"
	"stepcheck/grader/web"
	"stepcheck/problems"
)

// student drives the page in Chromium, with real keys, clicks and clipboard.
type student struct {
	*testing.T
	ctx context.Context
	url string
	// gate holds checks back while it is locked.
	gate *sync.RWMutex
}

type screen struct {
	name          string
	width, height int64
}

var (
	laptop = screen{"laptop", 1280, 720}
	phone  = screen{"phone", 390, 700}
)

// onBothScreens runs a test on a problem's page, at a laptop's width and at a phone's.
func onBothScreens(t *testing.T, problem string, test func(student)) {
	t.Helper()
	onBothScreensOf(t, course(), problem, test)
}

func onBothScreensOf(t *testing.T, sets []*problems.Set, problem string, test func(student)) {
	t.Helper()
	chromium := startBrowser(t)
	for _, size := range []screen{laptop, phone} {
		t.Run(size.name, func(t *testing.T) { test(newStudent(chromium, t, sets).inNewTab(size, problem)) })
	}
}

func startBrowser(t *testing.T) context.Context {
	t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(trial.Program(t, "chromium", "chromium")),
		chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox) // Chromium will not start as root without it
	}
	ctx, quit := chromedp.NewExecAllocator(context.WithoutCancel(t.Context()), options...)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(func() { closeTab(); quit() })
	trial.Must(0, chromedp.Do(ctx))
	for _, name := range []string{"clipboard-read", "clipboard-write"} {
		trial.Must(chromedp.CallBrowser(ctx, browser.SetPermission, browser.SetPermissionParams{
			Permission: &browser.PermissionDescriptor{Name: name},
			Setting:    browser.PermissionSettingGranted,
		}))
	}
	return ctx
}

// newStudent has a server of their own, and so their own drafts.
func newStudent(chromium context.Context, t *testing.T, sets []*problems.Set) student {
	t.Helper()
	gate := &sync.RWMutex{}
	handler := web.New(sets, false, untimed()).Handler(true)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/check" {
			gate.RLock()
			defer gate.RUnlock()
		}
		handler.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	return student{T: t, ctx: chromium, url: server.URL, gate: gate}
}

const recordFaults = `window.faults = [];
addEventListener("error", (event) => faults.push(event.message));
addEventListener("unhandledrejection", (event) => faults.push(event.reason.stack));`

func (s student) inNewTab(size screen, problem string) student {
	s.Helper()
	ctx, closeTab := chromedp.NewContext(s.ctx)
	s.ctx = ctx
	s.do(chromedp.EmulateViewport(size.width, size.height))
	trial.Must(chromedp.Call(ctx, page.AddScriptToEvaluateOnNewDocument,
		page.AddScriptToEvaluateOnNewDocumentParams{Source: recordFaults}))
	s.do(chromedp.Navigate(s.url + "/#" + problem))
	s.Cleanup(func() {
		defer closeTab()
		s.screenshot("")
		s.expect(`faults.join()`, "")
		s.expect(`document.documentElement.scrollWidth <= innerWidth`, "true")
		s.expect(`performance.getEntriesByType("resource").filter((r) => !r.name.startsWith(location.origin))`, "")
	})
	s.awaitProblem(problem)
	s.toFront()
	return s
}

func (s student) toFront() { trial.Must(chromedp.Call(s.ctx, page.BringToFront, struct{}{})) }

// patience is only there so that a test that is stuck says where.
const patience = time.Minute

func (s student) do(steps ...chromedp.Action[chromedp.Void]) {
	s.Helper()
	if err := chromedp.Do(s.ctx, steps...); err != nil {
		s.Fatal(err)
	}
}

func quoted(text string) string { return string(trial.Must(json.Marshal(text))) }

func node(selector string) string { return "document.querySelector(" + quoted(selector) + ")" }

func (s student) try(script string) (string, error) {
	awaited := "(async () => String(await (" + script + ")))()"
	return chromedp.Run(s.ctx, chromedp.Evaluate[string](awaited, chromedp.EvalAwaitPromise))
}

func (s student) evaluate(script string) string {
	s.Helper()
	text, err := s.try(script)
	if err != nil {
		s.Fatalf("%s: %v", script, err)
	}
	return text
}

func (s student) expect(script, want string) {
	s.Helper()
	if got := s.evaluate(script); got != want {
		s.Errorf("%s is %q, want %q", script, got, want)
	}
}

func (s student) await(condition string) {
	s.Helper()
	for began := time.Now(); ; time.Sleep(10 * time.Millisecond) {
		if holds, _ := s.try("Boolean(" + condition + ")"); holds == "true" {
			return
		} else if time.Since(began) > patience {
			s.Fatalf("it never happened that %s; the bar says %q", condition, s.evaluate(node("#bar")+".innerText"))
		}
	}
}

func (s student) awaitText(selector, text string) {
	s.Helper()
	s.await(node(selector) + ".innerText.includes(" + quoted(text) + ")")
}

func (s student) awaitProblem(problem string) {
	s.Helper()
	s.await(node("#statement") + ".dataset.problem === " + quoted(problem))
	s.expect(node("#problem")+".value", problem)
}

func (s student) choose(selector, value string) {
	s.Helper()
	s.evaluate(fmt.Sprintf(`Object.assign(%s, {value: %q}).dispatchEvent(new Event("change"))`, node(selector), value))
}

func (s student) pick(problem string) {
	s.Helper()
	s.choose("#problem", problem)
	s.awaitProblem(problem)
}

func (s student) reload() {
	s.Helper()
	problem := s.evaluate(node("#problem") + ".value")
	s.expect(`faults.join()`, "")
	s.do(chromedp.Reload())
	s.awaitProblem(problem)
}

// run and file select a cell of the nth run or file, from 1.
func run(n int, at string) string  { return fmt.Sprintf(`.run:nth-child(%d) [data-at="%s"]`, n, at) }
func file(n int, at string) string { return fmt.Sprintf(`.file:nth-child(%d) [data-at="%s"]`, n, at) }

// isInView holds where the middle of an element is on the screen, and nothing covers it.
func isInView(selector string) string {
	return `((own) => {
		const {x, y, width, height} = own.getBoundingClientRect();
		return own.contains(document.elementFromPoint(x + width / 2, y + height / 2));
	})(` + node(selector) + `)`
}

func (s student) click(selector string) {
	s.Helper()
	s.await(node(selector) + `.scrollIntoView({block: "nearest", inline: "nearest"}) && false || ` + isInView(selector))
	var box struct{ X, Y, Width, Height float64 }
	measured := s.evaluate("JSON.stringify(" + node(selector) + ".getBoundingClientRect())")
	trial.Must(0, json.Unmarshal([]byte(measured), &box))
	s.do(chromedp.MouseClickXY(box.X+box.Width/2, box.Y+box.Height/2))
}

// enter clicks in a cell, and again if a reply from the server moved it just then.
func (s student) enter(selector string) {
	s.Helper()
	const mostTries = 5
	for range mostTries {
		if s.click(selector); s.evaluate("document.activeElement === "+node(selector)) == "true" {
			return
		}
	}
	s.Fatalf("a click does not put the focus in %s", selector)
}

// settle waits until no check is under way.
func (s student) settle() {
	s.Helper()
	s.await(`!/Checking|Not read yet/.test(document.body.innerText)`)
}

func (s student) press(keys string) {
	s.Helper()
	s.do(chromedp.KeyEvent(keys))
}

// shortcut presses Ctrl and a letter.
func (s student) shortcut(letter string) {
	s.Helper()
	upper := strings.ToUpper(letter)
	for _, kind := range []input.DispatchKeyEventType{"rawKeyDown", "keyUp"} {
		trial.Must(chromedp.Call(s.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{
			Type:                  kind,
			Modifiers:             int64(kb.ModifierCtrl),
			Key:                   letter,
			Code:                  "Key" + upper,
			WindowsVirtualKeyCode: int64(upper[0]),
		}))
	}
}

func (s student) typeOver(selector, keys string) {
	s.Helper()
	s.enter(selector)
	s.shortcut("a")
	s.press(keys)
}

func (s student) paste(selector, text string) {
	s.Helper()
	s.enter(selector)
	s.evaluate("navigator.clipboard.writeText(" + quoted(text) + ")")
	s.shortcut("v")
}

// copied is what a spreadsheet puts on the clipboard.
func copied(rows [][]string) string {
	var text strings.Builder
	for _, row := range rows {
		text.WriteString(strings.Join(row, "\t") + "\r\n")
	}
	return text.String()
}

func cellsOf(fixture string) [][]string {
	var rows [][]string
	for line := range strings.Lines(string(trial.Content(fixture))) {
		rows = append(rows, strings.Split(strings.TrimSpace(line), ","))
	}
	return rows
}

func (s student) upload(name string, content []byte) {
	s.Helper()
	before := s.evaluate(`document.querySelectorAll(".file").length`)
	s.do(chromedp.SetUploadFiles(chromedp.CSS("#files"), []string{trial.Write(s, s.TempDir(), name, content)}))
	s.await(`document.querySelectorAll(".file").length > ` + before)
}

func (s student) check(score string) {
	s.Helper()
	s.click("#check")
	s.settle()
	s.awaitText("#status", "Score: "+score)
}

func (s student) expectValue(selector, want string) {
	s.Helper()
	s.expect(node(selector)+".value", want)
}

// table returns the texts of a card's grid.
func (s student) table(card string) [][]string {
	s.Helper()
	var rows [][]string
	script := `JSON.stringify([...` + node(card+" table") + `.rows].slice(1).map(
		(row) => [...row.querySelectorAll("[data-at]")].map((box) => box.value)))`
	trial.Must(0, json.Unmarshal([]byte(s.evaluate(script)), &rows))
	return rows
}

func (s student) download(selector, name string) []byte {
	s.Helper()
	folder := s.TempDir()
	allowed := browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: folder}
	trial.Must(chromedp.CallBrowser(s.ctx, browser.SetDownloadBehavior, allowed))
	s.click(selector)
	for began := time.Now(); time.Since(began) < patience; time.Sleep(10 * time.Millisecond) {
		if content, _ := os.ReadFile(filepath.Join(folder, name)); len(content) > 0 {
			return content
		}
	}
	s.Fatalf("%s never came", name)
	return nil
}

// screenshot saves what is on the screen, where STEPCHECK_SCREENSHOTS names a folder.
func (s student) screenshot(suffix string) {
	if folder := os.Getenv("STEPCHECK_SCREENSHOTS"); folder != "" {
		name := strings.ReplaceAll(s.Name(), "/", "-") + suffix + ".png"
		trial.Write(s, folder, name, trial.Must(chromedp.Run(s.ctx, chromedp.CaptureScreenshot())))
	}
}
