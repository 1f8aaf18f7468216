// Package ir is the compiler's intermediate form: trees of machine operations with structured
// control flow. Both the rules and the run-time library are translated to it.
package ir

import "math"

// Type is a machine type. A condition is an I32 that is 0 or 1.
type Type uint8

// The types.
const (
	Void Type = iota
	I32
	I64
	F64
)

// A Var is a variable of one function, or of the whole module if Global.
type Var struct {
	Type   Type
	Global bool
}

// A Func is a function.
type Func struct {
	Name   string
	Params []*Var
	Result Type
	Body   []*Node
	Inline bool // each call is replaced by the body
	Import bool // the host supplies it
}

// Op says what a Node does.
type Op uint8

// The operations. An operator takes its machine type from its first operand.
const (
	OpConst    Op = iota // Imm; the bits of an F64
	OpGet                // Var
	OpSet                // Var = Args[0]
	OpLoad               // Imm bytes at Args[0], without sign
	OpStore              // Imm bytes at Args[0] = Args[1]
	OpCall               // Func(Args...)
	OpCallSlot           // function number Args[0], of the type of Func, on Args[1:]
	OpBlock              // Body; a jump to it leaves it
	OpLoop               // Body; a jump to it starts it again
	OpIf                 // Body if Args[0], or else Else
	OpJump               // to Target, if Args[0]
	OpReturn             // Args[0], if there is one
	OpGuard              // gives up, for the reason Imm, unless Args[0]
	OpSeq                // Body, and then the value Args[0]
	OpSelect             // Args[0] if Args[2], or else Args[1]; all are evaluated
	OpAndThen
	OpOrElse

	OpNot
	OpConvert // to Type, keeping the value
	OpWiden   // an I32 without sign
	OpBits    // to Type, keeping the bits
	OpCtz
	OpPopcount
	OpAbs
	OpFloor
	OpCeil
	OpSqrt

	OpAdd
	OpSub
	OpMul
	OpDiv
	OpRem
	OpAnd
	OpOr
	OpXor
	OpShl
	OpShr
	OpShrU

	OpEq
	OpNe
	OpLt
	OpLe
	OpGt
	OpGe
	OpLtU
	OpLeU
	OpGtU
	OpGeU
)

// A Node is an expression or, if its Type is Void, a statement.
type Node struct {
	Op         Op
	Type       Type
	Imm        int64
	Var        *Var
	Func       *Func
	Target     *Node
	Args       []*Node
	Body, Else []*Node
}

// Const makes an integer constant of any type.
func Const(t Type, n int64) *Node {
	switch t {
	case I32:
		n = int64(int32(n))
	case F64:
		return Float(float64(n))
	}
	return &Node{Op: OpConst, Type: t, Imm: n}
}

// Int makes an I32 constant.
func Int(n int) *Node { return Const(I32, int64(n)) }

// Float makes an F64 constant.
func Float(x float64) *Node { return &Node{Op: OpConst, Type: F64, Imm: int64(math.Float64bits(x))} }

// Bool makes a constant condition.
func Bool(b bool) *Node {
	if b {
		return Int(1)
	}
	return Int(0)
}

// Is reports whether n is the constant c.
func (n *Node) Is(c int64) bool { return n.Op == OpConst && n.Imm == c }

// Get reads a variable.
func Get(v *Var) *Node { return &Node{Op: OpGet, Type: v.Type, Var: v} }

// Set assigns a variable.
func Set(v *Var, x *Node) *Node { return &Node{Op: OpSet, Var: v, Args: []*Node{x}} }

// Call calls a function.
func Call(f *Func, args ...*Node) *Node {
	return &Node{Op: OpCall, Type: f.Result, Func: f, Args: args}
}

// If chooses between two lists of statements.
func If(cond *Node, then, otherwise []*Node) *Node {
	return &Node{Op: OpIf, Args: []*Node{cond}, Body: then, Else: otherwise}
}

// Jump leaves a block, or starts a loop again, if cond holds.
func Jump(target, cond *Node) *Node { return &Node{Op: OpJump, Target: target, Args: []*Node{cond}} }

// Return ends a function, with at most one result.
func Return(result ...*Node) *Node { return &Node{Op: OpReturn, Args: result} }

// Guard gives up the whole call from the host unless cond holds.
func Guard(cond *Node, reason int) *Node {
	return &Node{Op: OpGuard, Imm: int64(reason), Args: []*Node{cond}}
}
