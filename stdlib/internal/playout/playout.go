// Package playout plays one game to its end, without allocating.
package playout

import (
	"bytes"
	"math"
	"math/bits"
	"math/rand/v2"

	"zet/interp/game"
	"zet/stdlib/internal/space"
)

// Dice are a source of luck that can be set to any of its streams at no cost.
type Dice struct{ pcg rand.PCG }

// Seed selects a stream. Neighbouring seeds and streams are unrelated.
func (d *Dice) Seed(seed, stream uint64) {
	first := mix(mix(seed) + stream)
	d.pcg.Seed(first, mix(first^seed))
}

// mix is the output function of SplitMix64.
func mix(x uint64) uint64 {
	x += 0x9E3779B97F4A7C15
	x = (x ^ x>>30) * 0xBF58476D1CE4E5B9
	x = (x ^ x>>27) * 0x94D049BB133111EB
	return x ^ x>>31
}

// Below gives one of 0 to n−1, without bias. It is Lemire's method, which math/rand offers only
// through an interface.
func (d *Dice) Below(n uint64) uint64 {
	for {
		if high, low := bits.Mul64(d.pcg.Uint64(), n); low >= n || low >= -n%n {
			return high
		}
	}
}

// Outcome picks one of the outcomes by weight, and gives its index.
func (d *Dice) Outcome(notes []game.Note) int {
	var total, carry uint64
	for i := 0; i < len(notes) && carry == 0; i++ {
		total, carry = bits.Add64(total, uint64(notes[i].Weight), 0)
	}
	for carry != 0 { // the weights have no sum in 64 bits, so sample by rejection
		if i := d.Below(uint64(len(notes))); d.Below(game.MaxInt) < uint64(notes[i].Weight) {
			return int(i)
		}
	}
	i := 0
	for draw := d.Below(total); draw >= uint64(notes[i].Weight); i++ {
		draw -= uint64(notes[i].Weight)
	}
	return i
}

// A Policy is a way to choose moves. It is for one goroutine.
type Policy interface {
	// Choose gives the index of a move at the user's own pos, where the player has that many.
	Choose(pos game.Pos, player, moves int, dice *Dice) (int, error)
	// Steady reports whether the choice depends on the position alone.
	Steady() bool
}

// Random picks each move with equal probability.
type Random struct{}

func (Random) Choose(_ game.Pos, _, moves int, dice *Dice) (int, error) {
	return int(dice.Below(uint64(moves))), nil
}

func (Random) Steady() bool { return false }

// Status says how a playout stopped.
type Status uint8

// The ways to stop.
const (
	Ended   Status = iota
	Endless        // a position came back with no luck and no points since, so it always will
	CutOff         // at the limit on moves
)

// A Result is for the player who was on move at the start.
type Result struct {
	Status  Status
	Total   float64
	Largest float64 // the size of the largest payment in Total
	Length  int64   // moves and outcomes
	Ending  string  // the name that terminal gave, if any
}

// A Runner plays games. It is for one goroutine.
type Runner struct {
	Space    *space.Space
	Policies [2]Policy // of players 1 and 2; nil is Random
	MaxMoves int64
	Dice     Dice

	moves [2]game.Moves // a position lives in one while the other is filled
	mark  mark
}

// A mark is where Brent's method for finding cycles last looked.
type mark struct {
	pos    []byte
	player int
	total  float64
}

// firstMark is how many moves in a row must be forced before a cycle is looked for.
const firstMark = 16

// Play plays from pos.
func (r *Runner) Play(pos game.Pos, player int) (result Result, err error) {
	side, forced := 1.0, 0
	for ; ; result.Length++ {
		moves := &r.moves[result.Length&1]
		if err := r.Space.Moves(pos, player, moves); err != nil {
			return result, err
		}
		i, n := 0, moves.Len()
		switch policy := r.Policies[(player-1)&1]; {
		case moves.Turn == game.Ended:
			result.pay(side * moves.Score)
			result.Ending = moves.Ending
			return result, r.Space.Budget.Err()
		case result.Length == r.MaxMoves:
			result.Status = CutOff
			return result, nil
		case policy != nil && moves.Turn == game.Choice:
			if i, err = policy.Choose(pos, player, n, &r.Dice); err != nil {
				return result, err
			}
			if n > 1 && !policy.Steady() {
				forced = 0
			}
		case n == 1:
		case moves.Turn == game.Choice:
			i, forced = int(r.Dice.Below(uint64(n))), 0
		default:
			i, forced = r.Dice.Outcome(moves.Notes), 0
		}
		note := moves.Note(i)
		if note.Points != 0 {
			result.pay(side * note.Points)
		}
		if pos = moves.To(i); !note.Again {
			side, player = -side, 3-player
		}
		if forced++; forced >= firstMark && r.repeats(forced, pos, player, result.Total) {
			result.Status = Endless
			return result, nil
		}
		if result.Length&1023 == 1023 {
			if err := r.Space.Budget.Err(); err != nil {
				return result, err
			}
		}
	}
}

func (r *Result) pay(amount float64) {
	r.Total += amount
	if size := math.Abs(amount); size > r.Largest {
		r.Largest = size
	}
}

// repeats reports whether play is back at the mark, which moves on at each power of two.
func (r *Runner) repeats(forced int, pos game.Pos, player int, total float64) bool {
	m := &r.mark
	if forced&(forced-1) == 0 {
		m.pos, m.player, m.total = append(m.pos[:0], pos...), player, total
		return false
	}
	if total != m.total {
		m.player = 0
	}
	return player == m.player && bytes.Equal(pos, m.pos)
}
