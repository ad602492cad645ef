package thread

import (
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/bugbook/bugbook/internal/entry"
)

// ParseTime reads a time as trackers, archives and the tools that save their output write it. Without a
// zone it is UTC, and of a less usual spelling it keeps the day. An error continues a sentence that starts with the text.
func ParseTime(text string) (time.Time, error) {
	text = strings.Join(strings.Fields(text), " ")
	iso := strings.Replace(text, " ", "T", 1)
	for _, zone := range []string{"Z07:00", "Z0700", " Z07:00", " Z0700", " UTC", ""} {
		if t, err := time.ParseInLocation("2006-01-02T15:04:05"+zone, iso, time.UTC); err == nil {
			return t, nil
		}
	}
	for _, layout := range []string{time.ANSIC, time.UnixDate, time.RubyDate} {
		if t, err := time.ParseInLocation(layout, text, time.UTC); err == nil {
			return t, nil
		}
	}
	day, err := entry.ParseDate(text)
	if err != nil {
		return time.Time{}, err
	}
	return time.Parse(time.DateOnly, day)
}

// A Time is a time in JSON. It is zero for null or "".
type Time struct{ time.Time }

// A ValueError is a value in JSON that can't be read.
type ValueError struct {
	Written string // as in the file, so that its line can be found
	Cause   error
}

func (e *ValueError) Error() string { return fmt.Sprintf("%.80s %v", e.Written, e.Cause) }

// UnmarshalJSON reads what ParseTime does. An error is a *ValueError.
func (t *Time) UnmarshalJSON(data []byte) error {
	text := string(data)
	if text == "null" || text == `""` {
		return nil
	}
	_ = json.Unmarshal(data, &text) // what is no string stays as written, and is refused next
	var err error
	if t.Time, err = ParseTime(text); err != nil {
		return &ValueError{string(data), err}
	}
	return nil
}
