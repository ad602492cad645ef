package main

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/bugbook/bugbook/internal/config"
	"github.com/bugbook/bugbook/internal/textio"
	"github.com/bugbook/bugbook/internal/trace"
)

type framesCmd struct {
	File string `arg:"" optional:"" help:"A log or trace. Without one, or with -, standard input."`
	JSON bool   `help:"Print JSON."`
}

func (*framesCmd) Help() string {
	return `Shows what search and triage see in a text: each failure, its stacks, and each frame's key.
It needs no site, but honours the noise list of one. It exits 1 if it finds no failure.

Examples:
  bugbook frames hs_err_pid4410.log
  ./run-tests 2>&1 | bugbook frames --json`
}

func (c *framesCmd) Run(g *globals) error {
	cfg, err := config.Load(g.Dir)
	if err != nil {
		return err
	}
	noise := trace.NewNoise(cfg.Noise, cfg.NotNoise)
	input, err := openInput(c.File)
	if err != nil {
		return err
	}
	defer input.Close()

	out := bufio.NewWriter(os.Stdout)
	scanner := trace.NewScanner(textio.NewReader(input))
	listed, found := []failureJSON{}, false
	for ; scanner.Scan(); found = true {
		if c.JSON {
			listed = append(listed, newFailureJSON(scanner.Failure(), noise))
			continue
		}
		if found {
			fmt.Fprintln(out)
		}
		printFailure(out, scanner.Failure(), noise)
	}
	if err := cmp.Or(scanner.Err(), out.Flush()); err != nil {
		return err
	}
	if c.JSON {
		err = printJSON(map[string]any{"failures": listed})
	} else if !found {
		fmt.Fprintln(os.Stderr, "no stack trace, assertion or crash header found")
	}
	if err == nil && !found {
		return errFinding
	}
	return err
}

func printFailure(out io.Writer, f trace.Failure, noise *trace.Noise) {
	fmt.Fprintln(out, textio.Line(joinSet(": ", fmt.Sprintf("line %d (%s)", f.Line, f.Format), f.Kind, f.Message)))
	rt := f.Runtime
	for _, fact := range [][2]string{
		{"test", f.Test}, {"version", rt.Version}, {"platform", rt.Platform}, {"build", rt.Build}, {"collector", rt.Collector},
		{"flags", strings.Join(rt.Flags, " ")}, {"compiling", rt.CompileTask}, {"vmState", rt.VMState}, {"report", rt.Report},
	} {
		if fact[1] != "" {
			fmt.Fprintf(out, "  %-10s %s\n", fact[0], textio.Line(fact[1]))
		}
	}
	for _, s := range f.Stacks {
		heading := s.Relation.String()
		if s.Thread != "" {
			heading += ` "` + s.Thread + `"`
		}
		if s.Relation != trace.Primary {
			heading = joinSet(": ", heading, s.Kind, s.Message)
		}
		fmt.Fprintf(out, "\n  %s\n", textio.Line(heading))
		printFrames(out, s.Frames, noise)
	}
}

func printFrames(out io.Writer, frames []trace.Frame, noise *trace.Noise) {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "    #\tKEY\tWHERE\tNOTES")
	for i, f := range frames {
		where := cmp.Or(f.File, f.Module)
		if f.Line > 0 {
			where += ":" + strconv.Itoa(f.Line)
		}
		notes := f.Type.String()
		if noise.Has(f.Key) {
			notes = joinSet(", ", "noise", notes)
		}
		if strings.ReplaceAll(f.Symbol, "::", ".") != f.Key {
			notes = joinSet(", ", notes, "printed as "+f.Symbol)
		}
		fmt.Fprintf(table, "%5d\t%s\t%s\t%s\n", i+1, textio.Line(f.Key), textio.Line(where), textio.Line(notes))
	}
	_ = table.Flush() // it writes to memory
	for row := range strings.Lines(text.String()) {
		fmt.Fprintln(out, strings.TrimRight(row, " \n"))
	}
}

// joinSet joins the parts that are not empty.
func joinSet(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), separator)
}

type failureJSON struct {
	Format  string      `json:"format"`
	Kind    string      `json:"kind"`
	Message string      `json:"message"`
	Line    int         `json:"line"`
	Test    string      `json:"test,omitempty"`
	Runtime runtimeJSON `json:"runtime,omitzero"`
	Stacks  []stackJSON `json:"stacks"`
}

type runtimeJSON struct {
	Version     string   `json:"version,omitempty"`
	Platform    string   `json:"platform,omitempty"`
	Build       string   `json:"build,omitempty"`
	Collector   string   `json:"collector,omitempty"`
	Flags       []string `json:"flags,omitempty"`
	CompileTask string   `json:"compile_task,omitempty"`
	VMState     string   `json:"vm_state,omitempty"`
	PID         int      `json:"pid,omitempty"`
	Report      string   `json:"report,omitempty"`
}

type stackJSON struct {
	Relation string      `json:"relation"`
	Kind     string      `json:"kind,omitempty"`
	Message  string      `json:"message,omitempty"`
	Thread   string      `json:"thread,omitempty"`
	Frames   []frameJSON `json:"frames"`
}

type frameJSON struct {
	Symbol string `json:"symbol"`
	Key    string `json:"key"`
	File   string `json:"file"`
	Line   int    `json:"line"`
	Module string `json:"module,omitempty"`
	Type   string `json:"type,omitempty"`
	Noise  bool   `json:"noise,omitempty"`
}

func newFailureJSON(f trace.Failure, noise *trace.Noise) failureJSON {
	stacks := make([]stackJSON, len(f.Stacks))
	for i, s := range f.Stacks {
		frames := make([]frameJSON, len(s.Frames))
		for j, frame := range s.Frames {
			frames[j] = frameJSON{frame.Symbol, frame.Key, frame.File, frame.Line, frame.Module, frame.Type.String(), noise.Has(frame.Key)}
		}
		stacks[i] = stackJSON{s.Relation.String(), s.Kind, s.Message, s.Thread, frames}
	}
	return failureJSON{f.Format, f.Kind, f.Message, f.Line, f.Test, runtimeJSON(f.Runtime), stacks}
}
