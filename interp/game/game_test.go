package game

import (
	"context"
	"errors"
	"testing"
	"time"
)

func TestIntegersRoundTrip(t *testing.T) {
	for shift := range 53 {
		for _, n := range []int64{1<<shift - 1, 1 << shift, -1 << shift, -1<<shift - 1} {
			if p := Pos(AppendInt(nil, n)); p.Kind() != Int || p.Int() != n || size(p) != len(p) {
				t.Errorf("%d is encoded as %x", n, []byte(p))
			}
		}
	}
}

func TestText(t *testing.T) {
	p := AppendInt(AppendTable(AppendSum(nil, 2), 1, 1), 300)
	p = AppendTable(AppendString(p, "x"), 0, 0)
	p = AppendBool(p, true)
	if got, want := Pos(p).String(), "sum({300, x = {}}, true)"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestNotesAreFilledInWhenFirstNeeded(t *testing.T) {
	var m Moves
	for i, note := range []Note{{}, {Again: true}, {}} {
		m.Data = AppendInt(m.Data, int64(200*i))
		m.Add(note)
	}
	if len(m.Notes) != 3 || m.Note(0).Again || !m.Note(1).Again || m.To(2).Int() != 400 {
		t.Errorf("got %+v", m)
	}
}

func TestNearest(t *testing.T) {
	names := []string{"moves", "move", "start", "n", "subtraction"}
	for word, want := range map[string]string{"mooves": "moves", "moev": "move", "START": "start", "substraktion": "subtraction", "x": "", "banana": ""} {
		if got := Nearest(word, names); got != want {
			t.Errorf("%s: got %q, want %q", word, got, want)
		}
	}
}

func ranOutOf(t *testing.T, err error, want Resource) {
	t.Helper()
	if limit, ok := errors.AsType[*Limit](err); !ok || limit.Resource != want {
		t.Errorf("got %v, want resource %d", err, want)
	}
}

func TestBudget(t *testing.T) {
	var b, inner Budget
	finish := b.Start(t.Context(), Limits{Positions: 10, Memory: 1 << 30})
	ranOutOf(t, b.Reserve(1<<31), Memory)
	if enough, err := b.Within(3, func() error { return b.Spend(4) }); enough || err != nil {
		t.Errorf("Within gave %v, %v", enough, err)
	}
	if err := b.Spend(10); err != nil {
		t.Error(err)
	}
	ranOutOf(t, b.Spend(1), Positions)
	finish()

	finish = b.Start(t.Context(), Limits{Time: time.Millisecond})
	defer inner.Start(b.Context(), Limits{})()
	<-inner.Context().Done()
	for inner.Err() == nil {
		time.Sleep(time.Millisecond)
	}
	ranOutOf(t, inner.Err(), Time)
	finish()

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	defer b.Start(ctx, Limits{})()
	ranOutOf(t, b.Err(), Interrupt)
}
