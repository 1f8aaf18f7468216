package compile_test

import (
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"zet/interp/game"
)

type turn struct {
	pos    game.Pos
	player int
}

// sample gives n positions from random play.
func sample(b testing.TB, g game.Game, n int) []turn {
	rules, random, info := open(b, g, nil, true), rand.New(rand.NewPCG(1, 2)), g.Info()
	var turns []turn
	var out game.Moves
	for at := (turn{info.Start, 1}); len(turns) < n; {
		turns = append(turns, at)
		if err := rules.Expand(at.pos, at.player, &out); err != nil {
			b.Fatal(err)
		}
		if out.Len() == 0 {
			at = turn{info.Start, 1}
			continue
		}
		i := random.IntN(out.Len())
		if at.pos = slices.Clone(out.To(i)); !out.Note(i).Again && info.Players == 2 {
			at.player = 3 - at.player
		}
	}
	return turns
}

func eachGame(b *testing.B, run func(b *testing.B, path string)) {
	paths, _ := filepath.Glob("testdata/*/*.lua")
	for _, path := range paths {
		b.Run(strings.TrimSuffix(strings.TrimPrefix(filepath.ToSlash(path), "testdata/"), ".lua"), func(b *testing.B) { run(b, path) })
	}
}

// BenchmarkRules expands the positions of random play, interpreted and compiled in turn, and
// reports the best round of each.
func BenchmarkRules(b *testing.B) {
	eachGame(b, func(b *testing.B, path string) {
		g := load(b, path, read(b, path))
		obstacles(b, g)
		turns, moves := sample(b, g, 200), 0
		var out game.Moves
		round := func(rules game.Rules) time.Duration {
			began := time.Now()
			moves = 0
			for _, at := range turns {
				if err := rules.Expand(at.pos, at.player, &out); err != nil {
					b.Fatal(err)
				}
				moves += out.Len()
			}
			return time.Since(began)
		}
		plain, compiled := open(b, g, nil, true), open(b, g, nil, false)
		slow, fast := time.Hour, time.Hour
		for b.Loop() {
			slow = min(slow, round(plain))
			for range 4 {
				fast = min(fast, round(compiled))
			}
		}
		if method := compiled.Method(); method != "compiled" {
			b.Fatal(method)
		}
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(float64(fast)/float64(len(turns)), "ns/position")
		b.ReportMetric(float64(fast)/float64(moves), "ns/move")
		b.ReportMetric(float64(slow)/float64(fast), "x-plain")
	})
}

// BenchmarkCompile reports the best time to compile a game and make its first call.
func BenchmarkCompile(b *testing.B) {
	eachGame(b, func(b *testing.B, path string) {
		best, src := time.Hour, read(b, path)
		for b.Loop() {
			g := load(b, path, src)
			rules, began := open(b, g, nil, false), time.Now()
			obstacles(b, g)
			if err := rules.Expand(g.Info().Start, 1, new(game.Moves)); err != nil {
				b.Fatal(err)
			}
			best = min(best, time.Since(began))
		}
		b.ReportMetric(float64(best), "ns/op")
	})
}
