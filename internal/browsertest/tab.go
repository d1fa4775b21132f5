package browsertest

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// patience is how long a test waits for the browser, which may share a slow machine.
const patience = 60 * time.Second

// Tab is a browser of its own, with one tab on a site.
type Tab struct {
	Context context.Context // for chromedp's own actions
	t       testing.TB
	site    *Site

	mutex     sync.Mutex
	requests  []string
	problems  []string
	tolerated []string
}

// Open starts Chromium. Without one on PATH it skips the test, or fails it when CI is set.
func Open(t testing.TB, site *Site) *Tab {
	t.Helper()
	// chromedp adds --no-sandbox as root, and only then.
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(chromium(t)))
	tab := &Tab{t: t, site: site}
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, closeTab := chromedp.NewContext(allocator, chromedp.WithListener(tab.note))
	tab.Context = ctx
	messages := chromedp.Console(ctx)
	var reading sync.WaitGroup
	reading.Go(func() {
		for message, err := range messages {
			if err != nil {
				return
			}
			if message.Type == chromedp.ConsoleError || message.IsException() {
				tab.record(&tab.problems, message.Text+" "+message.URL)
			}
		}
	})
	t.Cleanup(func() {
		closeTab()
		stop()
		reading.Wait()
		tab.report()
	})
	tab.Resize(1440, 900)
	return tab
}

func chromium(t testing.TB) string {
	t.Helper()
	for _, name := range []string{"chromium", "chromium-browser"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	const missing = "browser tests need chromium on PATH"
	if os.Getenv("CI") != "" {
		t.Fatal(missing)
	}
	t.Skip(missing)
	return ""
}

func (tab *Tab) note(event any) {
	if sent, ok := event.(*network.EventRequestWillBeSent); ok {
		url := sent.Request.URL
		tab.record(&tab.requests, url)
		if !strings.HasPrefix(url, tab.site.Origin+"/") && !strings.HasPrefix(url, "data:") {
			tab.record(&tab.problems, "a request to another origin: "+url)
		}
	}
}

func (tab *Tab) record(list *[]string, text string) {
	tab.mutex.Lock()
	defer tab.mutex.Unlock()
	*list = append(*list, text)
}

func (tab *Tab) report() {
	tab.mutex.Lock()
	defer tab.mutex.Unlock()
	for _, problem := range tab.problems {
		if !slices.ContainsFunc(tab.tolerated, func(part string) bool { return strings.Contains(problem, part) }) {
			tab.t.Errorf("in the browser: %s", problem)
		}
	}
}

// Tolerate lets pass the console errors that hold the text, such as the status of a page that a test knows is missing.
func (tab *Tab) Tolerate(text string) { tab.record(&tab.tolerated, text) }

// Requests returns the address of every request so far.
func (tab *Tab) Requests() []string {
	tab.mutex.Lock()
	defer tab.mutex.Unlock()
	return slices.Clone(tab.requests)
}

// Run runs one of chromedp's actions, and stops the test if it fails.
func Run[T any](tab *Tab, action chromedp.Action[T]) T {
	tab.t.Helper()
	ctx, cancel := context.WithTimeout(tab.Context, patience)
	defer cancel()
	value, err := chromedp.Run(ctx, action)
	tab.check(err)
	return value
}

func (tab *Tab) check(err error) {
	tab.t.Helper()
	if err != nil {
		tab.t.Fatal(err)
	}
}

// Eval returns the value of a JavaScript expression, once it settles. Each %s takes an argument as JSON.
func Eval[T any](tab *Tab, expression string, arguments ...any) T {
	tab.t.Helper()
	return Run(tab, chromedp.Evaluate[T](tab.script(expression, arguments), chromedp.EvalAwaitPromise))
}

func (tab *Tab) script(expression string, arguments []any) string {
	for i, argument := range arguments {
		text, err := json.Marshal(argument)
		tab.check(err)
		arguments[i] = text
	}
	return fmt.Sprintf(expression, arguments...)
}

// Wait waits until a JavaScript expression is truthy, on this page or the next. Arguments are as for Eval.
func (tab *Tab) Wait(expression string, arguments ...any) {
	tab.t.Helper()
	script := "!!(" + tab.script(expression, arguments) + ")"
	for deadline := time.Now().Add(patience / 4); ; time.Sleep(10 * time.Millisecond) {
		holds, err := chromedp.Run(tab.Context, chromedp.Evaluate[bool](script))
		if holds {
			return
		}
		if time.Now().After(deadline) {
			tab.t.Fatalf("never true: %s (%v)\n%s", script, err, tab.Text("dialog[open], main"))
		}
	}
}

// Go loads a page, given from the site's root.
func (tab *Tab) Go(address string) {
	tab.t.Helper()
	Run(tab, chromedp.Navigate(tab.site.Origin+Base+address))
}

// Text returns the visible text of the last element that fits a selector, with single spaces.
func (tab *Tab) Text(selector string) string {
	tab.t.Helper()
	return strings.Join(strings.Fields(Eval[string](tab, `[...document.querySelectorAll(%s)].at(-1)?.innerText ?? ""`, selector)), " ")
}

// Click clicks the first element that fits a selector, once it shows.
func (tab *Tab) Click(selector string) {
	tab.t.Helper()
	Run(tab, chromedp.Click(chromedp.CSS(selector)))
}

// Press presses keys one by one. Package kb names those that are no characters.
func (tab *Tab) Press(keys string, modifiers ...chromedp.Modifier) {
	tab.t.Helper()
	for _, key := range keys {
		// A keyboard sends the text with the key, so that a page can refuse it. chromedp sends it apart.
		events := kb.Encode(key)
		down, up := events[0], events[len(events)-1]
		if len(modifiers) == 0 {
			down.Text = events[1].Text
		}
		for _, event := range []*input.DispatchKeyEventParams{down, up} {
			chromedp.KeyModifiers(modifiers...)(event)
			_, err := chromedp.Call(tab.Context, input.DispatchKeyEvent, *event)
			tab.check(err)
		}
	}
}

// Paste puts a text in place of the selection, all at once.
func (tab *Tab) Paste(text string) {
	tab.t.Helper()
	_, err := chromedp.Call(tab.Context, input.InsertText, input.InsertTextParams{Text: text})
	tab.check(err)
}

// Resize sets the size of the window.
func (tab *Tab) Resize(width, height int64) {
	tab.t.Helper()
	Run(tab, chromedp.EmulateViewport(width, height))
}

// Prefer sets the colour scheme that the system prefers: light or dark.
func (tab *Tab) Prefer(scheme string) {
	tab.t.Helper()
	_, err := chromedp.Call(tab.Context, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}})
	tab.check(err)
}

// Screenshot writes what the window shows to a PNG file.
func (tab *Tab) Screenshot(path string) {
	tab.t.Helper()
	tab.check(os.WriteFile(path, Run(tab, chromedp.CaptureScreenshot()), 0o666))
}

// History returns the tab's entries in the browser's history.
func (tab *Tab) History() []*page.NavigationEntry {
	tab.t.Helper()
	history, err := chromedp.Call(tab.Context, page.GetNavigationHistory, cdp.Empty{})
	tab.check(err)
	return history.Entries
}
