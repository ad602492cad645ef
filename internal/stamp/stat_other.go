//go:build !unix

package stamp

func (f *Folder) stat(name string) (facts, bool) {
	info, err := f.root.Lstat(name)
	if err != nil || !info.Mode().IsRegular() {
		return facts{}, false
	}
	return facts{info.Size(), info.ModTime(), info.ModTime()}, true
}
