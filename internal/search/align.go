package search

import "github.com/bugbook/bugbook/internal/trace"

// align sets two stacks side by side, with as many equal frames in one row as their order allows.
func align(query, entry *trace.Stack, noise *trace.Noise) *Match {
	a, b := query.Frames[:min(len(query.Frames), keptOwnFrames)], entry.Frames[:min(len(entry.Frames), keptOwnFrames)]
	var shared [keptOwnFrames + 1][keptOwnFrames + 1]uint8 // by a[i:] and b[j:]
	for i := len(a) - 1; i >= 0; i-- {
		for j := len(b) - 1; j >= 0; j-- {
			if shared[i][j] = max(shared[i+1][j], shared[i][j+1]); a[i].Key == b[j].Key {
				shared[i][j] = shared[i+1][j+1] + 1
			}
		}
	}
	m := &Match{Query: query, Entry: entry}
	for i, j := 0, 0; i < len(a) || j < len(b); {
		var row Row
		switch {
		case i < len(a) && j < len(b) && a[i].Key == b[j].Key:
			row = Row{&a[i], &b[j], noise.Has(a[i].Key)}
			if m.Shared += int(bit(!row.Noise)); m.From == "" && !row.Noise {
				m.From = b[j].Symbol
			}
			i, j = i+1, j+1
		case j == len(b) || i < len(a) && shared[i+1][j] >= shared[i][j+1]:
			row = Row{Query: &a[i], Noise: noise.Has(a[i].Key)}
			i++
		default:
			row = Row{Entry: &b[j], Noise: noise.Has(b[j].Key)}
			j++
		}
		m.Rows = append(m.Rows, row)
	}
	return m
}

// matchPatterns gives the entry's stack that has a typed frame nearest to its top. That frame is on both sides of its row.
func matchPatterns(patterns []*framePattern, r *Record, noise *trace.Noise) *Match {
	var m *Match
	var found *trace.Frame
	nearest := newDepth(maxPlace, false) + 1
	for i := range r.Failures {
		f := &r.Failures[i]
		for j := range f.Stacks {
			for frame, at := range places(f.Stacks[j].Frames, noise) {
				for _, p := range patterns {
					if d := newDepth(at.number, f.Own); d < nearest && p.holds(frame) {
						nearest, found = d, frame
						m = &Match{Entry: &f.Stacks[j], Failure: f, Shared: 1, From: frame.Symbol}
					}
				}
			}
		}
	}
	if m == nil {
		return nil
	}
	for i := range m.Entry.Frames {
		frame := &m.Entry.Frames[i]
		row := Row{Entry: frame, Noise: noise.Has(frame.Key)}
		if frame == found {
			row.Query = frame
		}
		m.Rows = append(m.Rows, row)
	}
	return m
}
