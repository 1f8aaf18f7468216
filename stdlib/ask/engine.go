package ask

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync/atomic"

	"zet/interp/game"
)

// An Engine answers one question at a time, and keeps what it has solved for the next.
// The zero Engine is ready to use.
type Engine struct {
	budget game.Budget
	kept   []*loaded // the most recently used is last
	busy   atomic.Bool

	// Progress over a question's own cases, which says more than that of the solver within one.
	done, total atomic.Int64
}

// A call is a Request being answered.
type call struct {
	Request
	engine *Engine
	budget *game.Budget
	sinks  []sink
	last   *subject // the most recently loaded, to explain a fault
}

// Ask answers the named question. After a *game.Limit, the outputs hold what was established.
func (e *Engine) Ask(ctx context.Context, name string, r Request) error {
	for questions := Questions(); len(questions) > 0; questions = questions[1:] {
		if q := questions[0]; q.Name == name {
			return e.answer(ctx, q, r)
		} else if strings.HasPrefix(name, q.Name+" ") {
			questions = append(questions, q.Variants()...)
		}
	}
	return fmt.Errorf("there is no question %q", name)
}

func (e *Engine) answer(ctx context.Context, q Question, r Request) error {
	if err := checkFlags(r.Flags, slices.Concat(q.Flags, CommonFlags())); err != nil {
		return err
	}
	limits, err := Limits(r.Flags)
	if err != nil {
		return err
	}
	if q.unlimited {
		limits = game.Limits{}
	}
	c := &call{Request: r, engine: e, budget: &e.budget}
	if c.Notes == nil {
		c.Notes = io.Discard
	}
	for _, out := range r.Outputs {
		if out.Format != Text && !slices.Contains(q.Formats, out.Format) {
			return fmt.Errorf("%s has no --%s", q.Name, out.Format)
		}
		c.sinks = append(c.sinks, newSink(out))
	}
	if !e.busy.CompareAndSwap(false, true) {
		return errors.New("a question cannot be asked from inside another")
	}
	defer e.busy.Store(false)
	defer e.budget.Start(ctx, limits)()
	c.progress(0, 0)

	err = c.addTrail(q.ask(c))
	if limit, ok := errors.AsType[*game.Limit](err); ok && limit.Resource == game.Memory {
		e.kept = nil
	}
	if failed := c.flush(); failed != nil {
		return failed
	}
	return err
}

// Status says how far the current question is. A total of 0 is unknown.
// It may be called from any goroutine.
func (e *Engine) Status() (positions, done, total int64) {
	positions, done, total = e.budget.Status()
	if cases := e.total.Load(); cases > 1 {
		return positions, e.done.Load(), cases
	}
	return positions, done, total
}

// progress reports how many of the question's cases are done.
func (c *call) progress(done, total int64) {
	c.engine.done.Store(done)
	c.engine.total.Store(total)
}
