package vm

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// The generator writes programs that end, and whose output Lua 5.1 defines. Its templates name
// what to put in a hole: $N a number, $S a string, $A any value, $M a list of values, $T a list of
// three or more numbers, $O an object; in lower case, a variable of that kind; $f a function
// without side effects; $B a block; $L a loop's body; $P a pattern; $K a small number.
// Numbers stay small, and become text only through %, which hides the sign of zero.

const generatedPrelude = `
local function show(...)
  local t = {select("#", ...), ...}
  for i = 1, t[1] + 1 do
    local kind = type(t[i])
    t[i] = kind == "number" and tostring(t[i] % 100003) or (kind == "table" or kind == "function") and kind or tostring(t[i])
  end
  print(table.concat(t, " "))
end
local mt = {}
local function box(v) return setmetatable({v = v}, mt) end
local function unbox(o) if type(o) == "table" then return o.v end return tonumber(o) or #o end
function mt.__add(a, b) return box((unbox(a) + 2 * unbox(b)) % 101) end
function mt.__concat(a, b) return box((3 * unbox(a) + unbox(b)) % 101) end
function mt.__unm(a) return box(100 - a.v) end
function mt.__eq(a, b) return a.v % 3 == b.v % 3 end
function mt.__lt(a, b) return a.v < b.v end
function mt.__call(o, ...) return o.v, ... end
function mt.__index(o, k) return mt[k] or k end
function mt.__newindex(o, k, v) show("set", k, v) end
function mt.__tostring(o) return "<" .. o.v % 7 .. ">" end
function mt:get(...) return self.v, select("#", ...) end
local later = {}
local function f0(...) return ... end
local n0, s0, a0, t0, o0 = 3, "ab c", nil, {4, 5, 6}, box(7)
gn, ga = 1, false
`

