package e2e

import (
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/bugbook/bugbook/internal/browsertest"
	"github.com/bugbook/bugbook/internal/search"
)

var quote = browsertest.Quote

func openModule(t *testing.T, s site) (*browsertest.Server, *browsertest.Tab) {
	t.Helper()
	tab := browsertest.NewTab(t)
	host := browsertest.Serve(t, s.public())
	importModule(tab, host)
	return host, tab
}

// importModule imports bugbook.js on a page that does not search by itself.
func importModule(tab *browsertest.Tab, host *browsertest.Server) {
	tab.Open(host.URL + "list/index.html")
	browsertest.Eval[bool](tab, `import("../search/bugbook.js").then((module) => Boolean(globalThis.bugbook = module))`)
}

func ask(tab *browsertest.Tab, query string) map[string]any {
	return browsertest.Eval[map[string]any](tab, "bugbook.search("+quote(query)+", {limit: 10})")
}

// refusal gives the message that a call is rejected with.
func refusal(tab *browsertest.Tab, call string) string {
	return browsertest.Eval[string](tab, call+`.then(() => "it was answered", (error) => error.message)`)
}

func ids(answer map[string]any) (ids []string) {
	for _, result := range answer["results"].([]any) {
		ids = append(ids, result.(map[string]any)["id"].(string))
	}
	return ids
}

func TestBrowserAnswersAsTheCommandDoes(t *testing.T) {
	_, tab := openModule(t, cacheSite())
	for _, query := range []string{
		"widget", "eviction pinned", "evic", "pinned journal", "mainfrane ", `"pin count"`, "-XX:+KeepPages", "größe", "日本語", "CACHE-2",
		"Pool.evict", "Pool::evict", "org.shop.*", "Pool.java:88", "at org.cache.Pool.evict(Pool.java:88)", "_ZN11RootScanner4scanEP3oop",
		"widget status:fixed", "eviction -journal", "top:Pool.evict", "component:cache", "affects:2.1.0", "author:reviewer",
		pinnedTrace, strings.ReplaceAll(pinnedTrace, "\n", "\r\n"), nightlyLog, cacheFiles()["content/VM-1/hs_err_pid1.log"], largeLog(),
		"java.io.IOException: a1\n\tat org.shop.C1.m1(C.java:1)\n\tat org.shop.C2.m2(C.java:2)\n\tat org.shop.C3.m3(C.java:3)\n",
	} {
		got, want := ask(tab, query), cacheSite().search(query)
		if len(ids(want)) == 0 {
			t.Errorf("%.60q finds nothing, so it proves nothing", query)
		}
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%.60q\nbrowser: %s\ncommand: %s", query, quote(got), quote(want))
		}
	}
	if got := ask(tab, ""); len(ids(got)) != 0 {
		t.Errorf("an empty query gave %v", ids(got))
	}
	tab.CheckQuiet()
}

func TestOwnEntriesAreFoundFirst(t *testing.T) {
	own := site(t.TempDir())
	must(0, os.CopyFS(filepath.Join(string(own), "content"), os.DirFS("../content")))
	own.run("", "build")
	firstFence := func(name string) string {
		return strings.Split(string(must(os.ReadFile("../content/"+name))), "\n```\n")[1] + "\n"
	}
	mailQuoted := func(text string) string { return "> " + strings.ReplaceAll(text, "\n", "\n> ") }

	_, tab := openModule(t, own)
	for _, c := range []struct{ query, want string }{
		{firstFence("hotspot/zgc-abstractmethoderror.md"), "zgc-abstractmethoderror"},
		{firstFence("hotspot/JDK-8339648.md"), "JDK-8339648"},
		{mailQuoted(firstFence("hotspot/shenandoah-8u232-hang.md")), "shenandoah-8u232-hang"},
		{firstFence("openj9/OPENJ9-22829.md"), "OPENJ9-22829"},
		{"WorkLoad.generateClassLoader", "OPENJ9-22829"},
		{"rule_major_allocation_rate", "JDK-8339648"},
		{"ShenandoahBarrierSet::write_barrier", "shenandoah-8u232-hang"},
		{"that bug with the overflow in reference processing", "JDK-8280087"},
	} {
		got := ids(ask(tab, c.query))
		if len(got) == 0 || got[0] != c.want || !slices.Equal(got, ids(own.search(c.query))) {
			t.Errorf("%.60q: browser %v, command %v; want %s first", c.query, got, ids(own.search(c.query)), c.want)
		}
	}
}

