package github

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/bugbook/bugbook/internal/importer/lazy"
)

const (
	mostTries       = 6
	longestWait     = 65 * time.Minute // the primary limit resets every hour
	largestResponse = 128 << 20
)

// A Client reads from one GitHub host, a request at a time as GitHub asks.
type Client struct {
	API    *url.URL // without a final slash
	Token  string
	Notify func(message string)
	Sleep  func(ctx context.Context, d time.Duration) error

	pause time.Duration // before the next request
}

// NewClient configures a client as gh and GitHub Actions are. api overrides the environment.
func NewClient(api string, getenv func(string) string) (*Client, error) {
	if host := getenv("GH_HOST"); api == "" && host != "" {
		api = apiOf(host)
	}
	api = cmp.Or(api, getenv("GITHUB_API_URL"), "https://api.github.com")
	u, err := url.Parse(strings.TrimRight(api, "/"))
	if err != nil || u.Host == "" || u.Scheme != "https" && u.Scheme != "http" {
		return nil, fmt.Errorf("%q is not the address of an API; give one such as https://git.example.com/api/v3", api)
	}
	token := cmp.Or(getenv("GH_TOKEN"), getenv("GITHUB_TOKEN"))
	if siteOf(u) != publicSite {
		token = cmp.Or(getenv("GH_ENTERPRISE_TOKEN"), getenv("GITHUB_ENTERPRISE_TOKEN"), token)
	}
	return &Client{API: u, Token: strings.TrimSpace(token), Notify: func(string) {}, Sleep: sleep}, nil
}

func apiOf(host string) string {
	if host == "github.com" || strings.HasSuffix(host, ".ghe.com") {
		return "https://api." + host
	}
	return "https://" + host + "/api/v3"
}

// serves reports whether a place is behind the API. One that is not laid out as an Enterprise server's is a proxy of github.com.
func (c *Client) serves(p Place) bool {
	isEnterprise := c.API.Path == "/api/v3" || strings.HasSuffix(c.API.Host, ".ghe.com")
	return p.Origin == siteOf(c.API) || p.Origin == publicSite && !isEnterprise
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(d):
		return nil
	}
}

// RoundTrip adds the token, and so does it for each hop of a redirect: only the API's own origin gets it.
func (c *Client) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	request.Header.Set("Accept", "application/vnd.github+json")
	request.Header.Set("User-Agent", "bugbook")
	if c.Token != "" && request.URL.Scheme == c.API.Scheme && strings.EqualFold(request.URL.Host, c.API.Host) {
		request.Header.Set("Authorization", "Bearer "+c.Token)
	}
	return http.DefaultTransport.RoundTrip(request)
}

// A response is one page.
type response struct {
	status     int
	body       []byte
	next, last *url.URL
}

// A statusError is the server's refusal.
type statusError struct {
	status  int
	message string
}

func (e *statusError) Error() string { return e.message }

func hasStatus(err error, status int) bool {
	refusal, ok := errors.AsType[*statusError](err)
	return ok && refusal.status == status
}

// get fetches a page. It waits out rate limits, and tries again after a fault of the server.
func (c *Client) get(ctx context.Context, address string) (*response, error) {
	for try := 0; ; try++ {
		if err := c.wait(ctx); err != nil {
			return nil, err
		}
		r, header, err := c.request(ctx, address)
		if err != nil {
			return nil, err
		}
		limited := r.status == http.StatusTooManyRequests || r.status == http.StatusForbidden &&
			(askedWait(header) > 0 || strings.Contains(strings.ToLower(r.message()), "rate limit"))
		switch c.pause = askedWait(header); {
		case r.status == http.StatusOK:
			return r, nil
		case limited && try+1 < mostTries:
			c.pause = cmp.Or(c.pause, time.Minute<<try)
		case r.status >= http.StatusInternalServerError && try+1 < mostTries/2:
			c.pause = cmp.Or(c.pause, time.Second<<try)
		default:
			return nil, c.refusal(address, r)
		}
	}
}

func (c *Client) wait(ctx context.Context) error {
	pause := c.pause
	if c.pause = 0; pause == 0 {
		return nil
	}
	if pause > longestWait {
		return fmt.Errorf("%s asks for a wait of %s", c.API.Host, pause)
	}
	c.Notify(fmt.Sprintf("waiting %s for %s%s", pause, c.API.Host, c.tokenAdvice()))
	return c.Sleep(ctx, pause)
}

func (c *Client) request(ctx context.Context, address string) (*response, http.Header, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, nil, err
	}
	answer, err := (&http.Client{Transport: c, Timeout: 2 * time.Minute}).Do(request)
	if err != nil {
		return nil, nil, err
	}
	defer answer.Body.Close()
	r := &response{status: answer.StatusCode}
	for _, link := range linkValue().FindAllStringSubmatch(strings.Join(answer.Header.Values("Link"), ","), -1) {
		if target, _ := answer.Request.URL.Parse(link[1]); link[2] == "next" {
			r.next = target
		} else {
			r.last = target
		}
	}
	if r.body, err = io.ReadAll(io.LimitReader(answer.Body, largestResponse+1)); len(r.body) > largestResponse {
		err = fmt.Errorf("%s: the answer is larger than the limit of %d MiB", address, largestResponse>>20)
	}
	return r, answer.Header, err
}

var linkValue = lazy.Regexp(`<([^>]*)>\s*;\s*rel="?(next|last)\b`)

// askedWait reads Retry-After and the rate-limit headers. Times count from the server's clock, since ours may differ.
func askedWait(header http.Header) time.Duration {
	now, err := http.ParseTime(header.Get("Date"))
	if err != nil {
		now = time.Now().Truncate(time.Second)
	}
	var wait time.Duration
	if seconds, err := strconv.ParseInt(header.Get("Retry-After"), 10, 32); err == nil {
		wait = max(time.Duration(seconds)*time.Second, time.Second)
	} else if when, err := http.ParseTime(header.Get("Retry-After")); err == nil {
		wait = max(when.Sub(now), time.Second)
	}
	if reset, err := strconv.ParseInt(header.Get("X-RateLimit-Reset"), 10, 64); err == nil && header.Get("X-RateLimit-Remaining") == "0" {
		wait = max(wait, time.Unix(reset, 0).Sub(now), time.Second)
	}
	return wait
}

func (r *response) message() string {
	var refusal struct{ Message string }
	_ = json.Unmarshal(r.body, &refusal) // a proxy's refusal is not JSON, and then the status says it all
	return cmp.Or(refusal.Message, http.StatusText(r.status))
}

func (c *Client) refusal(address string, r *response) error {
	advice := c.tokenAdvice()
	if r.status == http.StatusUnauthorized && c.Token != "" {
		advice = "; check the token"
	}
	return &statusError{r.status, fmt.Sprintf("%s: %d %s%s", address, r.status, r.message(), advice)}
}

func (c *Client) tokenAdvice() string {
	if c.Token == "" {
		return "; a token in GH_TOKEN opens private repositories and raises the rate limit"
	}
	return ""
}
