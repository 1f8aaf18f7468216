package vm

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"zet/interp/game"
)

// watchGlobals makes it an error for running code to read a global that was never assigned.
func (s *State) watchGlobals() {
	meta := s.L.CreateTable(0, 2)
	meta.RawSetString("__index", s.L.NewFunction(func(L *lua.LState) int {
		if name := L.ToString(2); !s.defined[name] && s.guard.depth > 0 {
			Throw(L, s.undefined(name))
		}
		return 0
	}))
	meta.RawSetString("__newindex", s.L.NewFunction(setGlobal))
	s.L.G.Global.Metatable = meta
}

// setGlobal is a __newindex metamethod.
func setGlobal(L *lua.LState) int {
	s, name := Of(L), L.CheckString(2)
	if s.sealed {
		Throw(L, readOnly("global", name))
	}
	s.defined[name] = true
	L.G.Global.RawSetString(name, L.Get(3))
	return 0
}

// globalsProxy makes _G. It is not the table of globals itself, so it is no way round the seal.
// Reading an undefined name through it gives nil, which lets a script ask whether one is set.
func (s *State) globalsProxy() *lua.LTable {
	meta := s.L.CreateTable(0, 3)
	meta.RawSetString("__index", s.L.NewFunction(func(L *lua.LState) int {
		L.Push(L.G.Global.RawGet(L.Get(2)))
		return 1
	}))
	meta.RawSetString("__newindex", s.L.NewFunction(setGlobal))
	meta.RawSetString("__metatable", lua.LString("_G"))
	proxy := s.L.CreateTable(0, 0)
	proxy.Metatable = meta
	return proxy
}

func readOnly(kind, name string) *game.Fault {
	return &game.Fault{
		Cause: fmt.Sprintf("the %s '%s' is read-only once the rules have loaded", kind, name),
		Fix: fmt.Sprintf("declare it inside the function (local %s), or keep it in the position; "+
			"a table made while loading may serve as a cache", name),
	}
}

// NameBuiltins records the present names of the global functions, and of those in global tables,
// for Builtin. The first Run does it too, so it is needed only for what is added after that.
func (s *State) NameBuiltins() {
	s.started = true
	name := func(v lua.LValue, name string) {
		if fn, ok := v.(*lua.LFunction); ok && s.builtins[fn] == "" {
			s.builtins[fn] = name
		}
	}
	if meta, ok := s.L.GetMetatable(lua.LString("")).(*lua.LTable); ok {
		for key, value := range pairs(meta) {
			name(value, "string:"+key.String())
		}
	}
	for key, value := range pairs(s.L.G.Global) {
		s.defined[key.String()] = true
		name(value, key.String())
		if library, ok := value.(*lua.LTable); ok {
			for field, value := range pairs(library) {
				name(value, key.String()+"."+field.String())
			}
		}
	}
}

// Builtin gives the name that fn had when the State was set up, such as "math.floor", or "".
func (s *State) Builtin(fn *lua.LFunction) string {
	if !s.started {
		s.NameBuiltins()
	}
	return s.builtins[fn]
}

// pairs yields the entries of t in the order of Lua's pairs.
func pairs(t *lua.LTable) func(func(key, value lua.LValue) bool) {
	return func(yield func(key, value lua.LValue) bool) {
		for key, value := t.Next(lua.LNil); key != lua.LNil && yield(key, value); {
			key, value = t.Next(key)
		}
	}
}
