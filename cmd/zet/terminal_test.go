//go:build linux

package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
	"golang.org/x/sys/unix"
)

// A terminal runs the real program on a pseudo-terminal.
type terminal struct {
	*testing.T
	cmd          *exec.Cmd
	master, tty  *os.File
	modeAtStart  unix.Termios
	output       chan string
	unread, seen string
}

const patience = 60 * time.Second

var escapes = regexp.MustCompile(`\x1b\[[0-9;?]*[A-Za-z]|\r|\a`)

func startTerminal(t *testing.T, state, kind string, args ...string) *terminal {
	t.Helper()
	master, tty, err := pty.Open()
	if err != nil {
		t.Skip("no pseudo-terminal:", err)
	}
	if err := pty.Setsize(master, &pty.Winsize{Rows: 40, Cols: 120}); err != nil {
		t.Fatal(err)
	}
	term := &terminal{T: t, cmd: exec.Command("zet", args...), master: master, tty: tty, output: make(chan string, 1<<16)}
	term.modeAtStart = term.mode()
	term.cmd.Dir = state
	term.cmd.Env = append(os.Environ(), "TERM="+kind, "XDG_STATE_HOME="+state)
	term.cmd.Stdin, term.cmd.Stdout, term.cmd.Stderr = tty, tty, tty
	term.cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	if err := term.cmd.Start(); err != nil {
		t.Fatal(err)
	}
	go func() {
		for buffer := make([]byte, 4096); ; {
			n, err := master.Read(buffer)
			if err != nil {
				return
			}
			term.output <- string(buffer[:n])
		}
	}()
	t.Cleanup(func() {
		_ = term.cmd.Process.Kill() // it has usually ended
		tty.Close()
		master.Close()
	})
	return term
}

func (t *terminal) mode() unix.Termios {
	mode, err := unix.IoctlGetTermios(int(t.tty.Fd()), unix.TCGETS)
	if err != nil {
		t.Fatal(err)
	}
	return *mode
}

func (t *terminal) send(keys string) *terminal {
	if _, err := t.master.WriteString(keys); err != nil {
		t.Fatal(err)
	}
	return t
}

// await reads up to the next match of pattern, and gives the match and its groups.
func (t *terminal) await(pattern string) []string {
	t.Helper()
	wanted, deadline := regexp.MustCompile(pattern), time.After(patience)
	for {
		t.unread = escapes.ReplaceAllString(t.unread, "")
		if match := wanted.FindStringSubmatch(t.unread); match != nil {
			t.unread = t.unread[wanted.FindStringIndex(t.unread)[1]:]
			return match
		}
		select {
		case more := <-t.output:
			t.unread, t.seen = t.unread+more, t.seen+more
		case <-deadline:
			t.Fatalf("no %q in:\n%s", pattern, escapes.ReplaceAllString(t.seen, ""))
		}
	}
}

// prompted waits for a prompt, and then until the editor takes Ctrl-C as a key.
func (t *terminal) prompted(prompt string) *terminal {
	t.Helper()
	t.await(regexp.QuoteMeta(prompt) + `\z`)
	for deadline := time.Now().Add(patience); t.mode().Lflag&unix.ISIG != 0 && time.Now().Before(deadline); {
		time.Sleep(time.Millisecond)
	}
	return t
}

// ask types keys at the next prompt, and waits for the answer.
func (t *terminal) ask(keys, answer string) {
	t.Helper()
	t.prompted("zet> ").send(keys).await(answer)
}

// ends checks the exit code, and that the terminal is as it was.
func (t *terminal) ends(code int) {
	t.Helper()
	defer time.AfterFunc(patience, func() { _ = t.cmd.Process.Kill() }).Stop()
	if _, failed := errors.AsType[*exec.ExitError](t.cmd.Wait()); t.cmd.ProcessState.ExitCode() != code {
		t.Errorf("exit code %d (failed: %v), want %d, after:\n%s", t.cmd.ProcessState.ExitCode(), failed, code, t.seen)
	}
	if mode := t.mode(); mode != t.modeAtStart {
		t.Errorf("the terminal is left as %+v, and was %+v", mode, t.modeAtStart)
	}
	if _, err := t.tty.WriteString("(the end)"); err != nil {
		t.Fatal(err)
	}
	t.await(`\(the end\)`)
	if strings.LastIndex(t.seen, "\x1b[?2004h") > strings.LastIndex(t.seen, "\x1b[?2004l") {
		t.Error("bracketed paste is left on")
	}
}

