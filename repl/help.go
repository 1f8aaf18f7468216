package repl

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"zet/stdlib/ask"
	"zet/stdlib/command"
)

const banner = `zet %s answers questions about games. Try one of these:
  solve nim 3 4 5     who wins, and how
  play nim            a game against the computer
  list                the other games
Type help for more, Tab to complete a word, and Ctrl-D or quit to leave.
`

const overview = `Type a command, a game and its parameters:
  solve nim 3 4 5
  solve wythoff --at {3, 5} --explain
  table subtraction set=1,3,4 --to 20
`

const keys = `
help COMMAND has flags and examples, and help lua says how to ask in Lua.
Tab completes, the up arrow and Ctrl-R recall, Ctrl-C stops, and Ctrl-D leaves.
`

const luaHelp = `Whatever is not a command is Lua 5.1. An expression prints its value, and _ keeps it.
  g = game("subtraction", {set = {1, 3, 4}})   a built-in, or the path of a file
  g = game{start = 10, moves = take.subtract{1, 2}}
  g:solve(39)                    each question is a method: position, then options
  g:solve(sum(4, 6)).grundy      an answer is a table with the keys of --json
  g:table(nil, {to = 20})        nil is the start; flags are options
  pretty(_)                      what an answer holds
  g:moves(5)   g:show(5)   g.start   g.params
  position("{3, 5}")             the text of a position, as data
  csv("out.csv", rows)           rows of your own; without a file, print them
  plot("out.svg", {x = {1, 2, 3}, y = {1, 4, 9}})
Helpers: sum, take, copy, with, range, grid, idiv, gcd, mulmod, isprime, divisors,
mex, nimsum, bit. An unfinished line goes on at ...>, and Ctrl-C drops it.
`

// tree makes the commands as they are at the prompt.
func (p *prompt) tree(env command.Env) *cobra.Command {
	root := command.New(env)
	root.Version = p.version
	root.SetVersionTemplate("zet {{.Version}}\n")
	root.CompletionOptions.DisableDefaultCmd = true
	for _, cmd := range root.Commands() {
		cmd.Example = strings.ReplaceAll(cmd.Example, "  zet ", "  ")
		if cmd.Name() == "source" {
			cmd.Example, _, _ = strings.Cut(cmd.Example, "\n") // the rest needs a shell
		}
	}
	root.SetUsageTemplate(strings.ReplaceAll(root.UsageTemplate(), "{{.UseLine}}", "{{.Use}}"))
	return root
}

func (p *prompt) execute(ctx context.Context, env command.Env, words []string) error {
	root := p.tree(env)
	switch strings.Join(words, " ") {
	case "", "?", "help", "--help", "-h":
		_, err := fmt.Fprint(env.Out, overview, commandList(root), keys)
		return err
	case "help lua":
		_, err := fmt.Fprint(env.Out, luaHelp)
		return err
	case "repl":
		return nil
	}
	err := command.Execute(ctx, root, words)
	if err == nil && len(words) == 2 && words[0] == "help" && slices.ContainsFunc(ask.Questions(), func(q ask.Question) bool { return q.Name == words[1] }) {
		_, err = fmt.Fprintf(env.Out, "\nIn Lua: g:%s(position, options), with the flags as options. See help lua.\n", words[1])
	}
	return err
}

func commandList(root *cobra.Command) string {
	var b strings.Builder
	for _, group := range root.Groups() {
		fmt.Fprintf(&b, "\n%s\n", group.Title)
		for _, cmd := range root.Commands() {
			if cmd.GroupID == group.ID {
				fmt.Fprintf(&b, "  %-11s%s\n", cmd.Name(), cmd.Short)
			}
		}
	}
	return b.String()
}
