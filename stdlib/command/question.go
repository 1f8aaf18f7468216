package command

import (
	"fmt"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"zet/interp"
	"zet/interp/game"
	"zet/stdlib"
	"zet/stdlib/ask"
	"zet/stdlib/internal/machine"
	"zet/stdlib/internal/render"
)

var formatDocs = map[ask.Format]string{
	ask.JSON:  "answer in JSON",
	ask.CSV:   "answer in CSV",
	ask.BFile: "answer as an OEIS b-file",
}

func (env Env) question(q ask.Question) *cobra.Command {
	common := ask.CommonFlags()
	if q.OfFiles {
		common = nil
	}
	flags, names := slices.Concat(q.Flags, common), strings.Fields(q.Name)
	cmd := &cobra.Command{
		Use:               names[len(names)-1] + " GAME [ARG…] [name=value…]",
		Short:             q.Summary,
		Long:              q.Help,
		Example:           examples(q.Examples),
		GroupID:           questionGroup,
		ValidArgsFunction: completeGame,
		RunE: func(cmd *cobra.Command, words []string) error {
			if len(words) == 0 && !q.OfFiles {
				return fmt.Errorf("%s needs a game, as in: zet %s\n  zet list shows the built-in ones", q.Name, q.Examples[0])
			}
			format, err := chosenFormat(cmd, q)
			if err != nil {
				return err
			}
			r := ask.Request{Args: words, Flags: given(cmd, flags), ReadLine: env.ReadLine, Decode: interp.DecodeText}
			if _, err := applyLimits(r.Flags); err != nil {
				return err
			}
			bar := env.showProgress()
			defer bar.stop()
			r.Outputs = []ask.Output{{Format: format, Writer: bar.around(env.Out), Lines: names[0] == "sweep"}}
			r.Notes = render.Safe(bar.around(env.Err))
			r.ReadLine = bar.aroundRead(env.ReadLine)
			r.Compile = stdlib.Compiler(r.Notes)
			if !q.OfFiles {
				// What a rule file prints is not part of the answer.
				if r.Source, err = stdlib.Open(words[0], r.Notes); err != nil {
					return orVariant(cmd, words[0], err)
				}
				r.Args = words[1:]
			}
			return env.Engine.Ask(cmd.Context(), q.Name, r)
		},
	}
	addFlags(cmd, q.Flags)
	for _, format := range q.Formats {
		cmd.Flags().Bool(string(format), false, formatDocs[format])
	}
	addFlags(cmd, common)
	if q.OfFiles {
		cmd.Use, cmd.ValidArgsFunction = names[len(names)-1]+" FILE…", nil
	}
	env.addVariants(cmd, q)
	return cmd
}

// addVariants makes the forms of a question its subcommands. Without one it still takes a game.
func (env Env) addVariants(cmd *cobra.Command, q ask.Question) {
	variants := q.Variants()
	if len(variants) == 0 {
		return
	}
	cmd.Use, cmd.Args = strings.Replace(cmd.Use, " GAME", " [QUESTION] GAME", 1), cobra.ArbitraryArgs
	cmd.SetUsageTemplate(strings.Replace(usage, "{{.CommandPath}} COMMAND …", "{{.UseLine}}", 1))
	cmd.AddGroup(&cobra.Group{ID: questionGroup, Title: "Questions:"})
	for _, variant := range variants {
		sub := env.question(variant)
		if variant.OfFiles {
			sub.GroupID = ""
		}
		cmd.AddCommand(sub)
	}
}

// orVariant gives err, which says that word is no game, unless word is a misspelt subcommand.
func orVariant(cmd *cobra.Command, word string, err error) error {
	if near := game.Nearest(word, commandNames(cmd)); near != "" && !isGame(word) {
		return fmt.Errorf("%s is neither a question nor a game; did you mean %s?", word, near)
	}
	return err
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
		machine.TuneCollector()
		debug.SetMemoryLimit(limits.Memory + limits.Memory/8 + 16<<20)
	}
	return limits, err
}
