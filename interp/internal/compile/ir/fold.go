package ir

import "math"

// Unary applies an operator that keeps the type, or Not.
func Unary(op Op, x *Node) *Node {
	if op == OpNot && x.Op == OpConst {
		return Bool(x.Imm == 0)
	}
	return &Node{Op: op, Type: x.Type, Args: []*Node{x}}
}

// Not negates a condition.
func Not(x *Node) *Node { return Unary(OpNot, x) }

// Convert applies OpConvert, OpWiden or OpBits.
func Convert(op Op, to Type, x *Node) *Node {
	switch {
	case x.Type == to:
		return x
	case x.Op != OpConst || x.Type == F64:
		return &Node{Op: op, Type: to, Args: []*Node{x}}
	case op == OpBits:
		return Float(math.Float64frombits(uint64(x.Imm)))
	case op == OpWiden:
		return Const(to, int64(uint32(x.Imm)))
	}
	return Const(to, x.Imm)
}

// Binary applies an operator, and works out what it can at once: wazero folds no constants.
func Binary(op Op, x, y *Node) *Node {
	t := x.Type
	if op >= OpEq {
		t = I32
	}
	switch {
	case x.Type == F64:
	case op == OpAndThen && x.Is(1), op == OpOrElse && x.Is(0):
		return y
	case op == OpAndThen && (x.Is(0) || y.Is(1)), op == OpOrElse && (x.Is(1) || y.Is(0)):
		return x
	case y.Op != OpConst:
		if x.Op == OpConst && (op == OpAdd || op == OpMul || op == OpEq || op == OpNe) {
			return Binary(op, y, x)
		}
	case x.Op == OpConst && (y.Imm != 0 || op != OpDiv && op != OpRem):
		return fold(op, x.Type, x.Imm, y.Imm)
	case op == OpSub:
		return Binary(OpAdd, x, Const(t, -y.Imm))
	case op == OpAdd && y.Imm == 0, op == OpMul && y.Imm == 1:
		return x
	case op == OpAdd && x.Op == OpAdd && x.Args[1].Op == OpConst:
		return Binary(OpAdd, x.Args[0], Const(t, x.Args[1].Imm+y.Imm))
	}
	return &Node{Op: op, Type: t, Args: []*Node{x, y}}
}

func fold(op Op, t Type, x, y int64) *Node {
	ux, uy, shift := uint64(x), uint64(y), y&63
	if t == I32 {
		ux, uy, shift = uint64(uint32(x)), uint64(uint32(y)), y&31
	}
	switch op {
	case OpAdd:
		return Const(t, x+y)
	case OpSub:
		return Const(t, x-y)
	case OpMul:
		return Const(t, x*y)
	case OpDiv:
		return Const(t, x/y)
	case OpRem:
		return Const(t, x%y)
	case OpAnd:
		return Const(t, x&y)
	case OpOr:
		return Const(t, x|y)
	case OpXor:
		return Const(t, x^y)
	case OpShl:
		return Const(t, x<<shift)
	case OpShr:
		return Const(t, x>>shift)
	case OpShrU:
		return Const(t, int64(ux>>shift))
	}
	holds := [...]bool{x == y, x != y, x < y, x <= y, x > y, x >= y, ux < uy, ux <= uy, ux > uy, ux >= uy}
	return Bool(holds[op-OpEq])
}
