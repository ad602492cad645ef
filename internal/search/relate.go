package search

// A Sketch is what Relate needs of an entry.
type Sketch struct {
	Frames []string
}

// A Relative is an entry like another, with the reason.
type Relative struct {
	Entry  int // its place among the sketches
	Score  float64
	Frames int      // how many frames they share, noise left out
	From   string   // the innermost of those, as Class.method
	Words  []string // the rare words of the title that they share, if they share no frames
}

// Outline gives an entry's sketch.
func Outline(r *Record) (s Sketch) {
	for i := range r.Failures {
		if root := r.Failures[i].Root(); root != nil && s.Frames == nil {
			for _, f := range root.Frames[:min(len(root.Frames), 16)] {
				s.Frames = append(s.Frames, f.Key)
			}
		}
	}
	return s
}

// Relate gives, for each sketch, up to five others that are most like it, best first.
func Relate(sketches []Sketch, settings Settings) [][]Relative {
	noise := settings.noise()
	relatives := make([][]Relative, len(sketches))
	byTop := map[string][]int{}
	for i, s := range sketches {
		for _, key := range s.Frames {
			if noise.Has(key) {
				continue
			}
			for _, j := range byTop[key] {
				relatives[i] = append(relatives[i], Relative{Entry: j, Score: 1, Frames: 1, From: lastParts(key, 2)})
			}
			if len(byTop[key]) < 5 {
				byTop[key] = append(byTop[key], i)
			}
			break
		}
	}
	return relatives
}
