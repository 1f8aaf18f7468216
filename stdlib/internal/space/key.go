package space

import (
	"bytes"
	"slices"

	"zet/interp/game"
)

// Key appends to dst the key under which a search knows pos: simplified, with the parts of a sum
// in a fixed order, and followed by the player in a partizan game.
func (s *Space) Key(dst []byte, pos game.Pos, player int) ([]byte, error) {
	switch {
	case s.Simplifies():
		s.scratch, s.parts = s.scratch[:0], s.parts[:0]
		for part := range pos.Parts() {
			grown, err := s.Rules.Simplify(s.scratch, part)
			if err != nil {
				return dst, err
			}
			s.parts = slices.AppendSeq(s.parts, game.Pos(grown[len(s.scratch):]).Parts())
			s.scratch = grown
		}
		dst = appendSorted(dst, s.parts)
	case pos.Kind() == game.Sum:
		s.parts = slices.AppendSeq(s.parts[:0], pos.Items())
		dst = appendSorted(dst, s.parts)
	default:
		dst = append(dst, pos...)
	}
	if s.Info.Partizan {
		dst = append(dst, byte(player))
	}
	return dst, nil
}

func appendSorted(dst []byte, parts []game.Pos) []byte {
	slices.SortFunc(parts, func(a, b game.Pos) int { return bytes.Compare(a, b) })
	dst = game.AppendSum(dst, len(parts))
	for _, part := range parts {
		dst = append(dst, part...)
	}
	return dst
}

// Position takes a key apart. In an impartial game the player is always 1.
func (p *Problem) Position(key []byte) (pos game.Pos, player int) {
	if !p.Info.Partizan {
		return key, 1
	}
	return key[:len(key)-1], int(key[len(key)-1])
}

// Expand is Moves from key to keys.
func (s *Space) Expand(key []byte, out *game.Moves) error {
	pos, player := s.Position(key)
	s.own.WantLabels = out.WantLabels
	if err := s.Moves(pos, player, &s.own); err != nil {
		return err
	}
	out.Reset()
	out.Turn, out.Score, out.Ending = s.own.Turn, s.own.Score, s.own.Ending
	out.Notes, out.Labels = append(out.Notes, s.own.Notes...), append(out.Labels, s.own.Labels...)
	for i := range s.own.Len() {
		data, err := s.Key(out.Data, s.own.To(i), Next(player, s.own.Note(i)))
		if err != nil {
			return err
		}
		out.Data, out.Ends = data, append(out.Ends, uint32(len(data)))
	}
	return nil
}
