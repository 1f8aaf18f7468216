package wasm

import (
	"zet/interp/internal/compile/ir"
)

const (
	opUnreachable  = 0x00
	opBlock        = 0x02
	opLoop         = 0x03
	opIf           = 0x04
	opElse         = 0x05
	opEnd          = 0x0B
	opBr           = 0x0C
	opBrIf         = 0x0D
	opReturn       = 0x0F
	opCall         = 0x10
	opCallIndirect = 0x11
	opDrop         = 0x1A
	opSelect       = 0x1B
	opLocalGet     = 0x20
	opLocalSet     = 0x21
	opLocalTee     = 0x22
	opGlobalGet    = 0x23
	opGlobalSet    = 0x24
	opEqz          = 0x45
)

// operators gives the opcode of each operator on an I32, an I64 and an F64.
var operators = [...][3]byte{
	ir.OpNot: {opEqz}, ir.OpWiden: {0xAD}, ir.OpBits: {0, 0xBF, 0xBD},
	ir.OpCtz: {0x68, 0x7A}, ir.OpPopcount: {0x69, 0x7B},
	ir.OpAbs: {2: 0x99}, ir.OpCeil: {2: 0x9B}, ir.OpFloor: {2: 0x9C}, ir.OpSqrt: {2: 0x9F},
	ir.OpAdd: {0x6A, 0x7C, 0xA0}, ir.OpSub: {0x6B, 0x7D, 0xA1}, ir.OpMul: {0x6C, 0x7E, 0xA2},
	ir.OpDiv: {0x6D, 0x7F, 0xA3}, ir.OpRem: {0x6F, 0x81},
	ir.OpAnd: {0x71, 0x83}, ir.OpOr: {0x72, 0x84}, ir.OpXor: {0x73, 0x85},
	ir.OpShl: {0x74, 0x86}, ir.OpShr: {0x75, 0x87}, ir.OpShrU: {0x76, 0x88},
	ir.OpEq: {0x46, 0x51, 0x61}, ir.OpNe: {0x47, 0x52, 0x62},
	ir.OpLt: {0x48, 0x53, 0x63}, ir.OpGt: {0x4A, 0x55, 0x64}, ir.OpLe: {0x4C, 0x57, 0x65}, ir.OpGe: {0x4E, 0x59, 0x66},
	ir.OpLtU: {0x49, 0x54}, ir.OpGtU: {0x4B, 0x56}, ir.OpLeU: {0x4D, 0x58}, ir.OpGeU: {0x4F, 0x5A},
}

// opposites gives the comparison of integers that holds when another does not.
var opposites = map[ir.Op]ir.Op{
	ir.OpEq: ir.OpNe, ir.OpNe: ir.OpEq, ir.OpLt: ir.OpGe, ir.OpGe: ir.OpLt, ir.OpLe: ir.OpGt, ir.OpGt: ir.OpLe,
	ir.OpLtU: ir.OpGeU, ir.OpGeU: ir.OpLtU, ir.OpLeU: ir.OpGtU, ir.OpGtU: ir.OpLeU,
}

// conversions is indexed by the types from and to.
var conversions = [4][4]byte{ir.I32: {ir.I64: 0xAC, ir.F64: 0xB7}, ir.I64: {ir.I32: 0xA7, ir.F64: 0xB9}, ir.F64: {ir.I64: 0xB0}}

// accesses gives the opcodes that load and store a type in so many bytes.
var accesses = [...][9][2]byte{
	ir.I32: {1: {0x2D, 0x3A}, 4: {0x28, 0x36}},
	ir.I64: {1: {0x31, 0x3C}, 4: {0x35, 0x3E}, 8: {0x29, 0x37}},
}
