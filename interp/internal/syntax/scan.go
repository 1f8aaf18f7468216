package syntax

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"zet/interp/game"
	"zet/interp/internal/lualib"
)

type kind uint8

const (
	stop kind = iota // the end of the text, or of what can be read
	name
	keyword
	number
	quoted
	symbol
)

type token struct {
	kind    kind
	leads   bool // whether it is the first on its line
	text    string
	line    int
	indent  int   // of its line
	column  int   // in the parser's text
	problem error // why scanning stopped here
}

func (t *token) is(texts ...string) bool { return slices.Contains(texts, t.text) }

func (t *token) fault(cause, fix string) *game.Fault {
	return &game.Fault{Place: game.Place{Line: t.line}, Cause: cause, Fix: fix}
}

// String names the token in a message.
func (t *token) String() string {
	switch t.kind {
	case stop:
		return "the end of the file"
	case quoted:
		return "a string"
	}
	return fmt.Sprintf("'%.40s'", t.text)
}

func isKeyword(word string) bool {
	switch word {
	case "and", "break", "do", "else", "elseif", "end", "false", "for", "function", "if", "in",
		"local", "nil", "not", "or", "repeat", "return", "then", "true", "until", "while":
		return true
	}
	return false
}

// invisible reports whether r is a zero-width space, a soft hyphen, a direction mark or the like.
func invisible(r rune) bool { return r >= utf8.RuneSelf && unicode.Is(unicode.Cf, r) }

func isDigit(r rune) bool  { return '0' <= r && r <= '9' }
func isLetter(r rune) bool { return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || r == '_' }

type scanner struct {
	rest string
	next token // what is known of the coming token
}

// scan gives the tokens of text. The last, and only the last, is a stop.
func scan(text string) []token {
	s := scanner{rest: text, next: token{line: 1, leads: true}}
	if strings.HasPrefix(text, "#!") {
		s.skipLine()
	}
	var tokens []token
	for {
		problem := s.skipSpace()
		t := s.next
		if problem == nil && s.rest != "" {
			t.kind, t.text, problem = s.token()
		}
		if problem != nil || t.kind == stop {
			t.kind, t.text, t.problem = stop, "", problem
			return append(tokens, t)
		}
		tokens = append(tokens, t)
		s.next.leads, s.next.line = false, t.line+strings.Count(t.text, "\n")
	}
}

func (s *scanner) take(n int) string {
	taken := s.rest[:n]
	s.rest = s.rest[n:]
	return taken
}

func (s *scanner) skipLine() {
	line, _, _ := strings.Cut(s.rest, "\n")
	s.take(len(line))
}

func (s *scanner) skipSpace() error {
	for s.rest != "" {
		r, size := utf8.DecodeRuneInString(s.rest)
		switch {
		case r == '\n':
			s.next = token{line: s.next.line + 1, leads: true}
		case invisible(r):
		case unicode.IsSpace(r):
			if s.next.leads && r == '\t' {
				s.next.indent += 4 - s.next.indent%4
			} else if s.next.leads {
				s.next.indent++
			}
		case strings.HasPrefix(s.rest, "--"):
			if s.take(2); s.longOpener() == "" {
				s.skipLine()
				continue
			}
			comment, err := s.long("comment")
			if err != nil {
				return err
			}
			s.next.line += strings.Count(comment, "\n")
			continue
		default:
			return nil
		}
		s.take(size)
	}
	return nil
}

func (s *scanner) token() (kind, string, error) {
	switch r, _ := utf8.DecodeRuneInString(s.rest); {
	case isLetter(r):
		word := s.word(func(rune, rune) bool { return false })
		if isKeyword(word) {
			return keyword, word, nil
		} else if word == "goto" {
			return stop, "", s.next.fault(noGoto, gotoFix)
		}
		return name, word, nil
	case isDigit(r) || r == '.' && len(s.rest) > 1 && isDigit(rune(s.rest[1])):
		text, err := s.number()
		return number, text, err
	case r == '"' || r == '\'':
		text, err := s.short()
		return quoted, text, err
	case s.longOpener() != "":
		text, err := s.long("string")
		return quoted, text, err
	}
	text, err := s.symbol()
	return symbol, text, err
}

