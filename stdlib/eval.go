package stdlib

import (
	"context"
	"errors"
	"regexp"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"zet/interp"
	"zet/interp/game"
)

const (
	inputName = "input"
	asValue   = "return "
)

var (
	// The start of a declaration, and its names if nothing follows them.
	localPattern     = regexp.MustCompile(`^\s*local\s+`)
	namesPattern     = regexp.MustCompile(`^\w+(\s*,\s*\w+)*\s*$`)
	statementPattern = regexp.MustCompile(`^\s*((local|function|for|while|repeat|if|do|return|end)\b|--|[\w.,\[\] ]+[-+*/.]*=([^=]|$))`)
)

// chunkFor gives the Lua for what was typed at the prompt. An expression returns its value, and a
// local that would be gone by the next line becomes a global.
func chunkFor(input string) (chunk string, incomplete bool, err error) {
	if local := localPattern.FindString(input); local != "" {
		global := input[len(local):]
		if namesPattern.MatchString(global) {
			global += " = nil"
		}
		_, asLocal := interp.Check(inputName, []byte(input))
		if _, asGlobal := interp.Check(inputName, []byte(global)); asLocal == nil && asGlobal == nil {
			return global, false, nil
		}
	}
	openValue, valueErr := interp.Check(inputName, []byte(asValue+input))
	if valueErr == nil {
		return asValue + input, false, nil
	}
	open, err := interp.Check(inputName, []byte(input))
	if err == nil {
		return input, false, nil
	}
	if !open && (openValue || !statementPattern.MatchString(input)) {
		err = valueErr
	}
	return "", open || openValue, err
}

// Parses reports whether input is Lua as Eval takes it, and if not, whether more lines could mend it.
func Parses(input string) (whole, incomplete bool) {
	_, incomplete, err := chunkFor(input)
	return err == nil, incomplete
}

// Eval runs what was typed at the prompt. It prints the values, if any, and keeps the first in _.
func (s *Session) Eval(ctx context.Context, h Host, input string) error {
	defer s.begin(ctx, h)()
	chunk, _, err := chunkFor(input)
	var values []lua.LValue
	if err == nil {
		values, err = s.lua.Run(inputName, []byte(chunk))
	}
	if L := s.lua.Lua(); len(values) > 0 {
		L.SetGlobal("_", values[0])
		_, err = s.lua.Call(L.NewFunction(s.echo), values...)
	}
	if f, ok := errors.AsType[*game.Fault](err); ok && f.File == inputName && f.Line == 1 && !strings.HasPrefix(input, asValue) {
		f.Source = strings.TrimPrefix(f.Source, asValue)
	}
	if limit, ok := errors.AsType[*game.Limit](err); ok && limit.File == inputName {
		bare := *limit
		bare.Place = game.Place{} // the line is in plain sight
		return &bare
	}
	return err
}
