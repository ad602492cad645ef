package render

import (
	"net/url"
	"path"
	"strconv"
	"strings"

	"github.com/bugbook/bugbook/internal/trace"
)

// sourceURL returns the address of a frame's code, by the longest prefix that fits its package or its path, or "".
func (r *Renderer) sourceURL(frame *trace.Frame) string {
	if frame.File == "" {
		return ""
	}
	pattern, file, longest := "", "", -1
	for _, link := range r.sourceLinks {
		if len(link.Prefix) <= longest {
			continue
		}
		if found := sourcePath(frame, link.Prefix); found != "" {
			pattern, file, longest = link.URL, found, len(link.Prefix)
		}
	}
	if s := scheme(pattern); s != "http" && s != "https" {
		return ""
	}
	file = (&url.URL{Path: strings.TrimPrefix(path.Clean("/"+file), "/")}).EscapedPath()
	return strings.NewReplacer("{path}", file, "{line}", strconv.Itoa(max(frame.Line, 1))).Replace(pattern)
}

// sourcePath returns the path of a frame's file in the repository that prefix stands for, or "" if it is not there.
func sourcePath(frame *trace.Frame, prefix string) string {
	file := strings.ReplaceAll(frame.File, `\`, "/")
	// On the JVM a frame has only its file's name, and its package gives the folder.
	if parts := strings.Split(frame.Key, "."); hasEnding(file, jvmEndings) && !strings.Contains(file, "/") && len(parts) > 2 {
		file = path.Join(path.Join(parts[:len(parts)-2]...), file)
	}
	if rest, ok := strings.CutPrefix(file, prefix); ok {
		if path.IsAbs(prefix) { // where the build had its checkout
			return rest
		}
		return file
	}
	if i := strings.Index(file, "/"+prefix); i >= 0 && strings.Contains(prefix, "/") {
		return file[i+1:]
	}
	if strings.HasPrefix(frame.Symbol, prefix) || strings.HasPrefix(frame.Key, prefix) {
		return file
	}
	return ""
}

var jvmEndings = []string{".java", ".kt", ".scala", ".groovy", ".clj"}
