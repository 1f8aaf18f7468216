package stdlib

import (
	"fmt"
	"io"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"zet/interp"
	"zet/interp/game"
	"zet/stdlib/internal/render"
)

const (
	echoedEntries = 500 // of one table, at the prompt
	prettyDepth   = 100
)

// print is Lua's, except that it shows what a table holds rather than its address.
func (s *Session) print(L *lua.LState) int { return s.write(L, 0) }

// echo is print for the values of an input at the prompt: folded, and cut short if they are long.
func (s *Session) echo(L *lua.LState) int { return s.write(L, render.PageWidth) }

func (s *Session) write(L *lua.LState, width int) int {
	texts := make([]string, L.GetTop())
	for i := range texts {
		if v := L.Get(i + 1); v.Type() == lua.LTTable && L.GetMetaField(v, "__tostring") == lua.LNil {
			texts[i] = pretty(L, v, width)
		} else {
			texts[i] = interp.ToString(L, v)
		}
		interp.Charge(L, len(texts[i])/64, int64(len(texts[i])))
	}
	if _, err := io.WriteString(&s.out, strings.Join(texts, "\t")+"\n"); err != nil {
		interp.Throw(fmt.Errorf("cannot print: %w", err))
	}
	return 0
}

// pretty writes v as Lua data, folded to width unless that is 0.
func pretty(L *lua.LState, v lua.LValue, width int) string {
	p := printer{L: L, width: width}
	return p.value(v, "")
}

type printer struct {
	L     *lua.LState
	width int
	open  []*lua.LTable
}

func quoted(s string) string { return game.Pos(game.AppendString(nil, s)).String() }

func (p *printer) value(v lua.LValue, indent string) string {
	switch v := v.(type) {
	case lua.LString:
		return quoted(string(v))
	case *lua.LFunction:
		return "<function>"
	case *lua.LTable:
		if p.L.GetMetaField(v, "__tostring") == lua.LNil || isAnswer(p.L, v) {
			return p.table(v, indent)
		}
	}
	return interp.ToString(p.L, v)
}

func (p *printer) table(t *lua.LTable, indent string) string {
	if slices.Contains(p.open, t) {
		return "<cycle>"
	}
	if len(p.open) == prettyDepth {
		return "{…}"
	}
	p.open = append(p.open, t)
	defer func() { p.open = p.open[:len(p.open)-1] }()

	var entries []string
	items, count, flat := 0, 0, true
	for key, value := t.Next(lua.LNil); key != lua.LNil; key, value = t.Next(key) {
		if count++; p.width > 0 && count > echoedEntries {
			continue
		}
		entry := p.value(value, indent+"  ")
		if key == lua.LNumber(items+1) {
			items++
		} else {
			entry = p.key(key) + " = " + entry
		}
		interp.Charge(p.L, 8+len(entry)/8, int64(len(entry)))
		entries, flat = append(entries, entry), flat && items == count && value.Type() != lua.LTTable
	}
	if count > len(entries) {
		entries = append(entries, fmt.Sprintf("… %d more", count-len(entries)))
	}
	line := "{" + strings.Join(entries, ", ") + "}"
	if p.width == 0 || len(indent)+len(line) <= p.width && !strings.Contains(line, "\n") {
		return line
	}
	return p.fold(entries, indent, flat)
}

// fold gives each entry a line, or if they are the items of a flat list fills the lines.
func (p *printer) fold(entries []string, indent string, flat bool) string {
	var b strings.Builder
	b.WriteString("{")
	used := p.width
	for _, entry := range entries {
		if used += render.Width(entry) + 2; !flat || used > p.width {
			b.WriteString("\n " + indent)
			used = len(indent) + render.Width(entry) + 3
		}
		b.WriteString(" " + entry + ",")
	}
	return b.String() + "\n" + indent + "}"
}

func (p *printer) key(key lua.LValue) string {
	if name, ok := key.(lua.LString); ok {
		// A position's text knows which names need no brackets.
		field := game.AppendInt(game.AppendString(game.AppendTable(nil, 0, 1), string(name)), 0)
		return strings.TrimSuffix(game.Pos(field).String()[1:], " = 0}")
	}
	return "[" + p.value(key, "") + "]"
}
