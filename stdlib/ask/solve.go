package ask

import (
	"errors"
	"fmt"

	"zet/interp/game"
	"zet/stdlib/internal/solver"
)

var onlyFlag = choiceOption("only", "find just the outcome, grundy, value or best, which can be far quicker", "outcome", "grundy", "value", "best")

// solveFlags shape a solution, in solve and in a table of them.
func solveFlags() []Flag { return []Flag{onlyFlag.Flag, policyFlag.Flag, exactFlag.Flag} }

func solveQuestion() Question {
	return Question{
		Name:    "solve",
		Summary: "Who wins, and every best move",
		Help: `Solve a position: who wins with best play, its Grundy value or its value, and
every best move. Outcomes and values are for the player on move.

In a game of chance, give the expected total, its standard deviation, the length
of play and the probability of each ending: as fractions when those are cheap,
and otherwise within a stated error. --policy holds the players to fixed ways of
playing, in any game.`,
		Examples: []string{
			"solve nim 3 4 5 --explain",
			"solve subtraction 39 set=1,3,4",
			"solve wythoff --at '{3, 5}'",
			"solve nim 1 3 5 7 --misere",
			"solve penney HHH THH",
			"solve coins --policy colour,exploit",
		},
		Flags:   append(solveFlags(), explainFlag.Flag),
		Formats: []Format{JSON, CSV},
		ask:     askSolve,
	}
}

// A solution is the answer to solve.
type solution struct {
	heading
	basis
	Policy   []string `json:"policy,omitempty"`
	Outcome  string   `json:"outcome,omitempty"`
	Grundy   *int64   `json:"grundy,omitempty"`
	Value    *float64 `json:"value,omitempty"`
	Distance *int64   `json:"distance,omitempty"`
	Best     []move   `json:"best,omitzero"`
	MoreBest bool     `json:"more_best,omitempty"` // Best may not be all of them
	odds
	Explanation string `json:"explanation,omitempty"`

	pos       game.Pos
	solitaire bool
	scored    bool
	lucky     bool     // there is chance, or a random policy
	held      bool     // Best is the move of a fixed policy
	board     string   // from the file's show
	boards    []string // after each of the first best moves
}

func askSolve(c *call) error {
	s, err := c.subject()
	if err != nil {
		return err
	}
	if explainFlag.get(c) && (policyFlag.given(c) || c.wants(CSV)) {
		return errors.New("--explain gives the reason for best play in words, so it takes no --policy or --csv")
	}
	a, err := c.solve(s)
	if err == nil && c.wants(Text) {
		err = a.illustrate(s)
	}
	if err == nil && explainFlag.get(c) {
		a.Explanation, err = s.explain()
	}
	return c.conclude(a, err)
}

// solve answers as the request's flags say. With a limit, the solution holds what was proved.
func (c *call) solve(s *subject) (*solution, error) {
	a := &solution{heading: s.heading(), pos: s.pos, solitaire: s.Info.Players == 1, scored: s.Info.Scored}
	if c.wantsOdds(s) {
		return a, c.solveOdds(s, a)
	}
	only := onlyFlag.get(c)
	if err := checkOnly(s, only); err != nil {
		return a, err
	}
	// In a piece game the winning moves cost far less than the Grundy value, so a limit should leave them.
	if only == "" && s.hasPieces() {
		if err := a.settle(s, "best"); err != nil {
			return a, err
		}
	}
	return a, a.settle(s, only)
}

func (s *subject) hasPieces() bool {
	if isHeaps(s.pos) {
		return false
	}
	sp, err := s.space()
	if err != nil {
		return false // the solver will meet it too
	}
	_, ok := sp.Rules.(game.PieceRules)
	return ok
}

// settle adds what only asks for to the solution of a game without chance.
func (a *solution) settle(s *subject, only string) error {
	want := solver.WantValue
	if only == "outcome" || only == "best" && !s.Info.Scored {
		want = solver.WantOutcome
	}
	verdict, err := s.solver.Solve(s.pos, s.player, want)
	a.basis = basis{"proved", s.solver.Method(), s.solver.Positions()}
	if a.record(verdict, only); err == nil {
		err = a.qualify(s)
	}
	if only == "grundy" && err == nil && a.Grundy == nil {
		return errors.New("play can repeat or go on for ever from here, so there is no Grundy value; ask for --only outcome")
	}
	if wantsBest(only) && a.Best == nil && (err == nil || isLimit(err) && verdict.Outcome != solver.Unknown) {
		if failed := a.findBest(s); err == nil || failed != nil && !isLimit(failed) {
			err = failed
		}
	}
	if err != nil {
		a.Status = "unknown"
	}
	return err
}

func wantsBest(only string) bool { return only == "" || only == "best" }

// checkOnly refuses an --only that asks for what the game does not have.
func checkOnly(s *subject, only string) error {
	info, kind := s.Info, ""
	switch {
	case only == "outcome" && info.HasChance:
		return fmt.Errorf("%s has chance, so it has no certain outcome; ask for --only value", info.Name)
	case only == "value" && !info.Scored && !info.HasChance:
		return fmt.Errorf("%s has no score, so it has no value; ask for --only outcome or --only grundy", info.Name)
	case only != "grundy":
		return nil
	case info.Scored || info.HasChance:
		return fmt.Errorf("%s has a score or chance, so it has no Grundy value; ask for --only value", info.Name)
	case info.Partizan:
		kind = "a partizan game"
	case info.Misere:
		kind = "misère play"
	default:
		return nil
	}
	return fmt.Errorf("%s has no Grundy value; ask for --only outcome", kind)
}

func (a *solution) record(v solver.Verdict, only string) {
	if a.Outcome == "" || v.Outcome != solver.Unknown {
		a.Outcome = v.Outcome.String()
	}
	if only == "outcome" {
		return
	}
	if v.HasGrundy && !a.Misere && only != "best" {
		a.Grundy = &v.Grundy
	}
	if v.HasValue {
		a.Value = new(v.Value + 0) // never -0
	}
	if v.HasDistance && only == "" {
		a.Distance = &v.Distance
	}
}

func (a *solution) findBest(s *subject) error {
	best, err := s.solver.Best(s.pos, s.player)
	a.Positions = max(a.Positions, s.solver.Positions())
	a.Best = make([]move, len(best))
	for i, m := range best {
		a.Best[i] = s.move(m)
	}
	a.MoreBest = err != nil
	if errors.Is(err, solver.ErrTooMany) {
		return nil
	}
	return err
}
