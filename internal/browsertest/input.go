package browsertest

import (
	"context"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// Press types text, and keys from package kb. Unlike with chromedp.KeyEvent, a key whose
// default the page prevents types nothing, as on a real keyboard.
func (tab *Tab) Press(keys string) {
	tab.t.Helper()
	tab.Do(chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		for _, key := range keys {
			events := kb.Encode(key) // down, the character if there is one, up
			down, up := events[0], events[len(events)-1]
			down.Text = events[1].Text
			for _, event := range []*input.DispatchKeyEventParams{down, up} {
				if _, err := chromedp.Call(ctx, input.DispatchKeyEvent, *event); err != nil {
					return err
				}
			}
		}
		return nil
	}))
}

// Click waits for an element and clicks on it. Unlike chromedp.Click, it works on a page that Back has restored.
func (tab *Tab) Click(selector string) {
	tab.t.Helper()
	element := "document.querySelector(" + Quote(selector) + ")"
	tab.Wait(element + "?.checkVisibility()")
	box := Eval[struct{ X, Y float64 }](tab, `{
		const element = `+element+`;
		element.scrollIntoView({block: "center"});
		const {x, y, width, height} = element.getClientRects()[0];
		({X: x + width / 2, Y: y + height / 2});
	}`)
	tab.Do(chromedp.MouseClickXY(box.X, box.Y))
}
