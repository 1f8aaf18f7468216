// Package bytecode reads and writes gopher-lua's instructions.
package bytecode

import (
	"iter"

	lua "github.com/yuin/gopher-lua"
)

// An Instruction is a 6-bit opcode, an 8-bit A, and either a 9-bit C and B or an 18-bit Bx.
type Instruction uint32

// Traps are opcodes that gopher-lua does not have, so that it panics when it meets one.
const (
	TrapGlobal   = 61 + iota // a SETGLOBAL that is forbidden
	TrapUpvalue              // a SETUPVAL that is forbidden
	TrapLongList             // the length of a list is beyond what gopher-lua can count
)

const (
	// Constant marks a B or C operand as the index of a constant, which must be below it.
	Constant = 1 << 8
	// MaxJump is the farthest that a jump can go.
	MaxJump = 1<<17 - 1
)

// ABC makes an instruction.
func ABC(op, a, b, c int) Instruction { return Instruction(op<<26 | a<<18 | c<<9 | b) }

// ABx makes an instruction with a wide operand.
func ABx(op, a, bx int) Instruction { return Instruction(op<<26 | a<<18 | bx) }

func (in Instruction) Op() int { return int(in >> 26) }
func (in Instruction) A() int  { return int(in >> 18 & 0xff) }
func (in Instruction) B() int  { return int(in & 0x1ff) }
func (in Instruction) C() int  { return int(in >> 9 & 0x1ff) }
func (in Instruction) Bx() int { return int(in & 0x3ffff) }

// WithOp gives another operation on the same operands.
func (in Instruction) WithOp(op int) Instruction { return ABx(op, in.A(), in.Bx()) }

// Target gives where the instruction at pc jumps to, if it is a jump.
func (in Instruction) Target(pc int) (int, bool) {
	op := in.Op()
	return pc + 1 + in.Bx() - MaxJump, op == lua.OP_JMP || op == lua.OP_FORLOOP || op == lua.OP_FORPREP
}

// WithTarget gives the jump that goes from pc to target.
func (in Instruction) WithTarget(pc, target int) Instruction {
	return ABx(in.Op(), in.A(), target-pc-1+MaxJump)
}

// All yields the instructions of p with their addresses, passing over the words that are operands
// of the instruction before them.
func All(p *lua.FunctionProto) iter.Seq2[int, Instruction] {
	return func(yield func(int, Instruction) bool) {
		for pc := 0; pc < len(p.Code); pc++ {
			in := Instruction(p.Code[pc])
			if !yield(pc, in) {
				return
			}
			if in.Op() == lua.OP_CLOSURE {
				pc += int(p.FunctionPrototypes[in.Bx()].NumUpvalues)
			}
		}
	}
}