func templates(kind byte) string {
	switch kind {
	case 'N':
		return `$n ¦ $K ¦ gn ¦ 010 ¦ 0x1F ¦ -7 ¦ $t[2] ¦ #$t ¦ #$s ¦ $o.v
			¦ (($N + $N) % 101) ¦ (($N - $N) % -17) ¦ ($N * $N % 97) ¦ (2 ^ $K - 3 * $K) ¦ -$n ¦ math.floor($N / 3) ¦ ($A and $N or $N)
			¦ select("#", $M) ¦ math.max($N, $N) ¦ math.min($N, "4", $N) ¦ math.abs($N) ¦ math.fmod($N, 5) ¦ ("012" + $K) ¦ (- "7")
			¦ ($O).v ¦ ($O):get($M) % 9 ¦ ($T)[1] ¦ #($T) ¦ (($S):byte($K) or 0) ¦ (tonumber($K .. $K, 16)) ¦ (math.modf($N / 4))`
	case 'S':
		return `$s ¦ "" ¦ "x(a b)1" ¦ 'Hello, 42 w.' ¦ [[a-b]] ¦ "\65\t%" ¦ "aab"
			¦ ($N % 50 .. "") ¦ ($K .. "-" .. $N % 9 / 7) ¦ (($S .. $S .. $K):sub(1, 12)) ¦ ($S):sub($N, $N) ¦ ($S):upper() ¦ ($S):reverse()
			¦ ($S):rep($K):sub(-9) ¦ type(($A)) ¦ tostring($O) ¦ (($S):gsub($P, "%0.", 2)) ¦ (($S):gsub($P, {a = "1", b = false}, $K))
			¦ (($S):gsub($P, function(x, y) return y or #tostring(x) end, 3)) ¦ ($A and $S or $S) ¦ table.concat({$K, $S, $K}, "/", $K % 2 + 1):sub(1, 9)
			¦ ("%5d|%-4x|%+.3d|%#o"):format($N, $K * 9, $N, $K) ¦ ("%08.2f %g %.3e %10.4G"):format($N % 9 / 7, $N % 50 * 1e5, $K / 3, $K / 7e6)
			¦ ("%q %4s|%-3.2s|%%%c"):format($S, $K, $S, 65 + $K):sub(1, 30)`
	case 'A':
		return `$a ¦ $a ¦ ga ¦ nil ¦ true ¦ false ¦ $n ¦ $K ¦ "k" ¦ $t.none
			¦ $N ¦ $S ¦ ($A and $A) ¦ ($A or $A) ¦ $A and $A or $A ¦ $A or $A and $A ¦ not $A ¦ ($N < $N) ¦ ($N >= $N) ¦ ($A == $A) ¦ ($A ~= $A)
			¦ ($S <= $S) ¦ ($O == $O) ¦ ($O <= $O) ¦ ($O > $O) ¦ $f($M) ¦ ($f($M)) ¦ ... ¦ (...) ¦ ($O).key ¦ ({$M})[$K] ¦ ({k = $A, [2] = $A}).k
			¦ (function(...) return $M end)($M) ¦ tonumber($K .. "e1") ¦ tonumber(" 0x" .. $K)`
	case 'M':
		return `$a ¦ ... ¦ $K, $a ¦ f0()
			¦ $A ¦ $A, $A ¦ $A, $M ¦ $f($M) ¦ unpack($T) ¦ unpack($t, $K, 3) ¦ select(2, $A, $M) ¦ select(-1, $A, $A) ¦ ($O)($M) ¦ $o:get($M)
			¦ ($S):find($P, $K - 3) ¦ ($S):match($P) ¦ ($S):find(".", 1, true) ¦ ($S):byte(1, $K) ¦ ($S):gsub($P, "<%1>")`
	case 'T':
		long := strings.Repeat("$K, ", 48)
		return `$t ¦ {1, 2, 3} ¦ {$N, $N, $N; k = $A} ¦ {$N, 2, 3, k = $f($M)} ¦ {k = $A, 1, unpack($t, 1, 3)} ¦ {1, $N, 2, (unpack($t))}
			¦ {` + long + `$N, $N, k = $A, j = $N} ¦ {` + long + `1, 2, unpack($t, 1, $K)} ¦ {` + long + `1, ($o:get()), 3, k = $f()}`
	case 'O':
		return `$o ¦ box($K) ¦ box($N) ¦ ($O + $N) ¦ ($N + $O) ¦ ("5" + $O) ¦ (- $O) ¦ ("a" .. $K .. $O .. "bc" .. "d") ¦ ($A and $O or $O)`
	case 'P':
		return `"a" ¦ "%a+" ¦ "(%w)(%w?)" ¦ "^.-b" ¦ "%s*" ¦ "[^%d ]+$" ¦ "()[a-c]()" ¦ "%b()" ¦ "%f[%w]%w" ¦ "(a)%1" ¦ "[]%-.]" ¦ "" ¦ "(%u(%l*))%p?" ¦ "%S-%D"`
	}
	return `show($M) ¦ show($n, $s, $a, $a, ga, gn, $t[1], $o.v) ¦ $n = $N ¦ $a = $A ¦ $a = $A ¦ $s = $S ¦ $o = $O ¦ $t = $T ¦ ga = $A ¦ gn = $N
		¦ $n, $n = $n, $N ¦ $a, $a, ga = $M ¦ $a, $n = $A, $N, $M ¦ $a = $A, $M ¦ $t[1], $n, $t[2] = $N, $t[1], $n ¦ $t.k, $a = $M ¦ $t.k = $A
		¦ $o.new = $A ¦ $t[#$t % 3 + 1] = $N ¦ $s = ($s:gsub("a", "b")) ¦ $a = ($f($M))
		¦ do local t = {unpack($t, 1, 3)} table.insert(t, $K % 3 + 1, $N) t[#t + 1] = $N t[#t] = nil table.sort(t) show(table.remove(t, $K), #t, unpack(t)) end
		¦ do local t = {unpack($t)} table.sort(t, function(x, y) return x > y end) show(table.remove(t), t[1], table.maxn(t)) end
		¦ later[#later % 5 + 1] = function(...) $n = ($n + 1) % 50 show($n, $a, $a) end
		¦ do local a0 = function() return a0 end show(a0()) end
		¦ do local function p(x, ...) x = $A $a, x = x, $a return x, $M end show(p($M)) end
		¦ do local function p(y, x) x = ($f($a, y)) y = x or y return y, x end show(p($M)) end`
}

// A grammar is the templates by kind; kind 0 is statements. Leaves have no holes that could nest.
type grammar struct{ all, leaves map[byte][]string }

func newGrammar() grammar {
	g := grammar{map[byte][]string{}, map[byte][]string{}}
	nests := regexp.MustCompile(`\$[NSAMTO]`)
	for _, kind := range []byte("NSAMTOP\x00") {
		for template := range strings.SplitSeq(templates(kind), "¦") {
			template = strings.TrimSpace(template)
			if g.all[kind] = append(g.all[kind], template); !nests.MatchString(template) {
				g.leaves[kind] = append(g.leaves[kind], template)
			}
		}
	}
	return g
}

// A generator writes one program.
type generator struct {
	*rand.Rand
	grammar
	scope []string // the first letter of a name is its kind
	names int
	depth int
}

var hole = regexp.MustCompile(`\$[A-Za-z]`)

