package browsertest

import (
	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// DisableScripts turns off the pages' own JavaScript. Eval still works.
func (tab *Tab) DisableScripts() {
	tab.t.Helper()
	_, err := chromedp.Call(tab.Context, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
	tab.check(err)
}

// BeforeEachPage runs a script before anything of each page that loads from now on.
func (tab *Tab) BeforeEachPage(script string) {
	tab.t.Helper()
	_, err := chromedp.Call(tab.Context, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script})
	tab.check(err)
}

// Block makes requests fail whose address, from the site's root, fits a pattern in which * is any text.
func (tab *Tab) Block(pattern string) {
	tab.t.Helper()
	tab.Tolerate("ERR_BLOCKED_BY_CLIENT")
	_, err := chromedp.Call(tab.Context, network.SetBlockedURLs, network.SetBlockedURLsParams{
		URLPatterns: []*network.BlockPattern{{URLPattern: tab.site.Origin + Base + pattern, Block: true}}})
	tab.check(err)
}

// SetClipboard grants or denies the site the use of this browser's clipboard.
func (tab *Tab) SetClipboard(setting browser.PermissionSetting) {
	tab.t.Helper()
	for _, permission := range []*browser.PermissionDescriptor{{Name: "clipboard-read"}, {Name: "clipboard-write"}} {
		_, err := chromedp.Call(tab.Context, browser.SetPermission, browser.SetPermissionParams{Permission: permission, Setting: setting, Origin: tab.site.Origin})
		tab.check(err)
	}
}

// AsPrinted shows pages with their styles for print.
func (tab *Tab) AsPrinted() {
	tab.t.Helper()
	_, err := chromedp.Call(tab.Context, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "print"})
	tab.check(err)
}