func TestTerminalHistory(t *testing.T) {
	t.Parallel()
	state := t.TempDir()
	first := startTerminal(t, state, "xterm")
	first.await("solve nim 3 4 5")
	first.ask("solve nim 1 2\r", "Grundy value 3")
	first.ask("6 *\r", `\n`)
	first.prompted("...> ").send("7\r").await(`\n42\n`)
	first.prompted("zet> ").send("\x04").ends(0)
	if data, _ := os.ReadFile(filepath.Join(state, "zet", "history")); string(data) != "solve nim 1 2\n6 * 7\n" {
		t.Errorf("the history is %q", data)
	}

	second := startTerminal(t, state, "xterm", "repl")
	second.ask("\x1b[A\r", `\n42\n`)
	second.ask("\x12nim\r", "Grundy value 3")
	second.prompted("zet> ").send("quit\r").ends(0)
}

func TestTerminalCompletionAndPaste(t *testing.T) {
	t.Parallel()
	term := startTerminal(t, t.TempDir(), "xterm")
	term.ask("sol\tsubt\t39 s\t1,3,4 --mis\t\r", `subtraction set=1,3,4 at 39, misère`)
	term.ask("g = gam\t(\"kay\t\")\r", `kayles"\)\n`)
	term.ask("g:per\t().period\r", `\n12\n`)
	term.ask("\x1b[200~local function f(n)\r\tlocal su\t= n\r\treturn su * 2\rend\rprint(f(21))\r\x1b[201~", `\n42\n`)
	term.prompted("zet> ").send("\x04").ends(0)
}

func TestTerminalInterrupts(t *testing.T) {
	t.Parallel()
	term := startTerminal(t, t.TempDir(), "xterm")
	term.ask("x = 6 * 7\r", `\n`)
	term.ask("solve wythoff 9000 9001 --plain\r", "working")
	term.send("\x03").await(`(?s)unknown.*interrupted`)
	term.ask("print(-x) while true do end\r", "-42")
	term.send("\x03").await("interrupted")
	term.ask("if x then\r", `\n`)
	term.prompted("...> ").send("\x03")
	term.ask("half a line\x03", `\^C`)
	term.ask("error('wrong')\r", "input:1: wrong")
	term.ask("x, game('nim'):solve(5).grundy\r", `42\t5`)
	term.prompted("zet> ").send("\x04").ends(0)
}

func TestTerminalIsRestoredAfterASignal(t *testing.T) {
	t.Parallel()
	for _, args := range [][]string{nil, {"play", "nim"}} {
		for _, signal := range []os.Signal{syscall.SIGTERM, syscall.SIGHUP} {
			term := startTerminal(t, t.TempDir(), "xterm", args...)
			if args == nil {
				term.prompted("zet> ")
			} else {
				term.prompted("you> ")
			}
			if err := term.cmd.Process.Signal(signal); err != nil {
				t.Fatal(err)
			}
			term.ends(130)
		}
	}
}

func TestTerminalWholeGame(t *testing.T) {
	t.Parallel()
	// From 1 + 2, the first move leaves zet only losing ones.
	play := func(term *terminal) {
		term.prompted("you> ").send("1 from 2\r")
		heap := term.await(`From (\d) \(the 1\)`)[1]
		term.prompted("you> ").send("1 from " + heap + "\r").await("You win")
	}
	term := startTerminal(t, t.TempDir(), "xterm")
	term.ask("play nim 1 2\r", "From 2")
	play(term)
	term.ask("game('nim'):play(sum(1, 2))\r", "From 2")
	play(term)
	term.ask("play nim\r", "From 4")
	term.prompted("you> ").send("\x03")
	term.prompted("zet> ").send("\x04").ends(0)

	term = startTerminal(t, t.TempDir(), "xterm", "play", "nim", "1", "2")
	play(term)
	term.ends(0)
}

func TestDumbTerminal(t *testing.T) {
	t.Parallel()
	term := startTerminal(t, t.TempDir(), "dumb")
	term.await("zet> ")
	term.send("half a line\x03").await("zet> ")
	term.send("6 * 7\n").await(`42\nzet> `)
	term.send("\x04").ends(0)
	if strings.Contains(term.seen, "\x1b") {
		t.Errorf("escapes in %q", term.seen)
	}
}
