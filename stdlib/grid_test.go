package stdlib

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"zet/interp/game"
)

// A well-formed board has a cell for each X, and any other text is a fault that speaks of the board.
func FuzzBoard(f *testing.F) {
	for _, shape := range []string{"XX.X/XXXX", "x", "..", "", "/", "X/", "XX/X", "XO", "X X", "×", "X\xff", "X\n"} {
		f.Add(shape)
	}
	f.Fuzz(func(t *testing.T, shape string) {
		width := strings.Index(shape+"/", "/")
		if len(shape) > maxSquares || width > 1000 {
			t.Skip("beyond what the pattern below can count")
		}
		var quoted strings.Builder
		for _, b := range []byte(shape) {
			fmt.Fprintf(&quoted, `\%03d`, b)
		}
		src, err := Parse("g.lua", []byte(`return {moves = print, start = grid("`+quoted.String()+`").cells}`), nil)
		if err != nil {
			t.Fatal(err)
		}
		g, err := src.Load(new(game.Budget), nil)
		if rectangle := regexp.MustCompile(fmt.Sprintf(`^[Xx.]{%d}(/[Xx.]{%[1]d})*$`, width)); width == 0 || !rectangle.MatchString(shape) {
			if fault, ok := errors.AsType[*game.Fault](err); !ok || !strings.Contains(fault.Cause, "board") {
				t.Fatalf("%q gave %v", shape, err)
			}
			return
		}
		if err != nil {
			t.Fatalf("%q: %v", shape, err)
		}
		var cells []string
		for i, square := range strings.ReplaceAll(shape, "/", "") {
			if square != '.' {
				cells = append(cells, fmt.Sprint(i+1))
			}
		}
		if got, want := g.Info().Start.String(), "{"+strings.Join(cells, ", ")+"}"; got != want {
			t.Errorf("%q has the cells %s, want %s", shape, got, want)
		}
	})
}

func TestGrid(t *testing.T) {
	for expression, want := range map[string]string{
		"{b.rows, b.cols, b.cells}":                               "{2, 4, {1, 2, 4, 5, 6, 7, 8}}",
		"{b.at(2, 3), b.at(1, 3) or false, b.at(3, 1) or false}":  "{7, false, false}",
		"{b.row(7), b.col(7), b.name(7), grid(1, 28).name(27)}":   `{2, 3, "c2", "aa1"}`,
		"{b.ray(1, 0, 1), b.ray(8, 0, -2), b.ray(4, 1, -1)}":      "{{1, 2}, {8, 6}, {4, 7}}",
		`b.show{1, 8} == "  a b c d\n1 X .   .\n2 . . . X" and 1`: "1",
	} {
		if got := valueOf("(function(b) return " + expression + ` end)(grid("XX.X/XXXX"))`); got != want {
			t.Errorf("%s is %s, want %s", expression, got, want)
		}
	}
}
