package take

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"zet/interp/game"
)

func listed(code game.Code, n int64) (moves []string) {
	Breaks(code, n, func(b Break) bool {
		moves = append(moves, b.Label()+">"+game.Pos(b.Append(nil)).String())
		return true
	})
	return moves
}

func TestBreaks(t *testing.T) {
	for _, c := range []struct {
		code string
		heap int64
		want string
	}{
		{"0.77", 5, "1>4 1:1+3>sum(1, 3) 1:2+2>sum(2, 2) 2>3 2:1+2>sum(1, 2)"},
		{".77", 2, "1>1 2>0"},
		{"0.[3]", 3, "1>2 2>1 3>0"},
		{"4!.0", 6, "1+5>sum(1, 5) 2+4>sum(2, 4)"},
		{"4.3", 2, "1+1>sum(1, 1) 1>1"},
		{"0.8", 5, "1:1+1+2>sum(1, 1, 2)"},
		{"8!.0", 7, "1+2+4>sum(1, 2, 4)"},
		{"0.[01]", 1e15, "1000000000000000>0"},
		{"0.[10]", 1e15, ""},
		{"0.3[0]", 1e15, "1>999999999999999"},
		{"0.f", 0, ""},
	} {
		code, err := ParseCode(c.code)
		if got := strings.Join(listed(code, c.heap), " "); err != nil || got != c.want {
			t.Errorf("%s at %d: %q, %v; want %q", c.code, c.heap, got, err, c.want)
		}
	}
}

func TestBadCodes(t *testing.T) {
	for text, want := range map[string]string{
		"": "no point", "77": "no point", "0.": "no digit", "0.7z": "'z'", "1.7": "before the point", "00.7": "before the point",
		"0.[]": "repeat", "0.[3": "repeat", "0.[3]1": "repeat", "0.3!": "splits", "4!!.0": "once", "0.7.7": "'.'", "0.7 ": "' '",
		"0." + strings.Repeat("7", MaxDigits+1): "more than",
	} {
		if _, err := ParseCode(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q: %v; want %q", text, err, want)
		}
	}
}

// bruteForce tries every way to take some of n and leave the rest in up to three heaps.
func bruteForce(code game.Code, n int64) (moves []string) {
	for k := range n + 1 {
		for a := range n + 1 {
			for b := a; a+2*b <= n-k; b++ {
				heaps := slices.DeleteFunc([]int64{a, b, n - k - a - b}, func(h int64) bool { return h == 0 })
				d := code.Digit(k)
				if d.Bits>>len(heaps)&1 == 1 && (!d.Unequal || len(slices.Compact(slices.Clone(heaps))) == len(heaps)) {
					moves = append(moves, fmt.Sprint(k, heaps))
				}
			}
		}
	}
	return moves
}

func FuzzCode(f *testing.F) {
	for _, seed := range []string{"0.77", "4!.0", "C!.F![1A!]", "0.[3]", "8.9[001]", "0.7z", "[.]"} {
		f.Add(seed, uint8(17))
	}
	f.Fuzz(func(t *testing.T, text string, heap uint8) {
		code, err := ParseCode(text)
		if err != nil {
			return
		}
		var got []string
		Breaks(code, int64(heap%32), func(b Break) bool {
			got = append(got, fmt.Sprint(b.Taken, b.Heaps[:b.Count]))
			return true
		})
		want := bruteForce(code, int64(heap%32))
		slices.Sort(got)
		slices.Sort(want)
		if !slices.Equal(got, want) {
			t.Errorf("%s at %d: %v, want %v", text, heap%32, got, want)
		}
	})
}
