package front

import (
	"math/bits"
	"slices"

	"github.com/yuin/gopher-lua/ast"

	"zet/interp/game"
	"zet/interp/internal/compile/ir"
	"zet/interp/internal/compile/rt"
)

// A value is a Lua value in the code that is being written.
type value struct {
	shape
	code *ir.Node // a variable that does not change; nil if the value is fixed or lazy
	lazy *lazy
}

// A lazy value is not made until something needs it whole. Its code then goes back to where the
// source has it. Much is never made: a number that is only rounded, a label, a table that is only
// encoded, a function that is only called.
type lazy struct {
	place *ir.Node
	build func(word func(value) *ir.Node) *ir.Node
	made  *ir.Node

	real     *ir.Node  // of a number, as a float64
	cond     *ir.Node  // of a boolean
	typeOf   *value    // of the name of a type
	pieces   []piece   // of a string
	draft    *draft    // of a table
	change   *change   // of a table made by with
	captured []binding // of a function
}

// A unit is a function of the module, with what is known about its code.
type unit struct {
	*ir.Func
	obstacles []game.Obstacle
	callees   []*unit
	writes    bool // whether it may change a table
	indirect  bool // whether it calls a function that is not known
}

// A gen writes one unit.
type gen struct {
	*compiler
	unit  *unit
	frame *frame
	line  int

	out                  []*ir.Node
	dead                 bool              // whether the code cannot get this far
	checked              []*check          // the guards that have been passed on the way here
	size                 int               // of the source that has been inlined and unrolled
	calling, destination *ast.FuncCallExpr // the call of a builtin that is in hand, and the one whose result goes straight to move
	loops                int               // counts those that have begun
	nesting              int               // of those around this code
	writes               map[*ir.Var]int   // counts the assignments to each variable
	effects              int               // counts the places that may change a table
}

// A check is what a guard has shown about a variable, or a value that need not be computed again.
type check struct {
	code    *ir.Node
	kinds   kinds
	bits    uint8 // if not 0
	address *ir.Node

	question question
	answer   value
}

// A question is an operator and its operands, or a machine variable and the state that it is in.
type question struct {
	op   string
	a, b value

	local         *ir.Var
	writes, loops int
}

// identity leaves out what guards may add to v.
func (v value) identity() value {
	if v.code != nil {
		v.shape = shape{}
	}
	return v
}

// recall gives the answer that was found on the way here, or else works it out.
func (g *gen) recall(q question, work func() value) value {
	for _, c := range slices.Backward(g.checked[max(0, len(g.checked)-memory):]) {
		if c.question == q {
			return g.refined(c.answer)
		}
	}
	answer := work()
	g.checked = append(g.checked, &check{question: q, answer: answer})
	return answer
}

// memory bounds the checks that are searched. Old values are not worth their registers.
const memory = 100

func (g *gen) emit(n *ir.Node) {
	if !g.dead {
		g.out, g.dead = append(g.out, n), n.Leaves()
	}
}

// nested gives the code that write emits, and whether it can run to its end.
func (g *gen) nested(write func()) (code []*ir.Node, ends bool) {
	out, dead, checked := g.out, g.dead, g.checked
	g.out = nil
	write()
	code, ends = g.out, !g.dead
	g.out, g.dead, g.checked = out, dead, checked
	return code, ends
}

// branch writes one of two things, or an if.
func (g *gen) branch(cond *ir.Node, then, otherwise func()) {
	switch {
	case cond.Is(1):
		then()
	case cond.Is(0):
		otherwise()
	default:
		a, aEnds := g.nested(then)
		b, bEnds := g.nested(otherwise)
		g.emit(ir.If(cond, a, b))
		g.dead = !aEnds && !bEnds
	}
}

func (g *gen) when(cond *ir.Node, then func()) { g.branch(cond, then, func() {}) }

