package bleveindex

import "syscall"

// releasePages hands a file's mapped pages back to the page cache, from which the next read takes them again.
func releasePages(mapping []byte) { _ = syscall.Madvise(mapping, syscall.MADV_DONTNEED) }
