package octal

import (
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"zet/stdlib/internal/heap/scan"
)

const (
	calmHeaps   = 2048    // a sprint needs this many common heaps in a row before it
	sprintHeaps = 1 << 16 // the longest sprint
	legHeaps    = 128     // the longest leg
)

// calmFor is the number of heaps since the last rare one.
func (s *sparse) calmFor() int {
	if len(s.rareHeaps) == 0 {
		return len(s.g)
	}
	return len(s.g) - int(s.rareHeaps[len(s.rareHeaps)-1])
}

// calm reports whether a sprint towards to is a good bet.
func (s *sparse) calm(to int) bool {
	return s.mask != 0 && to-len(s.g) >= calmHeaps/4 && s.calmFor() > calmHeaps+len(s.digits) && len(s.g) > 4*calmHeaps
}

// sprint extends the values towards to on the bet that no heap will be rare (after J. P. Grossman).
// It first guesses that each value is the least common one that is not an option, and then checks
// that every rare value below it is one. Both steps are shared among the threads. All that follows a
// wrong guess is thrown away, so the values never depend on the threads. It reports whether the bet held.
func (s *sparse) sprint(to int) bool {
	from := len(s.g)
	if length := min(s.calmFor()/2, sprintHeaps); to-from > length+length/4 {
		to = from + length
	}
	s.prepareWitnesses()
	s.g = s.g[:to]
	end := s.check(from, s.guess(from, to))
	s.g = s.g[:end]
	return end == to
}

// share runs work on every thread.
func (s *sparse) share(work func()) {
	var others sync.WaitGroup
	for range min(s.threads, max(2, runtime.GOMAXPROCS(0))) - 1 {
		others.Go(work)
	}
	work()
	others.Wait()
}

// A relay shares the guessing. A thread takes a leg of heaps, and marks the splits whose larger part
// has a value already. When the legs before it are done, it marks the few others, guesses, and hands on.
type relay struct {
	*sparse
	leg, stride int       // the heaps of a leg, and the bytes of marks for each
	blank       [2][]byte // for even and odd heaps: all rare values marked

	taken   atomic.Int64 // the heaps below this are given out
	guessed atomic.Int64 // and those below this have a guess
	stopped atomic.Bool

	mu    sync.Mutex
	moved sync.Cond // guessed or stopped has
}

// guess fills in the heaps from from towards to, and gives the first that it left.
func (s *sparse) guess(from, to int) int {
	r := &relay{sparse: s, leg: max(16, min(legHeaps, 1<<17/s.size)), stride: s.size + 64}
	for n := range r.blank {
		r.blank[n] = make([]byte, s.size)
		for v := range s.size {
			if !s.common(v, n) {
				r.blank[n][v] = 1
			}
		}
	}
	r.moved.L = &r.mu
	r.taken.Store(int64(from))
	r.guessed.Store(int64(from))
	s.share(func() {
		marks := make([]byte, r.leg*r.stride+len(scan.Seen{}))
		for {
			start := int(r.taken.Add(int64(r.leg))) - r.leg
			if start >= to || !r.run(marks, start, min(start+r.leg, to)) {
				return
			}
		}
	})
	return int(r.guessed.Load())
}

// run does one leg, and reports whether the relay goes on.
func (r *relay) run(marks []byte, from, to int) bool {
	seen := func(n int) *scan.Seen { return (*scan.Seen)(marks[(n-from)*r.stride:]) }
	known := int(r.guessed.Load())
	var near [legHeaps]int // for each heap, how many rare heaps leave a part that is not known yet
	for n := from; n < to; n += 4 {
		far, _ := slices.BinarySearch(r.rareHeaps, int32(n+4-known))
		rows := [4]*scan.Seen{seen(n), seen(n + 1), seen(n + 2), seen(n + 3)}
		for i, row := range rows {
			copy(row[:], r.blank[(n+i)&1])
			near[n-from+i] = far
		}
		if n+4 > to {
			near[n-from], near[n-from+1], near[n-from+2] = len(r.rareHeaps), len(r.rareHeaps), len(r.rareHeaps)
			break
		}
		for _, sp := range r.splits {
			scan.MarkHeaps4(&rows, r.g[:n+3-sp.take], r.rareHeaps[far:], r.rareValues[far:])
		}
	}
	if !r.await(from) {
		return false
	}
	n := from
	for ; n < to; n++ {
		r.markRare(seen(n), n, 0, near[n-from])
		r.markWhole(seen(n), n)
		v := r.unseen(seen(n), 0)
		if v == r.size {
			break
		}
		r.g[n] = uint16(v)
	}
	return r.handOn(n, n < to || r.budget.Err() != nil)
}

// await waits until the heaps below n are guessed, and reports whether that came about.
// It looks for a short while before it sleeps, since waking takes about as long as a leg.
func (r *relay) await(n int) bool {
	waiting := func() bool { return r.guessed.Load() < int64(n) && !r.stopped.Load() }
	for spins := 0; spins < 50_000 && waiting(); spins++ {
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	for waiting() {
		r.moved.Wait()
	}
	return !r.stopped.Load()
}

func (r *relay) handOn(n int, stop bool) bool {
	r.mu.Lock()
	r.stopped.Store(stop)
	r.guessed.Store(int64(n))
	r.mu.Unlock()
	r.moved.Broadcast()
	return !stop
}
