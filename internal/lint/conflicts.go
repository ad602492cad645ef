package lint

import (
	"bytes"

	"github.com/yuin/goldmark/ast"

	"github.com/bugbook/bugbook/internal/entry"
	"github.com/bugbook/bugbook/internal/form"
	"github.com/bugbook/bugbook/internal/render"
)

// conflictsIn finds the marks that a merge left in a body. In a fence they may be what the bug is about.
func conflictsIn(e *entry.Entry) (problems entry.Problems) {
	mark := []byte(form.ConflictMark)
	if !bytes.Contains(e.Body, mark) {
		return nil
	}
	isFenced := map[int]bool{} // by the offset at which a line ends
	_ = ast.Walk(render.Parse(e.Body), func(node ast.Node, _ bool) (ast.WalkStatus, error) {
		if node.Kind() == ast.KindFencedCodeBlock {
			for i := range node.Lines().Len() {
				isFenced[node.Lines().At(i).Stop] = true
			}
		}
		return ast.WalkContinue, nil
	})
	number, end := e.BodyLine, 0
	for line := range bytes.Lines(e.Body) {
		if end += len(line); bytes.HasPrefix(line, mark) && !isFenced[end] {
			problems = append(problems, entry.Problem{Path: e.Path, Line: number, Column: 1, Message: form.ConflictMessage})
		}
		number++
	}
	return problems
}