func TestOnlyNeededShardsAreFetched(t *testing.T) {
	host, tab := openModule(t, cacheSite())
	isShard := func(name string) bool {
		return strings.HasPrefix(name, "search/t/") || strings.HasPrefix(name, "search/r/")
	}
	fetched := func() []string {
		return slices.DeleteFunc(host.Requests(), func(name string) bool { return !isShard(name) })
	}
	all := len(must(fs.Glob(os.DirFS(cacheSite().public()), "search/[tr]/*")))

	browsertest.Eval[bool](tab, "bugbook.preload().then(() => true)")
	if names := fetched(); len(names) > 0 {
		t.Errorf("loading the engine fetched %v", names)
	}
	browsertest.Eval[[]any](tab, `Promise.all([bugbook.search("mainframe"), bugbook.search("mainframe")])`)
	names := fetched()
	if len(names) == 0 || len(names) > all/5 || len(slices.Compact(slices.Sorted(slices.Values(names)))) < len(names) {
		t.Errorf("one word fetched %v, of %d shards", names, all)
	}
	ask(tab, "mainframe")
	if names := fetched(); len(names) > 0 {
		t.Errorf("asking again fetched %v", names)
	}
}

func TestModuleOptions(t *testing.T) {
	_, tab := openModule(t, cacheSite())
	first := ids(ask(tab, "widget"))
	page := ids(browsertest.Eval[map[string]any](tab, `bugbook.search("widget", {limit: 3, offset: 4})`))
	if !slices.Equal(page, first[4:7]) {
		t.Errorf("results 5 to 7 are %v, of %v", page, first)
	}
	if key := browsertest.Eval[string](tab, `bugbook.complete("Pool.ev").then((frames) => frames[0].key)`); key != "org.cache.Pool.evict" {
		t.Errorf("completion gave %q", key)
	}
	if got := refusal(tab, `bugbook.search("x".repeat(`+quote(search.MaxQuery+1)+`))`); got != search.ErrQueryTooLarge.Error() {
		t.Errorf("a query past the limit: %s", got)
	}

	// Dropping a long query replaces the worker, which must not lose the query behind it.
	outcomes := browsertest.Eval[[]string](tab, `(async () => {
		const stale = new AbortController();
		const both = Promise.allSettled([bugbook.search("line\n".repeat(1e6), {signal: stale.signal}), bugbook.search("mainframe")]);
		stale.abort();
		return (await both).map(({reason, value}) => reason?.name ?? value.results[0].id);
	})()`)
	if !slices.Equal(outcomes, []string{"AbortError", "CACHE-2"}) {
		t.Errorf("got %v", outcomes)
	}
	tab.CheckQuiet()
}

func TestCodeFitsItsBudget(t *testing.T) {
	const budget = 1_250_000
	size := 0
	for _, pattern := range []string{"*wasm*", "bugbook.js", "worker.js"} {
		names := must(filepath.Glob(filepath.Join(cacheSite().public(), "search", pattern)))
		if len(names) != 1 {
			t.Fatalf("%s is %v; run go generate ./...", pattern, names)
		}
		size += int(must(os.Stat(names[0])).Size())
	}
	if size > budget {
		t.Errorf("a first search downloads %d bytes of code; the budget is %d", size, budget)
	}
}
