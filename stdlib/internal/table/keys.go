package table

import (
	"encoding/binary"
	"math"
	"math/bits"

	"zet/interp/game"
)

const blockSize = 1 << 10

// keys holds the keys end to end, in blocks, so that growing copies next to nothing.
type keys struct {
	blocks []block
	len    int
}

type block struct {
	data []byte
	ends *[blockSize + 1]uint32 // key i is data[ends[i]:ends[i+1]]
}

func (k *keys) at(id ID) []byte {
	b, i := &k.blocks[uint32(id)/blockSize], uint32(id)%blockSize
	return b.data[b.ends[i]:b.ends[i+1]:b.ends[i+1]]
}

// reserve makes room for one more key of that size.
func (k *keys) reserve(budget *game.Budget, size int) error {
	if k.len == len(k.blocks)*blockSize {
		k.blocks = append(k.blocks, block{ends: new([blockSize + 1]uint32)})
	}
	b := &k.blocks[len(k.blocks)-1]
	need := len(b.data) + size
	if need <= cap(b.data) {
		return nil
	}
	if int64(need) > math.MaxUint32 {
		return &game.Limit{Resource: game.Memory, Cause: "the positions are too large to hold in memory"}
	}
	// The rest of the block is expected to be like the keys before it.
	room := need + min(need+64, (need/(k.len%blockSize+1)+1)*(blockSize-k.len%blockSize))
	if n := len(k.blocks); n > 1 && len(b.data) == 0 {
		before := len(k.blocks[n-2].data)
		room = max(room, before+before/32)
	}
	if err := budget.Reserve(int64(room)); err != nil {
		return err
	}
	b.data = append(make([]byte, 0, room), b.data...)
	return nil
}

func (k *keys) add(key []byte) ID {
	b := &k.blocks[len(k.blocks)-1]
	b.data = append(b.data, key...)
	b.ends[k.len%blockSize+1] = uint32(len(b.data))
	k.len++
	return ID(k.len - 1)
}

const notInteger = math.MaxUint

// The first bytes of an integer of 14 bits and of 32, in a game.Pos.
const tagShort, tagInt32 = 0x80, 0xC0

// integer gives n if key is what game.AppendInt writes for n, from 0 to 2^31-1.
func integer(key []byte) uint {
	switch len(key) {
	case 5:
		if n := binary.LittleEndian.Uint32(key[1:]); key[0] == tagInt32 && int32(n) >= 1<<14 {
			return uint(n)
		}
	case 2:
		if n := uint(key[0]^tagShort)<<8 | uint(key[1]); n-1<<7 < 1<<14-1<<7 {
			return n
		}
	case 1:
		if key[0] < tagShort {
			return uint(key[0])
		}
	}
	return notInteger
}

// hash mixes 16 bytes at a time by folded multiplication. Most keys are too short to repay the
// set-up of a library hash.
func hash(key []byte) uint32 {
	const k0, k1, k2 = 0x9E3779B97F4A7C15, 0xD6E8FEB86659FD93, 0xC2B2AE3D27D4EB4F
	n := len(key)
	h := k0 + uint64(n)*k1
	var a, b uint64
	switch {
	case n >= 8:
		for rest := key; len(rest) > 16; rest = rest[16:] {
			h = fold(binary.LittleEndian.Uint64(rest)^k2, binary.LittleEndian.Uint64(rest[8:])^h)
		}
		a, b = binary.LittleEndian.Uint64(key[max(0, n-16):]), binary.LittleEndian.Uint64(key[n-8:])
	case n >= 4:
		a, b = uint64(binary.LittleEndian.Uint32(key)), uint64(binary.LittleEndian.Uint32(key[n-4:]))
	case n > 0:
		a = uint64(key[0]) | uint64(key[n/2])<<8 | uint64(key[n-1])<<16
	}
	return uint32(fold(a^k2, b^h) * k1 >> 32)
}

func fold(a, b uint64) uint64 {
	hi, lo := bits.Mul64(a, b)
	return hi ^ lo
}

func equal(a, b []byte) bool { return string(a) == string(b) }
