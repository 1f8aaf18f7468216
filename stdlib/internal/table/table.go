// Package table numbers positions 0, 1, 2, … in flat, pointer-free memory. Solvers keep what they
// know about a position in slices indexed by that number.
package table

import (
	"bytes"
	"hash/maphash"
	"math"
	"unsafe"

	"zet/interp/game"
)

// ID is the number of a key, in the order of adding.
type ID = int32

// A Table is a set of keys. It is for one goroutine.
type Table struct {
	budget *game.Budget
	seed   maphash.Seed
	slots  []uint64 // 32 bits of hash, then ID+1; 0 is empty
	ends   []int
	data   []byte
}

// New makes an empty table that charges b for its positions and its memory.
func New(b *game.Budget) *Table {
	return &Table{budget: b, seed: maphash.MakeSeed(), slots: make([]uint64, 64), ends: []int{0}}
}

// Len is the number of keys.
func (t *Table) Len() int { return len(t.ends) - 1 }

// Key gives the key with that number. It stays valid, and must not be changed.
func (t *Table) Key(id ID) []byte { return t.data[t.ends[id]:t.ends[id+1]:t.ends[id+1]] }

// Find gives the number of key, if it is there.
func (t *Table) Find(key []byte) (ID, bool) {
	slot := t.slots[t.probe(key, maphash.Bytes(t.seed, key)>>32)]
	return ID(slot) - 1, slot != 0
}

// Add gives the number of key, and whether it is new. After an error the table is unchanged.
func (t *Table) Add(key []byte) (id ID, fresh bool, err error) {
	hash := maphash.Bytes(t.seed, key) >> 32
	i := t.probe(key, hash)
	if slot := t.slots[i]; slot != 0 {
		return ID(slot) - 1, false, nil
	}
	if t.Len() == math.MaxInt32-1 {
		return 0, false, &game.Limit{Resource: game.Positions, Cause: "a search holds fewer than 2^31 positions"}
	}
	if 4*t.Len() >= 3*len(t.slots) {
		if err := t.rehash(); err != nil {
			return 0, false, err
		}
		i = t.probe(key, hash)
	}
	if err := Grow(t.budget, &t.data, len(key)); err != nil {
		return 0, false, err
	}
	if err := Grow(t.budget, &t.ends, 1); err != nil {
		return 0, false, err
	}
	if err := t.budget.Spend(1); err != nil {
		return 0, false, err
	}
	t.data = append(t.data, key...)
	t.ends = append(t.ends, len(t.data))
	t.slots[i] = hash<<32 | uint64(t.Len())
	return ID(t.Len() - 1), true, nil
}

func (t *Table) probe(key []byte, hash uint64) uint64 {
	mask := uint64(len(t.slots) - 1)
	for i := hash & mask; ; i = (i + 1) & mask {
		if slot := t.slots[i]; slot == 0 || slot>>32 == hash && bytes.Equal(t.Key(ID(slot)-1), key) {
			return i
		}
	}
}

func (t *Table) rehash() error {
	if err := t.budget.Reserve(int64(16 * len(t.slots))); err != nil {
		return err
	}
	slots := make([]uint64, 2*len(t.slots))
	mask := uint64(len(slots) - 1)
	for _, slot := range t.slots {
		if slot != 0 {
			i := slot >> 32 & mask
			for slots[i] != 0 {
				i = (i + 1) & mask
			}
			slots[i] = slot
		}
	}
	t.slots = slots
	return nil
}

// Grow makes room to append n items to *s, if the memory limit allows.
func Grow[T any](b *game.Budget, s *[]T, n int) error {
	if len(*s)+n <= cap(*s) {
		return nil
	}
	return enlarge(b, s, n)
}

func enlarge[T any](b *game.Budget, s *[]T, n int) error {
	var item T
	size := max(len(*s)+n, cap(*s)+cap(*s)/2, 16)
	if err := b.Reserve(int64(size) * int64(unsafe.Sizeof(item))); err != nil {
		return err
	}
	*s = append(make([]T, 0, size), *s...)
	return nil
}

// None stands for a key that is not in the table.
const None ID = -1

// FindAll gives the number of each destination in moves, or None. It reuses the memory of ids.
func (t *Table) FindAll(moves *game.Moves, ids []ID) []ID {
	ids = ids[:0]
	for i := range moves.Len() {
		id, _ := t.Find(moves.To(i))
		ids = append(ids, id)
	}
	return ids
}
