// Package config reads bugbook.yaml.
package config

// FileName is the configuration's name in a site's folder.
const FileName = "bugbook.yaml"

// Config is a site's settings. Every one is optional.
type Config struct {
	Title       string
	Description string
	BaseURL     string // ends in a slash, or is empty
	Repository  string // without a final slash
	Branch      string
	Noise       []string   // frames added to the noise list
	NotNoise    []string   // frames taken from it
	Ignore      [][]string // signatures of failures that triage sets aside
	ReleaseLine int        // how many leading numbers of a version name its line; 0 for the default
	Trackers    []Tracker
	SourceLinks []SourceLink
}

// A Tracker links IDs such as JDK-8280087 out: those that are Prefix and then digits.
// In URL, {id} is the whole ID and {number} its digits.
type Tracker struct{ Prefix, URL string }

// A SourceLink opens the code of frames whose package or path starts with Prefix.
// In URL, {path} is the file's path and {line} the line.
type SourceLink struct{ Prefix, URL string }
