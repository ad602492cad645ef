package page

import (
	"path"
	"regexp"
	"strconv"

	"github.com/bugbook/bugbook/internal/entry"
	"github.com/bugbook/bugbook/internal/textio"
)

const notFollowed = "symbolic links and special files are not read; put the file itself here"

// fileProblem is a problem with a file of a site's Dir.
func fileProblem(name, message string) entry.Problem {
	return entry.Problem{Path: path.Join(Dir, textio.Line(name)), Message: message}
}

// templateProblem finds the place in the library's error, which gives it only as text:
//
//	template: entry.html:12: missing value for if
//	html/template:entry.html:2:11: no such template "nothing"
func templateProblem(err error) entry.Problem {
	parts := regexp.MustCompile(`(?s)^(?:html/)?template: ?(.+?\.html)(?::(\d+))?(?::(\d+))?: (.*)`).FindStringSubmatch(err.Error())
	if parts == nil {
		return fileProblem(".", err.Error())
	}
	problem := fileProblem(parts[1], parts[4])
	problem.Line, _ = strconv.Atoi(parts[2]) // 0 if there is none
	problem.Column, _ = strconv.Atoi(parts[3])
	return problem
}
