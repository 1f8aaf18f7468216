package octal

import (
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"zet/stdlib/internal/heap/scan"
)

const (
	calmHeaps = 1024    // threads are used once this many heaps in a row have been common
	legBytes  = 1 << 16 // the marks of one leg
)

// A relay shares heaps among threads, on the bet that all are common (after J. P. Grossman).
// A thread takes a leg of heaps and marks the splits whose larger part has a value already. When the
// legs before it are guessed, it marks the few other splits, guesses that each value is the least
// missing common one, and hands on. Then it checks its guesses. All that follows a wrong guess is
// thrown away, so the values never depend on the threads.
type relay struct {
	*sparse
	leg int // heaps

	taken   atomic.Int64 // the heaps below this are given out
	guessed atomic.Int64 // and those below this have a guess
	end     atomic.Int64 // the first heap that is not wanted, or whose guess cannot be trusted

	mu    sync.Mutex
	moved sync.Cond // guessed or end has
}

func (s *sparse) worthSharing(to int) bool {
	n := len(s.g)
	return s.threads > 1 && s.mask != 0 && to-n >= calmHeaps && n >= 4*calmHeaps &&
		(len(s.rareHeaps) == 0 || n-int(s.rareHeaps[len(s.rareHeaps)-1]) > calmHeaps)
}

// share extends the values towards to. It stops before a rare heap, or when the budget ends.
func (s *sparse) share(to int) {
	r := &relay{sparse: s, leg: max(16, min(128, legBytes/s.size))}
	r.moved.L = &r.mu
	r.taken.Store(int64(len(s.g)))
	r.guessed.Store(int64(len(s.g)))
	r.end.Store(int64(to))
	s.g = s.g[:to]
	var workers sync.WaitGroup
	for range min(s.threads, max(2, runtime.GOMAXPROCS(0))) {
		workers.Go(r.work)
	}
	workers.Wait()
	s.g = s.g[:r.end.Load()]
}

func (r *relay) work() {
	marks := make([]byte, r.leg*r.size+len(scan.Seen{}))
	w := r.own
	for {
		from := int(r.taken.Add(int64(r.leg))) - r.leg
		to := min(from+r.leg, int(r.end.Load()))
		if from >= to {
			return
		}
		if r.budget.Err() != nil {
			r.stopAt(from)
			return
		}
		r.run(&w, marks, from, to)
	}
}

// run does one leg.
func (r *relay) run(w *searcher, marks []byte, from, to int) {
	seen := func(n int) *scan.Seen { return (*scan.Seen)(marks[(n-from)*r.size:]) }
	near, _ := slices.BinarySearch(r.rareHeaps, int32(to-int(r.guessed.Load())))
	clear(marks[:r.leg*r.size])
	for n := from; n < to; n++ {
		r.markRare(seen(n), n, near, len(r.rareHeaps))
	}
	if !r.await(from) {
		return
	}
	for n := from; n < to; n++ {
		r.markRare(seen(n), n, 0, near)
		r.markWhole(seen(n), n)
		r.g[n] = r.guess(seen(n), n)
	}
	r.announce(func() { r.guessed.Store(int64(to)) })
	for n := from; n < to; n++ {
		if v := r.mex(w, seen(n), n); v != int(r.g[n]) || !r.common(v, n) {
			r.stopAt(n)
			return
		}
	}
}

// guess gives the least common value that is not marked, if there is one.
func (r *relay) guess(seen *scan.Seen, n int) uint16 {
	for v, mark := range seen[:r.size] {
		if mark == 0 && r.common(v, n) {
			return uint16(v)
		}
	}
	return 0
}

// await waits until the heaps below n are guessed, and reports whether n is still wanted.
func (r *relay) await(n int) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	for r.guessed.Load() < int64(n) && int64(n) < r.end.Load() {
		r.moved.Wait()
	}
	return int64(n) < r.end.Load()
}

func (r *relay) stopAt(n int) {
	r.announce(func() { r.end.Store(min(r.end.Load(), int64(n))) })
}

func (r *relay) announce(change func()) {
	r.mu.Lock()
	change()
	r.mu.Unlock()
	r.moved.Broadcast()
}
