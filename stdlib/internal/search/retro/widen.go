package retro

import (
	"math"

	"zet/interp/game"
	"zet/stdlib/internal/search/graph"
	"zet/stdlib/internal/table"
)

// Widen explores for about that much more work, nearest to the roots first and only where a value
// is open, or with timed a distance. Then it works out what follows. It reports whether there is
// more to explore. What a limit on positions cuts short is still worked out.
func (s *Solver) Widen(roots []table.ID, work int64, timed bool) (more bool, err error) {
	var r region
	defer s.release(&r)
	defer s.g.Prefetch(nil)
	for _, id := range roots {
		s.include(&r, s.node(id), timed)
	}
	stop := s.g.Work + work
	for i := 0; i < r.Len; i++ {
		n := s.nodes.At(int(r.Get(i)))
		if n.count == unexplored && s.g.Work < stop && err == nil {
			s.prefetch(&r, i)
			err = s.explore(n)
		}
		more = more || n.count == unexplored
		for j := range int(n.count) {
			s.include(&r, s.edges.Get(int(n.first)+j).to(), timed)
		}
		if stopped := s.g.Budget.Err(); stopped != nil {
			return false, stopped
		}
	}
	if failed := s.analyse(&r); err == nil {
		err = failed
	}
	return more, err
}

// A region is the nodes whose values are being worked out.
type region = table.Stack[int32]

func (s *Solver) include(r *region, v int, timed bool) {
	if n := s.nodes.At(v); n.place == 0 && !s.done(n, timed) {
		s.place(r, v)
	}
}

// place puts node v in r, unless it is there.
func (s *Solver) place(r *region, v int) {
	if n := s.nodes.At(v); n.place == 0 {
		r.Push(int32(v))
		n.place = int32(r.Len)
	}
}

func (s *Solver) release(r *region) {
	for r.Len > 0 {
		s.nodes.At(int(r.Pop())).place = 0
	}
}

// prefetch lists the moves of the unexplored nodes from place i on, in one batch.
func (s *Solver) prefetch(r *region, i int) {
	room := s.g.Room()
	if room == 0 || r.Len-i < 8 {
		return
	}
	for s.ids = s.ids[:0]; i < r.Len && len(s.ids) < room; i++ {
		if n := s.nodes.At(int(r.Get(i))); n.count == unexplored {
			s.ids = append(s.ids, n.id)
		}
	}
	s.g.Prefetch(s.ids)
}

func (s *Solver) explore(n *node) error {
	moves := &s.listed
	if err := s.g.Expand(n.id, moves); err != nil {
		if fault, ok := graph.Overflow(err); ok {
			n.count, s.Overflow = stuck, fault
			return nil
		}
		return err
	}
	if int64(s.edges.Len)+int64(moves.Len()) > math.MaxInt32 {
		return &game.Limit{Resource: game.Memory, Fixed: true, Cause: "retrograde analysis holds fewer than 2^31 moves"}
	}
	n.first, n.count = uint32(s.edges.Len), int32(moves.Len())
	for i, id := range moves.To {
		e, note := edge(s.node(id))<<1, moves.Note(i)
		if note.Again {
			e++
		}
		if note.Points != 0 {
			*s.points.At(s.edges.Len) = note.Points
		}
		s.edges.Push(e)
	}
	if n.count == 0 {
		n.values = [2]float64{moves.Score, moves.Score}
	}
	return nil
}
