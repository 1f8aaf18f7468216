// Package render writes answers as text, JSON and CSV, such that text from a rule file stays text.
package render

import (
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"
)

// active reports whether a terminal might act on r rather than print it.
func active(r rune) bool { return unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) }

// Clean writes control characters and stray bytes as Lua escapes. Newlines and tabs stay.
func Clean(s string) string {
	var b strings.Builder
	kept := 0
	for i, r := range s {
		if ' ' <= r && r <= '~' || r == '\n' || r == '\t' || !active(r) && r != utf8.RuneError {
			continue
		}
		_, n := utf8.DecodeRuneInString(s[i:])
		b.WriteString(s[kept:i])
		for _, c := range []byte(s[i : i+n]) {
			fmt.Fprintf(&b, `\%03d`, c)
		}
		kept = i + n
	}
	if kept == 0 {
		return s
	}
	return b.String() + s[kept:]
}

// Line is Clean for text that must stay on one line, such as a label.
func Line(s string) string {
	return strings.ReplaceAll(strings.ReplaceAll(Clean(s), "\n", `\n`), "\t", `\t`)
}

// Safe passes each write through Clean. A write must not end inside a character.
func Safe(w io.Writer) io.Writer { return safe{w} }

type safe struct{ w io.Writer }

func (s safe) Write(p []byte) (int, error) {
	if _, err := io.WriteString(s.w, Clean(string(p))); err != nil {
		return 0, err
	}
	return len(p), nil
}
