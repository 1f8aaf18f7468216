// Command zet answers questions about games that are written as short Lua files.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"zet/repl"
	"zet/stdlib/ask"
	"zet/stdlib/command"
)

const version = "0.1.0"

func main() {
	code, err := run(os.Args[1:])
	if err != nil {
		code = command.Report(os.Stderr, err)
	}
	os.Exit(code)
}

// run gives an error that is still to be reported, or else the exit code.
func run(words []string) (code int, err error) {
	defer command.Recover(&err)
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), signals...)
	defer stop()
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends the process at once

	console := repl.NewConsole(os.Stdin, os.Stdout, os.Stderr)
	defer console.Close()
	env := command.Env{Out: os.Stdout, Err: os.Stderr, Engine: new(ask.Engine), ReadLine: console.Reader(ctx)}
	prompt := func(*cobra.Command, []string) error {
		code = repl.Run(console, env, version)
		return nil
	}

	root := command.New(env)
	root.Version = version
	root.SetVersionTemplate("zet {{.Version}}\n")
	root.RunE = prompt
	root.AddCommand(&cobra.Command{
		Use:   "repl",
		Short: "The prompt, for commands and Lua; so is zet alone",
		Args:  cobra.NoArgs,
		RunE:  prompt,
	})
	err = command.Execute(ctx, root, words)
	return code, err
}
