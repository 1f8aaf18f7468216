package ask

import (
	"fmt"
	"io"
	"strings"

	"zet/stdlib/internal/render"
)

// rows is an answer that is written as it is found: a head, any number of rows, and a tail.
type rows struct {
	c       *call
	columns render.Columns
	quiet   bool // text leaves the rows to the tail
	sinks   []rowSink
}

type rowSink struct {
	sink
	text io.Writer
	json *render.Object
	csv  *render.CSV
}

// beginRows writes the head and the column titles. In JSON, the rows are under key.
// If quiet, text has no titles or rows.
func (c *call) beginRows(head answer, key string, columns render.Columns, quiet bool) (*rows, error) {
	r := &rows{c: c, columns: columns, quiet: quiet}
	for _, s := range c.sinks {
		out := rowSink{sink: s}
		switch s.format {
		case Text:
			out.text = render.Safe(s.w)
			head.text(out.text)
			if !quiet {
				columns.Row(out.text, columns.Titles()...)
			}
		case JSON:
			if s.lines {
				break
			}
			data, err := render.Marshal(head)
			if err != nil {
				return nil, err
			}
			out.json = render.NewObject(s.w)
			out.json.Fields(data)
			out.json.Array(key)
		case CSV:
			out.csv = render.NewCSV(s.w)
			out.csv.Row(columns.Titles()...)
		}
		r.sinks = append(r.sinks, out)
	}
	return r, nil
}

// addRow writes item as JSON, or cells in the other formats. A b-file gets the first two cells.
func addRow[T any](r *rows, item T, cells []string) error {
	for _, s := range r.sinks {
		switch s.format {
		case Text:
			if !r.quiet {
				r.columns.Row(s.text, cells...)
			}
		case JSON:
			data, err := render.Marshal(item)
			if err != nil {
				return err
			}
			if s.lines {
				_, _ = s.w.Write(append(data, '\n'))
			} else {
				s.json.Item(data)
			}
		case CSV:
			s.csv.Row(cells...)
		case BFile:
			fmt.Fprintln(s.w, render.Line(strings.Join(cells[:2], " ")))
		}
	}
	return nil
}

// end writes the tail. Call it after an error too, so that the JSON is whole.
func (r *rows) end(tail answer) error {
	for _, s := range r.sinks {
		switch s.format {
		case Text:
			tail.text(s.text)
		case JSON:
			if s.lines {
				break
			}
			data, err := render.Marshal(tail)
			if err != nil {
				return err
			}
			s.json.Fields(data)
			s.json.End()
		}
	}
	return nil
}
