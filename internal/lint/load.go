package lint

import (
	"errors"
	"io/fs"
	"os"

	"github.com/bugbook/bugbook/internal/config"
	"github.com/bugbook/bugbook/internal/entry"
	"github.com/bugbook/bugbook/internal/links"
	"github.com/bugbook/bugbook/internal/parallel"
	"github.com/bugbook/bugbook/internal/render"
	"github.com/bugbook/bugbook/internal/triage"
)

// A site is what the rules judge.
type site struct {
	dir      string
	root     *os.Root
	files    fs.FS
	config   *config.Config
	renderer *render.Renderer
	subjects []*subject // by path
	findings []Finding  // those that belong to no subject
	resolver *links.Resolver
	byPath   map[string]*subject
	branch   *branch // nil when the whole site is checked
}

// load reads a site, and goes on past whatever is wrong with its files. The caller closes its root.
func load(dir string) (*site, error) {
	files, problems, err := entry.Walk(dir)
	if err != nil {
		return nil, err
	}
	s := &site{dir: dir, findings: labelled(ruleFiles, problems)}
	if err := s.loadConfig(); err != nil {
		return nil, err
	}
	if s.root, err = os.OpenRoot(dir); err != nil {
		return nil, err
	}
	s.files, s.renderer = s.root.FS(), render.New(s.config)
	s.subjects = make([]*subject, len(files))
	parallel.Each(len(files), func(i int) { s.subjects[i] = s.read(files[i]) })
	s.link()
	return s, nil
}

// loadConfig falls back on the defaults, so that one run reports the entries' problems too.
func (s *site) loadConfig() error {
	raw, err := config.ReadFile(s.dir)
	if err != nil {
		return err
	}
	report := func(line, column int, message string) {
		s.findings = append(s.findings, Finding{entry.Problem{Path: config.FileName, Line: line, Column: column, Message: message}, ruleConfiguration})
	}
	s.config, err = config.Parse(raw)
	if problems, ok := errors.AsType[config.Error](err); ok {
		for _, p := range problems {
			report(p.Line, p.Column, p.Message)
		}
		s.config, err = config.Parse(nil)
	}
	locate := config.Locator(raw)
	for _, parts := range s.config.Ignore {
		if fault := triage.CheckSignature(parts); fault != nil {
			line, column := locate("ignore", parts[0])
			report(line, column, fault.Error())
		}
	}
	return err
}

// link indexes the subjects by the names that references use.
func (s *site) link() {
	nodes := make([]*links.Node, len(s.subjects))
	s.byPath = make(map[string]*subject, len(s.subjects))
	for i, subject := range s.subjects {
		nodes[i], s.byPath[subject.Path] = &subject.Node, subject
	}
	s.resolver = links.NewResolver(nodes, s.config)
}

// named gives the subject that a name in the front matter stands for, or nil.
func (s *site) named(from *subject, name string) *subject {
	if target := s.resolver.ResolveName(&from.Node, name); target.Entry != nil {
		return s.byPath[target.Entry.Path]
	}
	return nil
}

func labelled(rule string, problems entry.Problems) (findings []Finding) {
	for _, problem := range problems {
		findings = append(findings, Finding{problem, rule})
	}
	return findings
}
