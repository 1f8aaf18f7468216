package search

import (
	"zet/interp/game"
	"zet/stdlib/internal/space"
	"zet/stdlib/internal/table"
)

// Count gives the number of keys that can be reached from pos, its own included. With an error, it
// gives the number found so far.
func Count(p *space.Problem, pos game.Pos, player int) (int64, error) {
	w, err := NewWalk(p)
	if err != nil {
		return 0, err
	}
	err = w.From(pos, player, nil)
	return int64(w.Table.Len()), err
}

// A Walk visits reachable keys, each once, in a game with or without chance.
type Walk struct {
	*space.Space
	Table *table.Table // the keys found, numbered in the order of their visits

	visited int
	moves   game.Moves
	ids     []table.ID
}

// A Visit is told of a key, what can happen there, and the number of each destination. It may use
// the Walk's Space. Moves and to are valid only during the call. An error ends the walk.
type Visit func(id table.ID, moves *game.Moves, to []table.ID) error

// NewWalk gives a Walk that has visited nothing.
func NewWalk(p *space.Problem) (*Walk, error) {
	s, err := p.Open()
	if err != nil {
		return nil, err
	}
	return &Walk{Space: s, Table: table.New(p.Budget)}, nil
}

// From visits the keys that can be reached from pos and have not been visited yet: breadth first,
// with moves in the rules' order. Visit may be nil.
func (w *Walk) From(pos game.Pos, player int, visit Visit) error {
	key, err := w.Key(nil, pos, player)
	if err != nil {
		return err
	}
	_, _, err = w.Table.Add(key)
	for err == nil && w.visited < w.Table.Len() {
		err = w.step(visit)
	}
	return Explain(w.Problem, w.Table, err)
}

func (w *Walk) step(visit Visit) (err error) {
	id := table.ID(w.visited)
	if err := w.Budget.Err(); err != nil {
		return err
	}
	if err := w.Expand(w.Table.Key(id), &w.moves); err != nil {
		return err
	}
	w.ids = w.Table.FindAll(&w.moves, w.ids)
	for i, to := range w.ids {
		if to == table.None {
			if w.ids[i], _, err = w.Table.Add(w.moves.To(i)); err != nil {
				return err
			}
		}
	}
	w.visited++
	if visit == nil {
		return nil
	}
	return visit(id, &w.moves, w.ids)
}
