package stdlib

import (
	"context"
	"io"

	lua "github.com/yuin/gopher-lua"

	"zet/interp"
	"zet/interp/game"
)

// A Session runs scripts, and keeps their globals. It is for one goroutine at a time.
type Session struct {
	lua    *interp.Session
	budget *game.Budget
}

// NewSession makes a Session whose print writes to out.
func NewSession(out io.Writer) *Session {
	s := &Session{budget: new(game.Budget)}
	var err error
	if s.lua, err = interp.NewSession(out, s.budget, libraries...); err != nil {
		panic(err) // the libraries are our own, and nothing limits them yet
	}
	return s
}

// Run runs the script at path, which finds args in arg and in "...".
func (s *Session) Run(ctx context.Context, limits game.Limits, path string, args []string) error {
	src, err := readSource(path)
	if err != nil {
		return err
	}
	L := s.lua.Lua()
	arg, values := L.CreateTable(len(args), 1), make([]lua.LValue, len(args))
	arg.RawSetInt(0, lua.LString(path))
	for i, text := range args {
		values[i] = lua.LString(text)
		arg.Append(values[i])
	}
	L.SetGlobal("arg", arg)
	defer s.budget.Start(ctx, limits)()
	_, err = s.lua.Run(path, src, values...)
	return err
}
