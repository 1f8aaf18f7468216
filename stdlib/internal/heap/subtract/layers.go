package subtract

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"zet/stdlib/internal/heap/scan"
	"zet/stdlib/internal/heap/series"
)

const (
	blockWords = scan.Words - 1 // the last word of a scan.Block is spare, for shifting
	blockHeaps = 64 * blockWords
	margin     = 2 * 8 * scan.Words // bytes of zeros on either side of a layer
	batchSize  = 2048               // amounts between two looks at whether a block is covered
)

// affordableLayers is the number of values up to which byLayers beats a method with that cost per
// heap. The unit is one move of byMoves.
func affordableLayers(amounts []int64, from, to int, cost float64) int {
	heaps := float64(to - from)
	if heaps < blockHeaps/4 {
		return 0
	}
	history := float64(min(int64(from), amounts[len(amounts)-1]))
	perLayer := float64(len(amounts))/200 + 0.2 + history/heaps/4
	return int((cost - 30) / perLayer)
}

// A sieve finds one layer at a time: the heaps of value v are those of no smaller value that cannot
// move to a heap of value v. With the layer as a bit set, one instruction tries an amount on 256 heaps.
type sieve struct {
	batches [][8][]int32 // each amount s as ⌈s/8⌉ bytes, filed by the bits that this overshoots
	near    scan.Block   // the amounts that can stay within a block

	origin int      // the first heap that matters
	layer  []byte   // a bit for each heap from origin on, between margins
	open   []uint64 // a bit for each heap of the blocks that has no value yet
}

func newSieve(amounts []int64, from, to int) *sieve {
	s := &sieve{origin: max(0, from-int(amounts[len(amounts)-1])) &^ 63}
	for batch := range slices.Chunk(amounts, batchSize) {
		var files [8][]int32
		for _, a := range batch {
			files[-a&7] = append(files[-a&7], int32((a+7)/8))
			if a < blockHeaps {
				s.near[a/64] |= 1 << (a % 64)
			}
		}
		s.batches = append(s.batches, files)
	}
	s.layer = make([]byte, (to-s.origin)/8+2*margin)
	s.open = make([]uint64, (to-from)/64+2*scan.Words)
	for i := from & 63; i < to-from&^63; i++ {
		s.open[i/64] |= 1 << (i % 64)
	}
	return s
}

// byLayers extends g to the length to, or not at all if that takes more than most values.
func byLayers[T series.Whole](k *Kernel, g []T, amounts []int64, to, most int) ([]T, error) {
	if err := k.budget.Reserve(int64(to)/4 + 8*int64(len(amounts))); err != nil {
		return g, err
	}
	from, all := len(g), g[:to]
	s := newSieve(amounts, from, to)
	left := to - from
	for v := 0; left > 0; v++ {
		if v == most {
			return g, nil
		}
		clear(s.layer)
		if v < k.ceiling { // the ceiling goes to all that are left, so its layer stays empty
			scan.Equal(s.layer[margin:], g[s.origin:], T(v))
		}
		first := s.firstMember(to)
		for base, open := from&^63, s.open; base < to; base, open = base+blockHeaps, open[min(blockWords, len(open)):] {
			if err := k.budget.Err(); err != nil {
				return g, err
			}
			var members scan.Block
			if v < k.ceiling {
				s.sift(&members, open[:blockWords], base, first)
			} else {
				copy(members[:], open[:blockWords])
			}
			for i, word := range members[:blockWords] {
				open[i] &^= word
				for ; word != 0; word &= word - 1 {
					n := base + 64*i + bits.TrailingZeros64(word)
					all[n], first = T(v), min(first, n)
					left--
				}
			}
		}
	}
	return all, nil
}

// firstMember gives a heap below which the layer is empty.
func (s *sieve) firstMember(none int) int {
	if i := slices.IndexFunc(s.layer, func(b byte) bool { return b != 0 }); i >= 0 {
		return s.origin + 8*(i-margin)
	}
	return none
}

// sift finds the members of the layer among the open heaps of the block at base, and adds them to it.
func (s *sieve) sift(members *scan.Block, open []uint64, base, first int) {
	var free scan.Block // open, and with no move into the layer
	copy(free[:], open)
	at := margin + (base-s.origin)/8
	reach := int32((base + blockHeaps - max(first, s.origin) + 7) / 8)
	for _, files := range s.batches {
		if free == (scan.Block{}) {
			return
		}
		if !s.strike(&free, &files, at, reach) {
			break
		}
	}
	for i := range blockWords {
		for free[i] != 0 {
			bit := uint(bits.TrailingZeros64(free[i]))
			members[i] |= 1 << bit
			free[i] &^= 1 << bit
			var carry uint64
			for j, word := range s.near[:blockWords-i] {
				free[i+j] &^= word<<bit | carry
				carry = word >> 1 >> (63 - bit)
			}
		}
		word := s.layer[at+8*i:]
		binary.LittleEndian.PutUint64(word, binary.LittleEndian.Uint64(word)|members[i])
	}
}

// strike takes from free the heaps that can move into the layer by one batch of amounts, of which
// it tries those up to reach bytes. It reports whether that was all of them.
func (s *sieve) strike(free *scan.Block, files *[8][]int32, at int, reach int32) bool {
	whole := true
	for shift, back := range files {
		if len(back) > 0 && back[len(back)-1] > reach {
			count, _ := slices.BinarySearch(back, reach+1)
			back, whole = back[:count], false
		}
		if len(back) == 0 {
			continue
		}
		var hit scan.Block
		scan.Or(&hit, s.layer, at, back)
		for i := range blockWords {
			free[i] &^= hit[i]>>(shift&7) | hit[i+1]<<1<<(63-shift&7)
		}
	}
	return whole
}
