// Package render turns an entry's Markdown and attachments into HTML, failures and searchable text.
//
// goldmark parses, with added block parsers that keep pasted logs out of Markdown's hands (pasted.go).
// The tree is cut into sections and comments (outline.go) and written in one walk (blocks.go, inline.go),
// which also gathers the references, failures and passages. Links that depend on other entries are left
// as slots (fill.go), so that a Result can be cached.
package render

import (
	"cmp"
	"slices"
	"strings"

	"github.com/bugbook/bugbook/internal/config"
	"github.com/bugbook/bugbook/internal/entry"
	"github.com/bugbook/bugbook/internal/trace"
)

// A Renderer draws the entries of one site. It is safe for concurrent use.
type Renderer struct {
	noise       *trace.Noise
	sourceLinks []config.SourceLink
}

// New returns a Renderer for a site's configuration.
func New(cfg *config.Config) *Renderer {
	return &Renderer{noise: trace.NewNoise(cfg.Noise, cfg.NotNoise), sourceLinks: cfg.SourceLinks}
}

// Render draws an entry. It has problems, and no Result, only for an entry that is past a limit
// or has two attachments that would be published under one name.
func (r *Renderer) Render(e *entry.Entry, attachments []entry.Attachment) (*Result, entry.Problems) {
	return r.newPage(e, attachments, false).run()
}

// Analyze is Render without highlighting, and also reports unclosed fences and links that lead nowhere.
// Those come with a Result.
func (r *Renderer) Analyze(e *entry.Entry, attachments []entry.Attachment) (*Result, entry.Problems) {
	return r.newPage(e, attachments, true).run()
}

// A page is one entry while it is drawn.
type page struct {
	*Renderer
	entry       *entry.Entry
	attachments []entry.Attachment
	source      string
	linting     bool

	result      Result
	problems    entry.Problems
	refs        map[refKey]int
	ids         map[string]int  // each ID, and how many headings have asked for it again
	logLines    []int           // the length of each log in the body
	viewed      map[string]*log // the text attachments, by name
	lineStarts  []int
	highlighted int // bytes of code so far
	linkBytes   int
	passages    passageWriter
}

type refKey struct {
	kind   RefKind
	target string
}

func (r *Renderer) newPage(e *entry.Entry, attachments []entry.Attachment, linting bool) *page {
	return &page{
		Renderer: r, entry: e, attachments: attachments, source: string(e.Body), linting: linting,
		refs: map[refKey]int{}, ids: map[string]int{},
	}
}

func (p *page) run() (result *Result, problems entry.Problems) {
	defer onRefusal(func(r refusal) { problems = entry.Problems{p.problem(r.offset, r.message)} })
	if clashes := p.attachmentClashes(); clashes != nil {
		return nil, clashes
	}
	p.readAttachments()
	p.drawBody()
	p.drawAttachments()
	p.result.Passages = p.passages.finish()
	p.result.Lead = leadOf(p.result.Passages)
	slices.SortStableFunc(p.problems, func(a, b entry.Problem) int {
		return cmp.Or(a.Line-b.Line, a.Column-b.Column)
	})
	done := p.result // a copy, so that it doesn't keep the page alive
	return &done, p.problems
}

func (p *page) drawBody() {
	document, pastes := parse(p.entry.Body, p.source)
	parts := p.outline(document)

	body := p.newWriter(len(p.source) * 2)
	body.remarks = pastes.remarks
	body.hasSymptom = slices.ContainsFunc(parts, func(part *part) bool { return part.section == symptom })
	talk := slices.IndexFunc(parts, func(part *part) bool { return isThread(part.section) })
	if talk < 0 {
		talk = len(parts)
	}
	body.parts(parts[:talk])
	cut := len(body.html)
	p.result.Body.MainHeadings = len(p.result.Body.Headings)
	body.parts(parts[talk:])
	p.result.Body.Main, p.result.Body.Talk = body.finish().split(cut)
	p.drawWorkaround(parts)
	if p.linting {
		p.listLineAnchors()
	}
}

// ref returns the index of a reference, which is first used at an offset in the source, or -1 outside it.
func (p *page) ref(kind RefKind, target string, offset int) int {
	i, ok := p.refs[refKey{kind, target}]
	if !ok {
		i = len(p.result.Refs)
		ref := Ref{Kind: kind, Target: strings.Clone(target)} // refs outlive the source
		ref.Line, ref.Column = p.position(offset)
		p.refs[refKey{kind, ref.Target}] = i
		p.result.Refs = append(p.result.Refs, ref)
	}
	return i
}

// position turns an offset in the source into a line of the entry's file and a column in bytes.
func (p *page) position(offset int) (line, column int) {
	if offset < 0 {
		return 0, 0
	}
	if p.lineStarts == nil {
		p.lineStarts = make([]int, 1, strings.Count(p.source, "\n")+2)
		for text := range strings.Lines(p.source) {
			p.lineStarts = append(p.lineStarts, p.lineStarts[len(p.lineStarts)-1]+len(text))
		}
	}
	i, exact := slices.BinarySearch(p.lineStarts, offset)
	if !exact {
		i--
	}
	return max(p.entry.BodyLine, 1) + i, offset - p.lineStarts[i] + 1
}

func (p *page) problem(offset int, message string) entry.Problem {
	line, column := p.position(offset)
	return entry.Problem{Path: p.entry.Path, Line: line, Column: column, Message: message}
}
