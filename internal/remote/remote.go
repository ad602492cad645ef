// Package remote reads the search index of a published site.
package remote

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"path"
	"strings"
	"sync"
	"time"

	"github.com/klauspost/compress/gzip"
	"golang.org/x/sync/errgroup"

	"github.com/bugbook/bugbook/internal/search"
	"github.com/bugbook/bugbook/internal/shard"
)

const (
	maxFileBytes = 64 << 20 // unzipped
	connections  = 16
	timeout      = 30 * time.Second
)

// An Index is a search.Index that fetches shards as they are needed. It is safe for concurrent use.
type Index struct {
	folder *url.URL
	client *http.Client

	mu     sync.Mutex
	reader *shard.Reader
}

// Open reads the root of the index of the site whose home page is at address.
func Open(address string) (*Index, error) {
	home, err := url.Parse(address)
	if err != nil || home.Scheme != "http" && home.Scheme != "https" || home.Host == "" {
		return nil, fmt.Errorf("%q is not a site's address; give one such as https://bugs.example.org/", address)
	}
	if path.Ext(home.Path) == ".html" {
		home = home.JoinPath("..")
	}
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.MaxIdleConnsPerHost = connections
	x := &Index{folder: home.JoinPath(shard.Folder), client: &http.Client{Transport: transport, Timeout: timeout}}
	root, err := x.fetch(shard.RootName)
	if err != nil {
		return nil, fmt.Errorf("%w; is there a bugbook site at that address?", err)
	}
	x.reader, err = shard.NewReader(root)
	return x, err
}

// Home gives the site's address as it may be shown to others: without any password or token.
func (x *Index) Home() string {
	home := url.URL{Scheme: x.folder.Scheme, Host: x.folder.Host, Path: strings.TrimSuffix(strings.TrimSuffix(x.folder.Path, "/"), path.Clean(shard.Folder))}
	return home.String()
}

// Close drops the connections.
func (x *Index) Close() error {
	x.client.CloseIdleConnections()
	return nil
}

// Stats implements search.Index.
func (x *Index) Stats() *search.Stats { return x.reader.Stats() }

// Lookup implements search.Index.
func (x *Index) Lookup(keys []search.Key) ([][]search.Term, error) {
	return fetching(x, x.reader.Lookup, keys)
}

// Records implements search.Index.
func (x *Index) Records(docs []search.Doc) ([]*search.Record, error) {
	return fetching(x, x.reader.Records, docs)
}

// fetching repeats ask until it lacks no file.
func fetching[Q, A any](x *Index, ask func(Q) (A, error), question Q) (A, error) {
	x.mu.Lock()
	defer x.mu.Unlock()
	for {
		answer, err := ask(question)
		missing, lacks := errors.AsType[shard.Missing](err)
		if !lacks {
			return answer, err
		}
		files := make([]string, len(missing))
		var requests errgroup.Group
		requests.SetLimit(connections)
		for i, name := range missing {
			requests.Go(func() (err error) {
				files[i], err = x.fetch(name)
				return err
			})
		}
		if err := requests.Wait(); err != nil {
			return answer, fmt.Errorf("%w; if the site was being published just then, try again", err)
		}
		for i, name := range missing {
			x.reader.Add(name, files[i])
		}
	}
}

func (x *Index) fetch(name string) (string, error) {
	address := x.folder.JoinPath(name)
	response, err := x.client.Get(address.String())
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return "", fmt.Errorf("%s: %s", address.Redacted(), response.Status)
	}
	data, err := unzip(response.Body)
	if err != nil {
		return "", fmt.Errorf("%s: %w", address.Redacted(), err)
	}
	return string(data), nil
}

func unzip(r io.Reader) ([]byte, error) {
	unzipped, err := gzip.NewReader(r)
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(unzipped, maxFileBytes+1))
	if len(data) > maxFileBytes {
		return nil, fmt.Errorf("the file unpacks to more than %d MiB", maxFileBytes>>20)
	}
	return data, err
}
