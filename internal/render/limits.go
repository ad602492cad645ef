package render

import (
	"fmt"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

const maxNesting = 100 // quotes and lists within each other

// A refusal ends the work on an entry that is past a limit. It travels as a panic,
// since goldmark's parsers can't return an error.
type refusal struct {
	offset  int
	message string
}

func refuse(offset int, format string, args ...any) {
	panic(refusal{max(offset, 0), fmt.Sprintf(format, args...)})
}

// nestingLimit is a block parser that opens nothing, and is asked first wherever a container could open.
type nestingLimit struct{ leafParser }

func (nestingLimit) Trigger() []byte { return []byte(">-+*[0123456789") }

func (nestingLimit) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	if len(pc.OpenedBlocks()) < maxNesting {
		return nil, parser.NoChildren
	}
	depth := 0
	for n := parent; n.Parent() != nil; n = n.Parent() {
		if n.Kind() != ast.KindList {
			depth++
		}
	}
	if depth > maxNesting {
		_, line := reader.PeekLine()
		refuse(line.Start, "quotes and lists are nested more than %d deep; flatten them, or put the text in a fence", maxNesting)
	}
	return nil, parser.NoChildren
}

// leafParser holds what our block parsers have in common.
type leafParser struct{}

func (leafParser) Continue(ast.Node, text.Reader, parser.Context) parser.State { return parser.Close }
func (leafParser) Close(ast.Node, text.Reader, parser.Context)                 {}
func (leafParser) CanInterruptParagraph() bool                                 { return true }
func (leafParser) CanAcceptIndentedLine() bool                                 { return false }
