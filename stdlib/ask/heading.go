package ask

import (
	"fmt"
	"io"
	"strings"

	"zet/interp/game"
	"zet/stdlib/internal/render"
)

// A heading restates the question. Every answer begins with one.
type heading struct {
	Game     string `json:"game"`
	Params   params `json:"params"`
	Position string `json:"position,omitempty"`
	Player   int    `json:"player,omitempty"` // in a partizan game
	Misere   bool   `json:"misere,omitempty"`
}

func (s *subject) heading() heading {
	h := heading{Game: s.Info.Name, Params: s.Info.Params, Position: s.pos.String(), Misere: s.Info.Misere}
	if s.Info.Partizan {
		h.Player = s.player
	}
	return h
}

// String gives "subtraction set=1,3,4 at 39".
func (h heading) String() string {
	words := []string{h.Game}
	for _, p := range h.Params {
		if value := p.Value.String(); value != "" {
			words = append(words, p.Name+"="+render.Short(value, 60))
		}
	}
	if h.Position != "" {
		words = append(words, "at", render.Short(h.Position, 70))
	}
	line := strings.Join(words, " ")
	if h.Misere {
		line += ", misère"
	}
	if h.Player != 0 {
		line += fmt.Sprintf(", player %d to move", h.Player)
	}
	return render.Line(line)
}

func (h heading) text(w io.Writer) { fmt.Fprintln(w, h) }

// params marshal as an object, in the file's order.
type params []game.Param

func (ps params) MarshalJSON() ([]byte, error) {
	data := []byte{'{'}
	for i, p := range ps {
		name, err := render.Marshal(p.Name)
		if err != nil {
			return nil, err
		}
		value, err := marshalValue(p.Value)
		if err != nil {
			return nil, err
		}
		if i > 0 {
			data = append(data, ',')
		}
		data = fmt.Appendf(data, "%s:%s", name, value)
	}
	return append(data, '}'), nil
}

func marshalValue(v game.Value) ([]byte, error) {
	switch {
	case v.Type == game.Truth:
		return render.Marshal(v.Bool)
	case v.Type == game.Number && v.List:
		return render.Marshal(append([]float64{}, v.Numbers...))
	case v.Type == game.Number:
		return render.Marshal(v.Numbers[0])
	case v.List:
		return render.Marshal(append([]string{}, v.Strings...))
	}
	return render.Marshal(v.Strings[0])
}

// A basis says how an answer is known.
type basis struct {
	Status    string `json:"status"` // proved, exact, converged, observed, sampled or unknown
	Method    string `json:"method"`
	Positions int64  `json:"positions"`
}

// String gives "Proved: minimax, compiled; 765 positions."
func (b basis) String() string {
	status := strings.ToUpper(b.Status[:1]) + b.Status[1:]
	if b.Status == "unknown" {
		status = "Cut off"
	}
	if b.Positions == 0 {
		return fmt.Sprintf("%s: %s.", status, b.Method)
	}
	return fmt.Sprintf("%s: %s; %s.", status, b.Method, render.Count(b.Positions, "position"))
}
