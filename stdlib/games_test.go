package stdlib_test

import (
	"testing"

	"zet/interp/game"
	"zet/rules"
	"zet/stdlib"
)

func TestBuiltInsAnswerAtTheirStart(t *testing.T) {
	for _, name := range rules.Names() {
		t.Run(name, func(t *testing.T) {
			src, err := stdlib.Open(name, nil)
			if err != nil {
				t.Fatal(err)
			}
			g, err := src.Load(new(game.Budget), nil)
			if err != nil {
				t.Fatal(err)
			}
			if g.Info().About == "" {
				t.Error("no about")
			}
			for _, p := range g.Info().Params {
				if p.Doc == "" {
					t.Errorf("parameter %s has no description", p.Name)
				}
			}
			for _, plain := range []bool{true, false} {
				r, err := g.Open(new(game.Budget), plain)
				if err != nil {
					t.Fatal(err)
				}
				for part := range g.Info().Start.Parts() {
					out := game.Moves{WantLabels: true}
					if err := r.Expand(part, 1, &out); err != nil || out.Len() == 0 || len(out.Labels) != out.Len() {
						t.Errorf("%d moves, labels %q, error %v", out.Len(), out.Labels, err)
					}
					if text, err := r.Show(part); err != nil || text == "" {
						t.Errorf("show gives %q, %v", text, err)
					}
				}
			}
		})
	}
}
