package repl

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/term"

	"zet/interp"
	"zet/interp/game"
)

// A Console reads lines: with editing where it can, and without prompts from a pipe or a file.
// It leaves its input alone until a line is asked for.
type Console struct {
	in          *bufio.Reader
	prompts     io.Writer
	interactive bool    // a person is typing
	editor      *editor // nil if lines cannot be edited

	pending chan typed // from a read that was left before it ended
}

type typed struct {
	line string
	err  error
}

// NewConsole reads from in. Prompts go to out, or to errs if only that is a terminal.
func NewConsole(in io.Reader, out, errs io.Writer) *Console {
	c := &Console{in: bufio.NewReader(in), prompts: io.Discard, interactive: isTerminal(in)}
	switch {
	case !c.interactive:
	case !isTerminal(out):
		c.prompts = errs
	case in == os.Stdin && out == os.Stdout && canEdit():
		c.editor, c.prompts = &editor{}, out
	default:
		c.prompts = out
	}
	return c
}

func isTerminal[T any](stream T) bool {
	f, ok := any(stream).(*os.File)
	return ok && term.IsTerminal(int(f.Fd()))
}

// Reader gives a function that reads a line. Its error is io.EOF at the end of the input, and a
// *game.Limit after Ctrl-C or once ctx has ended.
func (c *Console) Reader(ctx context.Context) func(prompt string) (string, error) {
	return func(prompt string) (string, error) { return c.read(ctx, prompt, nil) }
}

func interrupted() error { return &game.Limit{Resource: game.Interrupt, Cause: "interrupted"} }

func isInterrupt(err error) bool {
	limit, ok := errors.AsType[*game.Limit](err)
	return ok && limit.Resource == game.Interrupt
}

// read waits for a line in another goroutine, because a blocked read cannot be called off.
func (c *Console) read(ctx context.Context, prompt string, complete completer) (string, error) {
	if ctx.Err() != nil {
		return "", interrupted()
	}
	read := c.readPlain
	if c.editor == nil {
		fmt.Fprint(c.prompts, prompt)
	} else {
		defer c.editor.begin()()
		read = func() (string, error) { return c.editor.read(prompt, complete) }
	}
	if c.pending == nil {
		c.pending = make(chan typed, 1)
		go func(result chan<- typed) {
			line, err := read()
			result <- typed{line, err}
		}(c.pending)
	}
	select {
	case <-ctx.Done():
		fmt.Fprintln(c.prompts)
		return "", interrupted()
	case t := <-c.pending:
		if c.pending = nil; errors.Is(t.err, io.EOF) {
			fmt.Fprintln(c.prompts)
		}
		return t.line, t.err
	}
}

func (c *Console) readPlain() (string, error) {
	var line []byte
	for {
		part, more, err := c.in.ReadLine()
		if err != nil {
			return "", err
		}
		if line = append(line, part...); len(line) > interp.MaxSource {
			return "", fmt.Errorf("a line of input is longer than the limit of %d bytes", interp.MaxSource)
		}
		if !more {
			return strings.TrimPrefix(string(line), "\uFEFF"), nil
		}
	}
}

// Close leaves the terminal as it was found.
func (c *Console) Close() {
	if c.editor != nil {
		c.editor.close()
	}
}
