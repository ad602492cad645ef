package config

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/bugbook/bugbook/internal/form"
	"github.com/bugbook/bugbook/internal/textio"
)

// Error is every problem in the file, one a line.
type Error []form.Problem

func (e Error) Error() string {
	lines := make([]string, len(e))
	for i, p := range e {
		lines[i] = fmt.Sprintf("%s:%d:%d: %s", FileName, p.Line, max(p.Column, 1), p.Message)
	}
	return strings.Join(lines, "\n")
}

// Load reads the configuration of the site in dir. A site without the file has the defaults.
func Load(dir string) (*Config, error) {
	raw, err := ReadFile(dir)
	if err != nil {
		return nil, err
	}
	return Parse(raw)
}

// ReadFile gives the configuration's bytes as they are on disk, or none if the site has no such file.
func ReadFile(dir string) ([]byte, error) {
	file, err := os.OpenInRoot(dir, FileName)
	if errors.Is(err, fs.ErrNotExist) {
		if _, err := os.Lstat(filepath.Join(dir, "bugbook.yml")); err == nil {
			return nil, errors.New("bugbook.yml is not read; rename it to " + FileName)
		}
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, 4*form.MaxSize)) // enough to be refused, also in UTF-16
}

func tree(raw []byte) (*form.Node, *form.Problem) {
	return form.ParseYAML(string(textio.DecodeLines(raw)), "title", "description")
}

// Locator finds the places of the values in a configuration's bytes.
func Locator(raw []byte) form.Locator {
	root, _ := tree(raw)
	return form.NewLocator(root)
}

// Parse reads a configuration from its bytes as they are on disk. An error is an Error: a
// misspelt key is one too, since it would silently change the whole site.
func Parse(raw []byte) (*Config, error) {
	root, unreadable := tree(raw)
	if unreadable != nil {
		return nil, Error{*unreadable}
	}
	cfg, problems := keys().Read(root)
	if len(problems) > 0 {
		return nil, Error(problems)
	}
	cfg.Title = cmp.Or(cfg.Title, "Known bugs")
	cfg.Branch = cmp.Or(cfg.Branch, "main")
	return &cfg, nil
}

// Schema is the JSON Schema of the configuration.
func Schema() form.Schema {
	schema := keys().Document("bugbook configuration")
	schema["additionalProperties"] = false
	return schema
}

func keys() form.Type[Config] {
	text, address := form.Text(), form.Checked(webAddress)
	tracker := form.Record(
		form.Field("prefix", text, func(t *Tracker) *string { return &t.Prefix }, "What comes before the digits of an ID, such as JDK-.").Required(),
		form.Field("url", address, func(t *Tracker) *string { return &t.URL }, "Its address; {id} is the whole ID and {number} its digits.").Required(),
	)
	sourceLink := form.Record(
		form.Field("prefix", text, func(s *SourceLink) *string { return &s.Prefix }, "The start of a frame's package or path. Without one, every frame."),
		form.Field("url", address, func(s *SourceLink) *string { return &s.URL }, "The code's address; {path} is the file and {line} the line.").Required(),
	)
	return form.Record(
		form.Field("title", text, func(c *Config) *string { return &c.Title }, "The site's name."),
		form.Field("description", text, func(c *Config) *string { return &c.Description }, "One sentence for the home page and the feed."),
		form.Field("base_url", form.Checked(baseAddress), func(c *Config) *string { return &c.BaseURL }, "Where the site is published."),
		form.Field("repository", form.Checked(repositoryAddress), func(c *Config) *string { return &c.Repository }, "The web address of the site's repository, for edit links."),
		form.Field("branch", text, func(c *Config) *string { return &c.Branch }, "The branch that edit links open. The default is main."),
		form.Field("noise", form.List(text), func(c *Config) *[]string { return &c.Noise }, "Frames to add to the noise list; * is any run."),
		form.Field("not_noise", form.List(text), func(c *Config) *[]string { return &c.NotNoise }, "Frames to take from the noise list."),
		form.Field("ignore", form.Signatures(), func(c *Config) *[][]string { return &c.Ignore }, "Signatures of failures that triage sets aside."),
		form.Field("release_line", form.Count(), func(c *Config) *int { return &c.ReleaseLine }, "How many leading numbers of a version name its release line."),
		form.Field("trackers", form.Rows(tracker), func(c *Config) *[]Tracker { return &c.Trackers }, "Trackers whose IDs become links."),
		form.Field("source_links", form.Rows(sourceLink), func(c *Config) *[]SourceLink { return &c.SourceLinks }, "Where a frame's file and line open."),
	)
}

func webAddress(text string) (string, error) {
	address, err := url.Parse(text)
	if err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https" {
		return "", errors.New("is not a web address; start it with https://")
	}
	return address.Scheme + text[len(address.Scheme):], nil
}

func baseAddress(text string) (string, error) {
	address, err := webAddress(text)
	return strings.TrimRight(address, "/") + "/", err
}

func repositoryAddress(text string) (string, error) {
	address, err := webAddress(text)
	return strings.TrimSuffix(strings.TrimRight(address, "/"), ".git"), err
}
