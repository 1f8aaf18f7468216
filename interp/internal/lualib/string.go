package lualib

import (
	"math"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

func stringFunctions() functions {
	return functions{
		"byte":    stringByte,
		"char":    stringChar,
		"find":    stringFind,
		"format":  stringFormat,
		"gmatch":  stringGmatch,
		"gsub":    stringGsub,
		"len":     func(L *lua.LState) int { return give(L, lua.LNumber(len(checkString(L, 1)))) },
		"lower":   rewriteBytes(func(b []byte) { shiftLetters(b, 'A', 'a') }),
		"match":   stringMatch,
		"rep":     stringRep,
		"reverse": rewriteBytes(slices.Reverse[[]byte]),
		"sub": func(L *lua.LState) int {
			return give(L, lua.LString(slice(checkString(L, 1), checkInt(L, 2), optInt(L, 3, -1))))
		},
		"upper": rewriteBytes(func(b []byte) { shiftLetters(b, 'a', 'A') }),
	}
}

// fromStart turns an index that may count from the end of s into one that counts from 1.
func fromStart(s string, i int) int {
	if i < 0 {
		return max(0, len(s)+1+i)
	}
	return i
}

func slice(s string, first, last int) string {
	first, last = max(1, fromStart(s, first)), min(len(s), fromStart(s, last))
	if first > last {
		return ""
	}
	return s[first-1 : last]
}

func stringByte(L *lua.LState) int {
	first := optInt(L, 2, 1)
	s := slice(checkString(L, 1), first, optInt(L, 3, first))
	if len(s) > MaxResults {
		fail("string.byte can return at most %d values", MaxResults)
	}
	for i := range len(s) {
		L.Push(lua.LNumber(s[i]))
	}
	return len(s)
}

func stringChar(L *lua.LState) int {
	b := make([]byte, L.GetTop())
	for i := range b {
		code := checkInt(L, i+1)
		if code < 0 || code > math.MaxUint8 {
			L.ArgError(i+1, "a byte is 0 to 255")
		}
		b[i] = byte(code)
	}
	return give(L, lua.LString(b))
}

func stringRep(L *lua.LState) int {
	s, n := checkString(L, 1), max(0, checkInt(L, 2))
	if L.Get(3) != lua.LNil {
		L.ArgError(3, "Lua 5.1 takes no separator: use table.concat")
	}
	size := min(float64(len(s))*float64(n), 1<<62)
	host(L).Reserve(int64(size))
	if size > MaxString {
		tooLong()
	}
	host(L).Work(int(size) / 64)
	return give(L, lua.LString(strings.Repeat(s, n)))
}

func rewriteBytes(change func([]byte)) lua.LGFunction {
	return func(L *lua.LState) int {
		s := checkString(L, 1)
		host(L).Reserve(2 * int64(len(s)))
		host(L).Work(len(s) / 8)
		b := []byte(s)
		change(b)
		return give(L, lua.LString(b))
	}
}

// shiftLetters moves the 26 letters that begin with from to those that begin with to.
func shiftLetters(b []byte, from, to byte) {
	for i, c := range b {
		if c-from < 26 {
			b[i] = c - from + to
		}
	}
}
