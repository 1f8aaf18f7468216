// Package scan holds the hot loops of the heap kernels. Each has a portable form, and on amd64 one
// in assembly that is used where the processor has AVX2. The build tag purego leaves that out.
package scan

import "encoding/binary"

// Seen has a nonzero byte for each value that is known to be an option.
type Seen = [1 << 16]byte

// Words is the length of a Block.
const Words = 32

// A Block is a stretch of a bit set.
type Block = [Words]uint64

func orGo(acc *Block, bits []byte, base int, back []int32) {
	for _, b := range back {
		from := (*[8 * Words]byte)(bits[base-int(b):])
		for i := 0; i < Words; i += 4 {
			acc[i] |= binary.LittleEndian.Uint64(from[8*i:])
			acc[i+1] |= binary.LittleEndian.Uint64(from[8*i+8:])
			acc[i+2] |= binary.LittleEndian.Uint64(from[8*i+16:])
			acc[i+3] |= binary.LittleEndian.Uint64(from[8*i+24:])
		}
	}
}

func equalGo[T comparable](bits []byte, values []T, v T) {
	for i := 0; i < len(values); i += 8 {
		var b byte
		for j, x := range values[i:min(i+8, len(values))] {
			var bit byte
			if x == v {
				bit = 1
			}
			b |= bit << (j & 7)
		}
		bits[i/8] = b
	}
}

func markPairsGo(seen *Seen, low, high []uint16) {
	high = high[:len(low)]
	for i, j := 0, len(high)-1; i < len(low) && j >= 0; i, j = i+1, j-1 {
		seen[low[i]^high[j]] = 1
	}
}

func hasPairGo(low, high []uint16, x uint16) bool {
	high = high[:len(low)]
	for i, j := 0, len(high)-1; i < len(low) && j >= 0; i, j = i+1, j-1 {
		if low[i]^high[j] == x {
			return true
		}
	}
	return false
}

func markHeapsGo(seen *Seen, g []uint16, heaps []int32, values []uint16) {
	values = values[:len(heaps)]
	for i, a := range heaps {
		seen[values[i]^g[len(g)-int(a)]] = 1
	}
}
