package render

import (
	"errors"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"
	"github.com/dlclark/regexp2/v2"
	"github.com/dlclark/regexp2/v2/syntax"
)

// A ruleIndex has each state's rules by their first character. All but ASCII share the last place.
type ruleIndex struct {
	lexer  *chroma.RegexLexer
	rules  chroma.CompiledRules
	states map[string]*[utf8.RuneSelf + 1][]*rule
}

// A rule is one of chroma's, with what its pattern shows without being run.
type rule struct {
	*chroma.CompiledRule
	shape
}

// A shape describes a pattern.
type shape struct {
	canStart func(rune) bool // passes every character with which a match may start
	// run is the most characters that it takes if it is just one class, as are those
	// for white space and punctuation. They make most tokens, and need no matcher.
	run int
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

func indexRules(original chroma.Lexer) *ruleIndex {
	regexLexer, ok := original.(*chroma.RegexLexer)
	if !ok {
		return nil
	}
	index := &ruleIndex{states: map[string]*[utf8.RuneSelf + 1][]*rule{}}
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
	shapes := map[*regexp2.Regexp]shape{} // states include each other's rules
	for state, rules := range index.rules {
		byFirst := new([utf8.RuneSelf + 1][]*rule)
		index.states[state] = byFirst
		for _, compiled := range rules {
			if _, known := shapes[compiled.Regexp]; !known {
				shapes[compiled.Regexp] = shapeOf(compiled.Regexp.String())
				compiled.Regexp.MatchTimeout = matchTimeout
			}
			r := &rule{compiled, shapes[compiled.Regexp]}
			for c := range rune(utf8.RuneSelf + 1) {
				if c == utf8.RuneSelf || r.canStart(c) {
					byFirst[c] = append(byFirst[c], r)
				}
			}
		}
	}
	return index
}

func shapeOf(pattern string) shape {
	s := shape{canStart: func(rune) bool { return true }}
	tree, err := syntax.Parse(pattern, syntax.ParseOptions{})
	if err != nil {
		return s
	}
	if parts := tree.Root.Children[0]; parts.T == syntax.NtConcatenate && len(parts.Children) == 2 { // chroma puts \G first
		switch class := parts.Children[1]; {
		case class.T == syntax.NtOne:
			return shape{func(c rune) bool { return c == class.Ch }, 1}
		case class.T == syntax.NtSet:
			return shape{class.Set.CharIn, 1}
		case class.T == syntax.NtSetloopatomic && class.M == 1:
			return shape{class.Set.CharIn, class.N}
		}
	}
	if code, err := syntax.Write(tree); err == nil && code.FcPrefix != nil {
		first := code.FcPrefix
		s.canStart = func(c rune) bool {
			return first.PrefixSet.CharIn(c) || first.CaseInsensitive && first.PrefixSet.CharIn(unicode.ToLower(c))
		}
	}
	return s
}

func drain(tokens chroma.Iterator, emit func(chroma.Token)) {
	for token := tokens(); token != chroma.EOF; token = tokens() {
		emit(token)
	}
}

func (x *ruleIndex) tokenise(code string, emit func(chroma.Token)) error {
	state := &chroma.LexerState{
		Lexer: x.lexer, Registry: lexers.GlobalLexerRegistry, Rules: x.rules,
		Text: []rune(code), Stack: []string{"root"}, MutatorContext: map[any]any{}, NamedGroups: map[string]string{},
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
		found, err := x.match(state)
		switch {
		case err != nil || steps == 0:
			return errLexerStuck
		case found.rule == nil && code[0] == '\n' && state.State != "root": // an unclosed string or the like ends with its line
			state.Stack = []string{"root"}
		case found.rule == nil:
			emit(chroma.Token{Type: chroma.Error, Value: take(1)})
		default:
			if err := found.apply(take(found.length), state, emit); err != nil {
				return err
			}
		}
	}
	return nil
}

// A ruleMatch is the rule that gives the next token.
type ruleMatch struct {
	rule   *chroma.CompiledRule
	length int            // in characters
	groups *regexp2.Match // nil for a run
}

func (x *ruleIndex) match(state *chroma.LexerState) (ruleMatch, error) {
	state.State = state.Stack[len(state.Stack)-1]
	first, lookahead := state.Text[state.Pos], markLookahead
	if unicode.IsLetter(first) {
		lookahead = wordLookahead
	}
	ahead := state.Text[:min(len(state.Text), state.Pos+lookahead)]
	for _, r := range x.states[state.State][min(first, utf8.RuneSelf)] {
		if r.run > 0 {
			length := 0
			for length < r.run && state.Pos+length < len(ahead) && r.canStart(ahead[state.Pos+length]) {
				length++
			}
			if length > 0 {
				return ruleMatch{r.CompiledRule, length, nil}, nil
			}
			continue
		}
		match, err := r.Regexp.FindRunesMatchStartingAt(ahead, state.Pos)
		if err != nil {
			return ruleMatch{}, err
		}
		if match != nil && match.RuneIndex == state.Pos {
			return ruleMatch{r.CompiledRule, match.RuneLength, match}, nil
		}
	}
	return ruleMatch{}, nil
}

func (m ruleMatch) apply(text string, state *chroma.LexerState, emit func(chroma.Token)) error {
	if kind, ok := m.rule.Type.(chroma.TokenType); ok && m.rule.Mutator == nil {
		emit(chroma.Token{Type: kind, Value: text})
		return nil
	}
	state.Groups = append(state.Groups[:0], text)
	clear(state.NamedGroups)
	state.NamedGroups["0"] = text
	if m.groups != nil && m.groups.GroupCount() > 1 {
		for _, group := range m.groups.Groups()[1:] {
			state.Groups = append(state.Groups, group.String())
			state.NamedGroups[group.Name] = group.String()
		}
	}
	if m.rule.Mutator != nil {
		if err := m.rule.Mutator.Mutate(state); err != nil {
			return err
		}
	}
	if m.rule.Type != nil {
		drain(m.rule.Type.Emit(state.Groups, state), emit)
	}
	return nil
}
