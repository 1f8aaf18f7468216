package vm

import (
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"zet/interp/internal/bytecode"
)

// sealedCode is a function as it runs in a snapshot.
type sealedCode struct {
	proto   *lua.FunctionProto
	globals []string // those that it, or a function inside it, reads
}

// seal gives the code for a closure that already exists, so that all its upvalues are read-only.
func seal(proto *lua.FunctionProto) sealedCode {
	globals := map[string]bool{}
	proto = trapWrites(proto, slices.Repeat([]bool{true}, int(proto.NumUpvalues)), globals)
	return sealedCode{proto, slices.Sorted(maps.Keys(globals))}
}

// trapWrites copies proto with a trap for each write to a global or to an upvalue that is frozen.
// Legal code thus pays nothing for the seal. It notes the globals that are read.
func trapWrites(proto *lua.FunctionProto, frozen []bool, globals map[string]bool) *lua.FunctionProto {
	p := *proto
	p.Code, p.FunctionPrototypes = slices.Clone(p.Code), slices.Clone(p.FunctionPrototypes)
	for pc, in := range bytecode.All(proto) {
		switch in.Op() {
		case lua.OP_GETGLOBAL:
			globals[p.Constants[in.Bx()].String()] = true
		case lua.OP_SETGLOBAL:
			p.Code[pc] = uint32(in.WithOp(bytecode.TrapGlobal))
		case lua.OP_SETUPVAL:
			if frozen[in.B()] {
				p.Code[pc] = uint32(in.WithOp(bytecode.TrapUpvalue))
			}
		case lua.OP_CLOSURE:
			inner := proto.FunctionPrototypes[in.Bx()]
			inherited := make([]bool, inner.NumUpvalues)
			for i := range inherited {
				capture := bytecode.Instruction(proto.Code[pc+1+i])
				inherited[i] = capture.Op() == lua.OP_GETUPVAL && frozen[capture.B()]
			}
			p.FunctionPrototypes[in.Bx()] = trapWrites(inner, inherited, globals)
		}
	}
	return &p
}
