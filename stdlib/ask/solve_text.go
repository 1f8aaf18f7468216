package ask

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"zet/interp/game"
	"zet/stdlib/internal/render"
)

// listedMoves is the most best moves that text spells out.
const listedMoves = 24

// illustrate adds the boards that text shows.
func (a *solution) illustrate(s *subject) (err error) {
	if a.board, err = s.draw(s.pos); err != nil || a.board == "" {
		return err
	}
	for _, m := range a.Best[:min(len(a.Best), listedMoves)] {
		board, err := s.draw(m.own.To)
		if err != nil {
			return err
		}
		a.boards = append(a.boards, board)
	}
	return nil
}

func (a *solution) text(w io.Writer) {
	a.heading.text(w)
	if a.board != "" {
		render.Blocks(w, a.board)
	}
	if a.lucky || a.Policy != nil {
		a.oddsText(w)
	} else {
		fmt.Fprint(w, a.verdict())
		a.bestText(w)
		if a.Grundy != nil {
			fmt.Fprintf(w, "Grundy value %d.\n", *a.Grundy)
		}
	}
	fmt.Fprintln(w, a.basis)
	if a.Explanation != "" {
		fmt.Fprintf(w, "\n%s\n", a.Explanation)
	}
}

func (a *solution) verdict() string {
	switch {
	case a.Outcome == "unknown":
		return "The outcome is unknown."
	case a.solitaire && a.Value != nil:
		return fmt.Sprintf("Best play gives a total of %s.", game.FormatNumber(*a.Value))
	case a.solitaire:
		return fmt.Sprintf("Best play gives a total %s 0.", map[string]string{"win": "above", "loss": "below", "draw": "of"}[a.Outcome])
	case a.Outcome == "draw" && !a.scored:
		return "It is a draw: with best play, the game goes on for ever."
	case a.Outcome == "draw":
		return "With best play, it is a draw."
	}
	sentence := "The player to move " + map[string]string{"win": "wins", "loss": "loses"}[a.Outcome]
	if a.Value != nil {
		sentence += ", with a value of " + game.FormatNumber(*a.Value)
	}
	if a.Distance != nil && *a.Distance > 0 && !a.scored {
		sentence += fmt.Sprintf(", %s from the end", render.Count(*a.Distance, "move"))
	}
	return sentence + "."
}

// bestText goes on from the verdict, on the same line.
func (a *solution) bestText(w io.Writer) {
	kind := "best move"
	if a.Outcome == "win" && !a.scored {
		kind = "winning move"
	}
	count := render.Count(int64(len(a.Best)), kind)
	switch {
	case len(a.Best) == 0:
		fmt.Fprintln(w)
	case a.MoreBest:
		fmt.Fprintf(w, " It has at least %s:\n", count)
	case len(a.Best) > 1:
		fmt.Fprintf(w, " There are %s:\n", count)
	case len(a.boards) > 0:
		fmt.Fprintf(w, " Play %s:\n", moveName(a.Best[0].own))
		render.Blocks(w, a.boards[0])
		return
	default:
		fmt.Fprintf(w, " %s.\n", describe(a.pos, a.Best[0].own))
		return
	}
	var blocks []string
	for i, m := range a.Best[:min(len(a.Best), listedMoves)] {
		switch {
		case len(a.boards) == 0:
			fmt.Fprintf(w, "  %s.\n", describe(a.pos, m.own))
		case strings.Contains(a.boards[i], "\n"):
			blocks = append(blocks, moveName(m.own)+":\n"+a.boards[i])
		default:
			fmt.Fprintf(w, "  %s: %s\n", moveName(m.own), a.boards[i])
		}
	}
	render.Blocks(w, blocks...)
	if more := len(a.Best) - listedMoves; more > 0 {
		fmt.Fprintf(w, "  … and %d more, which --csv and --json list.\n", more)
	}
}

// csv has a row for each best move, or one row if there is none.
func (a *solution) csv(w *render.CSV) {
	w.Row("position", "outcome", "grundy", "value", "label", "part", "to")
	facts := []string{a.Position, a.cell("outcome"), a.cell("grundy"), a.cell("value")}
	for _, m := range a.Best {
		part := ""
		if m.Part > 0 {
			part = strconv.Itoa(m.Part)
		}
		w.Row(append(facts, m.Label, part, m.To)...)
	}
	if len(a.Best) == 0 {
		w.Row(append(facts, "", "", "")...)
	}
}

// cell gives one of the solution's facts for a table, or "" if it has no such fact.
func (a *solution) cell(key string) string {
	switch {
	case key == "outcome":
		return a.Outcome
	case key == "grundy" && a.Grundy != nil:
		return strconv.FormatInt(*a.Grundy, 10)
	case key == "value" && a.Value != nil:
		return game.FormatNumber(*a.Value)
	case key == "sd" && a.SD != nil:
		return game.FormatNumber(*a.SD)
	case key == "length" && a.Length != nil:
		return game.FormatNumber(*a.Length)
	case key == "best":
		names := make([]string, len(a.Best))
		for i, m := range a.Best {
			names[i] = moveName(m.own)
		}
		if a.MoreBest {
			names = append(names, "…")
		}
		return strings.Join(names, ", ")
	}
	return ""
}
