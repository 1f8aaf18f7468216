package interp

import (
	"io"

	lua "github.com/yuin/gopher-lua"

	"zet/interp/game"
	"zet/interp/internal/vm"
)

// A Session is a sandboxed Lua state for scripts, whose globals last from one Run to the next.
// It is for one goroutine at a time.
type Session struct{ s *vm.State }

// NewSession makes a Session that prints to out, and whose code stops when b does.
func NewSession(out io.Writer, b *game.Budget, libraries ...Library) (*Session, error) {
	s, err := newState(out, b, libraries)
	if err != nil {
		return nil, err
	}
	s.L.Register("param", func(*lua.LState) int {
		raise("a script finds its arguments in arg; ask about a rule file with zet solve FILE", "param is for rule files")
		return 0
	})
	s.NameBuiltins()
	return &Session{s}, nil
}

// Lua gives the state, for reading and setting globals. Code must be run through the Session.
func (s *Session) Lua() *lua.LState { return s.s.L }

// Run compiles and runs src, with args as its "...", and gives what it returns.
func (s *Session) Run(name string, src []byte, args ...lua.LValue) ([]lua.LValue, error) {
	chunk, err := vm.Compile(name, src)
	if err != nil {
		return nil, err
	}
	return s.s.Run(chunk, args...)
}
