package render

import (
	"cmp"
	"path"
	"strings"
	"sync"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"
)

// A lexer runs one of chroma's. chroma tries each of a state's rules in turn, at every token;
// trying only those that can start with the next character gives the same tokens several times faster.
type lexer struct {
	chroma.Lexer
	index func() *ruleIndex // nil from it means that the lexer is not made of rules alone
}

// findLexer takes the name of a language or of a file. lexers.Get needs milliseconds to find that one is unknown.
func findLexer(language string) *lexer {
	name := path.Base(strings.ToLower(language))
	return cmp.Or(lexersByName()[name], lexersByName()["*"+path.Ext(name)])
}

// lexersByName holds each lexer under its names, its files' names, and their extensions with and without "*.".
var lexersByName = sync.OnceValue(func() map[string]*lexer {
	byName := map[string]*lexer{}
	byTitle := map[string]*lexer{}
	priority := func(l *lexer) float32 { return cmp.Or(l.Config().Priority, 1) }
	for _, original := range lexers.GlobalLexerRegistry.Lexers {
		l := &lexer{original, sync.OnceValue(func() *ruleIndex { return indexRules(original) })}
		byTitle[l.Config().Name] = l
		for _, pattern := range l.Config().Filenames {
			pattern = strings.ToLower(pattern)
			if other := byName[pattern]; pattern != "*" && (other == nil || priority(l) > priority(other)) {
				byName[pattern] = l
				byName[strings.TrimPrefix(pattern, "*.")] = l
			}
		}
	}
	for _, name := range lexers.Names(true) {
		byName[strings.ToLower(name)] = byTitle[lexers.Get(name).Config().Name]
	}
	return byName
})

// tokenise calls emit for each token of code.
func (l *lexer) tokenise(code string, emit func(chroma.Token)) (err error) {
	defer func() {
		if recover() != nil { // that is how chroma reports a fault in a lexer's rules
			err = errLexerStuck
		}
	}()
	if index := l.index(); index != nil {
		return index.tokenise(code, emit)
	}
	tokens, err := l.Tokenise(&chroma.TokeniseOptions{State: "root"}, code)
	if err == nil {
		drain(tokens, emit)
	}
	return err
}
