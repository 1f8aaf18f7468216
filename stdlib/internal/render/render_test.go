package render

import (
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func same(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestNoEscapeGetsThrough(t *testing.T) {
	const hostile = "é\x1b[2J\r\u009b\u202e\x7f\n"
	same(t, Clean(hostile+"\xff"), "é\\027[2J\\013\\194\\155\\226\\128\\174\\127\n\\255")
	data, err := Marshal(hostile)
	var back string
	if err != nil || json.Unmarshal(data, &back) != nil || back != hostile {
		t.Errorf("%s reads back as %q, %v", data, back, err)
	}
	same(t, Clean(string(data)), string(data))
}

func TestCSVHasNoFormulas(t *testing.T) {
	var b strings.Builder
	NewCSV(&b).Row("=1+1", " @x", "-3", "-1.5e-07", "-1/3", "+1", "\t=x", "a,b")
	same(t, b.String(), `'=1+1,' @x,-3,-1.5e-07,'-1/3,'+1,\t=x,"a,b"`+"\n")
}

func TestObject(t *testing.T) {
	var b strings.Builder
	o := NewObject(&b)
	o.Fields([]byte(`{}`))
	o.Array("none")
	o.Array("some")
	o.Int(1)
	o.Int(-2)
	o.Fields([]byte(`{"a":1}`))
	o.Array("last")
	o.End()
	same(t, b.String(), `{"none":[],"some":[1,-2],"a":1,"last":[]}`+"\n")
}

func TestLayout(t *testing.T) {
	var b strings.Builder
	Columns{{Title: "n", Right: true}, {Title: "name"}, {Title: "x"}}.Table(&b, [][]string{{"10", "将棋盤", "a"}, {"9", "é", ""}})
	Blocks(&b, "ab\nc", "d\ne\nf")
	same(t, b.String(), " n  name    x\n10  将棋盤  a\n 9  é\n  ab    d\n  c     e\n        f\n")
	same(t, Count(1, "move")+" "+Count(1234567, "move"), "1 move 1,234,567 moves")
}

func TestWriteFileIsWholeOrNothing(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "out")
	write := func(text string, failure error) error {
		return WriteFile(path, func(w io.Writer) error {
			_, _ = io.WriteString(w, text)
			return failure
		})
	}
	if err := write("old", nil); err != nil {
		t.Fatal(err)
	}
	if err := write("half", io.ErrShortWrite); !errors.Is(err, io.ErrShortWrite) {
		t.Errorf("got %v", err)
	}
	text, _ := os.ReadFile(path)
	same(t, string(text), "old")
	if entries, _ := os.ReadDir(dir); len(entries) != 1 {
		t.Errorf("left %v", entries)
	}
}
