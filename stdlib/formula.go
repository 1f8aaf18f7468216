package stdlib

import (
	"io"

	"zet/interp"
	"zet/interp/game"
)

// Compiler gives what an ask.Request needs for the Lua in its flags. That Lua has the helpers of a
// rule file, and its print writes to print, or nowhere if that is nil.
func Compiler(print io.Writer) func(name, text string) (game.Formula, error) {
	return func(name, text string) (game.Formula, error) {
		return interp.ParseFormula(name, text, print, libraries...)
	}
}
