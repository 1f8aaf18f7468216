package ask

import (
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"zet/interp/game"
	"zet/stdlib/internal/render"
	"zet/stdlib/internal/solver"
	"zet/stdlib/internal/space"
)

var explainFlag = switchOption("explain", "also give the reason")

// An explainer writes the reason for a verdict, a paragraph at a time.
type explainer struct {
	*subject
	space   *space.Space
	verdict solver.Verdict
	w       io.Writer
}

// explain gives the reason for the solved subject's value, as text. With a limit, it gives a part.
func (s *subject) explain() (string, error) {
	var text strings.Builder
	e := &explainer{subject: s, w: &text}
	var err error
	if e.space, err = s.space(); err != nil {
		return "", err
	}
	if e.verdict, err = s.solver.Solve(s.pos, s.player, solver.WantValue); err != nil {
		return "", err
	}
	steps := []func() error{e.moves, e.line}
	switch {
	case s.pos.Kind() == game.Sum && e.hasGrundy():
		steps = []func() error{e.period, e.nimSum}
	case s.pos.Kind() == game.Sum && s.Info.Misere && e.isNim():
		steps = []func() error{e.misereNim}
	case e.hasGrundy():
		steps = []func() error{e.period, e.moves, e.line}
	}
	for _, step := range steps {
		if err = step(); err != nil {
			break
		}
	}
	return strings.TrimSpace(text.String()), err
}

func (e *explainer) hasGrundy() bool { return e.verdict.HasGrundy && !e.Info.Misere }

// say begins a paragraph.
func (e *explainer) say(text string) { fmt.Fprintf(e.w, "\n%s\n", render.Wrap(text)) }

// lineLength is the most moves of best play that are shown.
const lineLength = 30

// line follows best play until it ends, repeats or meets chance.
func (e *explainer) line() error {
	var rows [][]string
	pos, player := e.pos, e.player
	seen := map[string]bool{}
	end := "… and so on."
	for len(rows) < lineLength && !e.hasEndlessMoves(pos) {
		options, err := e.space.Options(pos, player)
		if err != nil {
			return err
		}
		key := string(pos) + strconv.Itoa(player)
		if stop := e.lineEnd(options, player, seen[key]); stop != "" {
			end = stop
			break
		}
		seen[key] = true
		m, err := e.solver.Optimal(pos, player)
		if errors.Is(err, solver.ErrDeclined) {
			break
		} else if err != nil {
			return err
		}
		who := fmt.Sprintf("  player %d", player)
		if e.Info.Players == 1 {
			who = fmt.Sprintf("  %d.", len(rows)+1)
		}
		rows = append(rows, []string{who, describe(pos, m)})
		pos, player = m.To, m.Player
	}
	if len(rows) > 0 {
		e.say("A line of best play:")
		render.Columns{{}, {}}.Table(e.w, rows)
		fmt.Fprintln(e.w, end)
	}
	return nil
}

// lineEnd says why a line of play stops here, or is empty.
func (e *explainer) lineEnd(o space.Options, player int, repeated bool) string {
	switch {
	case repeated:
		return "The position has come round again."
	case o.Turn == game.Chance:
		return "Then luck decides."
	case o.Turn == game.Choice:
		return ""
	case e.Info.Scored && (e.Info.Players == 1 || o.Score == 0):
		return fmt.Sprintf("Play ends, with a final score of %s.", game.FormatNumber(o.Score))
	case e.Info.Scored:
		return fmt.Sprintf("Play ends, with a final score of %s for player %d.", game.FormatNumber(o.Score), player)
	case e.Info.Misere:
		return fmt.Sprintf("Player %d cannot move, and wins.", player)
	}
	return fmt.Sprintf("Player %d cannot move, and loses.", player)
}
