package interp

import (
	"regexp"
	"strings"

	"zet/interp/game"
	"zet/interp/internal/vm"
)

// fieldPlace guesses the line that sets a field of the game, for a message. The game's table is
// the last thing in a file, and its fields are its least indented lines.
func fieldPlace(chunk *vm.Chunk, field string) game.Place {
	if field != "" {
		name := regexp.QuoteMeta(strings.ToValidUTF8(field[:min(len(field), 100)], ""))
		pattern := `(^\s*|[{,;.]\s*|\[["'])` + name + `(["']\])?\s*=($|[^=])|function \w+[.:]` + name + `\b`
		if place := lineMatching(chunk, pattern); place.Line > 0 {
			return place
		}
	}
	return lineMatching(chunk, `\breturn\b`)
}

// lineMatching gives the last of the least indented lines whose code matches, or just the file.
func lineMatching(chunk *vm.Chunk, pattern string) game.Place {
	match := regexp.MustCompile(pattern)
	best, least := chunk.Place(0), -1
	for line := 1; chunk.Place(line).Line > 0; line++ {
		code, _, _ := strings.Cut(chunk.Place(line).Source, "--")
		indent := len(code) - len(strings.TrimLeft(code, " \t"))
		if (least < 0 || indent <= least) && match.MatchString(code) {
			best, least = chunk.Place(line), indent
		}
	}
	return best
}
