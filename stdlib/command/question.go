package command

import (
	"fmt"
	"runtime/debug"

	"github.com/spf13/cobra"

	"zet/interp/game"
	"zet/stdlib"
	"zet/stdlib/ask"
	"zet/stdlib/internal/render"
)

var formatDocs = map[ask.Format]string{
	ask.JSON:  "answer in JSON",
	ask.CSV:   "answer in CSV",
	ask.BFile: "answer as an OEIS b-file",
}

func (env Env) question(q ask.Question) *cobra.Command {
	flags := append(q.Flags, ask.CommonFlags()...)
	cmd := &cobra.Command{
		Use:               q.Name + " GAME [ARG…] [name=value…]",
		Short:             q.Summary,
		Long:              q.Help,
		Example:           examples(q.Examples),
		GroupID:           questionGroup,
		ValidArgsFunction: completeGame,
		RunE: func(cmd *cobra.Command, words []string) error {
			if len(words) == 0 {
				return fmt.Errorf("%s needs a game, as in: zet %s\n  zet list shows the built-in ones", q.Name, q.Examples[0])
			}
			format, err := chosenFormat(cmd, q)
			if err != nil {
				return err
			}
			r := ask.Request{Args: words[1:], Flags: given(cmd, flags), ReadLine: env.ReadLine}
			if _, err := applyLimits(r.Flags); err != nil {
				return err
			}
			bar := env.showProgress()
			defer bar.stop()
			r.Outputs = []ask.Output{{Format: format, Writer: bar.around(env.Out)}}
			r.Notes = render.Safe(bar.around(env.Err))
			r.ReadLine = bar.aroundRead(env.ReadLine)
			r.Compile = stdlib.Compiler(r.Notes)
			// What a rule file prints is not part of the answer.
			if r.Source, err = stdlib.Open(words[0], r.Notes); err != nil {
				return err
			}
			return env.Engine.Ask(cmd.Context(), q.Name, r)
		},
	}
	addFlags(cmd, q.Flags)
	for _, format := range q.Formats {
		cmd.Flags().Bool(string(format), false, formatDocs[format])
	}
	addFlags(cmd, ask.CommonFlags())
	return cmd
}

func addFlags(cmd *cobra.Command, flags []ask.Flag) {
	cmd.Flags().SortFlags = false
	for _, flag := range flags {
		if flag.Arg == "" {
			cmd.Flags().Bool(flag.Name, false, flag.Doc)
			continue
		}
		cmd.Flags().Var(&flagText{arg: flag.Arg, choices: flag.Choices}, flag.Name, flag.Doc)
	}
}

// flagText is a flag's value as typed. The question parses it.
type flagText struct {
	arg, text string
	choices   []string
}

func (f *flagText) String() string { return f.text }
func (f *flagText) Type() string   { return f.arg }

func (f *flagText) Set(text string) error {
	f.text = text
	return nil
}

// given collects the flags that were typed.
func given(cmd *cobra.Command, flags []ask.Flag) map[string]string {
	texts := map[string]string{}
	for _, flag := range flags {
		if f := cmd.Flags().Lookup(flag.Name); f.Changed {
			texts[flag.Name] = f.Value.String()
		}
	}
	return texts
}

func chosenFormat(cmd *cobra.Command, q ask.Question) (ask.Format, error) {
	chosen := ask.Text
	for _, format := range q.Formats {
		if on, _ := cmd.Flags().GetBool(string(format)); !on {
			continue
		}
		if chosen != ask.Text {
			return chosen, fmt.Errorf("choose one of --%s and --%s", chosen, format)
		}
		chosen = format
	}
	return chosen, nil
}

// applyLimits reads the limit flags, and has the collector keep garbage near the memory limit too.
func applyLimits(flags map[string]string) (game.Limits, error) {
	limits, err := ask.Limits(flags)
	if err == nil {
		debug.SetMemoryLimit(limits.Memory + limits.Memory/8 + 16<<20)
	}
	return limits, err
}
