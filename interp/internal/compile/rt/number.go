package rt

// Number gives x as a Value.
func Number(x float64) Value {
	if abs(x) < 1<<53 && x == floor(x) {
		return int64(x)
	}
	v := toBits(x)
	if v == -1<<52 {
		return minusInfinity
	}
	guard(abs(x) >= 0 && !IsInt(v), NotANumber)
	return v
}

// Real gives a number as a float64.
//
//zet:inline
func Real(v Value) float64 {
	return fromBits(pick(IsInt(v), toBits(float64(v)), pick(v == minusInfinity, -1<<52, v)))
}

// Whole gives x, which has no fraction, as an integer.
//
//zet:inline
func Whole(x float64) Value {
	guard(abs(x) < 1<<53, Overflow)
	return int64(x)
}

// Truncate drops the fraction of an index.
//
//zet:inline
func Truncate(x float64) Value {
	guard(abs(x) < 1<<53, Unexpected)
	return int64(x)
}

// NotFloat guards a guess.
//
//zet:inline
func NotFloat(v Value) { guard(IsInt(v) || !IsNumber(v), Overflow) }

// Exact gives a sum or a difference of integers.
//
//zet:inline
func Exact(n int64) Value {
	guard(fits(n), Overflow)
	return n
}

//zet:inline
func fits(n int64) bool { return uint64(n+(1<<53-1)) < 1<<54-1 }

// Times multiplies integers.
//
//zet:inline
func Times(a, b int64) Value {
	guard(uint64((a+1<<26)|(b+1<<26)) < 1<<27 || abs(float64(a)*float64(b)) < 1<<53, Overflow)
	return a * b
}

// Within guesses that n is at most 2^bits in size.
//
//zet:inline
func Within(n, bits int64) { guard(uint64(n+int64(1)<<bits) <= uint64(2)<<bits, Overflow) }

// Plus adds any two numbers.
//
//zet:inline
func Plus(a, b Value) Value {
	if IsInt(a) && IsInt(b) && fits(a+b) {
		return a + b
	}
	return addReals(a, b, 1)
}

// Minus subtracts any two numbers.
//
//zet:inline
func Minus(a, b Value) Value {
	if IsInt(a) && IsInt(b) && fits(a-b) {
		return a - b
	}
	return addReals(a, b, -1)
}

func addReals(a, b Value, sign float64) Value { return Number(Real(a) + sign*Real(b)) }

// Divide divides. It cannot know the sign of a zero.
//
//zet:inline
func Divide(x, y float64) float64 {
	guard(y != 0, NotANumber)
	return x / y
}

// Remainder is % on integers.
//
//zet:inline
func Remainder(a, b int64) int64 {
	guard(b != 0, NotANumber)
	r := a % b
	return pick(r^b < 0, pick(r == 0, 0, r+b), r)
}

// Quotient is idiv.
//
//zet:inline
func Quotient(a, b int64) int64 {
	guard(b != 0, Unexpected)
	q := a / b
	return pick(a^b < 0, pick(q*b == a, q, q-1), q)
}

// Modulo is % on any two numbers.
func (m *Machine) Modulo(a, b Value) Value {
	if IsInt(a) && IsInt(b) {
		return Remainder(a, b)
	}
	if x := Real(a); b == 1 && x > 0 {
		return Number(x - floor(x))
	}
	return m.askAbout(AskModulo, a, b)
}

func (m *Machine) askAbout(request int, a, b Value) Value {
	m.store64(ArgsAt, a)
	m.store64(ArgsAt+8, b)
	return m.Ask(request, 0)
}

// Raise is ^ on integers, if the result is one.
func Raise(a, n int64) Value {
	guard(n >= 0, Overflow)
	if a == 2 && n < 53 {
		return int64(1) << n
	}
	power := int64(1)
	for ; n > 0; n >>= 1 {
		if n&1 != 0 {
			power = Times(power, a)
		}
		if n > 1 {
			a = Times(a, a)
		}
	}
	return power
}

// Power is ^ on any two numbers.
func (m *Machine) Power(a, b Value) Value {
	x := Real(a)
	switch {
	case b == 2 && abs(x) < 1<<26 && IsInt(a):
		return a * a
	case a == 2 && uint64(b) < 53:
		return int64(1) << b
	case 2*Real(b) == 1 && x > 0:
		return Number(sqrt(x))
	}
	guard(a != 0 || Real(b) >= 0, NotANumber)
	return m.askAbout(AskPower, a, b)
}

// Less is < on any two values.
//
//zet:inline
func (m *Machine) Less(a, b Value) bool {
	if IsInt(a) && IsInt(b) {
		return a < b
	}
	return m.less(a, b)
}

func (m *Machine) less(a, b Value) bool {
	if IsString(a) && IsString(b) {
		return m.before(a, b)
	}
	guard(IsNumber(a) && IsNumber(b), Unexpected)
	return Real(a) < Real(b)
}

// Limit gives the last integer that a for loop may reach, going up or down.
func Limit(v Value, up bool) int64 {
	x := Real(v)
	switch {
	case x >= 1<<53:
		return 1<<53 - 1
	case x <= -1<<53:
		return 1 - 1<<53
	case up:
		return int64(floor(x))
	}
	return int64(ceil(x))
}

// Gcd is gcd.
func Gcd(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return pick(a < 0, -a, a)
}

// MulMod is mulmod. It takes b nine bits at a time, so that nothing overflows.
func MulMod(a, b, n int64) int64 {
	guard(n > 0, Unexpected)
	a, b = Remainder(a, n), Remainder(b, n)
	if n <= 1<<31 {
		return a * b % n
	}
	total := int64(0)
	for shift := int64(45); shift >= 0; shift -= 9 {
		total = (total<<9 + a*(b>>shift&511)) % n
	}
	return total
}

// ShiftLeft is bit.lshift.
//
//zet:inline
func ShiftLeft(a, n int64) int64 {
	guard(a <= ShiftRight(1<<53-1, n), Unexpected)
	return a << (n & 63)
}

// ShiftRight is bit.rshift.
//
//zet:inline
func ShiftRight(a, n int64) int64 { return a >> pick(n < 63, n, 63) }

// Popcount is bit.popcount.
//
//zet:inline
func Popcount(a int64) int64 { return popcount(a) }
