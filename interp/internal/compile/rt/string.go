package rt

// A long string is in a chain of those with the same hash, and in a chain of all, newest first.
// Its bytes are padded with zeros to a whole word.
const (
	sChain   = 0
	sOlder   = 4
	sHash    = 8
	sLen     = 12
	sBytes   = 16
	maxShort = 6
)

// StringLen is #s.
//
//zet:inline
func (m *Machine) StringLen(s Value) int {
	if s >= Empty {
		return low((s - Empty) >> 48)
	}
	return m.load32(low(s) + sLen)
}

// Length is # on a table or a string.
//
//zet:inline
func (m *Machine) Length(v Value) int {
	if IsTable(v) {
		return m.Len(low(v))
	}
	guard(IsString(v), Unexpected)
	return m.StringLen(v)
}

// bytes gives the place of the bytes of s. Those of a short one are put in spill number n.
//
//zet:inline
func (m *Machine) bytes(s Value, n int) Ptr {
	if s >= Empty {
		m.store64(spillAt+16*n, s&(1<<48-1))
		return spillAt + 16*n
	}
	return low(s) + sBytes
}

// BeginString starts a string, and gives the place of its first byte. The Add functions take and
// give the place of the next. Nothing may be allocated until EndString.
//
//zet:inline
func (m *Machine) BeginString() Ptr { return m.top + sBytes }

// AddWord adds the first n bytes of word.
//
//zet:inline
func (m *Machine) AddWord(at Ptr, word int64, n int) Ptr {
	m.room(at)
	m.store64(at, word)
	return at + n
}

//zet:inline
func (m *Machine) addBytes(at, from Ptr, n int) Ptr {
	m.room(at + n)
	m.move(at, from, n)
	return at + n
}

// Add adds a string or an integer.
func (m *Machine) Add(at Ptr, v Value) Ptr {
	switch {
	case v >= Empty:
		return m.AddWord(at, v, m.StringLen(v))
	case uint64(v) < 10:
		return m.AddWord(at, '0'+v, 1)
	case v >= longTag:
		return m.addBytes(at, low(v)+sBytes, m.load32(low(v)+sLen))
	}
	guard(IsInt(v), Unexpected)
	m.room(at)
	if v < 0 {
		at, v = m.AddWord(at, '-', 1), -v
	}
	for rest := v; rest > 0; rest /= 10 {
		at++
	}
	for p := at - 1; v > 0; p-- {
		m.store8(p, '0'+low(v%10))
		v /= 10
	}
	return at
}

// Printable gives a number that is not an integer as a string, and any other value as it is.
func (m *Machine) Printable(v Value) Value {
	if IsNumber(v) && !IsInt(v) {
		return m.Ask(AskText, v)
	}
	return v
}

// AddSub adds s:sub(first, last).
func (m *Machine) AddSub(at Ptr, s Value, first, last int64) Ptr {
	n := widen(m.StringLen(s))
	first, last = pick(first < 0, first+n+1, first), pick(last < 0, last+n+1, last)
	first, last = pick(first < 1, 1, first), pick(last > n, n, last)
	if first > last {
		return at
	}
	return m.addBytes(at, m.bytes(s, 0)+low(first-1), low(last-first+1))
}

// AddRep adds s:rep(n).
func (m *Machine) AddRep(at Ptr, s Value, n int64) Ptr {
	guard(n < maxString && n*widen(m.StringLen(s)) < maxString, Full)
	for m.fuel -= low(pick(n > 0, n, 0)); n > 0; n-- {
		at = m.Add(at, s)
	}
	return at
}

// AddItems adds table.concat(t, separator, first, last).
func (m *Machine) AddItems(at Ptr, t Ptr, separator Value, first, last int64) Ptr {
	for i := first; i <= last; i++ {
		if v := m.Item(t, i, false); v >= Empty {
			at = m.AddWord(at, v, m.StringLen(v))
		} else {
			at = m.Add(at, v)
		}
		if i < last && separator != Empty {
			at = m.Add(at, separator)
		}
		m.fuel--
	}
	return at
}

// EndString gives the string that ends before at.
func (m *Machine) EndString(at Ptr) Value {
	s := m.top
	n := at - s - sBytes
	m.room(at)
	m.store64(at, 0)
	if n <= maxShort {
		return Empty + widen(n)<<48 | m.load64(s+sBytes)
	}
	guard(n <= maxString, Full)
	m.fuel -= n >> 4
	hash := widen(n)
	for p := s + sBytes; p < at; p += 8 {
		hash = mix(hash, m.load64(p))
	}
	m.store64(s+sHash, hash&(1<<32-1)|widen(n)<<32)
	bucket := m.bucket(s)
	for other := m.load32(bucket); other != 0; other = m.load32(other + sChain) {
		i := sHash
		for i < sBytes+n && m.load64(other+i) == m.load64(s+i) {
			i += 8
		}
		if i >= sBytes+n {
			return longTag | widen(other)
		}
	}
	m.store32(s+sOlder, m.load32(newestAt))
	m.store32(s+sChain, m.load32(bucket))
	m.store32(bucket, s)
	m.store32(newestAt, s)
	m.top = (at + 8) & -8
	count := m.load32(stringsAt) + 1
	m.store32(stringsAt, count)
	if mask := m.load32(maskAt); count > mask {
		m.resize(4 * (mask + 1))
	}
	return longTag | widen(s)
}

