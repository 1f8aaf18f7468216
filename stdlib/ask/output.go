package ask

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"

	"zet/stdlib/internal/render"
)

// An answer is one struct that gives every format. Its JSON comes from its field tags.
type answer interface {
	text(w io.Writer)
}

// An answer that can be CSV.
type csvAnswer interface {
	csv(w *render.CSV)
}

// An answer that can be a b-file.
type bfileAnswer interface {
	bfile(w io.Writer)
}

// An answer with an array too long to marshal. It follows the tagged fields.
type longAnswer interface {
	moreJSON(o *render.Object)
}

// A sink is a buffered Output. Its buffer remembers a write error until the next flush.
type sink struct {
	format Format
	w      *bufio.Writer
	lines  bool
}

func newSink(out Output) sink { return sink{out.Format, bufio.NewWriter(out.Writer), out.Lines} }

// wants reports whether any output has that format.
func (c *call) wants(format Format) bool {
	return slices.ContainsFunc(c.sinks, func(s sink) bool { return s.format == format })
}

// flush shows what has been written so far.
func (c *call) flush() error {
	for _, s := range c.sinks {
		if err := s.w.Flush(); err != nil {
			if failure, ok := errors.AsType[*fs.PathError](err); ok {
				err = failure.Err
			}
			return fmt.Errorf("cannot write the answer: %w", err)
		}
	}
	return nil
}

// emit writes a whole answer to every output, and draws it if that is asked for.
func (c *call) emit(a answer) error {
	for _, s := range c.sinks {
		if err := s.write(a); err != nil {
			return err
		}
	}
	if drawable, ok := a.(drawableAnswer); ok {
		return c.plot(drawable)
	}
	return nil
}

// conclude emits what is known unless err is a fault, and returns err.
func (c *call) conclude(a answer, err error) error {
	if err != nil && !isLimit(err) {
		return err
	}
	if failed := c.emit(a); failed != nil {
		return failed
	}
	return err
}

func (s sink) write(a answer) error {
	tabular, isTabular := a.(csvAnswer)
	sequence, isSequence := a.(bfileAnswer)
	switch {
	case s.format == Text:
		a.text(render.Safe(s.w))
	case s.format == JSON:
		data, err := render.Marshal(a)
		if err != nil {
			return err
		}
		object := render.NewObject(s.w)
		object.Fields(data)
		if long, ok := a.(longAnswer); ok {
			long.moreJSON(object)
		}
		object.End()
	case s.format == CSV && isTabular:
		tabular.csv(render.NewCSV(s.w))
	case s.format == BFile && isSequence:
		sequence.bfile(s.w)
	default:
		return fmt.Errorf("this answer has no --%s", s.format)
	}
	return nil
}
