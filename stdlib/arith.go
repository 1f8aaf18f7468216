package stdlib

import (
	"math/big"
	"math/bits"
	"slices"
)

// floorDiv divides, rounding down.
func floorDiv(a, b int64) int64 {
	q := a / b
	if a%b != 0 && (a < 0) != (b < 0) {
		q--
	}
	return q
}

func gcd(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return max(a, -a)
}

// mulMod gives a·b mod m, from 0 to m−1, for m > 0.
func mulMod(a, b, m int64) int64 {
	hi, lo := bits.Mul64(uint64((a%m+m)%m), uint64((b%m+m)%m))
	return int64(bits.Rem64(hi, lo, uint64(m)))
}

func isPrime(n int64) bool {
	if n < 5 {
		return n == 2 || n == 3
	}
	if n%2 == 0 || n%3 == 0 {
		return false
	}
	const trial = 1 << 13 // about where division costs as much as the test below
	for d := uint64(5); d < trial; d += 6 {
		if d*d > uint64(n) {
			return true
		}
		if uint64(n)%d == 0 || uint64(n)%(d+2) == 0 {
			return false
		}
	}
	return big.NewInt(n).ProbablyPrime(0) // exact below 2^64
}

// divisors lists the divisors of n > 0 in increasing order. It takes at most √n/2 divisions.
func divisors(n int64) []int64 {
	list := []int64{1}
	for p, prime := int64(2), isPrime(n); n > 1; p += 1 + p&1 {
		if prime {
			p = n
		}
		if n%p != 0 {
			continue
		}
		for coprime := len(list); n%p == 0; n /= p {
			for _, d := range list[len(list)-coprime:] {
				list = append(list, d*p)
			}
		}
		prime = isPrime(n)
	}
	slices.Sort(list)
	return list
}
