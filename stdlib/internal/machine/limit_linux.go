package machine

import (
	"math"
	"syscall"
)

// processLimit is what ulimit allows.
func processLimit() uint64 {
	least := uint64(math.MaxInt64)
	for _, resource := range []int{syscall.RLIMIT_DATA, syscall.RLIMIT_AS} {
		var limit syscall.Rlimit
		if syscall.Getrlimit(resource, &limit) == nil {
			least = min(least, limit.Cur)
		}
	}
	return least
}
