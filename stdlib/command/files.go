package command

import (
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"zet/interp/game"
	"zet/rules"
	"zet/stdlib"
	"zet/stdlib/internal/render"
)

// takes refuses any number of arguments but n.
func takes(n int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, words []string) error {
		if len(words) != n {
			return fmt.Errorf("usage: zet %s", cmd.Use)
		}
		return nil
	}
}

func (env Env) write(data []byte) error {
	if _, err := env.Out.Write(data); err != nil {
		return fmt.Errorf("cannot write the answer: %w", err)
	}
	return nil
}

func (env Env) source() *cobra.Command {
	return &cobra.Command{
		Use:       "source GAME",
		Short:     "A built-in game's rule file, to read or to start from",
		Example:   examples([]string{"source wythoff", "source wythoff > my_game.lua"}),
		GroupID:   fileGroup,
		Args:      takes(1),
		ValidArgs: rules.Names(),
		RunE: func(_ *cobra.Command, words []string) error {
			text, ok := rules.Source(words[0])
			if ok {
				return env.write(text)
			}
			if _, err := stdlib.Open(words[0], io.Discard); err != nil {
				return err
			}
			return fmt.Errorf("source shows the built-in games, and %s is a file of your own", words[0])
		},
	}
}

func (env Env) new() *cobra.Command {
	return &cobra.Command{
		Use:     "new FILE",
		Short:   "Write a commented rule file to start from",
		Example: examples([]string{"new my_game.lua"}),
		GroupID: fileGroup,
		Args:    takes(1),
		RunE: func(_ *cobra.Command, words []string) error {
			path := words[0]
			if !strings.HasSuffix(path, ".lua") {
				path += ".lua"
			}
			if _, err := os.Lstat(path); err == nil {
				return fmt.Errorf("%s is already there; choose another name", path)
			}
			err := render.WriteFile(path, func(w io.Writer) error {
				_, err := w.Write(rules.Template())
				return err
			})
			if err != nil {
				return err
			}
			if strings.ContainsAny(path, " \t") {
				path = "'" + path + "'"
			}
			return env.write(fmt.Appendf(nil, "Wrote %s. Edit it, then try: zet solve %[1]s\n", render.Line(path)))
		},
	}
}

// describeGame loads a game with its default parameters.
func describeGame(b *game.Budget, name string) (game.Info, error) {
	source, err := stdlib.Open(name, io.Discard)
	if err != nil {
		return game.Info{}, err
	}
	g, err := source.Load(b, func(p game.Param) (game.Value, error) { return p.Default, nil })
	if err != nil {
		return game.Info{}, err
	}
	return g.Info(), nil
}
