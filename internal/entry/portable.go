package entry

import (
	"slices"
	"strings"
)

// IsDevice reports whether Windows keeps a name for itself, as it does in any case and whatever follows a dot.
func IsDevice(name string) bool {
	stem, _, _ := strings.Cut(name, ".")
	devices := []string{"con", "prn", "aux", "nul"}
	if stem = strings.TrimRight(stem, " "); len(stem) == 4 && '0' <= stem[3] && stem[3] <= '9' {
		stem, devices = stem[:3], []string{"com", "lpt"}
	}
	return len(stem) == 3 && slices.Contains(devices, strings.ToLower(stem))
}

// unfitForWindows gives the reason why Windows can't have a file or folder of this name, or "".
func unfitForWindows(name string) string {
	switch at := strings.IndexAny(name, `:*?"<>|`); {
	case at >= 0:
		return "holds " + name[at:at+1]
	case strings.HasSuffix(name, ".") || strings.HasSuffix(name, " "):
		return "ends with a dot or a space"
	case IsDevice(name):
		return "is that of a device"
	}
	return ""
}
