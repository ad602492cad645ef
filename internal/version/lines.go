package version

import "slices"

// A ReleaseLine is the part of a History that concerns one line.
type ReleaseLine struct {
	Name    string // empty for what is no version, such as a commit or a fix with only a URL
	Affects []string
	Fixes   []Fix
}

// Lines groups the history by release line, the highest first and the nameless last. Versions ascend within a line.
func (h History) Lines() []ReleaseLine {
	var lines []ReleaseLine
	lineOf := func(written string) *ReleaseLine {
		name := ""
		if v, ok := Parse(written); ok {
			name = Line(v, h.ReleaseLine)
		}
		i := slices.IndexFunc(lines, func(line ReleaseLine) bool { return line.Name == name })
		if i < 0 {
			i, lines = len(lines), append(lines, ReleaseLine{Name: name})
		}
		return &lines[i]
	}
	for _, written := range h.Affects {
		line := lineOf(written)
		line.Affects = append(line.Affects, written)
	}
	for _, fix := range h.Fixes {
		line := lineOf(fix.Version)
		line.Fixes = append(line.Fixes, fix)
	}
	for _, line := range lines {
		slices.SortFunc(line.Affects, CompareText)
		slices.SortStableFunc(line.Fixes, func(a, b Fix) int { return CompareText(a.Version, b.Version) })
	}
	slices.SortFunc(lines, func(a, b ReleaseLine) int { return CompareText(b.Name, a.Name) })
	return lines
}
