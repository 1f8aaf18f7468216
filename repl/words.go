package repl

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"unicode"
)

// A word is one argument of a command.
type word struct {
	text       string
	begin, end int // in the line
}

// scan splits a line as a shell would, except that brackets also hold a word together, so that
// --at {3, 5} needs no quotes. With an error it still gives the words, for completion.
func scan(line string) (words []word, err error) {
	var (
		text           strings.Builder
		begin, depth   = -1, 0
		quote          rune
		escaped, plain = false, true
	)
	finish := func(end int) {
		if w := text.String(); plain && (w == ">" || w == ">>" || w == "<" || w == "|") {
			err = fmt.Errorf("%s is for the shell; to redirect an answer, run zet with this command from there", w)
		}
		words = append(words, word{text.String(), begin, end})
		text.Reset()
		begin, plain = -1, true
	}
	for i, r := range line {
		apart := quote == 0 && depth == 0 && !escaped
		if apart && unicode.IsSpace(r) {
			if begin >= 0 {
				finish(i)
			}
			continue
		}
		if begin < 0 && r == '#' {
			return words, err
		} else if begin < 0 {
			begin = i
		}
		keep := true
		switch {
		case escaped:
			escaped = false
		case r == '\\' && quote != '\'' && i+1 < len(line) && strings.ContainsAny(line[i+1:i+2], ` "'\`):
			escaped, keep = true, depth > 0 // any other backslash is itself, as in a Windows path
		case quote != 0 && r == quote:
			quote, keep = 0, depth > 0
		case quote != 0:
		case r == '"' || r == '\'':
			quote, keep = r, depth > 0
		case r == '{' || r == '(':
			depth++
		case (r == '}' || r == ')') && depth > 0:
			depth--
		}
		if plain = plain && keep; keep {
			text.WriteRune(r)
		}
	}
	if begin >= 0 {
		finish(len(line))
	}
	switch {
	case quote != 0:
		err = fmt.Errorf("the closing %c is missing", quote)
	case depth > 0:
		err = errors.New("a closing bracket is missing")
	}
	return words, err
}

// texts gives the words as arguments, with ~/ for the home directory, and without a leading "zet".
func texts(words []word) []string {
	var all []string
	for i, w := range words {
		if i > 0 || w.text != "zet" {
			all = append(all, expandHome(w.text))
		}
	}
	return all
}

func expandHome(path string) string {
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(path, "~/") {
		return home + path[1:]
	}
	return path
}

// escape writes text so that scan reads it as one word.
func escape(text string) string {
	needsQuotes := func(r rune) bool { return r != ' ' && (unicode.IsSpace(r) || strings.ContainsRune(`({<>|#"'\`, r)) }
	if !strings.ContainsFunc(text, needsQuotes) {
		return strings.ReplaceAll(text, " ", `\ `) // which can be typed on, unlike a closed quote
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
