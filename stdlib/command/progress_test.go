package command

import (
	"regexp"
	"testing"
	"time"
)

func TestProgressLine(t *testing.T) {
	for pattern, line := range map[string]string{
		`^25% \|█+ +\| 10s, about 31s to go$`: progressLine(10*time.Second, 7, 250, 1000, timeLeft(10*time.Second, 250, 750)),
		`^0% \| +\| 2s$`:                      progressLine(2*time.Second, 7, 0, 1e15, timeLeft(time.Second, 0, 1e15)),
		`^working: 3s, 12,345 positions$`:     progressLine(3*time.Second, 12345, 0, 0, 0),
	} {
		if !regexp.MustCompile(pattern).MatchString(line) {
			t.Errorf("%q does not match %s", line, pattern)
		}
	}
}
