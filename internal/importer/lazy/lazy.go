// Package lazy keeps import's patterns from slowing the start of other commands.
package lazy

import (
	"regexp"
	"sync"
)

// Regexp compiles expr when it is first used.
func Regexp(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}
