package markup

import (
	"net/url"
	"strings"

	"github.com/yuin/goldmark/ast"

	"github.com/bugbook/bugbook/internal/importer/lazy"
	"github.com/bugbook/bugbook/internal/render"
)

var linkTarget = lazy.Regexp("`+[^`]*`+|\\]\\(<?([^\\s()<>]+)")

// ResolveLinks gives each relative link and image the address that absolute makes of it,
// since in an entry it would lead into the site.
func ResolveLinks(markdown string, absolute func(relative *url.URL) string) string {
	if !strings.Contains(markdown, "](") {
		return markdown
	}
	resolved := map[string]string{}
	for _, target := range linkTargets(markdown) {
		if relative, err := url.Parse(target); err == nil && !relative.IsAbs() && target != "" && target != "#" {
			resolved[target] = absolute(relative)
		}
	}
	if len(resolved) == 0 {
		return markdown
	}
	lines := strings.Split(markdown, "\n")
	for i, kind := range fencedLines(len(lines), readOutline(lines).fences) {
		if kind == fenced || isIndentedCode(lines, i) {
			continue
		}
		lines[i] = linkTarget().ReplaceAllStringFunc(lines[i], func(written string) string {
			target := linkTarget().FindStringSubmatch(written)[1]
			if address, ok := resolved[target]; ok {
				return strings.TrimSuffix(written, target) + address
			}
			return written
		})
	}
	return strings.Join(lines, "\n")
}

func linkTargets(markdown string) (targets []string) {
	_ = ast.Walk(render.Parse([]byte(markdown)), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if link, ok := node.(*ast.Link); ok && entering {
			targets = append(targets, string(link.Destination))
		} else if image, ok := node.(*ast.Image); ok && entering {
			targets = append(targets, string(image.Destination))
		}
		return ast.WalkContinue, nil
	})
	return targets
}
