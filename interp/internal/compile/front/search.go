package front

import (
	"strings"

	lua "github.com/yuin/gopher-lua"

	"zet/interp/internal/compile/ir"
	"zet/interp/internal/compile/rt"
	"zet/interp/internal/pattern"
)

// Program compiles a pattern for rt's matcher, reading it as rt.AsMatch or the like. It reports
// whether the pattern is well formed and not too long.
func Program(source string, how int) (string, bool) {
	const longest = 1 << 10
	header := make([]byte, rt.ProgramItems)
	if how == rt.AsPlain || how == rt.AsFind && !strings.ContainsAny(source, "^$*+?.([%-") {
		var escaped []byte
		for _, c := range []byte(source) {
			if strings.IndexByte("^$*+?.()[]%-", c) >= 0 {
				escaped = append(escaped, '%')
			}
			escaped = append(escaped, c)
		}
		source = string(escaped)
	} else if how != rt.AsGmatch && strings.HasPrefix(source, "^") {
		source, header[rt.ProgramAnchored] = source[1:], 1
	}
	p, err := pattern.Compile(source)
	if err != nil || len(source) > longest {
		return "", false
	}
	items, captures := p.Flat()
	header[rt.ProgramCaptures] = byte(captures)
	return string(append(append(header, items...), rt.ItemDone, 0)), true
}

// searchIntrinsic gives the builtins with which library.lua matches patterns.
func (g *gen) searchIntrinsic(name string) intrinsic {
	small := func(v value) *ir.Node { return ir.Convert(ir.OpConvert, ir.I32, g.whole(v)) }
	switch name {
	case "pattern.text":
		return single(1, 1, func(a []value) value { return g.str(a[0]) })
	case "pattern.program":
		return single(2, 2, func(a []value) value { return g.program(g.str(a[0]), small(a[1])) })
	case "pattern.anchored":
		return single(1, 1, func(a []value) value {
			return g.boolean(ir.Binary(ir.OpEq, g.rt("Byte", g.word(a[0]), long(rt.ProgramAnchored+1)), long(1)))
		})
	case "pattern.offset":
		return single(2, 2, func(a []value) value { return g.sized(24, g.rt("Offset", g.word(a[0]), g.optional(a[1], g.always(1)))) })
	case "pattern.search":
		return intrinsic{3, 3, func(a []value) list {
			start := g.sized(24, ir.Convert(ir.OpConvert, ir.I64, g.rt("Search", g.word(a[0]), g.word(a[1]), small(a[2]))))
			return one(start, g.length(g.rt("MatchEnd")))
		}}
	case "pattern.captures":
		return intrinsic{2, 2, func(a []value) list { return g.captures(a[0], small(a[1])) }}
	case "pattern.substitute":
		return intrinsic{4, 4, func(a []value) list {
			s := g.computed(anyOf(kString), g.rt("Substitute", g.word(a[0]), g.word(a[1]), g.word(a[2]), g.whole(a[3])))
			return one(s, g.length(g.rt("MatchEnd")))
		}}
	}
	return intrinsic{}
}

func (g *gen) program(source value, how *ir.Node) value {
	text, known := source.text()
	if !known || how.Op != ir.OpConst {
		return g.computed(anyOf(kString), g.rt("Program", g.word(source), how))
	}
	if program, ok := Program(text, int(how.Imm)); ok {
		return g.constant(lua.LString(program))
	}
	return g.giveUp()
}

// captures gives those of the last match, and at least least values.
func (g *gen) captures(program value, least *ir.Node) list {
	text, known := program.text()
	if !known {
		return list{rest: g.hold(g.rt("Captures", g.word(program), least))}
	}
	k := kString
	for i := rt.ProgramItems; i < len(text); i += rt.ItemSize {
		if text[i] == rt.ItemPosition {
			k |= kInt
		}
	}
	var l list
	for i := range max(int(text[rt.ProgramCaptures]), int(least.Imm)) {
		l.fixed = append(l.fixed, g.computed(anyOf(k), g.rt("Capture", g.word(program), ir.Int(i))))
	}
	return l
}
