package render

import (
	"strconv"
	"strings"
)

// An ansiStyle is a terminal's pen, reduced to what stays legible on both a light and a dark page.
type ansiStyle struct {
	hue  int // 1 to 6 for red, green, yellow, blue, magenta and cyan; 0 for the text's own colour
	bold bool
	dim  bool
}

func (s ansiStyle) class() string {
	class := [...]string{"", "a1", "a2", "a3", "a4", "a5", "a6"}[s.hue]
	if s.dim && class == "" {
		class = "dim"
	}
	if s.bold {
		class = strings.TrimSpace(class + " ab")
	}
	return class
}

// apply obeys a code that sets colours, such as "[1;31m", and ignores any other.
func (s *ansiStyle) apply(code string) {
	code, opened := strings.CutPrefix(code, "[")
	code, closed := strings.CutSuffix(code, "m")
	if !opened || !closed {
		return
	}
	var args []int
	for field := range strings.SplitSeq(code, ";") {
		n, _ := strconv.Atoi(field)
		args = append(args, n)
	}
	for i := 0; i < len(args); i++ {
		switch n := args[i]; {
		case n == 0:
			*s = ansiStyle{}
		case n == 1:
			s.bold = true
		case n == 2, n == 90:
			s.hue, s.dim = 0, true
		case n == 22:
			s.bold, s.dim = false, false
		case 30 <= n && n <= 37, 91 <= n && n <= 97:
			s.hue = n % 10 % 7
		case n == 39:
			s.hue, s.dim = 0, false
		case n == 38, n == 48:
			hue, used := extendedHue(args[i+1:])
			if i += used; n == 38 {
				s.hue = hue
			}
		}
	}
}

// extendedHue reads "5;N" or "2;R;G;B" as the nearest hue, and says how many arguments that took.
func extendedHue(args []int) (hue, used int) {
	const cubeStart, cubeEnd = 16, 232 // of the 256 colours; greys follow
	switch {
	case len(args) >= 4 && args[0] == 2:
		return nearestHue(args[1], args[2], args[3]), 4
	case len(args) < 2 || args[0] != 5:
		return 0, len(args)
	case args[1] < cubeStart:
		return args[1] % 8 % 7, 2
	case args[1] < cubeEnd:
		n := args[1] - cubeStart
		return nearestHue(n/36, n/6%6, n%6), 2
	}
	return 0, 2
}

func nearestHue(r, g, b int) (hue int) {
	for bit, channel := range []int{r, g, b} {
		if channel > max(r, g, b)/2 {
			hue |= 1 << bit
		}
	}
	return hue % 7
}
