// Package compile runs a game's rule functions as machine code, by way of WebAssembly, and leaves
// to the interpreter each call that it cannot finish. See docs/compiler.md for the stages.
package compile

import (
	"maps"
	"sync"
	"sync/atomic"

	lua "github.com/yuin/gopher-lua"

	"zet/interp/game"
	"zet/interp/internal/compile/front"
	"zet/interp/internal/compile/rt"
)

// Rules are compiled once they have been interpreted for about as long as that will take, so that
// it adds nothing to a small question. Both are counted in steps of the interpreter, and not timed.
const (
	hotWork     = 250_000 // before they are translated
	workPerByte = 40      // of WebAssembly, before that becomes machine code
)

// maxThaws is how often tables are thawed one by one.
const maxThaws = 2

// A Game is the compiled code of one game, which all its workers share.
type Game struct {
	work, needed atomic.Int64
	program      atomic.Pointer[program]
	ran          atomic.Bool // whether compiled code has finished a call
	redone       atomic.Bool // whether the interpreter has had to finish one

	mu      sync.Mutex
	input   func() front.Input
	hints   front.Hints
	draft   *program        // translated, and waiting to be worth linking
	mishaps map[int]*mishap // the first in each step
}

// NewGame prepares to compile the game that input gives, which it calls at most once.
func NewGame(input func() front.Input) *Game {
	g := &Game{input: sync.OnceValue(input), mishaps: map[int]*mishap{}}
	g.needed.Store(hotWork)
	return g
}

// heat counts work that the interpreter has done.
func (g *Game) heat(work int64, b *game.Budget) {
	if g.work.Add(work) >= g.needed.Load() {
		g.mu.Lock()
		defer g.mu.Unlock()
		g.compile(b, false)
	}
}

// compile makes the first program, if that is worth it or is to be done anyway. Its caller holds mu.
func (g *Game) compile(b *game.Budget, anyway bool) *program {
	if p := g.program.Load(); p != nil {
		return p
	}
	if g.draft == nil {
		if g.draft = g.translate(b, g.hints); g.draft == nil {
			return nil
		}
		g.needed.Store(max(hotWork, workPerByte*int64(len(g.draft.code))))
	}
	if anyway || g.work.Load() >= g.needed.Load() {
		g.program.Store(g.draft.link())
		g.draft = nil
	}
	return g.program.Load()
}

// translate gives nil if the budget has stopped, since constants may then be missing.
func (g *Game) translate(b *game.Budget, hints front.Hints) *program {
	in := g.input()
	in.Hints = hints
	in.State.Watch(b)
	defer in.State.Watch(nil)
	if p := translate(in); b.Err() == nil {
		return p
	}
	return nil
}

// revise corrects the guess that made p give up, if it was one, and gives the program that is then in force.
func (g *Game) revise(p *program, b *game.Budget, why failure) *program {
	g.mu.Lock()
	defer g.mu.Unlock()
	switch h := g.hints; {
	case g.program.Load() != p:
	case why.reason == rt.Overflow && !h.Wide:
		h.Wide = true
		g.replace(b, h)
	case why.reason == rt.Varied && !h.Varied:
		h.Varied = true
		g.replace(b, h)
	case why.reason == rt.Text && !h.Coerce:
		h.Coerce = true
		g.replace(b, h)
	case why.reason == rt.Frozen && !h.AllThawed:
		h.AllThawed, h.Thawed = len(h.Thawed) == maxThaws, map[*lua.LTable]bool{p.Tables[why.culprit]: true}
		maps.Copy(h.Thawed, g.hints.Thawed)
		g.replace(b, h)
	}
	return g.program.Load()
}

func (g *Game) replace(b *game.Budget, hints front.Hints) {
	if p := g.translate(b, hints); p != nil {
		g.hints = hints
		g.program.Store(p.link())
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
