package thread

import (
	"slices"
	"strings"
	"time"
)

// A Filter chooses threads. The zero Filter takes all.
type Filter struct {
	Labels []string  // a thread needs all of them, as tags or components
	State  string    // open, closed (anything but open), or a status
	Kind   string    // report or change
	Since  time.Time // a thread needs activity from then on
}

// Accepts reports whether a thread passes. One without a status is open, and one without dates is recent.
func (f Filter) Accepts(t *Thread) bool {
	labels := slices.Concat(t.Tags, t.Components)
	for _, wanted := range f.Labels {
		if !slices.ContainsFunc(labels, func(label string) bool { return strings.EqualFold(label, wanted) }) {
			return false
		}
	}
	if last := t.LastActive(); !last.IsZero() && last.Before(f.Since) || f.Kind == "report" && t.IsChange || f.Kind == "change" && !t.IsChange {
		return false
	}
	switch isOpen := t.Status == "" || t.Status == "open"; f.State {
	case "", "all":
		return true
	case "open":
		return isOpen
	case "closed":
		return !isOpen
	}
	return t.Status == f.State
}
