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
	root  []byte
	began int64 // the graph's work before the question
	first int   // its positions before the question
	due   int64 // the work at which to observe next

	sizes   []float64 // the largest position seen, at each observation
	longest int       // the longest key seen
	runaway bool      // positions have outgrown the root, and keep getting larger
}

func (p *patience) reset(g *graph.Graph, root []byte) {
	*p = patience{g: g, root: root, began: g.Work, first: g.Table.Len(), sizes: p.sizes[:0]}
	g.Trail.Reset()
}

func (p *patience) spent() int64 { return p.g.Work - p.began }

// interval is the work to do before looking in again.
func (p *patience) interval() int64 {
	least := int64(1 << 12)
	if limit := p.g.Budget.Limits().Positions; limit > 0 {
		least = min(least, max(16, limit/4))
	}
	return max(least, min(p.due-p.spent(), 1<<20))
}

// observe looks at the latest positions, and sets runaway. It is due again when the work has doubled.
func (p *patience) observe() {
	n, largest := len(p.sizes), p.size(p.root)
	if n > 0 {
		largest = p.sizes[n-1]
	}
	for _, id := range p.g.Trail.Sample() {
		key := p.g.Table.Key(id)
		largest, p.longest = max(largest, p.size(key)), max(p.longest, len(key))
	}
	p.sizes, p.due = append(p.sizes, largest), 2*p.spent()
	p.runaway = n >= 2 && largest >= 1.25*p.sizes[n-2] && largest > p.sizes[n-1]
}

func (p *patience) size(key []byte) float64 {
	pos, _ := p.g.Position(key)
	size := float64(len(pos))
	numbers(pos, func(x int64) { size += math.Abs(float64(x)) })
	return size
}

// over reports whether a runaway search has gone further than a game with an end is likely to take
// it: by that many positions, or to far longer ones.
func (p *patience) over(positions int) bool {
	long := p.longest >= 64+16*len(p.root)
	return p.g.Table.Len()-p.first > positions || long && p.spent() >= 1<<23 || p.spent() >= 1<<31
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
