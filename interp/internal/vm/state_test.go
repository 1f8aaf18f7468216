package vm

import (
	"io"
	"testing"
)

func TestSmoke(t *testing.T) {
	c, _ := Compile("a.lua", []byte("local n=0 return function(x) if x then n=1 end return math.floor(2.5)+n end"))
	s := New(io.Discard)
	r, err := s.Run(c)
	if err != nil {
		t.Fatal(err)
	}
	s, r = s.Snapshot(r...)
	if s.Call(r[0], 1, r[0]) == nil || s.Call(r[0], 1) != nil || s.L.Get(-1).String() != "2" {
		t.Fatal("the snapshot is not sealed, or not usable")
	}
}
