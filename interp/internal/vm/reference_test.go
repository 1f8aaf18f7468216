package vm

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	lua "github.com/yuin/gopher-lua"
)

var (
	programs  = flag.Int("programs", 400, "how many generated programs to compare with lua5.1")
	firstSeed = flag.Uint64("seed", 0, "the seed of the first generated program")
)

const (
	endOfOutput = "<end>\n"
	failed      = "<failed>\n"
)

// reference gives what lua5.1 prints for each program.
func reference(t *testing.T, sources []string) []string {
	t.Helper()
	path, err := exec.LookPath("lua5.1")
	if err != nil && os.Getenv("CI") == "true" {
		t.Fatal("CI needs lua5.1")
	} else if err != nil {
		t.Skip("lua5.1 is not installed")
	}
	var script strings.Builder
	for _, src := range sources {
		fmt.Fprintf(&script, "if not pcall(assert(loadstring[====[%s]====]), 1, nil, 'v') then io.write(%q) end io.write(%q)\n", src, failed, endOfOutput)
	}
	cmd := exec.Command(path, "-")
	cmd.Stdin, cmd.Stderr = strings.NewReader(script.String()), os.Stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(string(out), endOfOutput)
}

func TestGeneratedProgramsAgreeWithLua(t *testing.T) {
	const batch = 100
	rules, total, finished := newGrammar(), *programs, 0
	if testing.Short() {
		total = batch
	}
	for first := 0; first < total; first += batch {
		sources := make([]string, batch)
		for i := range sources {
			sources[i] = rules.generate(*firstSeed + uint64(first+i))
		}
		for i, want := range reference(t, sources)[:batch] {
			got, err := output(sources[i], lua.LNumber(1), lua.LNil, lua.LString("v"))
			if err != nil {
				got += failed
			} else {
				finished++
			}
			if got != want {
				t.Fatalf("seed %d:\n%s\ngot (error: %v):\n%s\nwant:\n%s", *firstSeed+uint64(first+i), sources[i], err, got, want)
			}
		}
	}
	if t.Logf("%d of %d programs ran to their end", finished, total); finished < total*8/10 {
		t.Error("too many generated programs fail, in both Luas, to test much")
	}
}