func (rules grammar) generate(seed uint64) string {
	g := generator{grammar: rules, Rand: rand.New(rand.NewPCG(seed, 0)), scope: strings.Fields("f0 n0 s0 a0 t0 o0")}
	return generatedPrelude + g.statements(12) + "for _, f in ipairs(later) do f() f() end show(n0, s0, a0, ga, gn, o0.v, unpack(t0))\n"
}

func (g *generator) expand(template string) string {
	g.depth++
	defer func() { g.depth-- }()
	return hole.ReplaceAllStringFunc(template, func(h string) string {
		switch kind := h[1]; {
		case kind == 'K':
			return strconv.Itoa(g.IntN(6))
		case kind == 'B':
			return g.block()
		case kind == 'L':
			return g.block() + g.expand(g.pick([]string{"", "", "if $A then break end", "if $A then $B break end $B", "do $B break end"}))
		case kind >= 'a':
			return g.pick(slices.DeleteFunc(slices.Clone(g.scope), func(name string) bool { return name[0] != kind }))
		default:
			return g.expression(kind)
		}
	})
}

// expression picks among a kind's templates; when deep, among those that have no big holes.
func (g *generator) expression(kind byte) string {
	choices := g.all[kind]
	if g.depth > 2+g.IntN(5) {
		choices = g.leaves[kind]
	}
	return g.expand(g.pick(choices))
}

func (g *generator) pick(choices []string) string { return choices[g.IntN(len(choices))] }

func (g *generator) fresh(kind string) string {
	g.names++
	return kind + strconv.Itoa(g.names)
}

// within expands a template with more variables in sight.
func (g *generator) within(template string, names ...string) string {
	outer := g.scope
	g.scope = append(slices.Clone(outer), names...)
	defer func() { g.scope = outer }()
	return g.expand(template)
}

func (g *generator) block() string {
	outer := g.scope
	defer func() { g.scope = outer }()
	return g.statements(g.IntN(4))
}

func (g *generator) statements(n int) string {
	var out strings.Builder
	for range n {
		switch choice := g.IntN(10); {
		case choice < 2:
			out.WriteString(g.declaration())
		case choice < 5 && g.depth < 3:
			out.WriteString(g.compound())
		default:
			out.WriteString(g.expand(g.pick(g.all[0])))
		}
		out.WriteString(";\n")
	}
	return out.String()
}

func (g *generator) declaration() string {
	kind := g.pick([]string{"n", "s", "a", "a", "t", "o", "f"})
	names := []string{g.fresh(kind)}
	var text string
	switch kind {
	case "f":
		x, y := g.fresh("a"), g.fresh("a")
		head := fmt.Sprintf(g.pick([]string{"local function %s(", "local %s = function("}), names[0])
		text = head + x + ", " + y + ", ...) " + g.within("if $A then return $M end return $M end", x, y)
	case "a":
		names = append(names, g.fresh("a"))
		text = "local " + strings.Join(names, ", ") + g.expand(g.pick([]string{"", " = $M", " = $A, $A, $M"}))
	default:
		text = "local " + names[0] + g.expand(" = $"+strings.ToUpper(kind))
	}
	g.scope = append(slices.Clone(g.scope), names...)
	return text
}

func (g *generator) compound() string {
	n, a, count := g.fresh("n"), g.fresh("a"), g.fresh("count")
	switch g.IntN(8) {
	case 0:
		return "for " + n + g.expand(g.pick([]string{" = 1, $K do ", " = $K, $N % 3, -2 do "})) + g.within("$L end", n)
	case 1:
		// No more than three values: with four, lua5.1 itself miscompiles the loop.
		iterator := g.pick([]string{"ipairs({$N, $N})", "next, {$N, $N}", "pairs(f0({1, 2}))", "f0(ipairs)({3})", "next, {7}, nil"})
		return "for " + n + ", " + a + " in " + g.expand(iterator) + g.within(" do $L end", n, a)
	case 2:
		return "for " + a + g.expand(" in ($S):sub(1, 4):gmatch($P) do ") + g.within("$L end", a)
	case 3:
		return g.expand(strings.ReplaceAll("do local @ = 0 while ($A) and @ < 3 do @ = @ + 1 $L end end", "@", count))
	case 4:
		return g.expand(strings.ReplaceAll("do local @ = 0 while true do $B @ = @ + 1 if @ > 2 then break end $L end end", "@", count))
	case 5:
		head := strings.ReplaceAll("do local @ = 0 repeat $B @ = @ + 1 local "+a+" = $A ", "@", count)
		return g.expand(head) + g.within("$L until $A or "+count+" > 2 end", a)
	}
	return g.expand(g.pick([]string{"if $A then $B end", "if $A then $B else $B end", "if $A then $B elseif $A then $B else $B end"}))
}
