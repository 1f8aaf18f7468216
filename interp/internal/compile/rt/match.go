package rt

// A program is a compiled pattern, held in a long string: a word of header, the items of
// pattern.Pattern.Flat, and a word that ends them.
const (
	ProgramAnchored = 0
	ProgramCaptures = 1
	ProgramItems    = 8
	ItemSize        = 40

	iRepeat  = 1
	iCapture = 2
	iLeft    = 3
	iRight   = 4
	iSet     = 8
)

// The kinds of item.
const (
	itemSingle = iota
	itemOpen
	itemShut
	ItemPosition
	itemBackReference
	itemBalanced
	itemFrontier
	itemAtEnd
	ItemDone
)

// The ways to read a pattern.
const (
	AsMatch = iota
	AsGmatch
	AsFind
	AsPlain
)

// Program gives the program for a pattern that is not a constant. The host makes each one once.
func (m *Machine) Program(pattern Value, how int) Value {
	known := m.load32(programsAt + 4*how)
	program := m.Get(known, pattern)
	if program == Nil {
		m.store64(ArgsAt, pattern)
		program = m.Ask(AskProgram, widen(how))
		m.Set(known, pattern, program)
	}
	return program
}

// Offset gives the place, from 0, at which a search of s from index i begins.
//
//zet:inline
func (m *Machine) Offset(s Value, i int64) int64 {
	n := widen(m.StringLen(s))
	i = pick(i < 0, i+n, i-1)
	return pick(i < 0, 0, pick(i > n, n, i))
}

// Search gives the start of the first match at or after from, or -1.
func (m *Machine) Search(s, program Value, from int) int {
	header := low(program) + sBytes
	m.subject, m.subjectLen = m.bytes(s, 2), m.StringLen(s)
	first, anchored := header+ProgramItems, m.load8(header+ProgramAnchored) != 0
	simple := m.load8(first) == itemSingle && m.load8(first+iRepeat) == 0
	for ; from <= m.subjectLen; from++ {
		if !simple || m.accepts(first, from) {
			if end := m.match(first, from); end >= 0 {
				m.matchStart, m.matchEnd = from, end
				return from
			}
		}
		if anchored {
			break
		}
		m.fuel--
	}
	return -1
}

// MatchEnd gives the end of the last match.
//
//zet:inline
func (m *Machine) MatchEnd() int { return m.matchEnd }

//zet:inline
func (m *Machine) accepts(item Ptr, at int) bool {
	return at < m.subjectLen && m.inSet(item, m.load8(m.subject+at))
}

//zet:inline
func (m *Machine) inSet(item Ptr, c int) bool { return m.load8(item+c>>3+iSet)>>(c&7)&1 != 0 }

// match gives the end of the match of the items from item on, or -1.
func (m *Machine) match(item Ptr, at int) int {
	m.Tick(0)
	for ; at >= 0; item += ItemSize {
		switch kind := m.load8(item); {
		case kind == ItemDone:
			return at
		case kind != itemSingle:
			at = m.matchOther(item, kind, at)
		case m.load8(item+iRepeat) != 0:
			return m.matchRepeat(item, m.load8(item+iRepeat), at)
		case m.accepts(item, at):
			at++
		default:
			return -1
		}
	}
	return -1
}

func (m *Machine) matchRepeat(item Ptr, repeat, at int) int {
	for ; repeat == '-'; at++ {
		if end := m.match(item+ItemSize, at); end >= 0 || !m.accepts(item, at) {
			return end
		}
	}
	most := at
	for m.accepts(item, most) && (repeat != '?' || most == at) {
		most++
	}
	m.fuel -= (most - at) >> 2
	if repeat == '+' {
		at++
	}
	for ; most >= at; most-- {
		if end := m.match(item+ItemSize, most); end >= 0 {
			return end
		}
	}
	return -1
}

