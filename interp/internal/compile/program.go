package compile

import (
	"context"
	"fmt"
	"runtime"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"golang.org/x/sys/cpu"

	"zet/interp/game"
	"zet/interp/internal/compile/front"
	"zet/interp/internal/compile/wasm"
)

// A program is the outcome of one compilation. It does not change. Its machine code is freed by
// the garbage collector, along with its runtime.
type program struct {
	*front.Output
	failure *game.Obstacle // why there is no code
	heads   []game.Place   // of the steps' functions

	runtime wazero.Runtime
	module  wazero.CompiledModule
}

// Native reports whether wazero can make machine code here. Its interpreter would be no gain.
func Native() bool {
	switch runtime.GOOS {
	case "linux", "darwin", "freebsd", "netbsd", "windows":
		return runtime.GOARCH == "amd64" && cpu.X86.HasSSE41 || runtime.GOARCH == "arm64"
	}
	return false
}

func build(in front.Input) (p *program) {
	p = &program{heads: in.Heads()}
	fail := func(cause any) {
		p.failure = &game.Obstacle{Place: game.Place{File: in.Info.Name}, Cause: fmt.Sprint("the compiler failed: ", cause)}
	}
	defer func() {
		if cause := recover(); cause != nil { // such as a system that allows no executable memory
			fail(cause)
		}
	}()
	if !Native() {
		fail("it makes no code for " + runtime.GOOS + " on " + runtime.GOARCH)
		return p
	}
	if p.Output, p.failure = front.Translate(in); p.failure != nil {
		return p
	}
	ctx := context.Background()
	p.runtime = wazero.NewRuntimeWithConfig(ctx, wazero.NewRuntimeConfigCompiler().WithDebugInfoEnabled(false))
	host := api.GoFunc(func(ctx context.Context, stack []uint64) {
		stack[0] = uint64(ctx.(*instance).answer(int(int32(stack[0])), int64(stack[1])))
	})
	_, err := p.runtime.NewHostModuleBuilder(wasm.HostModule).NewFunctionBuilder().
		WithGoFunction(host, []api.ValueType{api.ValueTypeI32, api.ValueTypeI64}, []api.ValueType{api.ValueTypeI64}).
		Export(p.Module.Imports[0].Name).Instantiate(ctx)
	if err == nil {
		p.module, err = p.runtime.CompileModule(ctx, wasm.Encode(p.Module))
	}
	if p.Module = (wasm.Module{}); err != nil {
		fail(err)
	}
	return p
}
