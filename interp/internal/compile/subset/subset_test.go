package subset_test

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tetratelabs/wazero"

	"zet/interp/internal/compile/ir"
	"zet/interp/internal/compile/subset"
	"zet/interp/internal/compile/wasm"
)

func translate(source string) map[string]*ir.Func {
	return subset.Translate(fstest.MapFS{"x.go": {Data: []byte("package x\n" + source)}})
}

func TestRunsAsGoDoes(t *testing.T) {
	funcs := translate(`
		const ( one = iota + 1; two; big int64 = 1 << 40 )
		type Machine struct{ steps int }
		//zet:inline
		func (m *Machine) GiveUp(reason int) {}
		//zet:inline
		func odd(n int64) bool { return n&one != 0 }
		func (m *Machine) count() { m.steps++ }
		func (m *Machine) Run(n int64) int64 {
			guard(n > 0, 0)
			for n != one {
				if m.count(); odd(n) && uint64(-n) > uint64(big) {
					n = 3*n + 1
					continue
				}
				n /= two
			}
			a, b := int64(0), int64(1)
			for i := range 10 {
				switch i {
				case 3, 4:
				default:
					a, b = b, a+b
				}
			}
			m.store64(8, a)
			return 1000*int64(m.steps) + m.load64(8)
		}`)
	ctx := context.Background()
	runtime := wazero.NewRuntime(ctx)
	defer runtime.Close(ctx)
	module, err := runtime.Instantiate(ctx, wasm.Encode(wasm.Module{Exports: []*ir.Func{funcs["Run"]}, GiveUp: funcs["GiveUp"]}))
	if err != nil {
		t.Fatal(err)
	}
	// 27 takes 111 Collatz steps, and the eighth Fibonacci number is 21.
	if got, err := module.ExportedFunction("Run").Call(ctx, 27); err != nil || got[0] != 111_021 {
		t.Errorf("got %v, %v", got, err)
	}
	if _, err := module.ExportedFunction("Run").Call(ctx, 0); err == nil {
		t.Error("the guard held")
	}
}

func TestRefusesTheRest(t *testing.T) {
	for _, body := range []string{"defer f(1)", "n = n &^ 1", "n = 1 << n", "for { switch { case n > 0: break } }", "n = len(x)"} {
		func() {
			defer func() {
				if cause := fmt.Sprint(recover()); !strings.Contains(cause, "outside the subset") {
					t.Errorf("%s: %s", body, cause)
				}
			}()
			translate("func f(n int) { " + body + " }")
		}()
	}
}
