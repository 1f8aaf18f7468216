package pattern

import "strings"

// A Meter is told of the work that matching does. It stops a match by panicking.
type Meter interface{ Work(steps int) }

// A Matcher tries one pattern on one subject.
type Matcher struct {
	Captures []Capture // of the last match

	items   []item
	subject string
	meter   Meter
}

// On gives a Matcher for subject.
func (p *Pattern) On(subject string, meter Meter) *Matcher {
	return &Matcher{make([]Capture, p.captures), p.items, subject, meter}
}

// At gives the end of the match that begins at start, or -1.
func (m *Matcher) At(start int) int { return m.match(m.items, start) }

// Find gives the first match that begins at or after from. If there is none, end is -1.
func (m *Matcher) Find(from int) (start, end int) {
	for start = from; start <= len(m.subject); start++ {
		if end = m.At(start); end >= 0 {
			return start, end
		}
	}
	return 0, -1
}

func (m *Matcher) match(items []item, at int) int {
	m.meter.Work(1 + len(items)/4)
	for i := range items {
		if it := &items[i]; it.repeat != 0 {
			return m.repeat(it, items[i+1:], at)
		} else if at = m.step(it, at); at < 0 {
			break
		}
	}
	return at
}

// step matches an item that offers no choice.
func (m *Matcher) step(it *item, at int) int {
	switch it.kind {
	case single:
		if m.accepts(it, at) {
			return at + 1
		}
	case open, position:
		m.Captures[it.capture] = Capture{at, at, it.kind == position}
		return at
	case shut:
		m.Captures[it.capture].End = at
		return at
	case backReference:
		c := m.Captures[it.capture]
		m.meter.Work((c.End - c.Start) / 64)
		if strings.HasPrefix(m.subject[at:], m.subject[c.Start:c.End]) {
			return at + c.End - c.Start
		}
	case balanced:
		return m.balance(it, at)
	case frontier:
		if !it.set.has(m.byteAt(at-1)) && it.set.has(m.byteAt(at)) {
			return at
		}
	case atEnd:
		if at == len(m.subject) {
			return at
		}
	}
	return -1
}

func (m *Matcher) accepts(it *item, at int) bool {
	return at < len(m.subject) && it.set.has(m.subject[at])
}

func (m *Matcher) byteAt(at int) byte {
	if at < 0 || at >= len(m.subject) {
		return 0
	}
	return m.subject[at]
}

func (m *Matcher) balance(it *item, at int) int {
	if at >= len(m.subject) || m.subject[at] != it.left {
		return -1
	}
	for depth := 1; at+1 < len(m.subject); {
		m.meter.Work(1)
		switch at++; m.subject[at] {
		case it.right:
			if depth--; depth == 0 {
				return at + 1
			}
		case it.left:
			depth++
		}
	}
	return -1
}

// repeat matches it as often as lets rest match: as seldom as it can for -, else as often.
func (m *Matcher) repeat(it *item, rest []item, at int) int {
	if it.repeat == '-' {
		for ; ; at++ {
			if end := m.match(rest, at); end >= 0 || !m.accepts(it, at) {
				return end
			}
		}
	}
	least, most := at, at
	for m.accepts(it, most) && (it.repeat != '?' || most == at) {
		most++
	}
	if it.repeat == '+' {
		least++
	}
	for ; most >= least; most-- {
		if end := m.match(rest, most); end >= 0 {
			return end
		}
	}
	return -1
}
