package server

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"
)

// No published file starts with a dot, so these hide nothing.
const (
	scriptPath = "/.bugbook/reload.js"
	eventsPath = "/.bugbook/events"
)

//go:embed reload.js
var reloadScript []byte

// Handler serves the site, with a script in each page that reloads it when it changes.
func (l *Live) Handler() http.Handler {
	return local(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case scriptPath:
			respond(w, r, scriptPath, reloadScript, http.StatusOK)
		case eventsPath:
			l.streamEvents(w, r)
		default:
			l.serveFile(w, r)
		}
	})
}

func (l *Live) serveFile(w http.ResponseWriter, r *http.Request) {
	var looks uint64
	base := "/"
	l.mu.Lock()
	if l.previewer != nil {
		looks, base = l.previewer.Looks, l.previewer.BasePath
	}
	l.mu.Unlock()
	name, data, status := find(r.URL.Path, l.read)
	// The 404 page links from the base URL's path.
	if rest, under := strings.CutPrefix(r.URL.Path, base); under && status == http.StatusNotFound {
		name, data, status = find("/"+rest, l.read)
	}
	if isPage(name) {
		version := fmt.Sprintf("%x", xxh3.HashSeed(data, looks))
		w.Header().Set("Bugbook-Version", version)
		data = fmt.Appendf(slices.Clip(data), `<script src="%s" data-version="%s"></script>`, scriptPath, version)
	}
	respond(w, r, name, data, status)
}

// streamEvents sends the current problem, or "", at once and whenever a page may have changed.
func (l *Live) streamEvents(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/event-stream")
	for {
		l.mu.Lock()
		problem, news := l.problem, l.news
		l.mu.Unlock()
		data, _ := json.Marshal(problem) // a string always encodes
		if _, err := fmt.Fprintf(w, "retry: 500\ndata: %s\n\n", data); err != nil || http.NewResponseController(w).Flush() != nil {
			return
		}
		select {
		case <-news:
		case <-r.Context().Done():
			return
		}
	}
}
