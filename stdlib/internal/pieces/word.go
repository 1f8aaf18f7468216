package pieces

import "math/bits"

// This file repeats the inner loops for boards of up to 64 pieces, where a set fits in a register.

// A wordBoard is a board whose sets are single words.
type wordBoard struct {
	moves   []wordMove
	bridges []wordMove // the moves whose links near does not imply, and those that keep a fragile piece live
	near    [8][256]uint64
	slides  [maxSlides]wordSlide
}

type wordMove struct{ need, take uint64 }

// A wordSlide is blocked by the pieces that have no room.
type wordSlide struct {
	step    uint
	blocked uint64
}

func newWordBoard(b *board) *wordBoard {
	w := &wordBoard{}
	for i, m := range b.moves {
		need := b.newSet()
		need.addAll(m.need)
		w.moves = append(w.moves, wordMove{need[0], b.take.data[i]})
	}
	for p := range b.size {
		for bit, x := 1<<(p%8), 0; x < bit; x++ {
			w.near[p/8][bit|x] = w.near[p/8][x] | b.near.data[p]
		}
	}
	for i := range w.slides {
		w.slides[i].blocked = ^uint64(0)
	}
	for i, t := range b.slides {
		w.slides[i] = wordSlide{uint(t.step), ^t.room.data[0]}
	}
	return w
}

// around gives the pieces that are near any of x.
func (w *wordBoard) around(x uint64) uint64 {
	t := &w.near
	return t[0][uint8(x)] | t[1][uint8(x>>8)] | t[2][uint8(x>>16)] | t[3][uint8(x>>24)] |
		t[4][uint8(x>>32)] | t[5][uint8(x>>40)] | t[6][uint8(x>>48)] | t[7][uint8(x>>56)]
}

func (w *wordBoard) slideDown(x uint64) uint64 {
	for x&w.slides[0].blocked == 0 {
		x >>= w.slides[0].step & 63
	}
	for x&w.slides[1].blocked == 0 {
		x >>= w.slides[1].step & 63
	}
	for x&w.slides[2].blocked == 0 {
		x >>= w.slides[2].step & 63
	}
	return x
}

// wordOptions is setOptions.
func (s *search) wordOptions(key uint64) {
	w := s.word
	legal, n := s.legalWords[:len(w.moves)], 0
	for _, m := range w.moves {
		legal[n] = m
		if m.need&^key == 0 {
			n++
		}
	}
	legal = legal[:n]
	for _, m := range legal {
		s.options = append(s.options, option{at: len(s.sets)})
		o, rest := &s.options[len(s.options)-1], key&^m.take
		if s.plain {
			s.splitWord(o, rest, m.take&key)
		} else {
			s.splitBridged(o, rest, legal)
		}
	}
}

// splitWord is split for a board without bridges or fragile pieces, just after a move took taken.
func (s *search) splitWord(o *option, rest, taken uint64) {
	w := s.word
	lone := rest &^ w.around(rest)
	o.xor ^= int32(bits.OnesCount64(lone&s.free[0]) & 1)
	rest &^= lone
	if s.misere {
		s.pushMisereWord(o, rest)
		return
	}
	// Every component reaches the rim of the hole, so one that holds all of the rim is the last.
	rim := w.around(taken) & rest
	for rest != 0 {
		part := rim & -rim
		for last := uint64(0); part != last && rim&^part != 0; {
			last, part = part, part|w.around(part)&rest
		}
		if rim &^= part; rim == 0 {
			part = rest
		}
		s.pushWord(o, part)
		rest &^= part
	}
}

// splitBridged is split for any board. Moves includes all that are legal in rest.
func (s *search) splitBridged(o *option, rest uint64, moves []wordMove) {
	takes, n, live := s.takes[:len(moves)], 0, uint64(0)
	for _, m := range moves {
		takes[n] = m.take
		if m.need&^rest == 0 {
			n++
			live |= m.need
		}
	}
	var union uint64
	for takes = takes[:n]; len(takes) > 0; {
		part := takes[0] & live
		for before := 0; len(takes) != before; {
			before, n = len(takes), 0
			for _, take := range takes {
				takes[n] = take
				if take&part == 0 {
					n++
				} else {
					part |= take & live
				}
			}
			takes = takes[:n]
		}
		switch {
		case part&(part-1) == 0:
			o.xor ^= 1
		case s.misere:
			union |= part
		default:
			s.pushWord(o, part)
		}
	}
	if s.misere {
		s.pushMisereWord(o, union)
	}
}

func (s *search) pushMisereWord(o *option, x uint64) {
	if x == 0 {
		o.xor ^= 1
	} else {
		s.pushWord(o, x)
	}
}

// pushWord is push.
func (s *search) pushWord(o *option, x uint64) {
	w, key := s.word, s.word.slideDown(x)
	pictures, symmetric := s.pictures, len(s.pictures) == 0 && len(s.mirrors) > 0
	if n := len(pictures); n > 0 {
		table := s.images.table
		copy(pictures, table[int(x&255)*n:])
		for at, y := 256, x>>8; y != 0; at, y = at+256, y>>8 {
			for g, image := range table[(at+int(y&255))*n:][:n] {
				pictures[g] |= image
			}
		}
		for _, y := range pictures {
			symmetric = symmetric || y == x
			key = min(key, w.slideDown(y))
		}
	}
	if s.part[0] = x; symmetric && !s.misere && s.mirrored(s.part) {
		return
	}
	s.sets = append(s.sets, key)
	o.keys++
}
