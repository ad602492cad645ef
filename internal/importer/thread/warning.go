package thread

// A Warning says what a reader left out of a file. The threads that come with it are good.
type Warning string

func (w Warning) Error() string { return string(w) }

// ErrNone is for a file that is in no known format, or that is but holds something else.
const ErrNone Warning = "it holds no thread that import can read; see `bugbook import --help` for the formats"
