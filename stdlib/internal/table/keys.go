package table

import (
	"encoding/binary"
	"math"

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
		return &game.Limit{Resource: game.Memory, Fixed: true, Cause: "the positions are too large to hold in memory"}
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
