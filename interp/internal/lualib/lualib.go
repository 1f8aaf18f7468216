// Package lualib is the part of Lua 5.1's library that needs no files, clock or random numbers.
// It stands in for gopher-lua's, which differs from Lua's and ignores the budget.
// Its functions keep no state, so any LState may call them.
package lualib

import (
	"fmt"
	"io"
	"maps"
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"zet/interp/game"
)

const (
	// MaxList is the length of the longest list. Larger keys work, but not as items of a list.
	MaxList = 1<<24 - 2
	// MaxString is the length of the longest string, in bytes.
	MaxString = 1 << 30
	// MaxResults bounds what unpack and string.byte return.
	MaxResults = 1_000_000
)

// gopher-lua fills a table's array up to any index below MaxArrayIndex, in one step that nothing
// can interrupt. The setting is the whole process's.
func init() { lua.MaxArrayIndex = MaxList + 2 }

// A Host is what the library needs from its embedder, who sets it as the LState's context.
// Its methods throw when work must stop.
type Host interface {
	Output() io.Writer
	Work(steps int)      // counts work, in steps about as long as an instruction
	Reserve(bytes int64) // asks before an allocation
}

func host(L *lua.LState) Host { return L.Context().(Host) }

// Thrown is the panic that carries an error out through Lua code.
type Thrown struct {
	Err   error
	Level int // how many Lua functions to pass over in looking for the line to blame
}

// Throw fails the running function with err.
func Throw(err error) { panic(Thrown{Err: err}) }

func fail(format string, args ...any) { Throw(&game.Fault{Cause: fmt.Sprintf(format, args...)}) }

// LongList is the fault of a list of more than MaxList items.
func LongList() *game.Fault {
	return &game.Fault{
		Cause: fmt.Sprintf("a list can have at most %d items", MaxList),
		Fix:   "count its items in a variable; a table may have larger keys",
	}
}

type functions = map[string]lua.LGFunction

// Open adds the library to L's globals.
func Open(L *lua.LState) {
	install(L, L.G.Global, baseFunctions())
	openIterators(L)
	L.SetGlobal("_VERSION", lua.LString("Lua 5.1"))
	library := func(name string, fns functions) *lua.LTable {
		t := install(L, L.CreateTable(0, len(fns)), fns)
		L.SetGlobal(name, t)
		return t
	}
	library("table", tableFunctions())
	m := library("math", mathFunctions())
	m.RawSetString("huge", lua.LNumber(math.Inf(1)))
	m.RawSetString("pi", lua.LNumber(math.Pi))
	meta := install(L, L.CreateTable(0, 8), stringArithmetic())
	meta.RawSetString("__index", library("string", stringFunctions()))
	L.SetMetatable(lua.LString(""), meta)
}

func install(L *lua.LState, t *lua.LTable, fns functions) *lua.LTable {
	for _, name := range slices.Sorted(maps.Keys(fns)) {
		t.RawSetString(name, L.NewFunction(fns[name]))
	}
	return t
}

// The functions below read argument n as Lua does, converting between strings and numbers.

func checkNumber(L *lua.LState, n int) float64 {
	x, ok := toNumber(L.Get(n))
	if !ok {
		L.TypeError(n, lua.LTNumber)
	}
	return x
}

// checkInt drops any fraction. It clamps, far beyond any length, so that sums cannot overflow.
func checkInt(L *lua.LState, n int) int {
	x := checkNumber(L, n)
	if math.IsNaN(x) {
		L.ArgError(n, "number expected, got nan")
	}
	return int(max(math.MinInt/4, min(x, math.MaxInt/4)))
}

func optInt(L *lua.LState, n, absent int) int {
	if L.Get(n) == lua.LNil {
		return absent
	}
	return checkInt(L, n)
}

func checkString(L *lua.LState, n int) string {
	s, ok := ToText(L.Get(n))
	if !ok {
		L.TypeError(n, lua.LTString)
	}
	return s
}

func give(L *lua.LState, v lua.LValue) int {
	L.Push(v)
	return 1
}

// call calls fn for one result.
func call(L *lua.LState, fn lua.LValue, args ...lua.LValue) lua.LValue {
	L.Push(fn)
	for _, arg := range args {
		L.Push(arg)
	}
	L.Call(len(args), 1)
	result := L.Get(-1)
	L.Pop(1)
	return result
}
