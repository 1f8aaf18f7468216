package pieces

import (
	"slices"

	"zet/stdlib/internal/table"
)

// listOptions pushes an option for each move that can be made in key.
func (s *search) listOptions(key set) {
	if s.fail(s.budget.Err()) || s.fail(table.Grow(s.budget, &s.options, len(s.moves))) {
		return
	}
	if s.word != nil {
		s.wordOptions(key[0])
		return
	}
	s.legalMoves = s.legal(s.legalMoves[:0], key)
	for _, i := range s.legalMoves {
		if s.fail(s.budget.Err()) {
			return
		}
		s.options = append(s.options, option{at: len(s.sets)})
		copy(s.rest, key)
		s.rest.andNot(s.take.row(i))
		s.split(&s.options[len(s.options)-1])
	}
}

// split adds the set in s.rest to o, whose keys are on top of the stack.
//
// A live piece on its own is a Nim heap of 1. Adding that heap flips the last bit of the value
// even in misère play, so it never needs a key.
func (s *search) split(o *option) {
	s.bury(s.rest)
	clear(s.union)
	for p := s.rest.first(); p >= 0; p = s.rest.first() {
		s.detach(s.part, s.rest, s.todo, p)
		switch {
		case s.part.count() == 1:
			if s.free.has(p) {
				o.xor ^= 1
			}
		case s.misere:
			s.union.or(s.part)
		case !s.mirrored(s.part):
			s.push(o, s.part)
		}
	}
	switch {
	case !s.misere:
	case s.union.first() < 0:
		o.xor ^= 1
	default:
		s.push(o, s.union)
	}
}

// push gives o the key of part: the least set that symmetries and slides turn it into.
func (s *search) push(o *option, part set) {
	if s.fail(table.Grow(s.budget, &s.sets, s.words)) {
		return
	}
	if s.images.count > 0 {
		s.images.apply(s.pictures, part)
	}
	s.slideDown(part)
	for picture := range slices.Chunk(s.pictures, s.words) {
		if s.slideDown(picture); slices.Compare(picture, part) < 0 {
			part = picture
		}
	}
	s.sets = append(s.sets, part...)
	o.keys++
}
