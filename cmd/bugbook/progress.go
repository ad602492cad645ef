package main

import (
	"fmt"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/bugbook/bugbook/internal/site"
)

// minStepsShown keeps a bar from flashing by in a build that is over at once.
const minStepsShown = 500

// showProgress shows a long build's progress, if standard error is a terminal. done clears it away.
func showProgress(options *site.Options) (done func()) {
	options.Waiting = func() { fmt.Fprintln(os.Stderr, "Waiting for another bugbook to finish with this site...") }
	var bar *progressbar.ProgressBar
	done = func() {
		if bar != nil {
			_ = bar.Finish() // it only draws
		}
	}
	options.Progress = func(stage string, steps int) func(int) {
		if done(); steps < minStepsShown || !term.IsTerminal(int(os.Stderr.Fd())) {
			return func(int) {}
		}
		shown := progressbar.NewOptions(steps, progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetDescription(stage),
			progressbar.OptionShowCount(), progressbar.OptionClearOnFinish(), progressbar.OptionThrottle(100*time.Millisecond))
		bar = shown
		return func(done int) { _ = shown.Add(done) }
	}
	return done
}

// openIndex gives a site's index, and shows progress if that has to be built first.
func openIndex(dir string) (site.Index, error) {
	var options site.Options
	defer showProgress(&options)()
	return site.OpenIndex(dir, options)
}
