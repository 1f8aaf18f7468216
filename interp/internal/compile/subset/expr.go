package subset

import (
	"go/ast"
	"go/token"
	"slices"
	"strconv"

	"zet/interp/internal/compile/ir"
)

// operators gives each operator with a sign and without.
var operators = map[token.Token][2]ir.Op{
	token.ADD: {ir.OpAdd, ir.OpAdd}, token.SUB: {ir.OpSub, ir.OpSub}, token.MUL: {ir.OpMul, ir.OpMul},
	token.QUO: {ir.OpDiv}, token.REM: {ir.OpRem},
	token.AND: {ir.OpAnd, ir.OpAnd}, token.OR: {ir.OpOr, ir.OpOr}, token.XOR: {ir.OpXor, ir.OpXor},
	token.SHL: {ir.OpShl, ir.OpShl}, token.SHR: {ir.OpShr, ir.OpShrU},
	token.EQL: {ir.OpEq, ir.OpEq}, token.NEQ: {ir.OpNe, ir.OpNe},
	token.LSS: {ir.OpLt, ir.OpLtU}, token.LEQ: {ir.OpLe, ir.OpLeU},
	token.GTR: {ir.OpGt, ir.OpGtU}, token.GEQ: {ir.OpGe, ir.OpGeU},
	token.LAND: {ir.OpAndThen}, token.LOR: {ir.OpOrElse},
}

// primitives are the functions that are one instruction. Their Go versions are not translated.
var primitives = map[string]struct {
	op     ir.Op
	result ir.Type
	bytes  int64
}{
	"load8": {ir.OpLoad, ir.I32, 1}, "load32": {ir.OpLoad, ir.I32, 4}, "load64": {ir.OpLoad, ir.I64, 8},
	"store8": {ir.OpStore, ir.Void, 1}, "store32": {ir.OpStore, ir.Void, 4}, "store64": {ir.OpStore, ir.Void, 8},
	"low": {op: ir.OpConvert, result: ir.I32}, "widen": {op: ir.OpWiden, result: ir.I64},
	"toBits": {op: ir.OpBits, result: ir.I64}, "fromBits": {op: ir.OpBits, result: ir.F64},
	"ctz": {op: ir.OpCtz, result: ir.I64}, "popcount": {op: ir.OpPopcount, result: ir.I64},
	"abs": {op: ir.OpAbs, result: ir.F64}, "sqrt": {op: ir.OpSqrt, result: ir.F64},
	"floor": {op: ir.OpFloor, result: ir.F64}, "ceil": {op: ir.OpCeil, result: ir.F64},
	"pick": {op: ir.OpSelect, result: ir.I64}, "guard": {op: ir.OpGuard},
}

// as gives an untyped constant the type t.
func (x term) as(t ir.Type) *ir.Node {
	if x.kind == (kind{}) {
		return ir.Const(t, x.node.Imm)
	}
	return x.node
}

// typed gives an untyped constant the type int.
func (x term) typed() term {
	if x.kind == (kind{}) {
		return term{x.as(ir.I32), kind{Type: ir.I32}}
	}
	return x
}

func untyped(n int64) term { return term{node: ir.Const(ir.I64, n)} }

func (b *body) expr(x ast.Expr) term {
	switch x := x.(type) {
	case *ast.ParenExpr:
		return b.expr(x.X)
	case *ast.BasicLit:
		if x.Kind == token.CHAR {
			return untyped(int64(must(strconv.Unquote(x.Value))[0]))
		}
		return untyped(must(strconv.ParseInt(x.Value, 0, 64)))
	case *ast.Ident:
		return b.name(x)
	case *ast.SelectorExpr:
		if global, ok := b.globals[x.Sel.Name]; ok {
			return global
		}
	case *ast.UnaryExpr:
		y := b.expr(x.X)
		switch x.Op {
		case token.NOT:
			return term{ir.Not(y.node), y.kind}
		case token.SUB:
			return term{ir.Binary(ir.OpSub, ir.Const(y.node.Type, 0), y.node), y.kind}
		}
	case *ast.BinaryExpr:
		return b.binary(x)
	case *ast.CallExpr:
		return b.call(x)
	}
	panic(b.outside(x))
}

func (b *body) name(x *ast.Ident) term {
	for _, local := range slices.Backward(b.scope) {
		if local.name == x.Name {
			return local.term
		}
	}
	if x.Name == "true" || x.Name == "false" {
		return term{ir.Bool(x.Name == "true"), b.kinds["bool"]}
	}
	c, ok := b.consts[x.Name]
	if !ok {
		panic(b.outside(x))
	}
	value := (&body{unit: b.unit, scope: []binding{{"iota", untyped(int64(c.iota))}}}).expr(c.expr)
	if c.typ != nil {
		return term{value.as(b.kindOf(c.typ).Type), b.kindOf(c.typ)}
	}
	return value
}

func (b *body) binary(x *ast.BinaryExpr) term {
	left, right := b.expr(x.X), b.expr(x.Y)
	k, shift := left.kind, x.Op == token.SHL || x.Op == token.SHR
	if k == (kind{}) {
		k = right.kind
	}
	op := operators[x.Op][0]
	if k.unsigned {
		op = operators[x.Op][1]
	}
	if op == 0 || shift && k != left.kind {
		panic(b.outside(x))
	}
	l, r := left.node, right.node
	if k != (kind{}) {
		l, r = left.as(k.Type), ir.Convert(ir.OpConvert, k.Type, right.as(k.Type))
	}
	if op >= ir.OpEq {
		k = b.kinds["bool"]
	}
	return term{ir.Binary(op, l, r), k}
}

func (b *body) call(x *ast.CallExpr) term {
	name, ok := x.Fun.(*ast.Ident)
	if !ok {
		name = x.Fun.(*ast.SelectorExpr).Sel
	}
	args := make([]term, len(x.Args))
	for i, arg := range x.Args {
		args[i] = b.expr(arg)
	}
	if k, ok := b.kinds[name.Name]; ok {
		return term{ir.Convert(ir.OpConvert, k.Type, args[0].as(k.Type)), k}
	}
	if fn, ok := b.funcs[name.Name]; ok {
		nodes := make([]*ir.Node, len(args))
		for i, arg := range args {
			nodes[i] = arg.as(fn.Params[i].Type)
		}
		return term{ir.Call(fn, nodes...), b.results[fn.Name]}
	}
	p, ok := primitives[name.Name]
	if !ok {
		panic(b.outside(x))
	}
	n := &ir.Node{Op: p.op, Type: p.result, Imm: p.bytes, Args: []*ir.Node{args[0].typed().node}}
	switch {
	case p.op == ir.OpGuard:
		n = ir.Guard(args[0].node, int(args[1].node.Imm))
	case p.op == ir.OpSelect:
		n.Args = []*ir.Node{args[1].as(ir.I64), args[2].as(ir.I64), args[0].node}
	case p.op == ir.OpStore && p.bytes == 8:
		n.Args = append(n.Args, args[1].as(ir.I64))
	case p.op == ir.OpStore:
		n.Args = append(n.Args, args[1].as(ir.I32))
	}
	return term{n, kind{Type: p.result}}
}
