package compile_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"zet/interp/game"
)

var (
	programs  = flag.Int("programs", 40, "how many rule files TestGenerated makes")
	firstSeed = flag.Int("seed", 0, "the seed of the first")
)

// A generated rule file has several cases, and its first position leads to each of them with each
// of a few inputs. A case reports what it computes as moves.
const frame = `
local K, WORDS, GRID = {3, 1, 4, 1, 5}, {"ab", "c", [0] = "zero", long = "a longer string"}, {{1, 2, w = 7}, {3, 4, w = -8}}
local cache, scratch = {}, {0, 0, 0}
local Base = {kind = "base"}
Base.__index = Base
function Base:get(...) return self.v, ... end
local Box = setmetatable({}, Base)
Box.__index = Box
function Box:add(n) self.v = (self.v + n) %% 101 return self end
local function box(v) return setmetatable({v = v}, Box) end
if %t then
  function Box.__add(a, b) return box(((tonumber(a) or a.v) + (tonumber(b) or b.v) * 2) %% 101) end
  function Box.__unm(a) return box(7 - a.v) end
  function Box.__call(a, n) return a:add(n), n end
  function Box.__eq(a, b) return a.v %% 2 == b.v %% 2 end
  function Box.__lt(a, b) return a.v < b.v or nil end
end
local function id(...) return ... end
local function some(n, ...) if n %% 3 == 0 then return elseif n %% 3 == 1 then return n end return n, ... end
local function fib(n) if n < 2 then return n end return fib(n - 1) + fib(n - 2) end
local function memo(n) cache["number " .. n] = cache["number " .. n] or {n, n .. " as text"} return cache["number " .. n] end
local function text(v, depth)
  if type(v) == "function" then return "function" elseif type(v) ~= "table" then return type(v) .. tostring(v) end
  local parts = {#v}
  for key, item in pairs(depth < 3 and v or {}) do parts[#parts + 1] = text(key, 3) .. "=" .. text(item, depth + 1) end
  return "{" .. table.concat(parts, ",") .. "}"
end
local inputs = {
  {0, 1, "", {1, 2, 3}, false}, {3, -2, "ab c", {5, 5, 200, 1}, "x"}, {7, 130, "x(a b)12 abab", range(30, 1, -1), 4},
  {-5, 20000, "12", {0, -1, 70000}, {7, k = true}}, {2, 3000000000, "Hello, hello", {9, 8, 7, 6, 5}},
}
return {
  start = 0, score = 0,
  moves = function(p, move)
    if p == 0 then
      for case = 1, %d do
        for _, i in ipairs(inputs) do move({case = case, n = i[1], m = i[2], s = i[3], t = i[4], a = i[5]}) end
      end
      return
    end
    local function show(...) move(select("#", ...), text({...}, 0)) end
    local n0, n1, s0, t0, a0, o0 = p.n, p.m, p.s, p.t, p.a, box(p.n)
%s
  end,
}`

