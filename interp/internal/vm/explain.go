package vm

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"zet/interp/game"
	"zet/interp/internal/lualib"
)

// Where gives the line of Lua that is running, or that called the running Go function.
func (s *State) Where() game.Place {
	for level := 0; ; level++ {
		d, ok := s.L.GetStack(level)
		if !ok {
			return game.Place{}
		}
		if fn, _ := s.L.GetInfo("fl", d, nil); !fn.(*lua.LFunction).IsG {
			return originOf(fn.(*lua.LFunction).Proto).chunk.Place(d.CurrentLine)
		}
	}
}

func (s *State) explain(cause any) error {
	thrown, ok := cause.(lualib.Thrown)
	if !ok {
		return &game.Fault{Place: s.Where(), Cause: fmt.Sprint(cause)}
	}
	switch err := thrown.Err.(type) {
	case *game.Fault:
		if err.File == "" {
			err.Place = s.Where()
		}
	case *game.Limit:
		if err.File == "" {
			placed := *err
			placed.Place = s.Where()
			return &placed
		}
	}
	return thrown.Err
}

func (s *State) undefined(name string) *game.Fault {
	return &game.Fault{Cause: fmt.Sprintf("'%s' is not defined", name)}
}
