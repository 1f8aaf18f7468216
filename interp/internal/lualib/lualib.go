// Package lualib is the part of Lua 5.1's library that needs no files, clock or random numbers.
// It stands in for gopher-lua's, which differs from Lua's and ignores the budget.
package lualib

import (
	"fmt"
	"io"

	lua "github.com/yuin/gopher-lua"
)

// A Host is what the library needs from its embedder, who sets it as the LState's context.
// Its methods throw when work must stop.
type Host interface {
	Output() io.Writer
	Work(steps int)      // counts work, in steps about as long as an instruction
	Reserve(bytes int64) // asks before an allocation
}

// Thrown is the panic that carries an error out through Lua code.
type Thrown struct{ Err error }

// Throw fails the running function with err.
func Throw(err error) { panic(Thrown{err}) }

// Open adds the library to L's globals.
func Open(L *lua.LState) {
	for _, open := range []lua.LGFunction{lua.OpenBase, lua.OpenTable, lua.OpenString, lua.OpenMath} {
		open(L)
	}
	L.SetTop(0)
	for _, name := range []string{"dofile", "load", "loadfile", "loadstring", "require", "module", "getfenv", "setfenv", "_G"} {
		L.SetGlobal(name, lua.LNil)
	}
	L.Register("print", func(L *lua.LState) int {
		for i := 1; i <= L.GetTop(); i++ {
			fmt.Fprint(L.Context().(Host).Output(), L.Get(i).String(), "\t")
		}
		fmt.Fprintln(L.Context().(Host).Output())
		return 0
	})
}
