// Package templates holds the default theme.
package templates

import "embed"

// FS has the page templates, static/ and the browser's search engine in search/.
//
//go:embed *
var FS embed.FS
