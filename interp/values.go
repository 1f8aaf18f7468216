package interp

import (
	"fmt"
	"iter"
	"math"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"zet/interp/game"
	"zet/interp/internal/codec"
)

func fault(fix, format string, args ...any) *game.Fault {
	return &game.Fault{Cause: fmt.Sprintf(format, args...), Fix: fix}
}

// raise fails the Go function that Lua has called.
func raise(fix, format string, args ...any) { Throw(fault(fix, format, args...)) }

// Describe names a Lua value in a message.
func Describe(v lua.LValue) string {
	switch v := v.(type) {
	case lua.LNumber:
		return game.FormatNumber(float64(v))
	case lua.LString:
		return fmt.Sprintf("the string %.40q", string(v))
	case lua.LBool, *lua.LNilType:
		return v.String()
	case *lua.LTable:
		if codec.IsSum(v) {
			return "a sum"
		}
	}
	return "a " + v.Type().String()
}

// unknown is the fault of a key that is not among names. What says what the names are.
func unknown(what string, key lua.LValue, names []string) *game.Fault {
	fix := fmt.Sprintf("the %ss are %s", what, strings.Join(names, ", "))
	name, ok := key.(lua.LString)
	if !ok {
		return fault(fix, "the value at key %s has no name", Describe(key))
	}
	if near := game.Nearest(string(name), names); near != "" {
		return fault(fix, "unknown %s %.40q; did you mean %q?", what, string(name), near)
	}
	return fault(fix, "unknown %s %.40q", what, string(name))
}

// entries yields the keys and values of t in the order of Lua's pairs.
func entries(t *lua.LTable) iter.Seq2[lua.LValue, lua.LValue] {
	return func(yield func(key, value lua.LValue) bool) {
		for key, value := t.Next(lua.LNil); key != lua.LNil && yield(key, value); {
			key, value = t.Next(key)
		}
	}
}

// List gives the items of v, if it is a table with values at 1, 2, … and nowhere else.
func List(v lua.LValue) ([]lua.LValue, bool) {
	t, ok := v.(*lua.LTable)
	if !ok || t.Metatable != lua.LNil {
		return nil, false
	}
	items := make([]lua.LValue, 0, t.Len())
	for key, value := range entries(t) {
		if key != lua.LNumber(len(items)+1) {
			return nil, false
		}
		items = append(items, value)
	}
	return items, true
}

func integer(v lua.LValue) (int64, bool) {
	if x, ok := v.(lua.LNumber); ok {
		return codec.Integer(x)
	}
	return 0, false
}

// finite gives a number that is neither infinite nor NaN, with -0 as 0.
func finite(v lua.LValue) (float64, bool) {
	x, ok := v.(lua.LNumber)
	return float64(x) + 0, ok && math.Abs(float64(x)) <= math.MaxFloat64
}

// sum is Lua's sum(a, b, …). A part that is a sum gives its own parts.
func sum(L *lua.LState) int {
	parts, n := L.CreateTable(L.GetTop(), 0), 0
	for i := 1; i <= L.GetTop(); i++ {
		part := L.Get(i)
		if t, ok := part.(*lua.LTable); ok && codec.IsSum(t) {
			count := t.Len()
			if n+count > codec.MaxBytes {
				raise("", "a sum has at most %d parts", codec.MaxBytes)
			}
			Charge(L, count, 0)
			for j := 1; j <= count; j++ {
				parts.RawSetInt(n+j, t.RawGetInt(j))
			}
			n += count
			continue
		}
		if part == lua.LNil {
			raise("leave the part out: sum() is the empty game", "part %d of the sum is nil", i)
		}
		n++
		parts.RawSetInt(n, part)
	}
	codec.MarkSum(L, parts)
	L.Push(parts)
	return 1
}
