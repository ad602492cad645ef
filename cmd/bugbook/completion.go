package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

// Each script asks the hidden command for words, and offers files when it gets none.
var completionScripts = map[string]string{
	"bash": `_bugbook() {
  COMPREPLY=($(bugbook __complete "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null))
}
complete -o default -F _bugbook bugbook
`,
	"zsh": `_bugbook() {
  local -a found=($(bugbook __complete "${(@)words[2,CURRENT]}" 2>/dev/null))
  if (( $#found )); then compadd -a found; else _files; fi
}
compdef _bugbook bugbook
`,
	"fish": `function __bugbook_complete
  set -l current (commandline -ct)
  set -l found (bugbook __complete (commandline -opc)[2..-1] "$current" 2>/dev/null)
  if set -q found[1]; printf '%s\n' $found; else; __fish_complete_path "$current"; end
end
complete -c bugbook -f -a '(__bugbook_complete)'
`,
}

type completionCmd struct {
	Shell string `arg:"" enum:"bash,zsh,fish" help:"bash, zsh or fish."`
}

func (*completionCmd) Help() string {
	return `Examples, for the shell's start-up file:

  eval "$(bugbook completion bash)"
  eval "$(bugbook completion zsh)"    # after compinit
  bugbook completion fish | source`
}

func (c *completionCmd) Run() error {
	_, err := fmt.Print(completionScripts[c.Shell])
	return err
}

// completeCmd prints what may stand for the last of the words, which is still being typed.
type completeCmd struct {
	Words []string `arg:""`
}

func (c *completeCmd) Run(ctx *kong.Context) error {
	typed, lines := c.Words[len(c.Words)-1], ""
	for _, word := range candidates(ctx.Model.Node, c.Words[:len(c.Words)-1], typed) {
		if strings.HasPrefix(word, typed) {
			lines += word + "\n"
		}
	}
	_, err := fmt.Print(lines)
	return err
}

func candidates(command *kong.Node, before []string, typed string) (words []string) {
	var waiting *kong.Flag // for its value
	for _, word := range before {
		if word == "=" { // bash splits --format=json in three
			continue
		}
		if at := slices.IndexFunc(command.Children, func(n *kong.Node) bool { return n.Name == word }); at >= 0 && waiting == nil {
			command = command.Children[at]
		}
		waiting = flagWithValue(command, word)
	}
	switch {
	case waiting != nil:
		return choices(waiting.Value)
	case strings.HasPrefix(typed, "-"):
		for _, flag := range slices.Concat(command.AllFlags(true)...) {
			words = append(words, "--"+flag.Name)
		}
		if command.Parent == nil {
			words = append(words, "--version")
		}
	case len(command.Positional) > 0:
		return choices(command.Positional[0])
	default:
		for _, child := range command.Leaves(true) {
			words = append(words, child.Name)
		}
	}
	return words
}

func flagWithValue(command *kong.Node, word string) *kong.Flag {
	for _, flag := range slices.Concat(command.AllFlags(false)...) {
		if !flag.IsBool() && (word == "--"+flag.Name || word == "-"+string(flag.Short)) {
			return flag
		}
	}
	return nil
}

func choices(value *kong.Value) []string {
	if value.Enum == "" {
		return nil
	}
	return value.EnumSlice()
}
