// Package annotation writes GitHub Actions annotations.
package annotation

import (
	"fmt"
	"strings"

	"github.com/bugbook/bugbook/internal/textio"
)

// An Annotation is a message at a place in a file. Only Level and Message are required.
type Annotation struct {
	Level        string // error, warning or notice
	File         string
	Line, Column int
	Title        string
	Message      string // may have several lines
}

var escapeProperty = strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")

// String gives the workflow command, as one line that no text within it can end or extend.
func (a Annotation) String() string {
	var properties []string
	add := func(name string, value any, set bool) {
		if set {
			properties = append(properties, name+"="+escapeProperty.Replace(textio.Line(fmt.Sprint(value))))
		}
	}
	add("file", a.File, a.File != "")
	add("line", a.Line, a.Line > 0)
	add("col", a.Column, a.Column > 0)
	add("title", a.Title, a.Title != "")

	lines := strings.Split(a.Message, "\n")
	for i, line := range lines {
		lines[i] = strings.ReplaceAll(textio.Line(line), "%", "%25")
	}
	return "::" + strings.TrimSpace(a.Level+" "+strings.Join(properties, ",")) + "::" + strings.Join(lines, "%0A")
}
