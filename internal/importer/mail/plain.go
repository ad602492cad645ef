package mail

import (
	"strconv"
	"strings"

	"github.com/bugbook/bugbook/internal/importer/lazy"
	"github.com/bugbook/bugbook/internal/importer/markup"
	"github.com/bugbook/bugbook/internal/importer/thread"
	"github.com/bugbook/bugbook/internal/textio"
)

var (
	authorLine = lazy.Regexp(`^\[(@?[\pL\pN][^\[\]:=/]{0,79})\]\s*$`)
	logLevel   = lazy.Regexp(`^(TRACE|DEBUG|INFO|WARN|WARNING|ERROR|ERR|FATAL|[\d.s ]+|(?i:snip(ped)?))$`)
)

// IsPlainThread recognises a title, then blocks that each start with their author's name:
//
//	Eviction frees a pinned page
//
//	[Kim Lee]
//
//	The text.
func IsPlainThread(data []byte) bool {
	const longestStart = 2000
	lines := plainLines(data[:min(len(data), longestStart)])
	for i := 1; i < len(lines); i++ {
		if strings.TrimSpace(lines[i]) != "" {
			return authorLine().MatchString(lines[i])
		}
	}
	return false
}

// ReadPlainThread reads such a thread. The title and the first block identify it, so it may grow.
func ReadPlainThread(data []byte) thread.Thread {
	lines := plainLines(data)
	t := thread.Thread{Scope: thread.SomeFields}
	describe(&t, strings.TrimSpace(lines[0]))
	t.Names = t.IDs
	repeats := map[string]int{}
	for i, block := range authorBlocks(lines[1:]) {
		m := thread.Message{Author: authorLine().FindStringSubmatch(block[0])[1], Body: strings.Join(block[1:], "\n")}
		words := m.Author + " " + strings.Join(strings.Fields(m.Body), " ")
		repeats[words]++
		if m.Key = words + strconv.Itoa(repeats[words]); i == 0 {
			m.Role, t.Keys = thread.Opening, []string{"plain " + t.Title + " " + words}
		}
		add(&t, m)
	}
	return t
}

func plainLines(data []byte) []string {
	return strings.Split(strings.TrimSpace(markup.Clean(string(textio.Decode(data)))), "\n")
}

// authorBlocks starts a block at each [Author] that is set off as the first one is.
// That keeps a log's [INFO] and a settings file's [section] in their message.
func authorBlocks(lines []string) [][]string {
	var blocks [][]string
	isBlank := func(i int) bool { return i >= len(lines) || strings.TrimSpace(lines[i]) == "" }
	spaced := false
	for i, line := range lines {
		name := authorLine().FindStringSubmatch(line)
		switch {
		case name != nil && blocks == nil:
			blocks, spaced = [][]string{{line}}, isBlank(i+1)
		case name != nil && isBlank(i-1) && (isBlank(i+1) || !spaced) && !logLevel().MatchString(name[1]):
			blocks = append(blocks, []string{line})
		case blocks != nil:
			blocks[len(blocks)-1] = append(blocks[len(blocks)-1], line)
		}
	}
	return blocks
}
