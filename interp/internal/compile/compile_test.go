package compile_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"zet/interp/game"
	"zet/interp/internal/compile"
	"zet/stdlib"
)

func load(t testing.TB, name, src string, params ...game.Param) game.CompilableGame {
	t.Helper()
	g, err := tryLoad(name, src, params...)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func tryLoad(name, src string, params ...game.Param) (game.CompilableGame, error) {
	source, err := stdlib.Parse(name, []byte(src), nil)
	if err != nil {
		return nil, err
	}
	g, err := source.Load(new(game.Budget), func(p game.Param) (game.Value, error) {
		if i := slices.IndexFunc(params, func(q game.Param) bool { return q.Name == p.Name }); i >= 0 {
			return params[i].Default, nil
		}
		return p.Default, nil
	})
	if err != nil {
		return nil, err
	}
	return g.(game.CompilableGame), nil
}

func read(t testing.TB, path string) string {
	t.Helper()
	src, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(src)
}

func open(t testing.TB, g game.Game, b *game.Budget, plain bool) game.Rules {
	t.Helper()
	rules, err := g.Open(b, plain)
	if err != nil {
		t.Fatal(err)
	}
	return rules
}

// obstacles compiles g, and lists what keeps it slow.
func obstacles(t testing.TB, g game.CompilableGame) (lines []string) {
	t.Helper()
	if !compile.Native() {
		t.Skip("no machine code here")
	}
	report, err := g.Compile(nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range report {
		for _, o := range f.Obstacles {
			lines = append(lines, fmt.Sprintf("%s:%d: %s", f.Field, o.Line, o.Cause))
		}
	}
	return lines
}

// describe gives all that the rules say about a position.
func describe(rules game.Rules, info game.Info, pos game.Pos, player int, out *game.Moves) string {
	var b strings.Builder
	for _, out.WantLabels = range []bool{true, false} {
		err := rules.Expand(pos, player, out)
		fmt.Fprintf(&b, "turn %d, score %v, ending %q, error %s\n", out.Turn, out.Score+0, out.Ending, message(err))
		for i := range out.Len() {
			fmt.Fprintf(&b, "%x ", []byte(out.To(i)))
		}
		fmt.Fprintf(&b, "%v %q\n", out.Notes, out.Labels)
	}
	simple, err := rules.Simplify([]byte("kept"), pos)
	fmt.Fprintf(&b, "simplified %q %s\n", simple, message(err))
	for _, name := range info.Policies {
		label, err := rules.Policy(name, pos, player)
		fmt.Fprintf(&b, "%s %q %s\n", name, label, message(err))
	}
	return b.String()
}

func message(err error) string {
	if f, ok := errors.AsType[*game.Fault](err); ok {
		return fmt.Sprintf("%v at %x for %d", f, []byte(f.Pos), f.Player)
	}
	return fmt.Sprint(err)
}

// agree plays at random through n positions, at each of which the compiled rules must say what the
// interpreted ones do. It gives the method.
func agree(t testing.TB, g game.CompilableGame, n int) string {
	t.Helper()
	obstacles(t, g)
	info, random := g.Info(), rand.New(rand.NewPCG(1, 2))
	plain, fast := open(t, g, nil, true), open(t, g, nil, false)
	var out game.Moves
	next, player := info.Start, 1
	for range n {
		parts := slices.Collect(next.Parts())
		if len(parts) == 0 {
			parts = slices.Collect(info.Start.Parts())
		}
		pos := parts[random.IntN(len(parts))]
		got := describe(fast, info, pos, player, &out)
		if want := describe(plain, info, pos, player, &out); got != want {
			t.Fatalf("at %v, for player %d:\ncompiled:\n%.3000s\ninterpreted:\n%.3000s", pos, player, got, want)
		}
		if out.Len() == 0 {
			next, player = info.Start, 1
			continue
		}
		i := random.IntN(out.Len())
		if next = slices.Clone(out.To(i)); !out.Note(i).Again && info.Players == 2 {
			player = 3 - player
		}
	}
	return fast.Method()
}

// TestGames checks that every rule file in the project compiles, and needs no help from the interpreter.
// ZET_RULES is a pattern of more files to try.
func TestGames(t *testing.T) {
	for _, pattern := range []string{"../../../rules/*.lua", "../../../examples/*.lua", "testdata/*/*.lua", os.Getenv("ZET_RULES")} {
		paths, _ := filepath.Glob(pattern)
		for _, path := range paths {
			t.Run(filepath.Base(filepath.Dir(path))+"/"+filepath.Base(path), func(t *testing.T) {
				g, err := tryLoad(path, read(t, path))
				if err != nil && strings.Contains(path, "examples") {
					t.Skip("a script")
				} else if err != nil {
					t.Fatal(err)
				}
				if method := agree(t, g, 150); method != "compiled" && method != "native moves" {
					t.Errorf("the method is %q", method)
				}
				if lines := obstacles(t, g); lines != nil {
					t.Errorf("obstacles: %q", lines)
				}
			})
		}
	}
}
