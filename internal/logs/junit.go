package logs

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"strings"

	"golang.org/x/text/runes"
	"golang.org/x/text/transform"

	"github.com/bugbook/bugbook/internal/triage"
)

// A testCase is the part of a JUnit report that is judged. Skipped cases, flaky ones that passed in the end,
// and what a test printed are left out.
//
//	<testcase classname="org.x.PoolTest" name="evicts">
//	  <failure type="java.lang.AssertionError" message="still pinned">java.lang.AssertionError: ...</failure>
//	</testcase>
type testCase struct {
	Class    string    `xml:"classname,attr"`
	Name     string    `xml:"name,attr"`
	Failures []problem `xml:"failure"`
	Errors   []problem `xml:"error"`
}

type problem struct {
	Type    string `xml:"type,attr"`
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

type property struct {
	Name  string `xml:"name,attr"`
	Value string `xml:"value,attr"`
}

// XML forbids control characters, but test runners write their colours into reports. So the decoder gets a symbol for each.
const (
	firstControlSymbol = '\u2400'
	escapeSymbol       = "\u241b"
)

func newDecoder(text io.Reader) *xml.Decoder {
	decoder := xml.NewDecoder(transform.NewReader(text, runes.Map(func(r rune) rune {
		if r < ' ' && r != '\t' && r != '\n' && r != '\r' {
			return firstControlSymbol + r
		}
		return r
	})))
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	return decoder
}

// isJUnit reports whether a file that starts so is a JUnit report.
func isJUnit(start []byte) bool {
	if !bytes.HasPrefix(bytes.TrimSpace(start), []byte("<")) {
		return false
	}
	for decoder := newDecoder(bytes.NewReader(start)); ; {
		token, err := decoder.RawToken()
		if err != nil {
			return false
		}
		if element, ok := token.(xml.StartElement); ok {
			return element.Name.Local == "testsuites" || element.Name.Local == "testsuite"
		}
	}
}

// readJUnit adds a report's failed cases to log, and counts those that are not ignored.
func readJUnit(log *triage.Log, name string, text io.Reader) (found int, err error) {
	var failed []triage.Case
	version := ""
	for decoder := newDecoder(text); ; {
		line, _ := decoder.InputPos()
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return 0, err
		}
		element, _ := token.(xml.StartElement)
		var c testCase
		switch element.Name.Local {
		case "testcase":
			err = decoder.DecodeElement(&c, &element)
		case "property":
			var p property
			if err = decoder.DecodeElement(&p, &element); p.Name == "java.runtime.version" {
				version = p.Value
			}
		case "error", "failure": // of a whole suite, which never got to its cases
			c.Errors = make([]problem, 1)
			err = decoder.DecodeElement(&c.Errors[0], &element)
		}
		if err != nil {
			return 0, err
		}
		for _, p := range append(c.Failures, c.Errors...) {
			failed = append(failed, triage.Case{
				File: name, Line: line, Test: c.fullName(), Version: version,
				Kind: strings.TrimSuffix(p.Type, "."), Message: withColours.Replace(p.Message), Text: withColours.Replace(p.Text),
			})
		}
	}
	for i, c := range failed {
		if !failsWithSubtest(c, failed[i+1:]) && log.AddCase(c) {
			found++
		}
	}
	return found, nil
}

// failsWithSubtest reports whether a Go test has nothing to say but that the next case, its subtest, failed.
func failsWithSubtest(c triage.Case, later []triage.Case) bool {
	return strings.TrimSpace(c.Text) == "" && len(later) > 0 && strings.HasPrefix(later[0].Test, c.Test+"/")
}

// withColours gives back the escape character, for which Surefire and pytest have spellings of their own.
var withColours = strings.NewReplacer(escapeSymbol, "\x1b", "&#27;[", "\x1b[", "&amp#27;[", "\x1b[", "#x1B[", "\x1b[")

func (c *testCase) fullName() string {
	if c.Class == "" || c.Name == c.Class || strings.HasPrefix(c.Name, c.Class+".") {
		return c.Name
	}
	return strings.TrimSuffix(c.Class+"."+c.Name, ".")
}
