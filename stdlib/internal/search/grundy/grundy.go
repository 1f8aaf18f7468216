// Package grundy finds Grundy values by the mex rule, searching every position depth first.
// So a value is given only where no cycle can be reached.
package grundy

import (
	"bytes"
	"slices"

	"zet/interp/game"
	"zet/stdlib/internal/search/graph"
	"zet/stdlib/internal/table"
)

// A mark is one more than a position's value, or else one of these.
const (
	fresh  = 0
	open   = -1 // on the path
	cyclic = -2 // a cycle can be reached
)

// A Solver remembers the values that it has found.
type Solver struct {
	g      *graph.Graph
	misere bool

	marks  []int32 // by position
	path   table.Stack[table.ID]
	levels [graph.Levels]level

	moves game.Moves
	ids   []table.ID
	seen  []byte
}

// A level holds the moves of one position on the path.
type level struct {
	owner   table.ID   // plus 1
	values  []int32    // of the moves that had one
	pending []table.ID // the other moves: a position, or ^n and then the n parts of a sum
	waiting int        // pending[waiting:] have their values by now
}

// Normal gives a solver for normal play, which values a sum by the XOR of its parts.
func Normal(g *graph.Graph) *Solver { return &Solver{g: g} }

// Misere gives a solver for misère Grundy values: an end counts 1, and a sum is searched whole.
func Misere(g *graph.Graph) *Solver { return &Solver{g: g, misere: true} }

// Known gives the value of key if that takes no search.
func (s *Solver) Known(key []byte) (value int32, ok bool) {
	for part := range s.parts(key) {
		id, _ := s.g.Table.Find(part)
		v, ok := s.Of(id)
		if !ok {
			return 0, false
		}
		value ^= v
	}
	return value, true
}

// Of gives the value of one position, if it has been found.
func (s *Solver) Of(id table.ID) (value int32, ok bool) {
	if uint(id) >= uint(len(s.marks)) {
		return 0, false
	}
	return s.marks[id] - 1, s.marks[id] > 0
}

// Value gives the value of key, or graph.ErrCycle.
func (s *Solver) Value(key []byte) (value int32, err error) {
	for part := range s.parts(key) {
		id, err := s.add(part)
		if err != nil {
			return 0, err
		}
		if err := s.search(id); err != nil {
			s.unwind(fresh)
			return 0, err
		}
		value ^= s.marks[id] - 1
	}
	return value, nil
}

func (s *Solver) splits(key []byte) bool { return !s.misere && game.Pos(key).Kind() == game.Sum }

func (s *Solver) parts(key []byte) func(func(game.Pos) bool) {
	return func(yield func(game.Pos) bool) {
		if s.splits(key) {
			game.Pos(key).Items()(yield)
		} else {
			yield(key)
		}
	}
}

func (s *Solver) add(key []byte) (table.ID, error) {
	id, _, err := s.g.Table.Add(key)
	if more := int(id) + 1 - len(s.marks); err == nil && more > 0 {
		if err = table.Grow(s.g.Budget, &s.marks, more); err == nil {
			s.marks = s.marks[:cap(s.marks)]
		}
	}
	return id, err
}

func (s *Solver) search(root table.ID) error {
	if err := s.enter(root); err != nil {
		return err
	}
	for s.path.Len > 0 {
		id, l := *s.path.Top(), &s.levels[s.path.Len%graph.Levels]
		if l.owner != id+1 {
			if err := s.expand(id, l); err != nil {
				return err
			}
		}
		// The last move goes first: rules tend to list small steps first, and large ones keep the path short.
		for l.waiting > 0 && (l.pending[l.waiting-1] < 0 || s.marks[l.pending[l.waiting-1]] > 0) {
			l.waiting--
		}
		if l.waiting == 0 {
			s.marks[s.path.Pop()] = s.mex(l) + 1
		} else if err := s.enter(l.pending[l.waiting-1]); err != nil {
			return err
		}
	}
	return nil
}

func (s *Solver) enter(id table.ID) error {
	switch s.marks[id] {
	case open, cyclic:
		s.unwind(cyclic)
		return graph.ErrCycle
	case fresh:
		s.marks[id] = open
		s.path.Push(id)
	}
	return nil
}

func (s *Solver) unwind(mark int32) {
	for s.path.Len > 0 {
		s.marks[s.path.Pop()] = mark
	}
}

func (s *Solver) expand(id table.ID, l *level) error {
	l.owner, l.pending = 0, l.pending[:0]
	if err := s.g.Expand(id, &s.moves); err != nil {
		return err
	}
	s.ids = s.g.Table.FindAll(&s.moves, s.ids)
	values := slices.Grow(l.values[:0], len(s.ids))
	for i, to := range s.ids {
		if value, ok := s.Of(to); ok {
			values = append(values, value)
		} else if err := s.postpone(s.moves.To(i), l); err != nil {
			return err
		}
	}
	l.owner, l.values, l.waiting = id+1, values, len(l.pending)
	return nil
}

func (s *Solver) postpone(key game.Pos, l *level) error {
	if s.splits(key) {
		count, _ := key.Len()
		l.pending = append(l.pending, ^table.ID(count))
	}
	for part := range s.parts(key) {
		id, err := s.add(part)
		if err != nil {
			return err
		}
		l.pending = append(l.pending, id)
	}
	return nil
}

// mex gives the least value that none of the moves in l has.
func (s *Solver) mex(l *level) int32 {
	for rest := l.pending; len(rest) > 0; {
		count, value := table.ID(1), int32(0)
		if rest[0] < 0 {
			count, rest = ^rest[0], rest[1:]
		}
		for _, part := range rest[:count] {
			value ^= s.marks[part] - 1
		}
		l.values, rest = append(l.values, value), rest[count:]
	}
	n := len(l.values)
	if n == 0 && s.misere {
		return 1
	}
	seen := slices.Grow(s.seen[:0], n+1)[:n+1]
	clear(seen)
	for _, value := range l.values {
		if uint(value) < uint(len(seen)) {
			seen[value] = 1
		}
	}
	s.seen = seen
	return int32(bytes.IndexByte(seen, 0))
}
