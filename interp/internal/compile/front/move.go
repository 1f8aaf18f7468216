package front

import (
	"bytes"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"zet/interp/game"
	"zet/interp/internal/codec"
	"zet/interp/internal/compile/ir"
	"zet/interp/internal/compile/rt"
)

// move writes a call of move or, in the step rt.Chance, of outcome.
func (g *gen) move(step int, to, weight, label, options value) list {
	if g.stored.may(kFunction) { // it may have been kept for a later call
		g.guard(g.rt("InStep", ir.Int(step)))
	}
	label = g.expect(label, kText|kNil)
	flagName, noted := "again", !options.is(kNil)
	if step == rt.Chance {
		flagName, noted = "pass", true
	}
	points, flag := g.options(options, flagName)
	if step == rt.Moves && !g.Info.Scored || step == rt.Chance && g.Info.Players == 1 {
		g.guard(ir.Not(flag))
	}
	end := g.encode(to)
	note := func(weight, again *ir.Node) {
		word := &ir.Var{Type: ir.I64}
		g.emit(ir.Set(word, long(rt.Nil)))
		g.when(g.rt("Labels"), func() { g.emit(ir.Set(word, g.wordHere(label))) })
		g.do("Note", points, weight, again, ir.Get(word))
		g.do("CommitNoted", end)
	}
	switch {
	case step == rt.Chance:
		n := g.whole(weight)
		g.when(g.hold(g.rt("Weigh", n)), func() { note(n, ir.Not(flag)) })
	case noted:
		note(long(0), flag)
	default:
		g.branch(ir.Not(g.rt("Labels")), func() { g.do("Commit", end) }, func() { g.do("CommitLabel", end, g.wordHere(label)) })
	}
	return list{}
}

// options gives the points and the flag of a move.
func (g *gen) options(options value, flagName string) (points, flag *ir.Node) {
	keys := []value{g.constant(lua.LString("points")), g.constant(lua.LString(flagName))}
	values := []value{nothing(), nothing()}
	if d := options.unmade().draft; d != nil && !d.sum {
		for _, v := range d.items.fixed {
			g.expect(v, kNil)
		}
		for _, f := range d.fields {
			if i := slices.IndexFunc(keys, func(key value) bool { return key.shape == f[0].shape }); i >= 0 {
				values[i] = f[1]
			} else {
				g.expect(f[1], kNil)
			}
		}
	} else {
		var m merge
		g.branch(g.is(options, kNil), func() { g.arrive(&m, one(values...)) }, func() {
			g.do("CheckOptions", g.address(options), g.word(keys[0]), g.word(keys[1]))
			g.arrive(&m, one(g.rawGet(options, keys[0]), g.rawGet(options, keys[1])))
		})
		values = g.spread(g.merged(&m), 2)
	}
	if !g.Info.Scored {
		values[0] = g.expect(values[0], kNil)
	}
	points = g.word(g.choose(g.is(values[0], kNil), g.always(0), func() value { return g.finite(values[0]) }))
	return points, g.hold(g.truth(g.expect(values[1], kBool|kNil)))
}

func (g *gen) finite(v value) value {
	if v = g.expect(v, kNumber); v.may(kFloat) {
		g.do("Finite", g.word(v))
	}
	return v
}

// An encoder writes the code that encodes one position. It joins the bytes that are constants.
type encoder struct {
	*gen
	at      *ir.Node
	pending []byte
}

// encode writes a position to the output, straight from its parts if it has not been made, and gives its end.
func (g *gen) encode(to value) *ir.Node {
	to = g.refined(to)
	l, sums := to.unmade(), ir.Bool(g.Sums)
	whole := func(word func(value) *ir.Node) *ir.Node {
		if to.may(kInt) {
			return g.rt("PutLikelyInt", g.rt("Output"), word(to), sums)
		}
		return g.rt("PutWhole", g.rt("Output"), word(to), sums)
	}
	switch c := l.change; {
	case c != nil && c.effects == g.effects:
		return g.hold(g.rt("PutWith", g.rt("Output"), g.word(c.table), g.word(c.key), g.word(c.value), sums))
	case to.may(kTable) && (!fusible(to, 0) || l.draft.sum && !g.Sums):
		return g.hold(whole(g.word))
	}
	end := &ir.Var{Type: ir.I32}
	g.branch(g.complete(to), func() {
		e := encoder{gen: g, at: g.hold(g.rt("Output"))}
		e.value(to, 0)
		g.emit(ir.Set(end, e.flush()))
	}, func() { g.emit(ir.Set(end, whole(g.wordHere))) })
	return ir.Get(end)
}

// fusible reports whether v is a small table that has not been made.
func fusible(v value, depth int) bool {
	d := v.unmade().draft
	return d != nil && d.plain && depth < 2 && len(d.items.fixed)+len(d.fields) <= 24 && (!d.sum || depth == 0) &&
		!slices.ContainsFunc(d.fields, func(f [2]value) bool { return len(f[0].known.String()) > 32 })
}

// parts gives the items of a draft, and its fields in the order of the encoding.
func (d *draft) parts() (items []value, fields [][2]value) {
	fields = slices.DeleteFunc(slices.Clone(d.fields), func(f [2]value) bool { return f[1].kinds == kNil })
	slices.SortFunc(fields, func(a, b [2]value) int {
		return bytes.Compare(game.AppendString(nil, a[0].known.String()), game.AppendString(nil, b[0].known.String()))
	})
	return d.items.fixed, fields
}

// complete tests that no part of a table that has not been made is nil, which would change its layout.
func (g *gen) complete(v value) *ir.Node {
	cond := ir.Bool(true)
	var visit func(v value, depth int)
	visit = func(v value, depth int) {
		if !fusible(v, depth) {
			if depth > 0 {
				cond = ir.Binary(ir.OpAndThen, cond, g.is(v, ^kNil))
			}
			return
		}
		items, fields := v.lazy.draft.parts()
		for _, item := range items {
			visit(item, depth+1)
		}
		for _, f := range fields {
			visit(f[1], depth+1)
		}
	}
	visit(v, 0)
	return cond
}

func (e *encoder) flush() *ir.Node {
	for chunk := range slices.Chunk(e.pending, 8) {
		e.at = e.hold(e.rt("PutWord", e.at, pack(chunk), ir.Int(len(chunk))))
	}
	e.pending = nil
	return e.at
}

func (e *encoder) value(v value, depth int) {
	v = e.refined(v)
	if v.known != nil && v.kinds != kTable {
		if encoded, err := new(codec.Encoder).Append(e.pending, v.known); err == nil && len(encoded)-len(e.pending) < 64 {
			e.pending = encoded
			return
		}
	}
	switch pieces := v.unmade().pieces; {
	case fusible(v, depth):
		e.table(v.lazy.draft, depth)
	case pieces != nil:
		e.at = e.hold(e.rt("PutString", e.flush(), e.spell(pieces, e.word)))
	case v.is(kNumber):
		e.at = e.hold(e.rt("PutInt", e.flush(), e.word(v), ir.Int(depth)))
	default:
		e.at = e.hold(e.rt("PutSmall", e.flush(), e.word(v), ir.Int(depth)))
	}
}

func (e *encoder) table(d *draft, depth int) {
	items, fields := d.parts()
	if d.sum {
		e.pending = game.AppendSum(e.pending, len(items))
	} else {
		e.pending = game.AppendTable(e.pending, len(items), len(fields))
	}
	for _, item := range items {
		e.value(item, depth+1)
	}
	for _, f := range fields {
		e.value(f[0], depth+1)
		e.value(f[1], depth+1)
	}
}
