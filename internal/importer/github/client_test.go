package github

import (
	"fmt"
	"testing"
)

func TestSettings(t *testing.T) {
	public, _ := ParseURL("https://www.github.com/acme/pool.git")
	for _, c := range []struct {
		flag string
		env  map[string]string
		want string // the API, the token, and whether github.com is behind it
	}{
		{"", map[string]string{"GITHUB_TOKEN": "a", "GH_ENTERPRISE_TOKEN": "b"}, "https://api.github.com a true"},
		{"", map[string]string{"GH_HOST": "git.example.org", "GH_TOKEN": "a", "GH_ENTERPRISE_TOKEN": "b"}, "https://git.example.org/api/v3 b false"},
		{"", map[string]string{"GITHUB_API_URL": "https://api.acme.ghe.com", "GH_TOKEN": "a"}, "https://api.acme.ghe.com a false"},
		{"https://proxy.example.org/", map[string]string{"GH_HOST": "git.example.org"}, "https://proxy.example.org  true"},
	} {
		client, err := NewClient(c.flag, func(name string) string { return c.env[name] })
		if err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprint(client.API, " ", client.Token, " ", client.serves(public)); got != c.want {
			t.Errorf("%q, %v: got %s, want %s", c.flag, c.env, got, c.want)
		}
	}
}
