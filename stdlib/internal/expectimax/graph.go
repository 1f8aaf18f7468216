package expectimax

import (
	"cmp"
	"math"

	"zet/interp/game"
	"zet/stdlib/internal/number"
	"zet/stdlib/internal/scc"
	"zet/stdlib/internal/space"
	"zet/stdlib/internal/table"
)

// rules give a graph its edges. A *space.Space is one.
type rules interface {
	Key(dst []byte, pos game.Pos, player int) ([]byte, error)
	Expand(key []byte, out *game.Moves) error
	Position(key []byte) (pos game.Pos, player int)
	Options(pos game.Pos, player int) (space.Options, error)
}

// A graph holds every position that can be reached from those asked about, and all their moves.
type graph struct {
	scc.Graph
	budget *game.Budget
	rules  rules
	keys   *table.Table
	prefer int // 1 if the player on move maximises, otherwise −1

	turn   []game.Turn
	detail []int32 // for each edge its index in notes
	notes  []game.Note
	recent [256]int32 // notes that were seen lately, by hash: most games have only a few
	end    []int32    // for each node where play has ended, its index in ends
	ends   []end
	endAt  map[end]int32
	whole  bool // all points and scores are integers

	moves game.Moves
}

type end struct {
	score float64
	name  string
}

func newGraph(p *space.Problem, r rules) *graph {
	g := &graph{
		Graph: scc.Graph{First: []int32{0}}, budget: p.Budget, rules: r, keys: table.New(p.Budget),
		prefer: 1, notes: []game.Note{{}}, endAt: map[end]int32{}, whole: true,
	}
	if p.Info.Minimize {
		g.prefer = -1
	}
	return g
}

func (g *graph) note(e int32) *game.Note { return &g.notes[g.detail[e]] }

// explore adds key and all that it leads to. It adds about room moves at most, unless room is 0.
// After an error the graph is of no more use.
func (g *graph) explore(key []byte, room int64) (int32, error) {
	held := len(g.To)
	root, _, err := g.keys.Add(key)
	for err == nil && g.Len() < g.keys.Len() {
		if room > 0 && int64(len(g.To)-held) > room {
			return 0, number.ErrCostly
		}
		if err = g.rules.Expand(g.keys.Key(int32(g.Len())), &g.moves); err == nil {
			err = g.record(&g.moves)
		}
	}
	return root, err
}

func (g *graph) record(moves *game.Moves) error {
	if err := g.grow(moves.Len()); err != nil {
		return err
	}
	for i := range moves.Len() {
		to, _, err := g.keys.Add(moves.To(i))
		if err != nil {
			return err
		}
		g.To, g.detail = append(g.To, to), append(g.detail, g.intern(moves.Note(i)))
	}
	at := int32(0)
	if moves.Turn == game.Ended {
		at = g.internEnd(end{moves.Score, moves.Ending})
	}
	g.First, g.turn, g.end = append(g.First, int32(len(g.To))), append(g.turn, moves.Turn), append(g.end, at)
	return g.budget.Err()
}

func (g *graph) grow(edges int) error {
	// A component may be doubled, and each of its nodes gain an edge.
	if len(g.To)+edges >= 1<<29 {
		return &game.Limit{Resource: game.Positions, Cause: "a game of chance holds fewer than 2^29 moves"}
	}
	b := g.budget
	return cmp.Or(table.Grow(b, &g.To, edges), table.Grow(b, &g.detail, edges), table.Grow(b, &g.notes, edges),
		table.Grow(b, &g.First, 1), table.Grow(b, &g.turn, 1), table.Grow(b, &g.end, 1))
}

func (g *graph) intern(n game.Note) int32 {
	hash := (math.Float64bits(n.Points)>>40 + uint64(n.Weight)) * 0x9E3779B97F4A7C15 >> 57 << 1
	if n.Again {
		hash++
	}
	if slot := &g.recent[hash]; g.notes[*slot] != n {
		*slot, g.notes = int32(len(g.notes)), append(g.notes, n)
		g.whole = g.whole && isWhole(n.Points)
	}
	return g.recent[hash]
}

func (g *graph) internEnd(e end) int32 {
	at, ok := g.endAt[e]
	if !ok {
		at, g.ends = int32(len(g.ends)), append(g.ends, e)
		g.endAt[e], g.whole = at, g.whole && isWhole(e.score)
	}
	return at
}

// isWhole reports whether x is an integer that Lua cannot have rounded.
func isWhole(x float64) bool { return x == math.Trunc(x) && math.Abs(x) <= game.MaxInt }

// sign turns a value after a move into a value for the player who made it.
func sign(n *game.Note) int8 {
	if n.Again {
		return 1
	}
	return -1
}
