package ask

import (
	"errors"
	"fmt"
	"runtime"
	"strings"

	"zet/interp/game"
	"zet/stdlib/internal/machine"
)

// LimitFlags are the flags that bound work.
func LimitFlags() []Flag { return []Flag{timeoutFlag.Flag, positionsFlag.Flag, memoryFlag.Flag} }

// Limits reads the LimitFlags among flags, and fills in the defaults.
func Limits(flags map[string]string) (game.Limits, error) {
	c := &call{Request: Request{Flags: map[string]string{}}}
	for _, flag := range LimitFlags() {
		if text, ok := flags[flag.Name]; ok {
			c.Flags[flag.Name] = text
		}
	}
	if err := checkFlags(c.Flags, LimitFlags()); err != nil {
		return game.Limits{}, err
	}
	limits := game.Limits{Time: timeoutFlag.get(c), Positions: positionsFlag.get(c), Memory: memoryFlag.get(c)}
	if limits.Memory == 0 {
		limits.Memory = machine.Memory() / 2
	}
	return limits, nil
}

// maxThreads keeps a mistyped --threads from making a million copies of the rules.
const maxThreads = 256

func (c *call) threads() int {
	if threadsFlag.given(c) {
		return int(min(threadsFlag.get(c), maxThreads))
	}
	return runtime.GOMAXPROCS(0)
}

// isLimit reports whether work was cut off, so that what is known should still be printed.
func isLimit(err error) bool {
	_, ok := errors.AsType[*game.Limit](err)
	return ok
}

// Advice says how to go on after a limit. It is empty if there is no way, or the hint gives it.
func Advice(limit *game.Limit) string {
	flag, ok := map[game.Resource]Flag{
		game.Time: timeoutFlag.Flag, game.Positions: positionsFlag.Flag, game.Memory: memoryFlag.Flag,
	}[limit.Resource]
	switch {
	case !ok && limit.Hint != "":
		return ""
	case !ok:
		return "ask again to go on; the prompt keeps what was solved, and a table can begin at its next row"
	case limit.Fixed, strings.Contains(limit.Hint, "--"+flag.Name):
		return ""
	}
	return fmt.Sprintf("to go further, raise it with --%s %s", flag.Name, flag.Arg)
}
