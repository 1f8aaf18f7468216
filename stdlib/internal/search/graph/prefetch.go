package graph

import (
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"zet/interp/game"
	"zet/stdlib/internal/space"
	"zet/stdlib/internal/table"
)

// Threads share only the calls of the rules and the reading of the table. One goroutine numbers
// the keys, in the order in which it would have done so alone.
const (
	warmUp    = 1 << 13 // the work done before any is shared
	batchWork = 1 << 16 // for each thread
	batchSize = 1 << 12 // positions, for each thread
	runWork   = 1 << 8
	opening   = 10 * time.Millisecond  // spent on batches before other copies of the rules are opened
	waking    = 100 * time.Microsecond // a shorter batch is not worth waking a thread for
	widthUnit = 1 << 8
)

// A batch is a run of positions whose moves are listed before they are asked for.
type batch struct {
	slots []slot
	next  int // the first slot not yet taken

	workers []*worker // the first has the Graph's own Space
	spent   time.Duration
	each    time.Duration // for a position in the last batch
}

type slot struct {
	id    table.ID
	edges Edges
	err   error
	late  bool // its keys are looked up with those of other slots
}

// A worker lists moves on one thread.
type worker struct {
	space *space.Space // nil until first needed
	keys  game.Moves
	ids   []table.ID
}

// Room says how many positions are worth giving to Prefetch now. It is 0 in a small search, and
// until the last batch has been taken.
func (g *Graph) Room() int {
	if g.Work < warmUp || g.batch.next < len(g.batch.slots) {
		return 0
	}
	if g.Threads <= 1 {
		return g.run()
	}
	return min(g.Threads, 16) * int(min(batchSize, 1+batchWork*widthUnit/max(1, g.width)))
}

// run is the number of positions that a worker takes at a time.
func (g *Graph) run() int { return int(1 + runWork*widthUnit/max(widthUnit, g.width)) }

// Prefetch lists the moves of ids on all threads. Look and Expand then answer at once, and just as
// they would have, if asked for those positions in that order. Prefetch(nil) drops what is left.
func (g *Graph) Prefetch(ids []table.ID) {
	b := &g.batch
	b.slots, b.next = slices.Grow(b.slots[:0], len(ids))[:len(ids)], 0
	if len(ids) == 0 {
		return
	}
	threads := 1
	if b.spent >= opening {
		threads = max(1, min(g.Threads, len(ids), int(b.each*time.Duration(len(ids))/waking)))
	}
	for len(b.workers) < threads {
		b.workers = append(b.workers, new(worker))
	}
	b.workers[0].space = g.Space
	if g.Threads <= 1 {
		g.fill(b.workers[0], ids, b.slots)
		return
	}
	var taken atomic.Int64
	run := min(g.run(), 1+len(ids)/(8*threads))
	work := func(w *worker) {
		if w.space == nil {
			w.space, _ = g.open() // if this fails, the other threads do the work
		}
		for w.space != nil {
			begin := int(taken.Add(int64(run))) - run
			if begin >= len(ids) {
				return
			}
			g.fill(w, ids[begin:min(begin+run, len(ids))], b.slots[begin:])
		}
	}
	var group sync.WaitGroup
	for _, w := range b.workers[1:threads] {
		group.Go(func() { work(w) })
	}
	began := time.Now()
	work(b.workers[0])
	took := time.Since(began)
	b.spent, b.each = b.spent+took, took*time.Duration(threads)/time.Duration(len(ids))
	group.Wait()
}

// fill lists the moves of ids. Where a position has few, its keys are looked up together with those
// of the others, since the table is much faster with many at once.
func (g *Graph) fill(w *worker, ids []table.ID, slots []slot) {
	w.keys.Reset()
	slots = slots[:len(ids)]
	for i, id := range ids {
		s := &slots[i]
		s.id, s.err, s.late = id, g.keys(w.space, id, &s.edges), false
		switch e := &s.edges; {
		case s.err != nil || e.found:
		case e.Len() >= 32 || len(e.Data) >= 1<<12:
			e.To = g.Table.FindAll(&e.Moves, e.To)
		default:
			for _, end := range e.Ends {
				w.keys.Ends = append(w.keys.Ends, uint32(len(w.keys.Data))+end)
			}
			w.keys.Data, s.late = append(w.keys.Data, e.Data...), true
		}
	}
	w.ids = g.Table.FindAll(&w.keys, w.ids)
	rest := w.ids
	for i := range slots {
		if e := &slots[i].edges; slots[i].late {
			e.To, rest = append(e.To[:0], rest[:e.Len()]...), rest[e.Len():]
		}
	}
}

// fetch is list, by way of the batch.
func (g *Graph) fetch(id table.ID, out *Edges) error {
	b := &g.batch
	if b.next == len(b.slots) || b.slots[b.next].id != id {
		return g.list(g.Space, id, out)
	}
	s := &b.slots[b.next]
	b.next++
	*out, s.edges = s.edges, *out
	return s.err
}
