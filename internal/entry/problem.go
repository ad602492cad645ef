package entry

import (
	"fmt"
	"strings"
)

// A Problem is something wrong at a place in a site's files. Line and Column count from 1; 0 is unknown.
type Problem struct {
	Path    string `json:"file"`
	Line    int    `json:"line"`
	Column  int    `json:"column"`
	Message string `json:"message"` // the cause, then the mend
	Warning bool   `json:"warning"`
}

func (p Problem) Error() string {
	place := p.Path
	if p.Line > 0 {
		place += fmt.Sprintf(":%d", p.Line)
	}
	if p.Column > 0 {
		place += fmt.Sprintf(":%d", p.Column)
	}
	if p.Warning {
		place += ": warning"
	}
	return place + ": " + p.Message
}

// Problems is an error that prints one problem a line.
type Problems []Problem

func (ps Problems) Error() string {
	lines := make([]string, len(ps))
	for i, p := range ps {
		lines[i] = p.Error()
	}
	return strings.Join(lines, "\n")
}

// Errors leaves out the warnings.
func (ps Problems) Errors() Problems {
	var errs Problems
	for _, p := range ps {
		if !p.Warning {
			errs = append(errs, p)
		}
	}
	return errs
}
