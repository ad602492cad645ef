package browsertest

import (
	"os"
	"path/filepath"
	"runtime"

	"github.com/chromedp/chromedp"
)

// Axe gives what axe-core finds wrong with the open page, one line for each element.
// Until `npm ci` has been run it skips the test, unless CI is set.
func (tab *Tab) Axe() []string {
	tab.t.Helper()
	_, thisFile, _, _ := runtime.Caller(0)
	axe, err := os.ReadFile(filepath.Join(filepath.Dir(thisFile), "../../node_modules/axe-core/axe.min.js"))
	if err != nil {
		lacking(tab.t, "axe-core is not installed; run npm ci")
	}
	if !Eval[bool](tab, `"axe" in globalThis`) {
		Eval[chromedp.Void](tab, string(axe))
	}
	return Eval[[]string](tab, `axe.run({preload: false}).then(({violations}) => violations.flatMap((rule) =>
		rule.nodes.map((node) => [rule.id, node.target, node.failureSummary].join(": "))))`)
}