// placeholder emits an empty list of statements, for fill.
func (g *gen) placeholder() *ir.Node {
	place := ir.If(ir.Bool(true), nil, nil)
	g.emit(place)
	return place
}

func (g *gen) fill(place *ir.Node, write func()) {
	dead, checked := g.dead, g.checked
	g.dead, g.checked = false, nil
	place.Body, _ = g.nested(write)
	g.dead, g.checked = dead, checked
}

// hold evaluates n here, once.
func (g *gen) hold(n *ir.Node) *ir.Node {
	if n.Op == ir.OpConst {
		return n
	}
	v := &ir.Var{Type: n.Type}
	g.emit(ir.Set(v, n))
	return ir.Get(v)
}

// computed gives the value that n computes.
func (g *gen) computed(s shape, n *ir.Node) value {
	n = g.hold(n)
	if s.kinds == 0 {
		g.giveUp()
	}
	if s.fixed() || g.dead {
		return value{shape: s}
	}
	return value{shape: s, code: n}
}

// rt makes a call of the run-time library.
func (g *gen) rt(name string, args ...*ir.Node) *ir.Node { return ir.Call(g.library[name], args...) }

// do emits such a call.
func (g *gen) do(name string, args ...*ir.Node) { g.emit(g.rt(name, args...)) }

func long(n int64) *ir.Node             { return ir.Const(ir.I64, n) }
func widen(n *ir.Node) *ir.Node         { return ir.Convert(ir.OpWiden, ir.I64, n) }
func offset(p *ir.Node, n int) *ir.Node { return ir.Binary(ir.OpAdd, p, ir.Int(n)) }

func (g *gen) delay(s shape, l *lazy) value {
	l.place = g.placeholder()
	return value{shape: s, lazy: l}
}

// unmade gives v's recipe, if nothing has needed v whole so far.
func (v value) unmade() *lazy {
	if v.lazy == nil || v.lazy.made != nil {
		return &lazy{}
	}
	return v.lazy
}

// word gives v as an rt.Value.
func (g *gen) word(v value) *ir.Node {
	switch l := v.lazy; {
	case l != nil:
		if l.made == nil {
			g.fill(l.place, func() { l.made = g.hold(l.build(g.word)) })
		}
		return l.made
	case v.code != nil:
		return v.code
	case g.dead || !v.fixed():
		return long(0)
	}
	word, err := g.image.word(v.shape)
	if err != nil {
		g.refuse(err.Error(), "keep it out of the tables that the rules use")
	}
	return long(word)
}

// wordHere is word for a path that is seldom taken: a lazy value is made on that path alone.
func (g *gen) wordHere(v value) *ir.Node {
	if l := v.unmade(); l.build != nil && l.captured == nil {
		return g.hold(l.build(g.wordHere))
	}
	return g.word(v)
}

func (g *gen) guard(cond *ir.Node) {
	if !cond.Is(1) {
		g.emit(ir.Guard(cond, rt.Unexpected))
	}
}

// giveUp hands the call to the interpreter, which will most likely report an error.
func (g *gen) giveUp() value {
	g.guard(ir.Bool(false))
	return value{}
}

// refuse gives up on something that is right, but does not compile.
func (g *gen) refuse(cause, fix string) value {
	g.warn(cause, fix)
	return g.giveUp()
}

func (g *gen) warn(cause, fix string) {
	if !g.dead {
		g.unit.obstacles = append(g.unit.obstacles, game.Obstacle{Place: g.place(), Cause: cause, Fix: fix})
	}
}

// refined adds to v's shape what the guards so far have shown.
func (g *gen) refined(v value) value {
	if c := g.checkOf(v); c != nil {
		if v.shape = v.only(c.kinds); c.bits > 0 {
			v.bits = min(v.bits, c.bits)
		}
	}
	return v
}

