package lualib

import (
	"fmt"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"zet/interp/game"
	"zet/interp/internal/pattern"
)

// A search is a pattern at work on a subject.
type search struct {
	*pattern.Matcher
	subject  string
	anchored bool
}

func newSearch(L *lua.LState, subject, source string) search {
	body, anchored := strings.CutPrefix(source, "^")
	return search{compile(body).On(subject, host(L)), subject, anchored}
}

func compile(source string) *pattern.Pattern {
	p, err := pattern.Compile(source)
	if err != nil {
		Throw(&game.Fault{
			Cause: fmt.Sprintf("the pattern %.60q is malformed: %v", source, err),
			Fix:   "to match one of ^$()%.[]*+-? itself, put % before it",
		})
	}
	return p
}

func (s search) find(from int) (start, end int) {
	if s.anchored {
		return from, s.At(from)
	}
	return s.Find(from)
}

// capture gives capture i, from 0, of the match from start to end. Without captures, it is the match.
func (s search) capture(i, start, end int) lua.LValue {
	switch {
	case i == 0 && len(s.Captures) == 0:
		return lua.LString(s.subject[start:end])
	case i >= len(s.Captures):
		fail("the replacement uses %%%d, but the pattern has no such capture", i+1)
	case s.Captures[i].IsPosition:
		return lua.LNumber(s.Captures[i].Start + 1)
	}
	return lua.LString(s.subject[s.Captures[i].Start:s.Captures[i].End])
}

// push pushes the captures, and at least least values.
func (s search) push(L *lua.LState, least, start, end int) int {
	n := max(least, len(s.Captures))
	for i := range n {
		L.Push(s.capture(i, start, end))
	}
	return n
}

// searchArgs reads a subject, a pattern and an offset to start from.
func searchArgs(L *lua.LState) (subject, source string, from int) {
	subject = checkString(L, 1)
	return subject, checkString(L, 2), min(len(subject), max(0, fromStart(subject, optInt(L, 3, 1))-1))
}

func stringFind(L *lua.LState) int {
	subject, source, from := searchArgs(L)
	if lua.LVAsBool(L.Get(4)) || !strings.ContainsAny(source, "^$*+?.([%-") {
		host(L).Work((len(subject) - from) / 64)
		i := strings.Index(subject[from:], source)
		if i < 0 {
			return give(L, lua.LNil)
		}
		return give(L, lua.LNumber(from+i+1)) + give(L, lua.LNumber(from+i+len(source)))
	}
	s := newSearch(L, subject, source)
	start, end := s.find(from)
	if end < 0 {
		return give(L, lua.LNil)
	}
	return give(L, lua.LNumber(start+1)) + give(L, lua.LNumber(end)) + s.push(L, 0, start, end)
}

func stringMatch(L *lua.LState) int {
	subject, source, from := searchArgs(L)
	s := newSearch(L, subject, source)
	start, end := s.find(from)
	if end < 0 {
		return give(L, lua.LNil)
	}
	return s.push(L, 1, start, end)
}

// stringGmatch keeps its place in an upvalue, so that a snapshot of the iterator is independent.
func stringGmatch(L *lua.LState) int {
	subject, source := checkString(L, 1), checkString(L, 2)
	compiled := compile(source)
	return give(L, L.NewClosure(func(L *lua.LState) int {
		s, place := search{Matcher: compiled.On(subject, host(L)), subject: subject}, lua.UpvalueIndex(1)
		start, end := s.find(L.ToInt(place))
		if end < 0 {
			return 0
		}
		L.Replace(place, lua.LNumber(max(end, start+1)))
		return s.push(L, 1, start, end)
	}, lua.LNumber(0)))
}

func stringGsub(L *lua.LState) int {
	subject, with := checkString(L, 1), L.Get(3)
	if kind := with.Type(); kind != lua.LTTable && kind != lua.LTFunction {
		with = lua.LString(checkString(L, 3))
	}
	s, most := newSearch(L, subject, checkString(L, 2)), optInt(L, 4, len(subject)+1)
	if s.anchored {
		most = min(most, 1)
	}
	out := text{host: host(L)}
	count, copied := 0, 0
	for from := 0; count < most; count++ {
		start, end := s.find(from)
		if end < 0 {
			break
		}
		out.add(subject[copied:start])
		s.replace(L, &out, with, start, end)
		copied, from = end, max(end, start+1)
	}
	out.add(subject[copied:])
	return give(L, out.value()) + give(L, lua.LNumber(count))
}

func (s search) replace(L *lua.LState, out *text, with lua.LValue, start, end int) {
	var result lua.LValue
	switch with := with.(type) {
	case lua.LString:
		s.expand(out, string(with), start, end)
		return
	case *lua.LTable:
		result = L.GetTable(with, s.capture(0, start, end))
	default:
		L.Push(with)
		L.Call(s.push(L, 1, start, end), 1)
		result = L.Get(-1)
		L.Pop(1)
	}
	piece, ok := ToText(result)
	if lua.LVIsFalse(result) {
		piece = s.subject[start:end]
	} else if !ok {
		fail("a replacement in gsub must be a string, a number, false or nil, not a %s", result.Type())
	}
	out.add(piece)
}

func (s search) expand(out *text, template string, start, end int) {
	for {
		plain, rest, found := strings.Cut(template, "%")
		if out.add(plain); !found {
			return
		}
		switch {
		case rest == "":
			fail("the replacement ends with a lone %%: write %%%% for a percent sign")
		case rest[0] == '0':
			out.add(s.subject[start:end])
		case '1' <= rest[0] && rest[0] <= '9':
			piece, _ := ToText(s.capture(int(rest[0]-'1'), start, end))
			out.add(piece)
		default:
			out.add(rest[:1])
		}
		template = rest[1:]
	}
}
