// Package server shows a site on this machine, and keeps it up to date while its files are edited.
package server

import (
	"bytes"
	"io/fs"
	"net"
	"net/http"
	"net/url"
	"os"
	"path"
	"strings"
	"time"
)

// Static serves the built site in dir.
func Static(dir string) http.Handler {
	return local(func(w http.ResponseWriter, r *http.Request) {
		name, data, status := find(r.URL.Path, func(name string) ([]byte, error) { return readFile(dir, name) })
		respond(w, r, name, data, status)
	})
}

// local answers only requests that name this machine. A page on another site can
// point a name of its own at the loopback address, and would then be let read the answers.
func local(next http.HandlerFunc) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		host := (&url.URL{Host: r.Host}).Hostname()
		switch {
		case !strings.EqualFold(host, "localhost") && !net.ParseIP(host).IsLoopback():
			http.Error(w, "This server answers only as localhost.", http.StatusForbidden)
		case r.Method != http.MethodGet && r.Method != http.MethodHead:
			w.Header().Set("Allow", "GET, HEAD")
			http.Error(w, "This server only shows files.", http.StatusMethodNotAllowed)
		default:
			w.Header().Set("Cache-Control", "no-cache")
			w.Header().Set("X-Content-Type-Options", "nosniff")
			next(w, r)
		}
	})
}

// readFile opens the folder anew each time, since it may have been deleted and built again.
func readFile(dir, name string) ([]byte, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	if info, err := root.Lstat(name); err != nil || !info.Mode().IsRegular() {
		return nil, fs.ErrNotExist
	}
	return root.ReadFile(name)
}

const notFoundPage = "<!doctype html><html lang=en><meta charset=utf-8><title>Not found</title><p>There is no such page."

// find gives the file at an address, or the 404 page.
func find(address string, read func(name string) ([]byte, error)) (name string, data []byte, status int) {
	if strings.HasSuffix(address, "/") {
		address += "index.html"
	}
	if name = strings.TrimPrefix(address, "/"); fs.ValidPath(name) && !strings.Contains(address, "/.") && !strings.Contains(name, `\`) {
		if data, err := read(name); err == nil {
			return name, data, http.StatusOK
		}
	}
	data, err := read("404.html")
	if err != nil {
		data = []byte(notFoundPage)
	}
	return "404.html", data, http.StatusNotFound
}

func isPage(name string) bool { return path.Ext(name) == ".html" }

// types are those that a page can't work without. Go takes others from the system, and any program may change Windows' list.
var types = map[string]string{
	".html": "text/html; charset=utf-8",
	".css":  "text/css; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".svg":  "image/svg+xml",
}

func respond(w http.ResponseWriter, r *http.Request, name string, data []byte, status int) {
	if kind, known := types[path.Ext(name)]; known {
		w.Header().Set("Content-Type", kind)
	}
	if status == http.StatusOK {
		http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(data))
		return
	}
	w.WriteHeader(status)
	_, _ = w.Write(data) // the reader has gone
}
