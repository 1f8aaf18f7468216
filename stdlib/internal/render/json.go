package render

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
)

// Marshal gives v as one line of JSON that is safe to print.
func Marshal[T any](v T) ([]byte, error) {
	var b bytes.Buffer
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(v); err != nil {
		return nil, err
	}
	data := bytes.TrimSpace(b.Bytes())
	if bytes.IndexFunc(data, active) < 0 {
		return data, nil
	}
	var escaped []byte
	for _, r := range string(data) {
		if active(r) {
			escaped = fmt.Appendf(escaped, `\u%04x`, r)
		} else {
			escaped = append(escaped, string(r)...)
		}
	}
	return escaped, nil
}

// An Object writes a JSON object piece by piece, so that a long array need not be held in memory.
// Write errors are left to the underlying writer to remember.
type Object struct {
	w       io.Writer
	started bool
	inArray bool
	items   int
	scratch []byte
}

// NewObject begins an object on w.
func NewObject(w io.Writer) *Object {
	fmt.Fprint(w, "{")
	return &Object{w: w}
}

func (o *Object) next() {
	if o.inArray {
		fmt.Fprint(o.w, "]")
	}
	if o.started {
		fmt.Fprint(o.w, ",")
	}
	o.started, o.inArray = true, false
}

// Fields adds the fields of a marshalled object.
func (o *Object) Fields(object []byte) {
	if len(object) > len("{}") {
		o.next()
		_, _ = o.w.Write(object[1 : len(object)-1])
	}
}

// Array begins an array under key. It ends at the next Fields, Array or End.
func (o *Object) Array(key string) {
	o.next()
	fmt.Fprintf(o.w, "%q:[", key)
	o.inArray, o.items = true, 0
}

// Item adds a marshalled value to the array.
func (o *Object) Item(value []byte) {
	if o.items++; o.items > 1 {
		_, _ = io.WriteString(o.w, ",")
	}
	_, _ = o.w.Write(value)
}

// Int adds an integer to the array.
func (o *Object) Int(n int64) {
	o.scratch = strconv.AppendInt(o.scratch[:0], n, 10)
	o.Item(o.scratch)
}

// End closes the object and its line.
func (o *Object) End() {
	o.started = false
	o.next()
	fmt.Fprintln(o.w, "}")
}
