//go:build unix

package stamp

import (
	"time"

	"golang.org/x/sys/unix"
)

// stat adds the time of the last change, which tools that keep modification times can't set.
func (f *Folder) stat(name string) (facts, bool) {
	var s unix.Stat_t
	if unix.Fstatat(f.fd, name, &s, unix.AT_SYMLINK_NOFOLLOW) != nil || s.Mode&unix.S_IFMT != unix.S_IFREG {
		return facts{}, false
	}
	return facts{s.Size, time.Unix(s.Mtim.Unix()), time.Unix(s.Ctim.Unix())}, true
}
