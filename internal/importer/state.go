package importer

import (
	"crypto/sha256"
	"encoding/base32"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/bugbook/bugbook/internal/entry"
)

// A state is what import remembers of an entry. It is kept in comments at the end of the front matter,
// so it is written, moved and merged with the entry, and no page shows it:
//
//	# import: these lines let `bugbook import` add to this entry and keep your edits.
//	# import thread 5kq2mzt7xw3a
//	# import fields date=p3v6ab status=ce2kzq title=m7dd4r
//	# import messages c7nq4tr2xk5m=zq3h6a.tb9lg0 w2b5dk7fj4py=7mxe2c.tbbg40
//	# import synced 2026-03-04T10:00:00Z
//
// All but the times are hashes. A field or a message whose text no longer has its hash was edited or
// deleted by a person. Lines may repeat, so keeping both sides settles a merge conflict.
type state struct {
	keys     []string          // of the thread, but for those that are keys of messages
	fields   map[string]string // name to the hash of the value that import wrote
	messages []written         // in the order of their arrival
	updated  time.Time         // of the newest source, so that an older one changes nothing
	synced   time.Time
}

// A written message is stored as KEY=SUM.TIME. Its time, in base 36, puts later arrivals in order within a day.
type written struct {
	key, sum string
	time     int64 // 0 if unknown
}

const (
	statePrefix = entry.ImportMark
	stateTitle  = statePrefix + ": these lines let `bugbook import` add to this entry and keep your edits."
	sumLength   = 6
	perLine     = 4
)

// hashKey gives 60 bits, which tell millions of messages apart.
func hashKey(key string) string {
	sum := sha256.Sum256([]byte(key))
	return strings.ToLower(base32.StdEncoding.EncodeToString(sum[:10])[:12])
}

func hashText(text string) string { return hashKey(text)[:sumLength] }

// read takes in a line of front matter, and reports whether it was part of the state.
func (s *state) read(line string) bool {
	words := strings.Fields(strings.TrimPrefix(line, statePrefix))
	if !strings.HasPrefix(line, statePrefix+" ") || len(words) < 2 {
		return line == stateTitle
	}
	switch kind, values := words[0], words[1:]; kind {
	case "thread":
		s.keys = append(s.keys, values...)
	case "fields", "messages":
		for _, value := range values {
			if name, sum, _ := strings.Cut(value, "="); kind == "fields" {
				s.fields[name] = sum
			} else {
				sum, when, _ := strings.Cut(sum, ".")
				seconds, _ := strconv.ParseInt(when, 36, 64)
				s.messages = append(s.messages, written{name, sum, seconds})
			}
		}
	case "updated":
		s.updated = later(s.updated, parseTime(values[0]))
	case "synced":
		s.synced = later(s.synced, parseTime(values[0]))
	default:
		return false
	}
	return true
}

func (s *state) lines() []string {
	lines := []string{stateTitle}
	add := func(kind string, values ...string) {
		for chunk := range slices.Chunk(values, perLine) {
			lines = append(lines, statePrefix+" "+kind+" "+strings.Join(chunk, " "))
		}
	}
	var fields, messages []string
	for _, name := range slices.Sorted(maps.Keys(s.fields)) {
		fields = append(fields, name+"="+s.fields[name])
	}
	for _, m := range s.messages {
		messages = append(messages, m.key+"="+m.sum+"."+strconv.FormatInt(m.time, 36))
	}
	add("thread", s.keys...)
	add("fields", fields...)
	add("messages", messages...)
	if !s.updated.IsZero() {
		add("updated", s.updated.UTC().Format(time.RFC3339))
	}
	if !s.synced.IsZero() {
		add("synced", s.synced.UTC().Format(time.RFC3339))
	}
	return lines
}

// allKeys lists the hashes by which a thread finds this entry.
func (s *state) allKeys() []string {
	keys := slices.Clone(s.keys)
	for _, m := range s.messages {
		keys = append(keys, m.key)
	}
	return keys
}

func (s *state) addKeys(keys []string) {
	known := map[string]bool{}
	for _, key := range s.allKeys() {
		known[key] = true
	}
	for _, key := range keys {
		if !known[key] {
			known[key], s.keys = true, append(s.keys, key)
		}
	}
}

func parseTime(text string) time.Time {
	t, _ := time.Parse(time.RFC3339, text) // a damaged time counts as none, which costs only requests
	return t
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}
