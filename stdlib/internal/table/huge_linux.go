package table

import (
	"os"
	"unsafe"

	"golang.org/x/sys/unix"
)

// preferHugePages asks for huge pages behind slots. They are read at random, so with small pages
// nearly every read of a large table also misses the processor's cache of addresses.
func preferHugePages(slots []uint64) {
	if len(slots) < 1<<19 {
		return
	}
	memory := unsafe.Slice((*byte)(unsafe.Pointer(&slots[0])), 8*len(slots))
	skip := -uintptr(unsafe.Pointer(&slots[0])) % uintptr(os.Getpagesize())
	_ = unix.Madvise(memory[skip:], unix.MADV_HUGEPAGE) // only advice
}
