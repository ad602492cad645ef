package render

import (
	"strings"
	"testing"

	"github.com/bugbook/bugbook/internal/config"
	"github.com/bugbook/bugbook/internal/entry"
)

func TestLinks(t *testing.T) {
	attachments := []entry.Attachment{{Name: "heap map.png"}, {Name: "run.jfr"}, {Name: "e\u0301.pdf"}, textFile("logs/gc.log", "a\nb\n"), textFile("plot.svg", "<svg/>")}
	for _, test := range []struct{ markdown, html string }{
		{`[a](https://example.com/ä "<t>")`, `<a href="https://example.com/%C3%A4" title="&lt;t&gt;">a</a>`},
		{`[a|https://example.com/a]`, `[a|<a href="https://example.com/a">https://example.com/a</a>]`},
		{`[a](/wiki)`, `<a href="/wiki">a</a>`},
		{`![map](<heap map.png>)`, `<img src="GC-1/heap%20map.png" alt="map" loading="lazy">`},
		{`[a](./logs/gc.log#L2)`, `<a href="GC-1/logs/gc.log.html#L2">a</a>`},
		{`[a](../GC-1/run.jfr)`, `<a href="GC-1/run.jfr.bin">a</a>`},
		{`[a](é.pdf)`, `<a href="GC-1/e%CC%81.pdf">a</a>`},
		{`![plot](plot.svg)`, `<a href="GC-1/plot.svg.html">plot</a>`},

		{`![a](https://example.com/a.png)`, `<a href="https://example.com/a.png">a</a>`},
		{`![](//example.com/a.png)`, `<a href="//example.com/a.png">//example.com/a.png</a>`},
		{`![a](/\example.com/a.png)`, `<img src="/%5Cexample.com/a.png" alt="a" loading="lazy">`},
		{`[![a](https://example.com/a.png)](/b)`, `<a href="/b">a</a>`},

		{`[a](gone.txt) ![b](gone.png) [c](GC-9.md)`, `<a href="gone.txt">a</a> <img src="gone.png" alt="b" loading="lazy"> <a href="GC-9.md">c</a>`},
		{`test0[0](org.app.PoolTest) f[*i*]() a[b](run.jfr)`, `test0[0](org.app.PoolTest) f[<em>i</em>]() a<a href="GC-1/run.jfr.bin">b</a>`},
		{`[a](#Heap) [](/b)`, `<a href="#heap">a</a> <a href="/b" aria-label="/b"></a>`},
		{`[a](JavaScript:x) <javascript:x> [b](java&#115;cript&colon;x)`, `<a>a</a> <a>javascript:x</a> <a>b</a>`},
		{`[a](<java&#9;script:x>) [b](< javascript:x>) [c](data:text/html,x) ![](data:image/png;base64,AA)`, `<a href="java%09script:x">a</a> <a href="%20javascript:x">b</a> <a>c</a> image`},
	} {
		if got := bodyHTML(draw(t, test.markdown, attachments...)); got != "<p>"+test.html+"</p>\n" {
			t.Errorf("%s\ngot  %swant <p>%s</p>", test.markdown, got, test.html)
		}
	}
}

func TestHostPathLeadsToTheSourcesHost(t *testing.T) {
	e := newEntry("[a](/cache/pull/88) ![b](/b.png)")
	e.Sources = []string{"https://git.example/cache/issues/7"}
	result, _ := New(&config.Config{}).Render(e, nil)
	wantEqual(t, matches(`href="(.*?)"`, bodyHTML(result)), []string{"https://git.example/cache/pull/88", "https://git.example/b.png"})
}

func TestRefs(t *testing.T) {
	result := draw(t, "GC-2's twin (a/GC_3), 见GC-4, x/y#5. Not 2026, word or `GC-6`; GC-2 again.\n"+
		"[[pool-leak#fix]] [[ -f x ]] [[ no ]] [GC-7](../GC-8.md#fix) https://t.example/GC-9\n\\[[no]]\n"+fenced("", "GC-10 [[a]]\n"))
	wantEqual(t, result.Refs, []Ref{
		{Mention, "GC-2", 4, 1}, {Mention, "GC_3", 4, 16}, {Mention, "GC-4", 4, 26}, {Mention, "x/y#5", 4, 32},
		{WikiLink, "pool-leak#fix", 5, 1}, {FileLink, "content/gc/GC-8.md#fix", 5, 39}, {URLLink, "https://t.example/GC-9", 5, 62},
	})
}

func TestFill(t *testing.T) {
	result := draw(t, "GC-2 x86 [[a]] [[b]] [*c*](c.md) <https://t.example/d>\n## Discussion\nGC-2")
	links := []Link{
		{Href: "bugs/GC-2.html", Title: `"Hi"`, Class: "xref"}, {}, {Href: "bugs/a.html", Shared: "2+"}, {},
		{Href: "https://t.example/c"}, {Href: "bugs/d.html"},
	}
	const mention = `<a href="../bugs/GC-2.html" class="xref" title="&quot;Hi&quot;">GC-2</a>`
	want := "<p>" + mention + ` x86 <a href="../bugs/a.html" data-shared="2+">a</a> [[b]] ` +
		`<a href="https://t.example/c"><em>c</em></a> <a href="../bugs/d.html">https://t.example/d</a></p>`
	if got := strings.TrimSpace(string(result.Body.Main.Fill(nil, links, "../"))); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	wantInOrder(t, string(result.Body.Talk.Fill(nil, links, "../")), "<p>"+mention+"</p>")
}
