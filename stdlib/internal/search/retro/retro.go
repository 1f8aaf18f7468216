// Package retro is retrograde analysis: it stores the moves, and works back from the ends of the
// game. Endless play is worth 0.
//
// It also serves games with no bound. The graph is explored breadth first, and what lies beyond it
// is given the worst value for a lower bound and the best for an upper one. Where the two bounds
// meet, the value is proved.
package retro

import (
	"errors"
	"math"

	"zet/interp/game"
	"zet/stdlib/internal/search/graph"
	"zet/stdlib/internal/table"
)

// ErrPoints means that a cycle carries points, so that endless play has no plain worth.
var ErrPoints = errors.New("a cycle carries points")

// A Result is a value and the number of moves that it takes, when the side that gains hurries and
// the other delays. For a value of 0, Steps is the shortest way to an end, or endless.
type Result struct {
	Value float64
	Steps int32
}

const endless = math.MaxInt32

// Better reports whether the player on move prefers r to other.
func (r Result) Better(other Result) bool {
	switch {
	case r.Value != other.Value:
		return r.Value > other.Value
	case r.Value < 0:
		return r.Steps > other.Steps
	}
	return r.Steps < other.Steps
}

// before gives the result of a move that leads to r.
func (r Result) before(note game.Note) Result {
	if !note.Again {
		r.Value = 0 - r.Value
	}
	if note.Points != 0 {
		r.Value = graph.Plus(note.Points, r.Value)
		r.Steps %= endless
	}
	if r.Steps != endless {
		r.Steps++
	}
	return r
}

// The two sides of what is known of a position.
const (
	lower = 0
	upper = 1
)

// across gives the side of a move's destination that bounds the move on that side.
func across(side int, again bool) int {
	if again {
		return side
	}
	return 1 - side
}

// A Solver holds the part of the graph that it has explored.
type Solver struct {
	g      *graph.Graph
	widest graph.Interval

	index  table.Column[int32] // by position: its node, plus 1
	nodes  table.Stack[node]
	edges  table.Stack[edge]
	points table.Column[float64] // by edge
	listed graph.Edges
	ids    []table.ID

	// Overflow is the last fault that kept a position from being explored.
	Overflow *game.Fault
}

type node struct {
	values [2]float64
	steps  [2]int32
	id     table.ID
	first  uint32 // its edges
	count  int32  // or unexplored, or stuck
	place  int32  // in the region under analysis, plus 1
}

const (
	unexplored = -1
	stuck      = -2
)

func (n *node) result(side int) Result { return Result{n.values[side], n.steps[side]} }

// An edge is a node's number, then a bit that says whether the turn stays.
type edge uint32

func (e edge) to() int     { return int(e >> 1) }
func (e edge) again() bool { return e&1 != 0 }

// New gives a solver for g.
func New(g *graph.Graph) *Solver { return &Solver{g: g, widest: g.Widest()} }

// find gives a copy of the node of id, which may be table.None.
func (s *Solver) find(id table.ID) node {
	if id != table.None {
		if v := s.index.Get(int(id)); v != 0 {
			return s.nodes.Get(int(v - 1))
		}
	}
	return node{values: [2]float64{s.widest.Lo, s.widest.Hi}, id: id, count: unexplored}
}

// Known gives what has been proved of a position, which may be table.None.
func (s *Solver) Known(id table.ID) graph.Interval {
	n := s.find(id)
	return graph.Interval{Lo: n.values[lower], Hi: n.values[upper]}
}

// Timed reports whether the value of id is proved, and also its distance if it has one.
func (s *Solver) Timed(id table.ID) bool {
	n := s.find(id)
	return s.done(&n, true)
}

// Distance gives the length of best play from id. A draw has none, nor has a game with points.
func (s *Solver) Distance(id table.ID) (int64, bool) {
	n := s.find(id)
	return int64(n.steps[lower]), s.done(&n, true) && n.values[lower] != 0 && !s.g.Points
}

// Least gives the lower bound of id, with the steps that are enough to get it.
func (s *Solver) Least(id table.ID) Result {
	n := s.find(id)
	return n.result(lower)
}

// Assured gives the least that a move to id is proved to yield. A player who always takes the move
// for which this is best gets the lower bound of the position, and does not go round in circles.
func (s *Solver) Assured(id table.ID, note game.Note) Result {
	n := s.find(id)
	return n.result(across(lower, note.Again)).before(note)
}

func (s *Solver) done(n *node, timed bool) bool {
	return n.values[lower] == n.values[upper] &&
		(!timed || n.steps[lower] == n.steps[upper] || n.values[lower] == 0 || s.g.Points)
}

func (s *Solver) node(id table.ID) int {
	v := s.index.At(int(id))
	if *v == 0 {
		s.nodes.Push(s.find(id))
		*v = int32(s.nodes.Len)
	}
	return int(*v - 1)
}

// move gives move i of n.
func (s *Solver) move(n *node, i int32) (*node, game.Note) {
	at := int(n.first) + int(i)
	e := s.edges.Get(at)
	return s.nodes.At(e.to()), game.Note{Points: s.points.Get(at), Again: e.again()}
}
