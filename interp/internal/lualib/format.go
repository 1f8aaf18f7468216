package lualib

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"zet/interp/game"
)

// A directive is one of string.format's, such as %-5.2f.
type directive struct {
	flags     string
	width     int
	precision int // -1 if there is none
	verb      byte
}

func stringFormat(L *lua.LState) int {
	format, out := checkString(L, 1), text{host: host(L)}
	for n := 2; ; {
		plain, rest, found := strings.Cut(format, "%")
		if out.add(plain); !found {
			return give(L, out.value())
		}
		if format, found = strings.CutPrefix(rest, "%"); found {
			out.add("%")
			continue
		}
		var d directive
		d, format = readDirective(rest)
		out.add(d.apply(L, n))
		n++
	}
}

func readDirective(s string) (d directive, rest string) {
	rest = strings.TrimLeft(s, "-+ #0")
	d.flags, d.precision = s[:len(s)-len(rest)], -1
	d.width, rest = twoDigits(rest)
	if after, found := strings.CutPrefix(rest, "."); found {
		d.precision, rest = twoDigits(after)
	}
	if rest == "" || strings.IndexByte("cdiouxXeEfgGqs", rest[0]) < 0 {
		Throw(&game.Fault{
			Cause: fmt.Sprintf("string.format does not know %q", "%"+s[:min(len(s), len(s)-len(rest)+1)]),
			Fix:   "use %d, %s, %f, %g, %e, %x, %o, %c or %q, with a width below 100; %% is a percent sign",
		})
	}
	d.verb = rest[0]
	return d, rest[1:]
}

func twoDigits(s string) (n int, rest string) {
	for i := 0; i < 2 && s != "" && '0' <= s[0] && s[0] <= '9'; i++ {
		n, s = 10*n+int(s[0]-'0'), s[1:]
	}
	return n, s
}

func (d directive) has(flag string) bool { return strings.Contains(d.flags, flag) }

func (d directive) apply(L *lua.LState, n int) string {
	switch d.verb {
	case 'c':
		return d.pad("", string([]byte{byte(checkInt(L, n))}), false)
	case 'q':
		s := checkString(L, n)
		host(L).Reserve(4 * int64(len(s)))
		return `"` + strings.NewReplacer(`"`, `\"`, `\`, `\\`, "\n", "\\\n", "\r", `\r`, "\x00", `\000`).Replace(s) + `"`
	case 's':
		s := ToString(L, L.CheckAny(n))
		if d.precision >= 0 {
			s = s[:min(len(s), d.precision)]
		}
		return d.pad("", s, false)
	case 'e', 'E', 'f', 'g', 'G':
		return d.float(checkNumber(L, n))
	}
	x := checkNumber(L, n)
	if !(math.Abs(x) < 1<<63) {
		L.ArgError(n, game.FormatNumber(x)+" is too large for %"+string(d.verb))
	}
	return d.integer(int64(x))
}

func (d directive) sign(negative bool) string {
	switch {
	case negative:
		return "-"
	case d.has("+"):
		return "+"
	case d.has(" "):
		return " "
	}
	return ""
}

func (d directive) integer(n int64) string {
	prefix, magnitude, base := "", uint64(n), 10
	switch d.verb {
	case 'd', 'i':
		prefix, magnitude = d.sign(n < 0), uint64(max(n, -n))
	case 'o':
		base = 8
	case 'x', 'X':
		if base = 16; d.has("#") && n != 0 {
			prefix = "0x"
		}
	}
	digits := strconv.FormatUint(magnitude, base)
	if n == 0 && d.precision == 0 {
		digits = ""
	}
	digits = strings.Repeat("0", max(0, d.precision-len(digits))) + digits
	if base == 8 && d.has("#") && !strings.HasPrefix(digits, "0") {
		digits = "0" + digits
	}
	return d.cased(d.pad(prefix, digits, d.precision < 0))
}

func (d directive) float(x float64) string {
	if math.IsInf(x, 0) || math.IsNaN(x) {
		return d.cased(d.pad(d.sign(x < 0), game.FormatNumber(math.Abs(x)), false))
	}
	verb, precision := strings.ToLower(string(d.verb)), d.precision
	if precision < 0 {
		precision = 6
	}
	if verb == "g" {
		precision = max(1, precision)
	}
	format := "%.*" + verb
	if d.has("#") {
		format = "%#.*" + verb
	}
	return d.cased(d.pad(d.sign(x < 0), fmt.Sprintf(format, precision, math.Abs(x)), true))
}

func (d directive) cased(s string) string {
	if d.verb < 'a' {
		return strings.ToUpper(s)
	}
	return s
}

// pad fills the width, which counts bytes. Zeros go between the prefix and the body.
func (d directive) pad(prefix, body string, mayUseZeros bool) string {
	short := max(0, d.width-len(prefix)-len(body))
	switch {
	case d.has("-"):
		return prefix + body + strings.Repeat(" ", short)
	case d.has("0") && mayUseZeros:
		return prefix + strings.Repeat("0", short) + body
	}
	return strings.Repeat(" ", short) + prefix + body
}
