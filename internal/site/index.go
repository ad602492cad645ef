package site

import (
	"sync"

	"github.com/bugbook/bugbook/internal/bleveindex"
	"github.com/bugbook/bugbook/internal/search"
)

// An Index is a search.Index that holds files or connections until it is closed.
type Index interface {
	search.Index
	Close() error
}

// OpenIndex gives the index of the site in dir, after bringing it up to date. It leaves public/ alone.
func OpenIndex(dir string, options Options) (Index, error) {
	if index, err := openIfCurrent(dir, options); index != nil || err != nil {
		return index, err
	}
	s, err := open(dir, options, true)
	if err != nil {
		return nil, err
	}
	defer s.close()
	if err := s.updateIndex(); err != nil {
		return nil, err
	}
	return bleveindex.Open(s.cache.blevePath())
}

// openIfCurrent is the usual case, in which any number of searches run at once.
func openIfCurrent(dir string, options Options) (Index, error) {
	s, err := open(dir, options, false)
	if err != nil {
		return nil, err
	}
	defer s.close()
	status, moved := s.cache.soundStatus(s.recipe)
	if status == nil || moved {
		return nil, nil
	}
	var index *bleveindex.Reader
	var openErr error
	var opening sync.WaitGroup
	opening.Go(func() { index, openErr = bleveindex.Open(s.cache.blevePath()) })
	found, err := scan(s.root)
	if opening.Wait(); openErr != nil {
		return nil, openErr
	}
	if err == nil && status.Sources.Same(found.stamp) {
		return index, nil
	}
	return nil, index.Close() // the update scans again, and reports any error
}
