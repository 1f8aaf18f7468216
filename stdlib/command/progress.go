package command

import (
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"

	"zet/stdlib/internal/render"
)

// quietTime is how long work goes on before a progress bar appears.
const quietTime = time.Second

// A progress keeps a bar on the terminal's last line while a question runs. A nil one does nothing.
type progress struct {
	env  Env
	quit chan struct{}
	gone chan struct{}

	mu      sync.Mutex
	since   time.Time // when the user last had a turn
	bar     *progressbar.ProgressBar
	total   int64 // of bar
	done    int64
	shown   bool
	midLine bool // other output has not finished its line
	reading bool
}

func (env Env) showProgress() *progress {
	if !isTerminal(env.Err) {
		return nil
	}
	p := &progress{env: env, quit: make(chan struct{}), gone: make(chan struct{}), since: time.Now()}
	go func() {
		defer close(p.gone)
		tick := time.NewTicker(125 * time.Millisecond)
		defer tick.Stop()
		for {
			select {
			case <-p.quit:
				return
			case <-tick.C:
				p.draw()
			}
		}
	}()
	return p
}

func (p *progress) draw() {
	p.mu.Lock()
	defer p.mu.Unlock()
	elapsed := time.Since(p.since)
	if p.midLine || p.reading || elapsed < quietTime {
		return
	}
	positions, done, total := p.env.Engine.Status()
	line := fmt.Sprintf("working: %v", elapsed.Round(time.Second))
	if positions > 0 {
		line += ", " + render.Count(positions, "position")
	}
	if total > 0 {
		if total != p.total || done < p.done {
			p.bar = progressbar.NewOptions64(total, progressbar.OptionSetWriter(io.Discard), progressbar.OptionSetWidth(30),
				progressbar.OptionSetPredictTime(true), progressbar.OptionSetElapsedTime(true))
		}
		p.total, p.done = total, done
		_ = p.bar.Set64(min(done, total-1))
		if drawn := p.bar.String(); drawn != "" {
			line = drawn
		}
	}
	fmt.Fprint(p.env.Err, "\r", line, "\x1b[K")
	p.shown = true
}

// erase is called with the lock held.
func (p *progress) erase() {
	if p.shown {
		fmt.Fprint(p.env.Err, "\r\x1b[K")
		p.shown = false
	}
}

func (p *progress) stop() {
	if p != nil {
		close(p.quit)
		<-p.gone
		p.erase()
	}
}

// around gives a writer that takes the bar out of the way.
func (p *progress) around(w io.Writer) io.Writer {
	if p == nil || !isTerminal(w) {
		return w
	}
	return aside{p, w}
}

type aside struct {
	p *progress
	w io.Writer
}

func (a aside) Write(data []byte) (int, error) {
	a.p.mu.Lock()
	defer a.p.mu.Unlock()
	a.p.erase()
	if len(data) > 0 {
		a.p.midLine = data[len(data)-1] != '\n'
	}
	return a.w.Write(data)
}

// aroundRead gives a reader of lines that hides the bar while the user types.
func (p *progress) aroundRead(read func(string) (string, error)) func(string) (string, error) {
	if p == nil || read == nil {
		return read
	}
	pause := func(reading bool) {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.erase()
		p.reading, p.since = reading, time.Now()
	}
	return func(prompt string) (string, error) {
		pause(true)
		defer pause(false)
		return read(prompt)
	}
}
