//go:build !linux

package bleveindex

// releasePages leaves it to the system to take back a file's mapped pages.
func releasePages([]byte) {}
