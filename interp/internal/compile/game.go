// Package compile runs a game's rule functions as machine code, by way of WebAssembly, and leaves
// to the interpreter each call that it cannot finish. See docs/compiler.md for the stages.
package compile

import (
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	lua "github.com/yuin/gopher-lua"

	"zet/interp/game"
	"zet/interp/internal/compile/front"
	"zet/interp/internal/compile/rt"
)

const (
	// hotWork is how much the interpreter does before the rules are compiled, in its own steps.
	// It takes about as long as compiling does.
	hotWork = 250_000
	// maxThaws is how often tables are thawed one by one.
	maxThaws = 2
)

// A Game is the compiled code of one game, which all its workers share.
type Game struct {
	input func() front.Input

	work    atomic.Int64
	program atomic.Pointer[program]
	ran     atomic.Bool // whether compiled code has finished a call
	redone  atomic.Bool // whether the interpreter has had to finish one

	mu        sync.Mutex
	loaded    *front.Input
	obstacles map[int]game.Obstacle // met while running, by step
}

// NewGame prepares to compile the game that input gives, which it calls at most once.
func NewGame(input func() front.Input) *Game {
	return &Game{input: input, obstacles: map[int]game.Obstacle{}}
}

// Compile compiles the rules now, and lists the obstacles in each step.
func (g *Game) Compile(b *game.Budget) ([][]game.Obstacle, error) {
	p := g.replace(nil, b, func(*front.Hints) bool { return true })
	if p == nil {
		return nil, b.Err()
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	obstacles := make([][]game.Obstacle, len(g.loaded.Steps))
	for step := range obstacles {
		if p.failure != nil {
			obstacles[step] = []game.Obstacle{*p.failure}
			continue
		}
		for _, o := range p.Obstacles[step] {
			if !slices.Contains(obstacles[step], o) {
				obstacles[step] = append(obstacles[step], o)
			}
		}
		if o, ok := g.obstacles[step]; ok && obstacles[step] == nil {
			obstacles[step] = []game.Obstacle{o}
		}
	}
	return obstacles, nil
}

// replace compiles anew with changed hints, unless old has been replaced already or nothing
// changes. It gives the program that is then in force.
func (g *Game) replace(old *program, b *game.Budget, change func(*front.Hints) bool) *program {
	g.mu.Lock()
	defer g.mu.Unlock()
	if p := g.program.Load(); p != old {
		return p
	}
	if g.loaded == nil {
		g.loaded = new(g.input())
	}
	in := *g.loaded
	if !change(&in.Hints) {
		return old
	}
	in.State.Watch(b)
	p := build(in)
	in.State.Watch(nil)
	if b.Err() != nil { // constants may have been left unevaluated
		return old
	}
	*g.loaded = in
	g.program.Store(p)
	return p
}

// revise corrects the guess that made p give up, if it was one.
func (g *Game) revise(p *program, b *game.Budget, why failure) *program {
	return g.replace(p, b, func(h *front.Hints) bool {
		switch {
		case why.reason == rt.Overflow && !h.Wide:
			h.Wide = true
		case why.reason == rt.Text && !h.Coerce:
			h.Coerce = true
		case why.reason == rt.Frozen && len(h.Thawed) < maxThaws:
			thawed := map[*lua.LTable]bool{p.Tables[why.culprit]: true}
			maps.Copy(thawed, h.Thawed)
			h.Thawed = thawed
		case why.reason == rt.Frozen && !h.AllThawed:
			h.AllThawed = true
		default:
			return false
		}
		return true
	})
}

// record notes that the interpreter has finished a call on which compiled code gave up.
func (g *Game) record(step int, o game.Obstacle) {
	g.redone.Store(true)
	g.mu.Lock()
	defer g.mu.Unlock()
	if _, ok := g.obstacles[step]; !ok {
		g.obstacles[step] = o
	}
}

func (g *Game) method() string {
	switch p := g.program.Load(); {
	case p == nil || p.failure != nil || g.redone.Load() && !g.ran.Load():
		return "interpreted"
	case g.redone.Load():
		return "partly compiled"
	}
	return "compiled"
}
