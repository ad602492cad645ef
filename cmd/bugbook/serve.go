package main

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strconv"
	"syscall"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/bugbook/bugbook/internal/entry"
	"github.com/bugbook/bugbook/internal/search"
	"github.com/bugbook/bugbook/internal/server"
	"github.com/bugbook/bugbook/internal/site"
)

type serveCmd struct {
	Port *int `short:"p" placeholder:"N" help:"The port, or 0 for any. The default is 4141, or any if that is taken."`
}

const defaultPort = 4141

func (serveCmd) Help() string {
	return `It listens on the loopback address only. Pages reload when you save, drafts are shown but not written to public/, and an error appears in the page. A built folder with no content/ is just served.

Examples:

  bugbook serve
  bugbook -C downloaded-preview serve --port 8080`
}

func (c serveCmd) Run(g *globals) error {
	listener, err := c.listen()
	if err != nil {
		return err
	}
	defer listener.Close()
	address := "http://" + listener.Addr().String() + "/"

	var handler http.Handler
	var live *server.Live
	if built := builtFolder(g.Dir); built != "" {
		handler = server.Static(built)
	} else if _, _, err := entry.Walk(g.Dir); err != nil {
		return err
	} else {
		live = server.NewLive(g.Dir, previewBuilder(g.Dir, address))
		handler = live.Handler()
	}

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	fmt.Printf("Serving at %s (Ctrl-C stops)\n", address)
	web := &http.Server{Handler: handler, ReadHeaderTimeout: 10 * time.Second}
	tasks, failedOrStopped := errgroup.WithContext(ctx)
	tasks.Go(func() error { return web.Serve(listener) })
	if live != nil {
		tasks.Go(func() error { return live.Follow(failedOrStopped) })
	}
	<-failedOrStopped.Done()
	if ctx.Err() != nil {
		return nil // a build may be cut short at any moment
	}
	return context.Cause(failedOrStopped)
}

func (c serveCmd) listen() (net.Listener, error) {
	on := func(port int) (net.Listener, error) { return net.Listen("tcp", "127.0.0.1:"+strconv.Itoa(port)) }
	if c.Port != nil {
		return on(*c.Port)
	}
	if listener, err := on(defaultPort); err == nil {
		return listener, nil
	}
	return on(0)
}

// builtFolder gives the built site in a folder that has no content, or "".
func builtFolder(dir string) string {
	has := func(name ...string) bool {
		_, err := os.Lstat(filepath.Join(name...))
		return err == nil
	}
	for _, built := range []string{dir, filepath.Join(dir, site.PublicDir)} {
		if !has(dir, entry.ContentDir) && has(built, "index.html") {
			return built
		}
	}
	return ""
}

// previewBuilder builds, prints the outcome, and names each new draft, since no page links to one.
func previewBuilder(dir, address string) func() (*site.Report, error) {
	var named []string
	return func() (*site.Report, error) {
		report, err := buildAndReport(dir, site.Options{Preview: true})
		if err != nil {
			printError(err)
			return nil, err
		}
		for _, id := range report.Previewer.Drafts {
			if !slices.Contains(named, id) {
				fmt.Fprintf(os.Stderr, "Draft: %s%s\n", address, search.URL(id))
			}
		}
		named = report.Previewer.Drafts
		return report, nil
	}
}
