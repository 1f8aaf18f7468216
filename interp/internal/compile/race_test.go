package compile_test

import (
	"bytes"
	"encoding/json"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"zet/stdlib/ask"
	"zet/stdlib/command"
)

// BenchmarkRace asks zet about a rule file, on one thread, and reports its best time over that of
// a Go program that is written for the one game.
func BenchmarkRace(b *testing.B) {
	for _, race := range []struct {
		words, key string
		byHand     func() float64
	}{
		{"table squares.lua --to 500000 --summary", "last", squaresByHand},
		{"solve wythoff.lua --only grundy", "grundy", wythoffByHand},
		{"solve fibonacci.lua --only grundy", "grundy", fibonacciByHand},
		{"count connect4.lua", "positions", connect4ByHand},
		{"simulate tictactoe.lua --games 3000000 --seed 1", "mean", tictactoeByHand},
	} {
		words := strings.Fields(race.words + " --json --threads 1")
		name := strings.TrimSuffix(words[1], ".lua")
		words[1] = "testdata/race/" + words[1]
		b.Run(name, func(b *testing.B) {
			ours, theirs := time.Hour, time.Hour
			for b.Loop() {
				var out bytes.Buffer
				var answer map[string]any
				began := time.Now()
				if err := command.Execute(b.Context(), command.New(command.Env{Out: &out, Err: &out, Engine: new(ask.Engine)}), words); err != nil {
					b.Fatal(err)
				}
				ours, began = min(ours, time.Since(began)), time.Now()
				want := race.byHand()
				theirs = min(theirs, time.Since(began))
				if err := json.Unmarshal(out.Bytes(), &answer); err != nil || math.Abs(answer[race.key].(float64)-want) > 0.005 {
					b.Fatalf("%s is not %v in %s", race.key, want, &out)
				}
			}
			b.ReportMetric(float64(ours), "ns/op")
			b.ReportMetric(float64(ours)/float64(theirs), "x-Go")
		})
	}
}

func squaresByHand() float64 {
	values := make([]uint8, 500_001)
	for n := range values {
		var seen [256]bool
		for root := 1; root*root <= n; root++ {
			seen[values[n-root*root]] = true
		}
		values[n] = uint8(slices.Index(seen[:], false))
	}
	return float64(values[len(values)-1])
}

// A memo is a hash table that never grows. An entry is a key other than 0, above 16 bits of value.
type memo []uint64

func (m memo) entry(key uint64) *uint64 {
	for i := key * 0xD6E8FEB86659FD93 >> 40; ; i++ {
		if e := &m[i&uint64(len(m)-1)]; *e == 0 || *e>>16 == key {
			return e
		}
	}
}

// pairValue gives the Grundy value of a position of two numbers, whose options marks marks.
func pairValue(m memo, a, b int, marks func(a, b int, seen []bool)) int {
	key := uint64(a+1)<<16 | uint64(b)
	if e := *m.entry(key); e != 0 {
		return int(uint16(e))
	}
	seen := make([]bool, 2*(a+b)+2)
	marks(a, b, seen)
	value := slices.Index(seen, false)
	*m.entry(key) = key<<16 | uint64(value)
	return value
}

func wythoffByHand() float64 {
	m := make(memo, 1<<19)
	var marks func(a, b int, seen []bool)
	marks = func(a, b int, seen []bool) {
		for rest := range a {
			seen[pairValue(m, rest, b, marks)] = true
		}
		for rest := range b {
			seen[pairValue(m, a, rest, marks)] = true
		}
		for taken := range min(a, b) {
			seen[pairValue(m, a-taken-1, b-taken-1, marks)] = true
		}
	}
	return float64(pairValue(m, 400, 400, marks))
}

func fibonacciByHand() float64 {
	m := make(memo, 1<<21)
	var marks func(left, limit int, seen []bool)
	marks = func(left, limit int, seen []bool) {
		for taken := 1; taken <= min(left, limit); taken++ {
			seen[pairValue(m, left-taken, min(2*taken, left-taken), marks)] = true
		}
	}
	return float64(pairValue(m, 1200, 1199, marks))
}

// runs lists the straight runs of so many cells on a board whose columns follow one another.
func runs(width, height, length int) (all [][]int) {
	for cell := range width * height {
		for _, way := range [][2]int{{1, 0}, {0, 1}, {1, 1}, {1, -1}} {
			var run []int
			for x, y := cell/height, cell%height; len(run) < length && x < width && 0 <= y && y < height; x, y = x+way[0], y+way[1] {
				run = append(run, x*height+y)
			}
			if len(run) == length {
				all = append(all, run)
			}
		}
	}
	return all
}

func fills(board []uint8, runs [][]int, player uint8) bool {
next:
	for _, run := range runs {
		for _, cell := range run {
			if board[cell] != player {
				continue next
			}
		}
		return true
	}
	return false
}

func connect4ByHand() float64 {
	const width, height = 5, 4
	m, board, fours, count := make(memo, 1<<23), make([]uint8, width*height), runs(width, height, 4), 0
	var visit func(key uint64, player uint8)
	visit = func(key uint64, player uint8) {
		e := m.entry(key)
		if *e != 0 {
			return
		}
		if *e, count = key<<16, count+1; fills(board, fours, 3-player) {
			return
		}
		for bottom := 0; bottom < len(board); bottom += height {
			if i := bytes.IndexByte(board[bottom:bottom+height], 0); i >= 0 {
				board[bottom+i] = player
				visit(key|uint64(player)<<(2*(bottom+i)), 3-player)
				board[bottom+i] = 0
			}
		}
	}
	visit(1<<(2*len(board)), 1)
	return float64(count)
}

func tictactoeByHand() float64 {
	const games = 3_000_000
	random, threes, total := rand.NewPCG(1, 1), runs(3, 3, 3), 0
	for range games {
		var board [9]uint8
		free := [9]uint8{0, 1, 2, 3, 4, 5, 6, 7, 8}
		for left, player := uint64(9), uint8(1); left > 0; left, player = left-1, 3-player {
			i := random.Uint64() >> 32 * left >> 32
			board[free[i]], free[i] = player, free[left-1]
			if fills(board[:], threes, player) {
				total += 3 - 2*int(player)
				break
			}
		}
	}
	return float64(total) / games
}