//zet:inline
func (m *Machine) bucket(s Ptr) Ptr {
	return m.load32(bucketsAt) + m.load32(s+sHash)&m.load32(maskAt)<<2
}

// resize spreads the strings over new buckets, which the arena must then keep.
func (m *Machine) resize(count int) {
	buckets := m.Alloc(4 * count)
	for i := range count {
		m.store32(buckets+4*i, 0)
	}
	m.store32(bucketsAt, buckets)
	m.store32(maskAt, count-1)
	for s := m.load32(newestAt); s != 0; s = m.load32(s + sOlder) {
		m.store32(s+sChain, m.load32(m.bucket(s)))
		m.store32(m.bucket(s), s)
	}
	m.mark(Keeps)
}

// forgetStrings drops those of the arena. Each in turn is at the head of its chain.
func (m *Machine) forgetStrings() {
	s, count := m.load32(newestAt), m.load32(stringsAt)
	for ; s >= m.base; s = m.load32(s + sOlder) {
		m.store32(m.bucket(s), m.load32(s+sChain))
		count--
	}
	m.store32(newestAt, s)
	m.store32(stringsAt, count)
}

// Byte gives s:byte(i), or -1.
//
//zet:inline
func (m *Machine) Byte(s Value, i int64) int64 {
	if s < Empty && uint64(i-1) < uint64(widen(m.load32(low(s)+sLen))) {
		return widen(m.load8(low(s) + low(i) + (sBytes - 1)))
	}
	return m.anyByte(s, i)
}

func (m *Machine) anyByte(s Value, i int64) int64 {
	n := widen(m.StringLen(s))
	if i = pick(i < 0, i+n+1, i); i < 1 || i > n {
		return -1
	}
	return widen(m.load8(m.bytes(s, 0) + low(i-1)))
}

// Bytes gives all the bytes of s as a tuple.
func (m *Machine) Bytes(s Value) Ptr {
	n := m.StringLen(s)
	guard(n < 1<<16, Full)
	t := m.NewTable(n, 0)
	for i := range n {
		m.store64(t+TableSize+8*i, widen(m.load8(m.bytes(s, 0)+i)))
	}
	m.SetLen(t, n)
	return t
}

// Char gives the string of one byte, or the empty string for -1.
//
//zet:inline
func Char(b int64) Value { return pick(b < 0, Empty, Empty+1<<48+b) }

// before is < on strings.
func (m *Machine) before(a, b Value) bool {
	p, q, i, j := m.bytes(a, 0), m.bytes(b, 1), m.StringLen(a), m.StringLen(b)
	for at := 0; at < i && at < j; at += 8 {
		x, y := m.load64(p+at), m.load64(q+at)
		if x != y {
			shift := ctz(x^y) & 56
			return x>>shift&255 < y>>shift&255
		}
	}
	return i < j
}

// Recase gives s with the 26 letters that begin with from moved to those that begin with to.
func (m *Machine) Recase(s Value, from, to int) Value {
	begin := m.BeginString()
	end := m.Add(begin, s)
	for p := begin; p < end; p++ {
		if c := m.load8(p) - from; uint(c) < 26 {
			m.store8(p, c+to)
		}
	}
	return m.EndString(end)
}

// Reverse is string.reverse.
func (m *Machine) Reverse(s Value) Value {
	at, from := m.BeginString(), m.bytes(s, 0)
	for i := m.StringLen(s) - 1; i >= 0; i-- {
		at = m.AddWord(at, widen(m.load8(from+i)), 1)
	}
	return m.EndString(at)
}

// ToNumber is tonumber.
func (m *Machine) ToNumber(s Value) Value {
	if !IsString(s) {
		return pick(IsNumber(s), s, Nil)
	}
	p, n, total := m.bytes(s, 0), m.StringLen(s), int64(0)
	if n == 1 && uint(m.load8(p)-'0') > 9 {
		return Nil
	}
	if n == 0 || n > 15 {
		return m.Ask(AskNumber, s)
	}
	for i := range n {
		digit := m.load8(p+i) - '0'
		if uint(digit) > 9 {
			return m.Ask(AskNumber, s)
		}
		total = 10*total + widen(digit)
	}
	return total
}
