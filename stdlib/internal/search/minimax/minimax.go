// Package minimax is alpha-beta search with a transposition table.
//
// The table holds only bounds that follow from the ends of the game. A search that meets a cycle
// gives up rather than score the repetition, so no entry depends on the path that led to it.
package minimax

import (
	"errors"
	"math"

	"zet/interp/game"
	"zet/stdlib/internal/search/graph"
	"zet/stdlib/internal/table"
)

// A Solver remembers the bounds that it has found.
type Solver struct {
	g      *graph.Graph
	widest graph.Interval

	nodes  table.Column[node]
	values table.Column[graph.Interval] // of nodes that have been visited
	path   table.Stack[frame]
	levels [graph.Levels]level
}

type node struct {
	proof  table.ID // where the move leads that gave the lower bound
	visits uint8
	open   bool // on the path
	cyclic bool // its search met a cycle
}

// A frame is a position on the path. Its window is rounded outwards, which is safe and small.
type frame struct {
	id          table.ID
	next        int32 // the move to try
	alpha, beta float32
}

// A level holds the moves of one position on the path.
type level struct {
	owner table.ID // plus 1
	moves game.Moves
	ids   []table.ID
}

// New gives a solver for g. If g is plain, it prunes nothing.
func New(g *graph.Graph) *Solver { return &Solver{g: g, widest: g.Widest()} }

// Known gives what has been proved of a position, which may be table.None.
func (s *Solver) Known(id table.ID) graph.Interval {
	if id == table.None || s.nodes.Get(int(id)).visits == 0 {
		return s.widest
	}
	return s.values.Get(int(id))
}

// Proof gives the position after the move that proved the lower bound of id, if there is one.
// Following such moves cannot go round in circles.
func (s *Solver) Proof(id table.ID) (table.ID, bool) {
	return s.nodes.Get(int(id)).proof, s.Known(id).Lo > s.widest.Lo
}

// Search works until what is Known of id answers w, or gives graph.ErrCycle.
func (s *Solver) Search(id table.ID, w graph.Window) error {
	if s.Known(id).Answers(w) {
		return nil
	}
	err := s.enter(id, w)
	for err == nil && s.path.Len > 0 {
		err = s.step()
	}
	for s.path.Len > 0 {
		n := s.nodes.At(int(s.path.Pop().id))
		n.open, n.cyclic = false, errors.Is(err, graph.ErrCycle)
	}
	return err
}

func (s *Solver) enter(id table.ID, w graph.Window) error {
	n := s.nodes.At(int(id))
	if n.open || n.cyclic {
		return graph.ErrCycle
	}
	if n.visits == 0 {
		*s.values.At(int(id)) = s.widest
	}
	// Each path may ask a new question, above all where there are points. Answering them all at
	// once bounds the number of visits.
	if s.g.Plain || n.visits >= 3 || n.visits > 0 && s.g.Points {
		w = graph.Whole()
	} else if s.g.Info.Players == 1 {
		w.Alpha = math.Inf(-1)
	}
	n.open, n.visits = true, min(n.visits, 3)+1
	s.path.Push(frame{id: id, alpha: below(w.Alpha), beta: -below(-w.Beta)})
	s.levels[s.path.Len%graph.Levels].owner = 0
	return nil
}

// below rounds x down.
func below(x float64) float32 {
	y := float32(x)
	if float64(y) <= x {
		return y
	}
	return math.Nextafter32(y, float32(math.Inf(-1)))
}

// step goes on with the last position on the path, until it is answered or needs another.
func (s *Solver) step() error {
	f, l := s.path.Top(), &s.levels[s.path.Len%graph.Levels]
	if l.owner != f.id+1 {
		if err := s.expand(f.id, l); err != nil {
			return err
		}
	}
	value := s.values.At(int(f.id))
	w := graph.Window{Alpha: float64(f.alpha), Beta: float64(f.beta)}
	if f.next > 0 {
		s.raise(f.id, l, int(f.next-1))
	}
	for int(f.next) < len(l.ids) && (s.g.Plain || !value.Answers(w)) {
		i := int(f.next)
		f.next++
		ask := graph.Whole()
		if !s.g.Plain {
			ask = graph.Window{Alpha: max(w.Alpha, value.Lo), Beta: min(w.Beta, value.Hi)}.After(l.moves.Note(i))
		}
		if l.ids[i] == table.None {
			var err error
			if l.ids[i], _, err = s.g.Table.Add(l.moves.To(i)); err != nil {
				return err
			}
		}
		if !s.Known(l.ids[i]).Answers(ask) {
			return s.enter(l.ids[i], ask)
		}
		s.raise(f.id, l, i)
	}
	if len(l.ids) == 0 {
		*value = graph.Exactly(l.moves.Score)
	} else if int(f.next) == len(l.ids) {
		hi := value.Lo
		for i, id := range l.ids {
			hi = max(hi, s.Known(id).Before(l.moves.Note(i)).Hi)
		}
		value.Hi = min(value.Hi, hi)
	}
	s.nodes.At(int(s.path.Pop().id)).open = false
	return nil
}

// expand lists the moves of id, and takes what the table already knows of them.
func (s *Solver) expand(id table.ID, l *level) error {
	l.owner = 0
	if err := s.g.Expand(id, &l.moves); err != nil {
		return err
	}
	l.owner, l.ids = id+1, s.g.Table.FindAll(&l.moves, l.ids)
	for i, to := range l.ids {
		if to != table.None {
			s.raise(id, l, i)
		}
	}
	return nil
}

// raise lifts the lower bound of id to what its move i is sure to give.
func (s *Solver) raise(id table.ID, l *level, i int) {
	if lo, value := s.Known(l.ids[i]).Before(l.moves.Note(i)).Lo, s.values.At(int(id)); lo > value.Lo {
		value.Lo, s.nodes.At(int(id)).proof = lo, l.ids[i]
	}
}
