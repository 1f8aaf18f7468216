// Package graph is the game as the generic solvers share it: one numbering of the positions, and
// one count of the work done on them.
package graph

import (
	"errors"
	"math"
	"strings"

	"zet/interp/game"
	"zet/stdlib/internal/space"
	"zet/stdlib/internal/table"
)

// ErrCycle is how a depth-first solver gives up a position from which play can return.
var ErrCycle = errors.New("play can return to an earlier position")

// Levels is how many lists of moves a depth-first solver keeps. When its path is longer, it asks
// the rules again on the way back, which at worst doubles the work and keeps the path small.
const Levels = 256

// A Graph is a Space whose keys are numbered. In it every player maximises: the scores and points
// of a solitaire that minimises are negated.
type Graph struct {
	*space.Space
	Table *table.Table

	Work   int64 // grows by about one for each move generated
	Points bool  // some move has carried points

	alarm int64
	ring  func() error
}

// New opens p.
func New(p *space.Problem) (*Graph, error) {
	s, err := p.Open()
	if err != nil {
		return nil, err
	}
	return &Graph{Space: s, Table: table.New(p.Budget)}, nil
}

// Alarm has Expand call ring, once, when that much more work is done, and fail if ring does.
// That lets a caller look in on a long search. A nil ring turns the alarm off.
func (g *Graph) Alarm(work int64, ring func() error) { g.alarm, g.ring = g.Work+work, ring }

// Expand fills out with the keys that can follow position id.
func (g *Graph) Expand(id table.ID, out *game.Moves) error {
	if ring := g.ring; g.Work >= g.alarm && ring != nil {
		g.ring = nil
		if err := ring(); err != nil {
			return err
		}
	}
	if err := g.Budget.Err(); err != nil {
		return err
	}
	if err := g.Space.Expand(g.Table.Key(id), out); err != nil {
		return err
	}
	g.Work += int64(1 + out.Len() + len(out.Data)/32)
	out.Score = g.Gain(out.Score)
	for i := range out.Notes {
		if note := &out.Notes[i]; note.Points != 0 {
			note.Points, g.Points = g.Gain(note.Points), true
		}
	}
	return nil
}

// Gain turns one of the game's values into one of the Graph's, and back.
func (g *Graph) Gain(value float64) float64 {
	if g.Info.Minimize {
		return 0 - value
	}
	return value
}

// Widest is what is known of a position before it is searched.
func (g *Graph) Widest() Interval {
	if g.Info.Scored {
		return Interval{math.Inf(-1), math.Inf(1)}
	}
	return Interval{-1, 1}
}

// Overflow gives err as a fault if it says that a number grew too large for a position. That is
// where an endless line of play often stops, so it need not end the search of the other lines.
func Overflow(err error) (*game.Fault, bool) {
	fault, ok := errors.AsType[*game.Fault](err)
	return fault, ok && strings.Contains(fault.Cause, "2^53")
}
