package pieces

import "slices"

// links say which pieces hang together. A piece is dead when no legal move needs it, and two live
// pieces are linked when one legal move takes both.
type links struct {
	near    matrix  // by piece: those that it is linked to whenever both are live
	bridges [][]int // by piece: the moves that take it and whose links near does not imply
	bridged set     // the pieces that have bridges
	touch   matrix  // by piece: all that it can be linked to, by near or by a bridge

	free    set     // the pieces that some move needs alone, and so are never dead
	fragile set     // the other pieces that a move removes; while dead, they must link nothing
	needers [][]int // by fragile piece: the moves that need it
}

func (b *board) link() {
	b.near = newMatrix(b.size, b.words)
	b.free, b.fragile, b.bridged = b.newSet(), b.newSet(), b.newSet()
	join := func(p, q int) {
		b.near.row(p).add(q)
		b.near.row(q).add(p)
	}
	for _, m := range b.moves {
		b.fragile.addAll(m.remove)
		switch len(m.need) {
		case 1:
			b.free.add(m.need[0])
			for _, p := range m.remove {
				join(m.need[0], p)
			}
		case 2:
			join(m.need[0], m.need[1])
		}
	}
	b.fragile.andNot(b.free)

	b.touch = matrix{b.words, slices.Clone(b.near.data)}
	b.bridges, b.needers = make([][]int, b.size), make([][]int, b.size)
	for i, m := range b.moves {
		for _, p := range m.need {
			if b.fragile.has(p) {
				b.needers[p] = append(b.needers[p], i)
			}
		}
		if b.implied(i) {
			continue
		}
		for p := range b.take.row(i).all() {
			b.bridges[p] = append(b.bridges[p], i)
			b.bridged.add(p)
			b.touch.row(p).or(b.take.row(i))
			b.touch.row(p).drop(p)
		}
	}
}

// implied reports whether near connects all that a move takes, through the pieces that it needs.
// So it is with a long run of counters, where neighbours can also be taken in pairs.
func (b *board) implied(i int) bool {
	reached, waiting := b.newSet(), slices.Clone(b.moves[i].need)
	reached.add(waiting[0])
	for {
		j := slices.IndexFunc(waiting, reached.has)
		if j < 0 {
			return b.take.row(i).within(reached)
		}
		reached.or(b.near.row(waiting[j]))
		waiting[j] = waiting[0]
		waiting = waiting[1:]
	}
}

// bury drops the fragile pieces of s that are dead.
func (b *board) bury(s set) {
	if !s.meets(b.fragile) {
		return
	}
	for p := range s.all() {
		if b.fragile.has(p) && !b.anyLegal(b.needers[p], s) {
			s.drop(p)
		}
	}
}

func (b *board) anyLegal(moves []int, s set) bool {
	for _, i := range moves {
		if s.hasAll(b.moves[i].need) {
			return true
		}
	}
	return false
}

// detach moves the component of piece p out of rest, which has been through bury, and into part.
// A dead piece is a component by itself. Todo is scratch space.
func (b *board) detach(part, rest, todo set, p int) {
	clear(part)
	clear(todo)
	part.add(p)
	for ; p >= 0; p = todo.first() {
		todo.drop(p)
		if !spread(part, todo, rest, b.near.row(p)) {
			break
		}
		for _, i := range b.bridges[p] {
			if rest.hasAll(b.moves[i].need) {
				spread(part, todo, rest, b.take.row(i))
			}
		}
	}
	rest.andNot(part)
}

// spread adds to part and todo the new pieces of rest that are in reach, and reports whether any
// of rest is still outside part.
func spread(part, todo, rest, reach set) bool {
	var outside uint64
	for i, word := range rest {
		fresh := word & reach[i] &^ part[i]
		part[i] |= fresh
		todo[i] |= fresh
		outside |= word &^ part[i]
	}
	return outside != 0
}
