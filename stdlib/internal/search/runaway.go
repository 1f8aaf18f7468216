package search

import (
	"errors"
	"math"

	"zet/interp/game"
	"zet/stdlib/internal/search/graph"
	"zet/stdlib/internal/space"
	"zet/stdlib/internal/table"
)

// patience follows the work on one question, and guesses whether it will ever end. The guess
// decides only how work is shared and when it stops, never an answer.
type patience struct {
	g     *graph.Graph
	began int64     // the graph's work before the question
	sizes []float64 // the largest position seen, at each observation
}

func (p *patience) reset(g *graph.Graph) {
	p.g, p.began, p.sizes = g, g.Work, p.sizes[:0]
	g.Trail.Reset()
}

func (p *patience) spent() int64 { return p.g.Work - p.began }

// interval is the work to do before the next observation: as much again as so far.
func (p *patience) interval() int64 {
	least := int64(1 << 12)
	if limit := p.g.Budget.Limits().Positions; limit > 0 {
		least = min(least, max(16, limit/4))
	}
	return max(least, p.spent())
}

// observe looks at the newest positions, and reports whether positions keep getting larger.
func (p *patience) observe() bool {
	n, largest := len(p.sizes), 0.0
	if n > 0 {
		largest = p.sizes[n-1]
	}
	for _, id := range p.g.Trail.Sample() {
		pos, _ := p.g.Position(p.g.Table.Key(id))
		size := float64(len(pos))
		numbers(pos, func(x int64) { size += math.Abs(float64(x)) })
		largest = max(largest, size)
	}
	p.sizes = append(p.sizes, largest)
	return n >= 2 && largest >= 1.25*p.sizes[n-2] && largest > p.sizes[n-1]
}

// sample visits a few dozen of the positions numbered from begin to before end.
func sample(p *space.Problem, t *table.Table, begin, end int, visit func(game.Pos)) {
	for id := end - 1; id >= begin; id -= 1 + (end-begin)/61 {
		pos, _ := p.Position(t.Key(table.ID(id)))
		visit(pos)
	}
}

// numbers visits the integers in pos.
func numbers(pos game.Pos, visit func(int64)) {
	switch pos.Kind() {
	case game.Int:
		visit(pos.Int())
	case game.Table, game.Sum:
		for item := range pos.Items() {
			numbers(item, visit)
		}
		for _, value := range pos.Fields() {
			numbers(value, visit)
		}
	}
}

func (s *searcher) explain(err error) error { return Explain(s.Problem, s.Table, err) }

// Explain adds a hint to a limit that stopped a search on its way down through the negative
// numbers. The keys of the search are in t. Any other error is returned as it is.
func Explain(p *space.Problem, t *table.Table, err error) error {
	if err == nil {
		return nil
	}
	limit, ok := errors.AsType[*game.Limit](err)
	if !ok || limit.Hint != "" {
		return err
	}
	least := func(begin, end int) (least int64, at game.Pos) {
		sample(p, t, begin, end, func(pos game.Pos) {
			numbers(pos, func(x int64) {
				if x < least {
					least, at = x, pos
				}
			})
		})
		return least, at
	}
	early, _ := least(0, t.Len()/4)
	late, at := least(t.Len()/4, t.Len())
	if late > -10 || late > early+early/4 {
		return err
	}
	text := "negative numbers"
	if len(at) <= 64 {
		text += ", as far as " + at.String()
	}
	hinted := *limit
	hinted.Hint = "the search ran away through " + text + ": do the rules forget to stop at zero?"
	return &hinted
}
