// Command zet answers questions about games that are written as short Lua files.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"zet/stdlib/ask"
	"zet/stdlib/command"
)

const version = "0.1.0"

func main() {
	os.Exit(command.Report(os.Stderr, run(os.Args[1:])))
}

func run(words []string) (err error) {
	defer func() {
		if failure := recover(); failure != nil {
			err = fmt.Errorf("internal error: %v\n  this is a fault in zet; please report it, with the output of ZET_TRACE=1", failure)
			if os.Getenv("ZET_TRACE") != "" {
				debug.PrintStack()
			}
		}
	}()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends the process at once

	root := command.New(command.Env{Out: os.Stdout, Err: os.Stderr, Engine: new(ask.Engine)})
	root.Version = version
	root.SetVersionTemplate("zet {{.Version}}\n")
	return command.Execute(ctx, root, words)
}