// matchOther matches an item that is not one byte. A capture is a start and an end, which is -1 for a position.
func (m *Machine) matchOther(item Ptr, kind, at int) int {
	capture := capturesAt + 8*m.load8(item+iCapture)
	switch kind {
	case itemOpen, ItemPosition:
		m.store64(capture, widen(at)|-1<<32)
	case itemShut:
		m.store32(capture+4, at)
	case itemBackReference:
		for i := m.load32(capture); i < m.load32(capture+4); i++ {
			if at == m.subjectLen || m.byteAt(at) != m.byteAt(i) {
				return -1
			}
			at++
			m.fuel--
		}
	case itemBalanced:
		return m.balance(m.load8(item+iLeft), m.load8(item+iRight), at)
	case itemFrontier:
		if m.inSet(item, m.byteAt(at-1)) || !m.inSet(item, m.byteAt(at)) {
			return -1
		}
	case itemAtEnd:
		if at != m.subjectLen {
			return -1
		}
	}
	return at
}

func (m *Machine) byteAt(at int) int {
	if uint(at) < uint(m.subjectLen) {
		return m.load8(m.subject + at)
	}
	return 0
}

func (m *Machine) balance(left, right, at int) int {
	if at >= m.subjectLen || m.byteAt(at) != left {
		return -1
	}
	for depth := 1; at+1 < m.subjectLen; m.fuel-- {
		at++
		if c := m.byteAt(at); c == right {
			if depth--; depth == 0 {
				return at + 1
			}
		} else if c == left {
			depth++
		}
	}
	return -1
}

// addCapture adds capture i, from 0, of the last match. Without captures, the first is the match.
func (m *Machine) addCapture(at Ptr, program Value, i int) Ptr {
	start, end := m.matchStart, m.matchEnd
	if count := m.load8(low(program) + (sBytes + ProgramCaptures)); i >= 0 && i+count > 0 {
		guard(i < count, Unexpected)
		start, end = m.load32(capturesAt+8*i), m.load32(capturesAt+8*i+4)
	}
	if end < 0 {
		return m.Add(at, widen(start+1))
	}
	return m.addBytes(at, m.subject+start, end-start)
}

// Capture gives such a capture, or for -1 the match.
func (m *Machine) Capture(program Value, i int) Value {
	if i >= 0 && i < m.load8(low(program)+(sBytes+ProgramCaptures)) && m.load32(capturesAt+8*i+4) < 0 {
		return widen(m.load32(capturesAt+8*i) + 1)
	}
	return m.EndString(m.addCapture(m.BeginString(), program, i))
}

// Captures gives them all as a tuple, and at least least values.
func (m *Machine) Captures(program Value, least int) Ptr {
	n := m.load8(low(program) + (sBytes + ProgramCaptures))
	if n < least {
		n = least
	}
	t := m.NewTable(n, 0)
	for i := range n {
		m.Append(t, m.Capture(program, i), false)
	}
	return t
}

// Substitute is gsub with a string, at most so many times. It leaves their number for MatchEnd.
func (m *Machine) Substitute(s, program, template Value, most int64) Value {
	at, copied, count := m.BeginString(), 0, 0
	for from := 0; widen(count) < most && m.Search(s, program, from) >= 0; count++ {
		at = m.addBytes(at, m.subject+copied, m.matchStart-copied)
		p := m.bytes(template, 1)
		for end := p + m.StringLen(template); p < end; p++ {
			if m.load8(p) == '%' {
				p++
				guard(p < end, Unexpected)
				if digit := m.load8(p) - '0'; uint(digit) <= 9 {
					at = m.addCapture(at, program, digit-1)
					continue
				}
			}
			at = m.AddWord(at, widen(m.load8(p)), 1)
		}
		if copied, from = m.matchEnd, m.matchEnd; from == m.matchStart {
			from++
		}
	}
	m.matchEnd = count
	return m.EndString(m.AddSub(at, s, widen(copied+1), -1))
}