// templates gives the ways to fill a hole: $N a number, $I a small integer, $S a string, $T a list of
// three or more numbers, $O an object, $A any value, $C a condition, $M a list of values, $D a
// destination, $P a pattern, $B a block, $X a statement. In lower case it is a variable, and after
// @ a new one. Those after ¶ bring in fractions, functions as values, or metamethods.
func templates(kind byte) string {
	switch kind {
	case 'I':
		return `0 ¦ 1 ¦ 2 ¦ 3 ¦ 5 ¦ -1 ¦ p.n ¦ (p.n + 1) ¦ (#$s % 4) ¦ (math.floor($N) % 5)`
	case 'N':
		return `$n ¦ $n ¦ $I ¦ $t[2] ¦ #$t ¦ #$s ¦ $o.v ¦ 127 ¦ 16384 ¦ p.m ¦ K[$I % 5 + 1] ¦ GRID[2][$I % 2 + 1] ¦ GRID[$I % 2 + 1][2]
			¦ GRID[p.n % 2 + 1].w ¦ ($n * $n)
			¦ ($N + $N) ¦ ($N - $N) ¦ ($N * $I) ¦ ($N * $N % 97) ¦ ($N % -7) ¦ ($N % 8) ¦ ($N % ($I + 7)) ¦ (- $n) ¦ 2 ^ ($I % 9) ¦ $I ^ 3
			¦ math.floor($N / 3) ¦ math.ceil($N / -4) ¦ ($A and $N or $N) ¦ ($C and $N or $N) ¦ select("#", $M) ¦ math.max($N, $N)
			¦ math.min($N, $N, $N) ¦ math.max(unpack($T)) ¦ math.abs($N) ¦ ("12" + $I) ¦ ($O):add($I).v ¦ (($O):get()) ¦ ($T)[1] ¦ #($T)
			¦ (($S):byte($I) or 0) ¦ (tonumber($S) or 1) ¦ (($S):find($P, $I) or 0) ¦ fib($I % 7) ¦ memo($I)[1] ¦ idiv(p.m, $I * 2 + 1)
			¦ gcd($I, p.m) ¦ mex($I % 3, 0, $I % 2) ¦ nimsum{$I % 8, 5} ¦ bit.bxor($I % 9, 6) ¦ bit.lshift(#$s, $I % 50) ¦ bit.rshift(#$t, $I % 3)
			¦ bit.popcount(#$t) ¦ table.maxn($T) ¦ select(2, ($S):gsub($P, "")) ¦ mulmod(p.m, p.m, 1001) ¦ #divisors(#$s + 1)
			¶ 0.5 ¦ ($N / 4) ¦ ($N / ($I + 9)) ¦ ($N * 1.5) ¦ math.sqrt(math.abs($N)) ¦ math.min(math.huge, $N) ¦ math.max(-math.huge, $N)
			¦ ($N % 2.5) ¦ ($N % 1) ¦ 2 ^ $I ¦ math.abs($N) ^ 0.5 ¦ (p.m * p.m * $N) ¦ math.fmod($N, 5) ¦ (math.modf($N / 4)) ¦ (2 ^ 53 - $I)`
	case 'S':
		return `$s ¦ $s ¦ "" ¦ "ab" ¦ "sixsix" ¦ "seven77" ¦ "a longer string" ¦ "\0\255" ¦ WORDS[$I % 3] ¦ WORDS.long
			¦ ($N .. "") ¦ ($S .. $S):sub(1, 20) ¦ ($S .. "-" .. $I) ¦ ($S):sub($I) ¦ ($S):sub($I, $I) ¦ $s:sub(p.n, p.n) ¦ string.sub($S, -$n, $N)
			¦ ($S):upper() ¦ ($S):lower() ¦ ($S):reverse() ¦ ($S):rep($I):sub(-12) ¦ type(($A)) ¦ tostring(not $C) ¦ tostring($n + 0) ¦ ($C and $S or $S)
			¦ (($S):gsub($P, "<%0%%>", $I)) ¦ (($S):gsub($P, "%1")) ¦ (($S):gsub($P, {a = 1, b = false, ab = "!"})) ¦ (($S):match($P, $I) or "no") .. ""
			¦ (($S):gsub($P, function(x, y) return y or #tostring(x) end, 3)) ¦ table.concat({$I, $S, $S}, $S) ¦ table.concat(K, "", 2, $I % 5)
			¦ ("%d:%s%%"):format($I, $S .. "") ¦ ("%5d|%.2f"):format($I, $N) ¦ string.char(65 + $I) ¦ string.char($I % 3, 98) ¦ memo($I)[2] ¦ $o.kind`
	case 'P':
		return `"a" ¦ "ab" ¦ "%d+" ¦ "(%a)(%a)" ¦ "^.?" ¦ "l*" ¦ "()b" ¦ "[^%s]+$" ¦ "%b()" ¦ "%f[%w]%w+" ¦ "(.-)%s" ¦ "(a)(b)%1" ¦ "" ¦ "%)"
			¦ (p.n > 2 and "(%w+)" or "b") ¦ (p.s:sub(1, 1) .. ".")`
	case 'T':
		return `$t ¦ $t ¦ {$N, $N, $N} ¦ copy(K) ¦ copy($T) ¦ with($T, $I % 3 + 1, $N) ¦ range($I, $I + 30, 3) ¦ {1, unpack($T)} ¦ {id($N, 2, 3)}
			¦ {$N, 2, 3, x = $N} ¦ {[3] = $N, [2] = 0, [1] = $N} ¦ ($C and $T or $T) ¦ {("abc" .. $S):byte(1, -1)}`
	case 'O':
		return `$o ¦ box($I) ¦ ($O):add($I) ¶ ($O + $O) ¦ ($I + $O) ¦ ($O + $I) ¦ (- $o) ¦ ($O)($I)`
	case 'C':
		return `($N < $N) ¦ ($N >= $N) ¦ ($N == $N) ¦ ($S <= $S) ¦ ($S > $S) ¦ ($S ~= $S) ¦ ($A == $A) ¦ (not $A) ¦ ($C and $C) ¦ ($C or $C)
			¦ (type($a) == "table") ¦ (p.a ~= nil) ¦ rawequal($T, $t) ¦ isprime($I) ¦ (getmetatable($O) == Box) ¦ true ¶ ($O < $O) ¦ ($O >= $O) ¦ ($O == $O)`
	case 'A':
		return `$a ¦ $a ¦ nil ¦ false ¦ p.a ¦ $N ¦ $S ¦ $C ¦ $T ¦ $O ¦ ($A and $A) ¦ ($A or $A) ¦ ($A and $A or $A) ¦ $t[$I] ¦ p[$S] ¦ K[$I] ¦ WORDS[$S]
			¦ ($M) ¦ {$M} ¦ {[$S] = $A, [$I + 20] = $A, k = $A} ¦ {$A, nil, $A} ¦ $o[$S] ¦ rawget($O, "kind") ¦ sum($I, $I)
			¶ id ¦ math.max ¦ function() return $n end`
	case 'M':
		return `id($A) ¦ id($A, $M) ¦ id() ¦ some($I, $M) ¦ unpack($T) ¦ unpack($T, $I, $I) ¦ select($I % 2 + 1, $A, $A, $M) ¦ select(-1, 1, $M)
			¦ ($O):get($M) ¦ ($S):find($P) ¦ ($S):find($S, $I, true) ¦ ($S):match($P) ¦ ($S):byte($I, $I) ¦ next($T) ¦ next(WORDS, "long")
			¦ assert($N, $A) ¦ table.remove(copy($T), $I) ¦ (function(x, ...) return ..., x end)($M)
			¶ ({id, some, fib})[$I % 3 + 1]($I % 5, $A) ¦ ($C and math.min or math.max)($N, $N) ¦ ($C and string.find or string.match)($S, "b")`
	case 'D':
		return `$I ¦ math.floor($N) ¦ $S ¦ $C ¦ p ¦ p.t ¦ K ¦ GRID ¦ {$D, $D} ¦ {$I, p.a, $I} ¦ {b = $D, aa = $D, a = p.a} ¦ {$D, longer_name = $D, z = $I}
			¦ with(p, "n", $D) ¦ with(p, $S, $D) ¦ with(p.t, $I, $D) ¦ with(p.t, 2, p.a) ¦ {[$I] = 1, [true] = $D, [p.m % 100000] = 2, [$S] = 3} ¦ {}
			¦ $S .. $S ¦ $T ¦ {p.n + 1, p.m - $I} ¦ copy(p)`
	case 'B':
		return `$X ¦ $X $X ¦ $X $X $X`
	}
	return `show($M) ¦ show($N, $S) ¦ show($A, $A) ¦ move($D) ¦ move($D, $S) ¦ move($D, $N, {points = $N, again = $C}) ¦ move($I, nil, $C and {again = true} or nil)
		¦ $n = $N ¦ $s = $S ¦ $a = $A ¦ $t = $T ¦ $t[$I % 3 + 1] = $N ¦ $o.v = $I ¦ $o[$S] = $I ¦ $n, $n = $N, $N ¦ $a, $a = $M ¦ $t[1], $n, $t[2] = $t[2], $N, $t[1]
		¦ local @n = $N $B ¦ local @s = $S $B ¦ local @t = $T $B ¦ local @a, @a = $M $B ¦ local @a $B ¦ local d = $D $X move(d) ¦ local d = {$I, $I} move(d) d[1] = 9 move(d)
		¦ if $C then $B end ¦ if $A then $B else $B end ¦ if $C then $B elseif $C then return end
		¦ for @n = $I, $I do $B end ¦ for @n = 1, 3 do $B if $C then break end end ¦ for @n = $I, -1, -2 do $B end ¦ for i = 1, #K do local @n = K[i] $X end
		¦ for @n, @n in ipairs(copy($T)) do $X end ¦ for _, @t in ipairs({K, copy(K)}) do show(#$t) end ¦ for @a, @a in pairs({$M, k = $A}) do $X end
		¦ for @a, @a in next, WORDS do $X end ¦ for @a, @a in ($S):gmatch($P) do $X end
		¦ for @n in (function() local i = 0 return function() i = i + 1 if i < 3 then return i end end end)() do $X end
		¦ local i = 0 while i < 3 and $C do i = i + 1 $B end ¦ local i = 0 repeat local j = i i = i + 1 $X until j > 1 or $C
		¦ local t = $t if #t < 40 then table.insert(t, $N) end ¦ local t = $t if #t < 40 then table.insert(t, $I % 3 + 1, $N) end
		¦ local t = copy($T) t[$I + 3] = nil t[$I * 3] = 1 table.remove(t) table.remove(t, $I) show(t)
		¦ table.sort($t) ¦ table.sort($t, function(x, y) return x % 5 > y % 5 end) ¦ local t = range(1, 70 + $I) table.sort(t, function(x, y) return x * 7 % 11 <= y % 5 end) move(t)
		¦ local function f(@n, @a) $B return $N end $n = $n + f($N, $A) show(f(1)) ¦ local function f(k) $X if k > 0 then f(k - 1) end end f(2)
		¦ scratch[1], scratch[2], scratch[3] = $S, $T, $A show(scratch) ¦ local t = {} for i = 1, 12 do t[$S .. i] = i t[-i] = $A end t.ab1 = nil show(t)
		¶ for @n = $I / 2, 2, 0.75 do $X end ¦ for @n = 1, math.min($N, 3.5) do $X end
		¦ local fs = {} for i = 1, 2 do local @n = i fs[i] = function() $X return $n end end show(fs[1](), fs[2](), fs[1]())
		¦ local d = setmetatable({}, {__index = function(_, k) return k end}) show(d[$S], d.x)`
}

