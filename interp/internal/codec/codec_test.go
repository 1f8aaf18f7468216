package codec

import (
	"bytes"
	"math/rand/v2"
	"testing"

	lua "github.com/yuin/gopher-lua"

	"zet/interp/game"
	"zet/interp/internal/vm"
)

// A builder makes plain data from the bytes of a fuzzer. The order in which it fills a table
// comes from elsewhere, so that equal values can be built in different ways.
type builder struct {
	L     *lua.LState
	data  []byte
	order *rand.Rand
}

func (b *builder) next() int64 {
	if len(b.data) == 0 {
		return 0
	}
	n := b.data[0]
	b.data = b.data[1:]
	return int64(n)
}

func (b *builder) scalar() lua.LValue {
	switch kind, n := b.next()%6, b.next(); kind {
	case 0:
		return lua.LBool(n%2 == 0)
	case 1:
		return lua.LString(bytes.Repeat([]byte{byte(b.next())}, int(n)))
	case 2:
		return lua.LNumber(int64(game.MaxInt) >> (n % 53) * (n%3 - 1))
	default:
		return lua.LNumber(n%12 - 2)
	}
}

func (b *builder) value(depth int) lua.LValue {
	size := b.next() % 12
	if size < 4 || depth > 4 {
		return b.scalar()
	}
	var keys []lua.LValue
	values := map[lua.LValue]lua.LValue{}
	for range size - 4 {
		key := b.scalar()
		if n, ok := key.(lua.LNumber); ok && n > 1000 && n < 1<<32 {
			key = -n // gopher-lua would fill an array up to it
		}
		keys, values[key] = append(keys, key), b.value(depth+1)
	}
	t := b.L.NewTable()
	t.RawSetString("gone", lua.LTrue)
	for _, i := range b.order.Perm(len(keys)) {
		t.RawSet(keys[i], values[keys[i]])
	}
	t.RawSetString("gone", lua.LNil)
	return t
}

func equal(a, b lua.LValue) bool {
	s, ok := a.(*lua.LTable)
	t, also := b.(*lua.LTable)
	if !ok || !also {
		return a == b
	}
	same := IsSum(s) == IsSum(t)
	s.ForEach(func(k, v lua.LValue) { same = same && equal(v, t.RawGet(k)) })
	t.ForEach(func(k, _ lua.LValue) { same = same && s.RawGet(k) != lua.LNil })
	return same
}

func FuzzRoundTrip(f *testing.F) {
	random := rand.NewChaCha8([32]byte{})
	for range 100 {
		seed := make([]byte, 120)
		_, _ = random.Read(seed)
		f.Add(seed)
	}
	s := vm.New(nil)
	f.Fuzz(func(t *testing.T, data []byte) {
		var e Encoder
		encode := func(v lua.LValue) game.Pos {
			pos, err := e.Append([]byte("before"), v)
			if err != nil {
				t.Fatal(err.Fault("the value"))
			}
			return pos[len("before"):]
		}
		build := func(seed uint64) lua.LValue { return (&builder{s.L, data, rand.New(rand.NewPCG(seed, 0))}).value(0) }
		v := build(1)
		pos := encode(v)
		if other := encode(build(2)); !bytes.Equal(pos, other) {
			t.Fatalf("%s is also encoded as %s", pos, other)
		}
		if back := Decode(s.L, pos); !equal(v, back) || !bytes.Equal(encode(back), pos) {
			t.Fatalf("%s comes back as %s", pos, encode(back))
		}
		chunk, err := vm.Compile("text", []byte("return "+pos.String()))
		if err != nil {
			t.Fatal(err)
		}
		if read, err := s.Run(chunk); err != nil || !equal(v, read[0]) {
			t.Fatalf("the text %s is not the value: %v", pos, err)
		}
	})
}
