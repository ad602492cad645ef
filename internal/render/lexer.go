package render

import (
	"cmp"
	"errors"
	"path"
	"strings"
	"sync"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"
	"github.com/dlclark/regexp2/v2"
	"github.com/dlclark/regexp2/v2/syntax"
)

// A lexer runs one of chroma's. chroma tries each of a state's rules in turn, at every token;
// trying only those that can start with the next character gives the same tokens several times faster.
type lexer struct {
	chroma.Lexer
	index func() *ruleIndex // nil from it means that the lexer is not made of rules alone
}

// A ruleIndex has each state's rules by their first character. All but ASCII share the last place.
type ruleIndex struct {
	lexer  *chroma.RegexLexer
	rules  chroma.CompiledRules
	states map[string]*[utf8.RuneSelf + 1][]*chroma.CompiledRule
}

// matchTimeout stops a rule that backtracks without end. chroma's own 250 ms can pass on a busy
// machine while a harmless match waits for a core, which would change the page.
const matchTimeout = 3 * time.Second

// A rule sees only so far ahead. That keeps the time linear under those that would scan to the end
// at every word, such as Java's for a method. Comments and strings, which start with a mark, are longer.
const (
	wordLookahead = 256
	markLookahead = 2048
)

var errLexerStuck = errors.New("the lexer is stuck")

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

func indexRules(original chroma.Lexer) *ruleIndex {
	regexLexer, ok := original.(*chroma.RegexLexer)
	if !ok {
		return nil
	}
	index := &ruleIndex{states: map[string]*[utf8.RuneSelf + 1][]*chroma.CompiledRule{}}
	// chroma shows its compiled rules only to a mutator, so a copy of the lexer gets a state that has one.
	const peek = "bugbook"
	rules := regexLexer.MustRules().Merge(chroma.Rules{peek: {{Pattern: ".", Mutator: chroma.MutatorFunc(func(state *chroma.LexerState) error {
		index.rules = state.Rules
		return nil
	})}}})
	index.lexer = chroma.MustNewLexer(original.Config(), func() chroma.Rules { return rules })
	index.lexer.SetRegistry(lexers.GlobalLexerRegistry)
	if _, err := chroma.Tokenise(index.lexer, &chroma.TokeniseOptions{State: peek, Nested: true}, "."); err != nil {
		return nil
	}
	starts := map[*regexp2.Regexp]func(rune) bool{} // states include each other's rules
	for state, rules := range index.rules {
		byFirst := new([utf8.RuneSelf + 1][]*chroma.CompiledRule)
		index.states[state] = byFirst
		for _, rule := range rules {
			if starts[rule.Regexp] == nil {
				starts[rule.Regexp] = firstCharacters(rule.Regexp.String())
				rule.Regexp.MatchTimeout = matchTimeout
			}
			for c, canStart := rune(0), starts[rule.Regexp]; c <= utf8.RuneSelf; c++ {
				if c == utf8.RuneSelf || canStart(c) {
					byFirst[c] = append(byFirst[c], rule)
				}
			}
		}
	}
	return index
}

// firstCharacters returns a test that passes every character with which a match may start.
func firstCharacters(pattern string) func(rune) bool {
	if tree, err := syntax.Parse(pattern, syntax.ParseOptions{}); err == nil {
		if code, err := syntax.Write(tree); err == nil && code.FcPrefix != nil {
			first := code.FcPrefix
			return func(c rune) bool {
				return first.PrefixSet.CharIn(c) || first.CaseInsensitive && first.PrefixSet.CharIn(unicode.ToLower(c))
			}
		}
	}
	return func(rune) bool { return true }
}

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

func drain(tokens chroma.Iterator, emit func(chroma.Token)) {
	for token := tokens(); token != chroma.EOF; token = tokens() {
		emit(token)
	}
}

func (x *ruleIndex) tokenise(code string, emit func(chroma.Token)) error {
	state := &chroma.LexerState{
		Lexer: x.lexer, Registry: lexers.GlobalLexerRegistry, Rules: x.rules,
		Text: []rune(code), Stack: []string{"root"}, MutatorContext: map[any]any{},
	}
	take := func(runes int) (text string) {
		size := 0
		for _, r := range state.Text[state.Pos : state.Pos+runes] {
			size += utf8.RuneLen(r)
		}
		state.Pos += runes
		text, code = code[:size], code[size:]
		return text
	}
	// A rule may match nothing and only change the state, so steps are counted.
	for steps := 8 * (len(code) + 1); code != "" && len(state.Stack) > 0; steps-- {
		rule, match, err := x.match(state)
		switch {
		case err != nil || steps == 0:
			return errLexerStuck
		case rule == nil && code[0] == '\n' && state.State != "root": // an unclosed string or the like ends with its line
			state.Stack = []string{"root"}
		case rule == nil:
			emit(chroma.Token{Type: chroma.Error, Value: take(1)})
		default:
			if err := applyRule(rule, match, take(match.RuneLength), state, emit); err != nil {
				return err
			}
		}
	}
	return nil
}

func (x *ruleIndex) match(state *chroma.LexerState) (*chroma.CompiledRule, *regexp2.Match, error) {
	state.State = state.Stack[len(state.Stack)-1]
	first, lookahead := state.Text[state.Pos], markLookahead
	if unicode.IsLetter(first) {
		lookahead = wordLookahead
	}
	ahead := state.Text[:min(len(state.Text), state.Pos+lookahead)]
	for _, rule := range x.states[state.State][min(first, utf8.RuneSelf)] {
		if match, err := rule.Regexp.FindRunesMatchStartingAt(ahead, state.Pos); err != nil || match != nil && match.RuneIndex == state.Pos {
			return rule, match, err
		}
	}
	return nil, nil, nil
}

func applyRule(rule *chroma.CompiledRule, match *regexp2.Match, text string, state *chroma.LexerState, emit func(chroma.Token)) error {
	if kind, ok := rule.Type.(chroma.TokenType); ok && rule.Mutator == nil {
		emit(chroma.Token{Type: kind, Value: text})
		return nil
	}
	state.Groups, state.NamedGroups = nil, map[string]string{}
	for _, group := range match.Groups() {
		state.Groups = append(state.Groups, group.String())
		state.NamedGroups[group.Name] = group.String()
	}
	if rule.Mutator != nil {
		if err := rule.Mutator.Mutate(state); err != nil {
			return err
		}
	}
	if rule.Type != nil {
		drain(rule.Type.Emit(state.Groups, state), emit)
	}
	return nil
}