type generator struct {
	*rand.Rand
	all   bool // whether to use the templates after ¶
	vars  []string
	count int
}

func (g *generator) fill(kind byte, depth int) string {
	if kind != 'X' && kind != 'B' && g.IntN(150) == 0 {
		kind = "ANST"[g.IntN(4)] // most likely an error, which compiled code must not miss
	}
	source, more, _ := strings.Cut(templates(kind), "¶")
	if g.all && more != "" {
		source += "¦" + more
	}
	choices := strings.Split(source, "¦")
	template := choices[g.IntN(len(choices))]
	holes := func(s string) (n int) {
		for i := range len(s) - 1 {
			if s[i] == '$' && 'A' <= s[i+1] && s[i+1] <= 'Z' {
				n++
			}
		}
		return n
	}
	for range max(0, 1-depth) * 3 {
		if other := choices[g.IntN(len(choices))]; holes(other) < holes(template) {
			template = other
		}
	}
	if kind == 'X' {
		return "do " + g.expand(strings.TrimSpace(template), depth) + " end\n"
	}
	return g.expand(strings.TrimSpace(template), depth)
}

func (g *generator) expand(template string, depth int) string {
	var b strings.Builder
	outer := g.vars
	var declared []string // in scope from the next block or statement on
	for i := 0; i < len(template); i++ {
		c, kind := template[i], template[min(i+1, len(template)-1)]
		switch {
		case c == '@':
			g.count++
			declared = append(declared, fmt.Sprintf("%c%d", kind, g.count+1))
			b.WriteString(declared[len(declared)-1])
		case c == '$' && 'A' <= kind && kind <= 'Z':
			if kind == 'B' || kind == 'X' {
				g.vars = slices.Concat(outer, declared)
			}
			b.WriteString(g.fill(kind, depth-1))
		case c == '$' && 'a' <= kind && kind <= 'z':
			names := slices.DeleteFunc(slices.Clone(g.vars), func(name string) bool { return name[0] != kind })
			b.WriteString(names[g.IntN(len(names))])
		default:
			b.WriteByte(c)
			continue
		}
		i++
	}
	g.vars = outer
	return b.String()
}

