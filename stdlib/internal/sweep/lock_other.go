//go:build !(linux || darwin || freebsd || netbsd || openbsd || windows)

package sweep

import "os"

func lock(*os.File) error { return nil }
