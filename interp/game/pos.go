package game

import (
	"encoding/binary"
	"iter"
)

// A Pos is an encoded position. Equal positions have equal bytes. The encoding is not a stored
// format and may change: build and read it with this package. Methods expect a well-formed Pos.
type Pos []byte

// MaxInt is the largest integer in a position: beyond it, Lua's numbers are not exact.
const MaxInt = 1<<53 - 1

// The first byte of a value. Each integer has one form, the shortest. Counts are integers.
const (
	tagShort  = 0x80 // below: 0 to 127 itself; up to 0xBF: the top 6 of 14 bits, then a byte
	tagInt32  = 0xC0 // 4 bytes, little-endian
	tagInt64  = 0xC1 // 8 bytes, little-endian
	tagFalse  = 0xC2
	tagTrue   = 0xC3
	tagString = 0xC4 // length, bytes
	tagList   = 0xC5 // count, items
	tagTable  = 0xC6 // count of items, count of fields, items, then a key and a value per field
	tagSum    = 0xC7 // count, parts
)

// Kind is the type of a position.
type Kind uint8

// The kinds of position.
const (
	Int Kind = iota
	Bool
	String
	Table
	Sum
)

// AppendInt appends the integer n.
func AppendInt(dst []byte, n int64) []byte {
	switch {
	case uint64(n) < tagShort:
		return append(dst, byte(n))
	case uint64(n) < 1<<14:
		return append(dst, tagShort|byte(n>>8), byte(n))
	case n == int64(int32(n)):
		return binary.LittleEndian.AppendUint32(append(dst, tagInt32), uint32(n))
	}
	return binary.LittleEndian.AppendUint64(append(dst, tagInt64), uint64(n))
}

// AppendBool appends the boolean b.
func AppendBool(dst []byte, b bool) []byte {
	if b {
		return append(dst, tagTrue)
	}
	return append(dst, tagFalse)
}

// AppendString appends the string s.
func AppendString(dst []byte, s string) []byte {
	return append(AppendInt(append(dst, tagString), int64(len(s))), s...)
}

// AppendTable begins a table. The caller appends the items, which are the values at 1, 2, … up to
// the first gap, and then a key and a value for each other field, in the byte order of the encoded
// keys. A key is an integer, a string or a boolean. No value is a sum.
func AppendTable(dst []byte, items, fields int) []byte {
	if fields == 0 {
		return AppendInt(append(dst, tagList), int64(items))
	}
	return AppendInt(AppendInt(append(dst, tagTable), int64(items)), int64(fields))
}

// AppendSum begins a sum. The caller appends the parts, none of which is a sum. A sum of one part
// is written as that part, so it has no header.
func AppendSum(dst []byte, parts int) []byte {
	if parts == 1 {
		return dst
	}
	return AppendInt(append(dst, tagSum), int64(parts))
}

// Kind gives the type of p.
func (p Pos) Kind() Kind {
	switch tag := p[0]; {
	case tag <= tagInt64:
		return Int
	case tag <= tagTrue:
		return Bool
	case tag == tagString:
		return String
	case tag == tagSum:
		return Sum
	}
	return Table
}

// Int gives the value of an integer.
func (p Pos) Int() int64 {
	n, _ := readInt(p)
	return n
}

// Bool gives the value of a boolean.
func (p Pos) Bool() bool { return p[0] == tagTrue }

// Text gives the contents of a string.
func (p Pos) Text() string {
	n, rest := readInt(p[1:])
	return string(rest[:n])
}

// Len gives the number of a table's items and of its other fields, or of a sum's parts.
func (p Pos) Len() (items, fields int) {
	items, fields, _ = header(p)
	return items, fields
}

// Items yields a table's values at 1, 2, …, or a sum's parts.
func (p Pos) Items() iter.Seq[Pos] {
	return func(yield func(Pos) bool) {
		items, _, rest := header(p)
		for range items {
			n := size(rest)
			if !yield(rest[:n:n]) {
				return
			}
			rest = rest[n:]
		}
	}
}

// Fields yields the keys and values of a table that are not among its items.
func (p Pos) Fields() iter.Seq2[Pos, Pos] {
	return func(yield func(Pos, Pos) bool) {
		items, fields, rest := header(p)
		for range items {
			rest = rest[size(rest):]
		}
		for range fields {
			k := size(rest)
			v := k + size(rest[k:])
			if !yield(rest[:k:k], rest[k:v:v]) {
				return
			}
			rest = rest[v:]
		}
	}
}

// Parts yields the parts of a sum, or else p itself.
func (p Pos) Parts() iter.Seq[Pos] {
	return func(yield func(Pos) bool) {
		if p[0] == tagSum {
			p.Items()(yield)
		} else {
			yield(p)
		}
	}
}

func readInt(p Pos) (int64, Pos) {
	switch tag := p[0]; {
	case tag < tagShort:
		return int64(tag), p[1:]
	case tag < tagInt32:
		return int64(tag&^tagShort)<<8 | int64(p[1]), p[2:]
	case tag == tagInt32:
		return int64(int32(binary.LittleEndian.Uint32(p[1:]))), p[5:]
	}
	return int64(binary.LittleEndian.Uint64(p[1:])), p[9:]
}

func header(p Pos) (items, fields int, rest Pos) {
	n, rest := readInt(p[1:])
	if p[0] != tagTable {
		return int(n), 0, rest
	}
	m, rest := readInt(rest)
	return int(n), int(m), rest
}

// size is the length of the value at the front of p.
func size(p Pos) int {
	rest := p
	for left := 1; left > 0; left-- {
		switch rest.Kind() {
		case Int:
			_, rest = readInt(rest)
		case Bool:
			rest = rest[1:]
		case String:
			n, text := readInt(rest[1:])
			rest = text[n:]
		default:
			items, fields, body := header(rest)
			left, rest = left+items+2*fields, body
		}
	}
	return len(p) - len(rest)
}
