package game

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// String gives p as Lua data, without control characters.
func (p Pos) String() string {
	switch p.Kind() {
	case Int:
		return strconv.FormatInt(p.Int(), 10)
	case Bool:
		return strconv.FormatBool(p.Bool())
	case String:
		return quote(p.Text())
	}
	var items []string
	for item := range p.Items() {
		items = append(items, item.String())
	}
	if p.Kind() == Sum {
		return "sum(" + strings.Join(items, ", ") + ")"
	}
	var named []string
	for key, value := range p.Fields() {
		if key.Kind() == String && isName(key.Text()) {
			named = append(named, key.Text()+" = "+value.String())
		} else {
			items = append(items, "["+key.String()+"] = "+value.String())
		}
	}
	slices.Sort(named)
	return "{" + strings.Join(append(items, named...), ", ") + "}"
}

var (
	namePattern = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]*$`)
	keywords    = strings.Fields(`and break do else elseif end false for function goto if in local nil
		not or repeat return then true until while`)
)

func isName(s string) bool { return namePattern.MatchString(s) && !slices.Contains(keywords, s) }

func quote(s string) string {
	b := []byte{'"'}
	for len(s) > 0 {
		r, n := utf8.DecodeRuneInString(s)
		switch {
		case r == '"' || r == '\\':
			b = append(b, '\\', s[0])
		case r == '\n':
			b = append(b, `\n`...)
		case r == utf8.RuneError || !unicode.IsPrint(r):
			for _, c := range []byte(s[:n]) {
				b = fmt.Appendf(b, `\%03d`, c)
			}
		default:
			b = append(b, s[:n]...)
		}
		s = s[n:]
	}
	return string(append(b, '"'))
}
