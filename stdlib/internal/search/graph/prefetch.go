package graph

import (
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"zet/stdlib/internal/space"
	"zet/stdlib/internal/table"
)

// Threads share only the calls of the rules and the reading of the table. One goroutine numbers
// the keys, in the order in which it would have done so alone.
const (
	warmUp    = 1 << 13                // the work done before any is shared
	batchWork = 1 << 16                // for each thread
	batchSize = 1 << 12                // positions, for each thread
	opening   = 10 * time.Millisecond  // spent on batches before other copies of the rules are opened
	waking    = 100 * time.Microsecond // a shorter batch is not worth waking a thread for
	widthUnit = 1 << 8
)

// A batch is a run of positions whose moves are listed before they are asked for.
type batch struct {
	slots []slot
	next  int // the first slot not yet taken

	helpers []*space.Space // nil until first needed
	spent   time.Duration
	each    time.Duration // for a position in the last batch
}

type slot struct {
	id    table.ID
	edges Edges
	err   error
}

// Room says how many positions are worth giving to Prefetch now. It is 0 with one thread, in a
// small search, and until the last batch has been taken.
func (g *Graph) Room() int {
	if g.Threads <= 1 || g.Work < warmUp || g.batch.next < len(g.batch.slots) {
		return 0
	}
	return min(g.Threads, 16) * int(min(batchSize, 1+batchWork*widthUnit/max(1, g.width)))
}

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
	var taken atomic.Int64
	run := 1 + len(ids)/(32*threads)
	work := func(s *space.Space) {
		for {
			end := int(taken.Add(int64(run)))
			if end-run >= len(ids) {
				return
			}
			for i := end - run; i < min(end, len(ids)); i++ {
				b.slots[i].id, b.slots[i].err = ids[i], g.list(s, ids[i], &b.slots[i].edges)
			}
		}
	}
	for len(b.helpers) < threads-1 {
		b.helpers = append(b.helpers, nil)
	}
	var group sync.WaitGroup
	for i := range threads - 1 {
		group.Go(func() {
			if b.helpers[i] == nil {
				// If this fails, the other threads do the work.
				b.helpers[i], _ = g.open()
			}
			if b.helpers[i] != nil {
				work(b.helpers[i])
			}
		})
	}
	began := time.Now()
	work(g.Space)
	took := time.Since(began)
	b.spent, b.each = b.spent+took, took*time.Duration(threads)/time.Duration(len(ids))
	group.Wait()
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