func (g *gen) checkOf(v value) *check {
	for i := len(g.checked) - 1; i >= max(0, len(g.checked)-memory) && v.code != nil; i-- {
		if g.checked[i].code == v.code {
			return g.checked[i]
		}
	}
	return nil
}

// narrow gives v, which is known to be of one of those types from here on.
func (g *gen) narrow(v value, k kinds) value {
	if v = g.refined(v); !v.is(k) && v.code != nil {
		g.checked = append(g.checked, &check{code: v.code, kinds: v.kinds & k})
	}
	if v.shape = v.only(k); v.kinds == 0 {
		return g.giveUp()
	}
	return v
}

// expect gives up unless v is of one of those types.
func (g *gen) expect(v value, k kinds) value {
	g.guard(g.is(v, k))
	return g.narrow(v, k)
}

// is tests whether v is of one of those types.
func (g *gen) is(v value, k kinds) *ir.Node {
	v = g.refined(v)
	in, out := v.kinds&k, v.kinds&^k
	if in == 0 || out == 0 {
		return ir.Bool(in != 0)
	}
	word := g.word(v)
	if bits.OnesCount8(uint8(out)) < bits.OnesCount8(uint8(in)) || out == kFalsy {
		return ir.Not(g.among(word, out))
	}
	return g.among(word, in)
}

func (g *gen) among(word *ir.Node, k kinds) *ir.Node {
	cond := ir.Bool(false)
	test := func(these kinds, n *ir.Node) {
		if k&these == these {
			cond, k = ir.Binary(ir.OpOrElse, cond, n), k&^these
		}
	}
	test(kNumber, g.rt("IsNumber", word))
	test(kInt, g.rt("IsInt", word))
	test(kFloat, ir.Binary(ir.OpAndThen, g.rt("IsNumber", word), ir.Not(g.rt("IsInt", word))))
	test(kString, g.rt("IsString", word))
	test(kTable, g.rt("IsTable", word))
	test(kFunction, g.rt("IsFunction", word))
	test(kFalsy, ir.Not(g.rt("IsTrue", word)))
	test(kBool, g.rt("IsBool", word))
	test(kNil, ir.Binary(ir.OpEq, word, long(rt.Nil)))
	test(kFalse, ir.Binary(ir.OpEq, word, long(rt.False)))
	test(kTrue, ir.Binary(ir.OpEq, word, long(rt.True)))
	return cond
}

// address gives the place of a table, and gives up on any other value.
func (g *gen) address(v value) *ir.Node {
	v = g.expect(v, kTable)
	c := g.checkOf(v)
	if c != nil && c.address != nil {
		return c.address
	}
	address := g.hold(ir.Convert(ir.OpConvert, ir.I32, g.word(v)))
	g.checked = append(g.checked, &check{code: v.code, kinds: kTable, address: address})
	return address
}

// A merge gathers the values with which several paths arrive at one place.
type merge struct {
	places []*ir.Node
	lists  []list
}

func (g *gen) arrive(m *merge, values list) {
	if !g.dead {
		for i, v := range values.fixed {
			values.fixed[i] = g.refined(v)
		}
		m.places, m.lists = append(m.places, g.placeholder()), append(m.lists, values)
	}
}

// merged gives the values after the paths have met.
func (g *gen) merged(m *merge) list {
	if len(m.lists) == 0 {
		return one(g.giveUp())
	}
	if len(m.lists) == 1 {
		return m.lists[0]
	}
	var result signature
	for _, values := range m.lists {
		g.widenTo(&result, values)
	}
	vars := result.variables(false)
	for i, values := range m.lists {
		g.fill(m.places[i], func() { g.pass(result, vars, values) })
	}
	return g.received(result, vars)
}

// choose gives one of two values.
func (g *gen) choose(cond *ir.Node, then, otherwise func() value) value {
	var m merge
	g.branch(cond, func() { g.arrive(&m, one(then())) }, func() { g.arrive(&m, one(otherwise())) })
	return g.first(g.merged(&m))
}
