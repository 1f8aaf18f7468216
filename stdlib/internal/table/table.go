// Package table numbers positions 0, 1, 2, … in flat, pointer-free memory. Solvers keep what they
// know about a position in slices or Columns indexed by that number.
package table

import (
	"encoding/binary"
	"math"
	"math/bits"
	"slices"

	"zet/interp/game"
)

// ID is the number of a key, in the order of adding.
type ID = int32

// None stands for a key that is not in the table.
const None ID = -1

// A Table is a set of keys, which are any bytes. Several goroutines may read it while none adds.
//
// Like a Lua table it has two parts: keys that encode small integers index an array, as far as
// that is well filled, and all others are hashed.
type Table struct {
	budget *game.Budget
	keys   keys

	direct []ID     // ID+1 by integer; 0 is empty
	slots  []uint64 // 32 bits of hash, then ID+1; 0 is empty
	hashed int      // the slots in use
	ints   [32]int  // how many keys are integers, by their length in bits
}

// New makes an empty table that charges b for its positions and its memory.
func New(b *game.Budget) *Table { return &Table{budget: b, slots: make([]uint64, 64)} }

// Len is the number of keys.
func (t *Table) Len() int { return t.keys.len }

// Key gives the key with that number. It stays valid, and must not be changed.
func (t *Table) Key(id ID) []byte { return t.keys.at(id) }

// Find gives the number of key, or None.
func (t *Table) Find(key []byte) (ID, bool) {
	var id ID
	if n := integer(key); n < uint(len(t.direct)) {
		id = t.direct[n] - 1
	} else {
		id = ID(*t.probe(key, hash(key))) - 1
	}
	return id, id != None
}

// FindAll gives the number of each destination in moves, or None. It reuses the memory of ids.
// It hashes a run of keys, then reads their slots, then compares, so that the processor waits for
// all the slots at once.
func (t *Table) FindAll(moves *game.Moves, ids []ID) []ID {
	ids = slices.Grow(ids[:0], moves.Len())[:moves.Len()]
	var hashes [16]uint32
	var homes [len(hashes)]uint64
	data, slots, mask := moves.Data, t.slots, uint32(len(t.slots)-1)
	for from, first := 0, uint32(0); from < len(ids); from += len(hashes) {
		ends, begin := moves.Ends[from:min(len(ids), from+len(hashes))], first
		for i, end := range ends {
			if n := integer(data[begin:end]); n < uint(len(t.direct)) {
				ids[from+i], hashes[i] = t.direct[n]-1, 0
			} else {
				ids[from+i], hashes[i] = pending, hash(data[begin:end])
			}
			begin = end
		}
		for i := range ends {
			homes[i] = slots[hashes[i]&mask]
		}
		for i, end := range ends {
			key, id := data[first:end], ID(homes[i])-1
			if first = end; ids[from+i] != pending {
				continue
			}
			if id != None && (uint32(homes[i]>>32) != hashes[i] || !equal(t.keys.at(id), key)) {
				id = ID(*t.probe(key, hashes[i])) - 1
			}
			ids[from+i] = id
		}
	}
	return ids
}

const pending ID = -2

// FindIntegers is a faster FindAll that succeeds only if every destination is in the array. They
// must be positions, with nothing after them.
func (t *Table) FindIntegers(moves *game.Moves, ids []ID) ([]ID, bool) {
	ids = slices.Grow(ids[:0], moves.Len())[:moves.Len()]
	data, direct := moves.Data, t.direct
	for i := range ids {
		var n uint
		switch {
		case len(data) >= 5 && data[0] == tagInt32:
			n, data = uint(binary.LittleEndian.Uint32(data[1:5])), data[5:]
		case data[0] < tagShort:
			n, data = uint(data[0]), data[1:]
		case data[0] < tagInt32:
			n, data = uint(data[0]-tagShort)<<8|uint(data[1]), data[2:]
		default:
			return ids, false
		}
		if n >= uint(len(direct)) || direct[n] == 0 {
			return ids, false
		}
		ids[i] = direct[n] - 1
	}
	return ids, true
}

// Add gives the number of key, and whether it is new. After an error the table is unchanged.
func (t *Table) Add(key []byte) (id ID, fresh bool, err error) {
	n := integer(key)
	if n < uint(len(t.direct)) {
		if t.direct[n] != 0 {
			return t.direct[n] - 1, false, nil
		}
		if id, err = t.store(key, n); err == nil {
			t.direct[n] = id + 1
		}
		return id, err == nil, err
	}
	h := hash(key)
	slot := t.probe(key, h)
	if *slot != 0 {
		return ID(*slot) - 1, false, nil
	}
	if 4*t.hashed >= 3*len(t.slots) {
		if err := t.rehash(); err != nil {
			return None, false, err
		}
		return t.Add(key)
	}
	if id, err = t.store(key, n); err == nil {
		*slot = uint64(h)<<32 | uint64(id+1)
		t.hashed++
	}
	return id, err == nil, err
}

func (t *Table) store(key []byte, n uint) (ID, error) {
	if t.Len() == math.MaxInt32-1 {
		return None, &game.Limit{Resource: game.Positions, Cause: "a search holds fewer than 2^31 positions"}
	}
	if err := t.keys.reserve(t.budget, len(key)); err != nil {
		return None, err
	}
	if err := t.budget.Spend(1); err != nil {
		return None, err
	}
	if n != notInteger {
		t.ints[bits.Len(n)]++
	}
	return t.keys.add(key), nil
}

// probe gives the slot that holds key, or else the empty one where it belongs.
func (t *Table) probe(key []byte, h uint32) *uint64 {
	mask := uint32(len(t.slots) - 1)
	for i := h & mask; ; i = (i + 1) & mask {
		if slot := &t.slots[i]; *slot == 0 || uint32(*slot>>32) == h && equal(t.keys.at(ID(*slot)-1), key) {
			return slot
		}
	}
}

// rehash makes room for more keys, by a longer array if it would be an eighth full, or by more slots.
func (t *Table) rehash() error {
	length, below, hashed := len(t.direct), 0, t.hashed
	for width, count := range t.ints {
		if below += count; width < 31 && 1<<width > length && count > 0 && below >= 1<<width/8 {
			length, hashed = 1<<width, t.Len()-below
		}
	}
	size := 64
	for size < 2*hashed {
		size *= 2
	}
	if err := t.budget.Reserve(8*int64(size) + 4*int64(length-len(t.direct))); err != nil {
		return err
	}
	longer := length > len(t.direct)
	if longer {
		t.direct = append(make([]ID, 0, length), t.direct...)[:length]
	}
	slots, mask := make([]uint64, size), uint32(size-1)
	preferHugePages(slots)
	for _, slot := range t.slots {
		if slot == 0 {
			continue
		}
		if longer {
			if n := integer(t.keys.at(ID(slot) - 1)); n < uint(length) {
				t.direct[n] = ID(slot)
				continue
			}
		}
		i := uint32(slot>>32) & mask
		for slots[i] != 0 {
			i = (i + 1) & mask
		}
		slots[i] = slot
	}
	t.slots, t.hashed = slots, hashed
	return nil
}
