// Package pattern matches Lua 5.1's string patterns, and can be stopped while it backtracks.
package pattern

import (
	"errors"
	"strings"
)

const (
	// MaxCaptures bounds the captures in one pattern.
	MaxCaptures = 32
	// MaxLength bounds a pattern, and with it the depth of the matcher's recursion.
	MaxLength = 100_000
)

// A Capture is the bytes Start to End of the subject, or with IsPosition the place Start.
type Capture struct {
	Start, End int
	IsPosition bool
}

// A Pattern is compiled. It is not anchored: a leading ^ is the caller's to interpret.
type Pattern struct {
	items    []item
	captures int
}

type kind uint8

const (
	single kind = iota
	open
	shut
	position
	backReference
	balanced
	frontier
	atEnd
)

type item struct {
	kind        kind
	set         byteSet
	repeat      byte // one of * + - ?, or 0
	capture     int
	left, right byte // of %b
}

type byteSet [4]uint64

func (s *byteSet) has(c byte) bool { return s[c>>6]>>(c&63)&1 != 0 }

// add adds ranges, each given as its first and last byte.
func (s *byteSet) add(ranges ...byte) {
	for i := 0; i < len(ranges); i += 2 {
		for c := int(ranges[i]); c <= int(ranges[i+1]); c++ {
			s[c>>6] |= 1 << (c & 63)
		}
	}
}

func (s byteSet) not() byteSet { return byteSet{^s[0], ^s[1], ^s[2], ^s[3]} }

// class gives what %c matches.
func class(c byte) (set byteSet) {
	const letters = "acdlpsuwxz"
	ranges := [...]string{"AZaz", "\x00\x1f\x7f\x7f", "09", "az", "!/:@[`{~", "\t\r  ", "AZ", "09AZaz", "09AFaf", "\x00\x00"}
	if i := strings.IndexByte(letters, c); i >= 0 {
		set.add([]byte(ranges[i])...)
	} else if 'A' <= c && c <= 'Z' && strings.IndexByte(letters, c-'A'+'a') >= 0 {
		set = class(c - 'A' + 'a').not()
	} else {
		set.add(c, c)
	}
	return set
}

type compiler struct {
	Pattern
	rest   string
	opened []int
	closed uint64
}

// Compile reads a pattern.
func Compile(text string) (*Pattern, error) {
	if len(text) > MaxLength {
		return nil, errors.New("it is too long")
	}
	c := compiler{rest: text}
	for c.rest != "" {
		it, err := c.item()
		if err != nil {
			return nil, err
		}
		c.items = append(c.items, it)
	}
	if len(c.opened) > 0 {
		return nil, errors.New("a '(' is never closed")
	}
	return &c.Pattern, nil
}

func (c *compiler) take(prefix string) (found bool) {
	c.rest, found = strings.CutPrefix(c.rest, prefix)
	return found
}

func (c *compiler) next() byte {
	b := c.rest[0]
	c.rest = c.rest[1:]
	return b
}

func (c *compiler) item() (it item, err error) {
	switch {
	case c.take("("):
		if it.capture = c.captures; c.captures == MaxCaptures {
			return it, errors.New("it has too many captures")
		}
		c.captures++
		if it.kind = position; !c.take(")") {
			it.kind, c.opened = open, append(c.opened, it.capture)
		}
	case c.take(")"):
		last := len(c.opened) - 1
		if last < 0 {
			return it, errors.New("a ')' closes nothing")
		}
		it.kind, it.capture, c.opened = shut, c.opened[last], c.opened[:last]
		c.closed |= 1 << it.capture
	case c.rest == "$":
		it.kind, c.rest = atEnd, ""
	case c.take("%b"):
		if len(c.rest) < 2 {
			return it, errors.New("%b needs two characters")
		}
		it.kind, it.left, it.right = balanced, c.next(), c.next()
	case c.take("%f"):
		if !strings.HasPrefix(c.rest, "[") {
			return it, errors.New("%f needs a set in brackets")
		}
		it.kind = frontier
		it.set, err = c.set()
	case len(c.rest) > 1 && c.rest[0] == '%' && '0' <= c.rest[1] && c.rest[1] <= '9':
		it.kind, it.capture, c.rest = backReference, int(c.rest[1])-'1', c.rest[2:]
		if it.capture < 0 || c.closed>>it.capture&1 == 0 {
			return it, errors.New("it refers to a capture that is not there")
		}
	default:
		it.set, err = c.set()
		if c.rest != "" && strings.IndexByte("*+-?", c.rest[0]) >= 0 {
			it.repeat = c.next()
		}
	}
	return it, err
}

// set reads something that matches one byte.
func (c *compiler) set() (set byteSet, err error) {
	switch first := c.next(); {
	case first == '.':
		return set.not(), nil
	case first == '[':
		return c.brackets()
	case first != '%':
		set.add(first, first)
		return set, nil
	case c.rest == "":
		return set, errors.New("it ends with '%'")
	}
	return class(c.next()), nil
}

func (c *compiler) brackets() (set byteSet, err error) {
	negated := c.take("^")
	for first := true; first || !c.take("]"); first = false {
		if len(c.rest) < 2 {
			return set, errors.New("a '[' is never closed")
		}
		switch b := c.next(); {
		case b == '%':
			for i, word := range class(c.next()) {
				set[i] |= word
			}
		case len(c.rest) > 1 && c.rest[0] == '-' && c.rest[1] != ']':
			c.next()
			set.add(b, c.next())
		default:
			set.add(b, b)
		}
	}
	if negated {
		set = set.not()
	}
	return set, nil
}
