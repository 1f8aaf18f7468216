// Package take lists the moves of the games that have a native kernel: subtraction sets,
// take-and-break codes and pieces. It knows nothing of Lua.
package take

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"zet/interp/game"
)

// MaxDigits bounds the length of a code.
const MaxDigits = 4096

// ParseCode reads an octal or hexadecimal code, such as 0.77, .137, 4.3, 0.[3] or 4!.0.
func ParseCode(text string) (game.Code, error) {
	code, err := parseCode(text)
	if err != nil {
		return game.Code{}, fmt.Errorf("%.40q is not a take-and-break code: %w", text, err)
	}
	return code, nil
}

func parseCode(text string) (code game.Code, err error) {
	before, after, ok := strings.Cut(text, ".")
	if !ok {
		return code, errors.New("it has no point")
	}
	if before == "" {
		before = "0"
	}
	if code.Digits, err = parseDigits(before); err != nil {
		return code, err
	}
	if len(code.Digits) != 1 || code.Digits[0].Bits&3 != 0 {
		return code, errors.New("before the point stands 0, 4, 8 or C, since a move that takes nothing must split the heap")
	}
	once, repeat, repeats := strings.Cut(after, "[")
	digits, err := parseDigits(once)
	if err != nil {
		return code, err
	}
	code.Digits = append(code.Digits, digits...)
	if repeats {
		if repeat, ok = strings.CutSuffix(repeat, "]"); !ok || repeat == "" {
			return code, errors.New("the digits that repeat come last, between [ and ]")
		}
		if code.Repeat, err = parseDigits(repeat); err != nil {
			return code, err
		}
	}
	switch n := len(digits) + len(code.Repeat); {
	case n == 0:
		return code, errors.New("no digit follows the point")
	case n > MaxDigits:
		return code, fmt.Errorf("it has more than %d digits", MaxDigits)
	}
	if allZero(code.Repeat) {
		code.Repeat = nil
	}
	return code, nil
}

func parseDigits(text string) ([]game.Digit, error) {
	var digits []game.Digit
	for _, r := range text {
		if r == '!' {
			last := len(digits) - 1
			if last < 0 || digits[last].Unequal || digits[last].Bits < 4 {
				return nil, errors.New("! follows a digit that splits the heap (4 or more), once")
			}
			digits[last].Unequal = true
			continue
		}
		bits, err := strconv.ParseUint(string(r), 16, 8)
		if err != nil {
			return nil, fmt.Errorf("%q is not a digit (0 to 9, A to F)", r)
		}
		digits = append(digits, game.Digit{Bits: uint8(bits)})
	}
	return digits, nil
}

func allZero(digits []game.Digit) bool {
	for _, d := range digits {
		if d.Bits != 0 {
			return false
		}
	}
	return true
}

// A Break is a move that takes from a heap and leaves up to three heaps in its place.
type Break struct {
	Taken int64
	Count int      // of the heaps that are left
	Heaps [3]int64 // smallest first, and none is empty
}

// Append appends what is left: 0, a heap, or a sum.
func (b Break) Append(dst []byte) []byte {
	if b.Count < 2 {
		return game.AppendInt(dst, b.Heaps[0])
	}
	dst = game.AppendSum(dst, b.Count)
	for _, heap := range b.Heaps[:b.Count] {
		dst = game.AppendInt(dst, heap)
	}
	return dst
}

// Label is the amount taken, and for a split the heaps too: 2, 1:3+4, or 3+4 if nothing is taken.
func (b Break) Label() string {
	if b.Count < 2 {
		return strconv.FormatInt(b.Taken, 10)
	}
	var text []byte
	if b.Taken > 0 {
		text = append(strconv.AppendInt(text, b.Taken, 10), ':')
	}
	for _, heap := range b.Heaps[:b.Count] {
		text = append(strconv.AppendInt(text, heap, 10), '+')
	}
	return string(text[:len(text)-1])
}

// Breaks yields the moves of code from a heap of n, by increasing amount, until yield says to stop.
// The work between two moves is bounded by the length of the code.
func Breaks(code game.Code, n int64, yield func(Break) bool) {
	written := int64(len(code.Digits))
	last := n
	if len(code.Repeat) == 0 {
		last = min(n, written-1)
	}
	clearsOnly := true
	for _, d := range code.Repeat {
		clearsOnly = clearsOnly && d.Bits <= 1
	}
	for k := int64(0); k <= last; k++ {
		if k >= written && clearsOnly {
			k = last // the amounts between allow no move
		}
		if !breaks(code.Digit(k), k, n-k, yield) {
			return
		}
	}
}

func breaks(d game.Digit, taken, left int64, yield func(Break) bool) bool {
	if left == 0 {
		return d.Bits&1 == 0 || yield(Break{Taken: taken})
	}
	if d.Bits&2 != 0 && !yield(Break{taken, 1, [3]int64{left}}) {
		return false
	}
	gap := int64(0)
	if d.Unequal {
		gap = 1
	}
	for a := int64(1); d.Bits&4 != 0 && 2*a+gap <= left; a++ {
		if !yield(Break{taken, 2, [3]int64{a, left - a}}) {
			return false
		}
	}
	for a := int64(1); d.Bits&8 != 0 && 3*(a+gap) <= left; a++ {
		for b := a + gap; a+2*b+gap <= left; b++ {
			if !yield(Break{taken, 3, [3]int64{a, b, left - a - b}}) {
				return false
			}
		}
	}
	return true
}
