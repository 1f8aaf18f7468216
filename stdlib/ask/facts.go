package ask

import (
	"fmt"
	"strconv"
	"strings"

	"zet/interp/game"
	"zet/stdlib/internal/solver"
)

// facts are what is known of a position, for the player on move.
type facts struct {
	Outcome string   `json:"outcome,omitempty"`
	Grundy  *int64   `json:"grundy,omitempty"`
	Value   *float64 `json:"value,omitempty"`
}

// facts solves the subject's position.
func (s *subject) facts(want solver.Want) (f facts, err error) {
	v, err := s.solver.Solve(s.pos, s.player, want)
	if err != nil {
		return f, err
	}
	if !s.Info.HasChance {
		f.Outcome = v.Outcome.String()
	}
	if v.HasGrundy && (!s.Info.Misere || want == solver.WantMisere) {
		f.Grundy = &v.Grundy
	}
	if v.HasValue {
		f.Value = new(v.Value + 0) // never -0
	}
	return f, nil
}

func (f facts) lost() bool { return f.Outcome == solver.Loss.String() }

// value gives one of the facts for Lua, or nil.
func (f facts) value(name string) *game.Value {
	switch {
	case name == "outcome":
		return &game.Value{Type: game.Text, Strings: []string{f.Outcome}}
	case name == "grundy" && f.Grundy != nil:
		return &game.Value{Numbers: []float64{float64(*f.Grundy)}}
	case name == "value" && f.Value != nil:
		return &game.Value{Numbers: []float64{*f.Value}}
	}
	return nil
}

// cells gives the named facts for a table.
func (f facts) cells(dst, names []string) []string {
	for _, name := range names {
		cell := ""
		if v := f.value(name); v != nil {
			cell = v.String()
		}
		dst = append(dst, cell)
	}
	return dst
}

// A positionRow is one position with its facts.
type positionRow struct {
	Params   params `json:"params,omitempty"` // where they vary
	Position string `json:"position"`
	Player   int    `json:"player,omitempty"` // in a partizan game
	facts
}

func (d *domain) row(s *subject, known facts) positionRow {
	r := positionRow{Position: s.pos.String(), facts: known}
	if len(d.axes) > 0 {
		r.Params = s.Info.Params
	}
	if s.Info.Partizan {
		r.Player = s.player
	}
	return r
}

// place gives "{3, 5}", or "n=8, at {left = 8, limit = 7}" where parameters vary.
func (d *domain) place(r positionRow) string {
	var words []string
	for _, p := range r.Params {
		if d.varies(p.Name) {
			words = append(words, fmt.Sprintf("%s=%s", p.Name, p.Value))
		}
	}
	text := r.Position
	if len(words) > 0 {
		text = strings.Join(words, " ") + ", at " + text
	}
	if r.Player != 0 {
		text += ", with player " + strconv.Itoa(r.Player) + " to move"
	}
	return text
}
