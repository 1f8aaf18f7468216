package retro

import (
	"errors"
	"math"

	"zet/stdlib/internal/search/graph"
	"zet/stdlib/internal/table"
)

// components calls visit with each strongly connected component of r, after all those that it
// leads to. This is Tarjan's algorithm. The region that visit gets is valid only during the call.
func (s *Solver) components(r *region, visit func(members *region) error) error {
	type call struct{ v, next, order int32 }
	var (
		calls          table.Stack[call]
		stack, members region
		low            table.Column[int32] // by place; 0 before a node is reached
		clock          int32
	)
	lowOf := func(v int32) *int32 { return low.At(int(s.nodes.At(int(v)).place)) }
	reach := func(v int32) {
		clock++
		*lowOf(v) = clock
		calls.Push(call{v: v, order: clock})
		stack.Push(v)
	}
	for i := range r.Len {
		if v := r.Get(i); s.nodes.At(int(v)).place != 0 && *lowOf(v) == 0 {
			reach(v)
		}
		for calls.Len > 0 {
			if err := s.g.Budget.Err(); err != nil {
				return err
			}
			c := calls.Top()
			if n := s.nodes.At(int(c.v)); c.next < n.count {
				switch w := int32(s.edges.Get(int(n.first) + int(c.next)).to()); {
				case s.nodes.At(int(w)).place == 0:
					c.next++
				case *lowOf(w) == 0:
					reach(w)
				default:
					*lowOf(c.v) = min(*lowOf(c.v), *lowOf(w))
					c.next++
				}
				continue
			}
			if calls.Pop(); *lowOf(c.v) < c.order {
				continue
			}
			for members.Len = 0; members.Len == 0 || *members.Top() != c.v; {
				members.Push(stack.Pop())
				*lowOf(*members.Top()) = math.MaxInt32
			}
			if err := visit(&members); err != nil {
				return err
			}
		}
	}
	return nil
}

// Cyclic reports whether the moves explored so far lead from id to a cycle.
func (s *Solver) Cyclic(id table.ID) (bool, error) {
	var r region
	defer s.release(&r)
	include := func(v int) {
		if n := s.nodes.At(v); n.place == 0 {
			r.Push(int32(v))
			n.place = int32(r.Len)
		}
	}
	include(s.node(id))
	for i := 0; i < r.Len; i++ {
		n := s.nodes.At(int(r.Get(i)))
		for j := range int(n.count) {
			to := s.edges.Get(int(n.first) + j).to()
			if to == int(r.Get(i)) {
				return true, nil
			}
			include(to)
		}
	}
	err := s.components(&r, func(members *region) error {
		if members.Len > 1 {
			return graph.ErrCycle
		}
		return nil
	})
	if errors.Is(err, graph.ErrCycle) {
		return true, nil
	}
	return false, err
}
