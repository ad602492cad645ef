package e2e

import (
	"net/http"
	"reflect"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/bugbook/bugbook/internal/browsertest"
)

// scattered are queries whose ten results lie in more than six files.
var scattered = []string{"status:fixed", "status:closed"}

func TestRecordsAreNotHeldToSixConnections(t *testing.T) {
	host, tab := openModule(t, cacheSite())
	var asked atomic.Int32
	seventh := make(chan struct{})
	host.Intercept(func(_ http.ResponseWriter, r *http.Request, name string) bool {
		if !strings.HasPrefix(name, "search/r/") {
			return false
		}
		if asked.Add(1) == 7 {
			close(seventh)
		}
		select {
		case <-seventh:
		case <-r.Context().Done():
			t.Errorf("%s was given up on before a seventh request came", name)
		}
		return false
	})
	if got := ids(ask(tab, scattered[0])); len(got) != 10 {
		t.Errorf("got %v", got)
	}
}

func TestSiteBehindALoginIsSearched(t *testing.T) {
	tab, login := browsertest.NewTab(t), browsertest.Serve(t, t.TempDir())
	refusals := map[string]func(http.ResponseWriter){"a redirect": func(w http.ResponseWriter) {
		w.Header().Set("Location", login.URL)
		w.WriteHeader(http.StatusFound)
	}, "a password": func(w http.ResponseWriter) {
		w.Header().Set("WWW-Authenticate", `Basic realm="bugs"`)
		w.WriteHeader(http.StatusUnauthorized)
	}, "a cached login page": faults["a cached login page"]}
	for name, refuse := range refusals {
		host := browsertest.Serve(t, cacheSite().public())
		importModule(tab, host)
		browsertest.Eval[string](tab, `document.cookie = "user=kim; path=/"`)
		var refused atomic.Int32
		host.Intercept(func(w http.ResponseWriter, r *http.Request, _ string) bool {
			if len(r.Cookies()) > 0 {
				return false
			}
			refused.Add(1)
			refuse(w)
			return true
		})
		for i, query := range scattered {
			if got := ask(tab, query); !reflect.DeepEqual(got, cacheSite().search(query)) {
				t.Errorf("with %s, %s gives %v", name, query, ids(got))
			}
			if got := refused.Swap(0); (got > 0) != (i == 0) {
				t.Errorf("with %s, query %d had %d requests refused; only the first should have any", name, i+1, got)
			}
		}
	}
	if got := login.Requests(); len(got) > 0 {
		t.Errorf("a redirect was followed to %q", got)
	}
}
