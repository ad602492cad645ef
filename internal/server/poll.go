package server

import (
	"context"
	"io/fs"
	"time"
)

// A poller rests between looks at least shortestRest, and long enough to take only a tenth of a core.
const (
	shortestRest = 100 * time.Millisecond
	restsPerLook = 9
)

// A poller finds changes by looking at every file again and again.
type poller struct {
	dir  string
	seen map[string]fileState // by path
}

type fileState struct{ size, modified int64 }

func newPoller(dir string) *poller {
	p := &poller{dir: dir}
	p.look()
	return p
}

// look gives the files that came, changed or went since the last look.
func (p *poller) look() (paths []string) {
	now := make(map[string]fileState, len(p.seen))
	for _, name := range watched {
		_ = walk(p.dir, name, func(at string, file fs.DirEntry) error { // only this function could fail it
			if info, err := file.Info(); err == nil && !file.IsDir() {
				now[at] = fileState{info.Size(), info.ModTime().UnixNano()}
			}
			return nil
		})
	}
	for _, states := range []map[string]fileState{p.seen, now} {
		for at := range states {
			if now[at] != p.seen[at] {
				paths = append(paths, fromSite(p.dir, at))
			}
		}
	}
	p.seen = now
	return distinct(paths)
}

func (p *poller) run(ctx context.Context, changed func(paths []string)) error {
	for rest := shortestRest; ; {
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(rest):
		}
		start := time.Now()
		paths := p.look()
		if rest = max(shortestRest, restsPerLook*time.Since(start)); len(paths) > 0 {
			changed(paths)
		}
	}
}