func generate(seed int) string {
	const cases = 4
	g := generator{Rand: rand.New(rand.NewPCG(uint64(seed), 0)), all: seed%2 == 1, vars: strings.Fields("n0 n1 s0 t0 a0 o0")}
	var b strings.Builder
	for i := range cases {
		fmt.Fprintf(&b, "if p.case == %d then\n%s show(n0, n1, s0, t0, a0, o0) end\n", i+1, g.fill('B', 3+i%2))
	}
	return fmt.Sprintf(frame, g.all, cases, b.String())
}

// TestGenerated compares compiled and interpreted rules on seeded rule files. Try it with -programs 5000.
func TestGenerated(t *testing.T) {
	n, clean, answered, asked := *programs, 0, 0, 0
	if testing.Short() {
		n = 6
	}
	for seed := *firstSeed; seed < *firstSeed+n; seed++ {
		src := generate(seed)
		g := load(t, "generated.lua", src)
		if lines := obstacles(t, g); lines != nil {
			t.Fatalf("seed %d: obstacles %q in\n%s", seed, lines, src)
		}
		plain, fast := open(t, g, nil, true), open(t, g, nil, false)
		var first, out game.Moves
		if err := plain.Expand(g.Info().Start, 1, &first); err != nil {
			t.Fatal(err)
		}
		for i := range first.Len() {
			got, want := describe(fast, g.Info(), first.To(i), 1, &out), describe(plain, g.Info(), first.To(i), 1, &out)
			if got != want {
				t.Fatalf("seed %d, at %v:\ncompiled:\n%s\ninterpreted:\n%s\n%s", seed, first.To(i), got, want, src[strings.Index(src, "if p.case"):])
			}
			if asked++; out.Len() > 0 {
				answered++
			}
		}
		if fast.Method() == "compiled" {
			clean++
		}
	}
	t.Logf("%d of %d positions had no error; %d of %d files never needed the interpreter", answered, asked, clean, n)
	if 2*answered < asked || 2*clean < n {
		t.Error("too little of the compiled code was tried")
	}
}
