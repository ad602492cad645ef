package trace

import "strings"

// phpKey drops the namespace and place that PHP prints inside a closure's name.
func phpKey(symbol string) string {
	if owner, _, isClosure := strings.Cut(symbol, "{closure"); isClosure {
		if call := max(strings.Index(owner, "->"), strings.Index(owner, "::")); call >= 0 {
			owner = owner[:call+2]
		}
		symbol = owner + closurePart
	}
	for _, separator := range [...]string{`\`, "->", "::"} {
		symbol = strings.ReplaceAll(symbol, separator, ".")
	}
	return symbol
}