// word takes letters, digits and what also accepts, and drops invisible characters among them.
func (s *scanner) word(also func(previous, r rune) bool) string {
	var previous rune
	end := strings.IndexFunc(s.rest, func(r rune) bool {
		ok := isLetter(r) || isDigit(r) || invisible(r) || also(previous, r)
		previous = r
		return !ok
	})
	if end < 0 {
		end = len(s.rest)
	}
	return strings.Map(func(r rune) rune {
		if invisible(r) {
			return -1
		}
		return r
	}, s.take(end))
}

func (s *scanner) number() (string, error) {
	hex := strings.HasPrefix(s.rest, "0x") || strings.HasPrefix(s.rest, "0X")
	text := s.word(func(previous, r rune) bool {
		return !hex && (r == '.' || (r == '+' || r == '-') && (previous == 'e' || previous == 'E'))
	})
	if _, ok := lualib.ParseNumber(text); ok && !strings.ContainsAny(text, "pP") {
		return text, nil
	}
	fix := ""
	switch tail := strings.TrimLeft(text, "0123456789"); {
	case strings.HasPrefix(tail, ".."):
		fix = "for a list of numbers write range(1, 5); to join text, put a space before '..'"
	case strings.HasPrefix(tail, "_"):
		fix = "leave out the underscores; 1e6 is a million"
	case strings.HasPrefix(text, "0b"):
		fix = `write tonumber("101", 2)`
	case tail != "" && isLetter(rune(tail[0])) && !hex:
		fix = "a product needs a '*', and a name cannot begin with a digit"
	}
	return "", s.next.fault(fmt.Sprintf("'%.40s' is not a number", text), fix)
}

// short takes a string in quotes.
func (s *scanner) short() (string, error) {
	for i := 1; i < len(s.rest) && s.rest[i] != '\n'; i++ {
		switch s.rest[i] {
		case s.rest[0]:
			return s.take(i + 1), nil
		case '\\':
			if i++; foreignEscape(s.rest[i:]) {
				return "", s.next.fault(fmt.Sprintf(`Lua 5.1 has no escape like \%.3s`, s.rest[i:]),
					`type the character itself, or give its bytes in decimal, from \0 to \255`)
			}
		}
	}
	if line, _, _ := strings.Cut(s.rest, "\n"); strings.ContainsAny(line, curlyQuotes) {
		return "", s.next.fault("this string ends with a curly quote, which does not close it", straightQuotes)
	}
	return "", s.next.fault("this string is not closed on its line", "add the closing quote; for several lines, use [[ and ]]")
}

// foreignEscape reports whether s, after a backslash, is an escape of other languages that
// Lua 5.1 would silently read as plain letters, or a byte that is too large.
func foreignEscape(s string) bool {
	s = s[:min(3, len(s))]
	switch {
	case len(s) < 3:
		return false
	case s[0] == 'x' || s[0] == 'u':
		return s[:2] == "u{" || strings.Trim(s[1:], "0123456789abcdefABCDEF") == ""
	}
	return strings.TrimFunc(s, isDigit) == "" && s > "255"
}

// longOpener gives the [[ or [==[ that the rest begins with, or "".
func (s *scanner) longOpener() string {
	if after, found := strings.CutPrefix(s.rest, "["); found {
		if after = strings.TrimLeft(after, "="); strings.HasPrefix(after, "[") {
			return s.rest[:len(s.rest)-len(after)+1]
		}
	}
	return ""
}

func (s *scanner) long(what string) (string, error) {
	closer := strings.ReplaceAll(s.longOpener(), "[", "]")
	if end := strings.Index(s.rest, closer); end >= 0 {
		return s.take(end + len(closer)), nil
	}
	return "", Unfinished{s.next.fault(fmt.Sprintf("this %s is never closed", what), "end it with "+closer)}
}

func (s *scanner) symbol() (string, error) {
	for size := min(3, len(s.rest)); size > 0; size-- {
		switch text := s.rest[:size]; text {
		case "...", "..", "==", "~=", "<=", ">=", "+", "-", "*", "/", "%", "^", "#", "<", ">", "=",
			"(", ")", "{", "}", "[", "]", ";", ":", ",", ".":
			return s.take(size), nil
		default:
			if fix := foreignOperator(text, s.next.leads); fix != "" {
				return "", s.next.fault(fmt.Sprintf("Lua 5.1 has no '%s'", text), fix)
			}
		}
	}
	r, _ := utf8.DecodeRuneInString(s.rest)
	return "", s.next.fault(strayCharacter(r))
}
