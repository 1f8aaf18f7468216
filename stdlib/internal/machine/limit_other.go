//go:build !linux

package machine

import "math"

func processLimit() uint64 { return math.MaxInt64 }
