package take

import (
	"slices"

	"zet/interp/game"
)

// Leave appends to dst the pieces that m leaves, and reports whether m is legal. Pieces is increasing.
func Leave(dst, pieces []int64, m game.PieceMove) ([]int64, bool) {
	for _, piece := range m.Need {
		if _, ok := slices.BinarySearch(pieces, piece); !ok {
			return dst, false
		}
	}
	need, remove := m.Need, m.Remove
	for _, piece := range pieces {
		for len(remove) > 0 && remove[0] < piece {
			remove = remove[1:]
		}
		if len(need) > 0 && need[0] == piece {
			need = need[1:]
		} else if len(remove) == 0 || remove[0] != piece {
			dst = append(dst, piece)
		}
	}
	return dst, true
}

// AppendPieces appends the position that is the list of these pieces.
func AppendPieces(dst []byte, pieces []int64) []byte {
	dst = game.AppendTable(dst, len(pieces), 0)
	for _, piece := range pieces {
		dst = game.AppendInt(dst, piece)
	}
	return dst
}

// ReadPieces appends the pieces of pos to dst, and reports whether pos is an increasing list of
// positive integers.
func ReadPieces(dst []int64, pos game.Pos) ([]int64, bool) {
	if pos.Kind() != game.Table {
		return dst, false
	}
	if _, fields := pos.Len(); fields > 0 {
		return dst, false
	}
	last := int64(0)
	for item := range pos.Items() {
		if item.Kind() != game.Int || item.Int() <= last {
			return dst, false
		}
		last = item.Int()
		dst = append(dst, last)
	}
	return dst, true
}
