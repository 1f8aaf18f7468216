// Package heap solves the games whose moves are take.subtract or take.code, without running the rules.
package heap

import (
	"slices"

	"zet/interp/game"
	"zet/stdlib/internal/heap/octal"
	"zet/stdlib/internal/heap/series"
	"zet/stdlib/internal/heap/subtract"
	"zet/stdlib/internal/solver"
	"zet/stdlib/internal/space"
)

// A Solver is a solver.Player that also gives whole sequences of values.
type Solver struct {
	budget *game.Budget
	misere bool
	set    subtract.Set // nil if the game has a code
	code   game.Code
	nim    bool

	values   *table
	outcomes *table // of single heaps in a subtraction game; otherwise nil
	used     *table // for the last answer
}

// New gives a *Solver, or solver.ErrDeclined if no kernel covers the game.
func New(p *space.Problem) (solver.Solver, error) {
	if p.Plain || p.Info.Partizan || p.Info.Scored || p.Info.HasChance || p.Info.Players == 1 {
		return nil, solver.ErrDeclined
	}
	opened, err := p.Open()
	if err != nil {
		return nil, err
	}
	s := &Solver{budget: p.Budget, misere: p.Info.Misere}
	s.values = &table{budget: p.Budget}
	switch rules := opened.Rules.(type) {
	case game.SubtractionRules:
		s.set = rules.Amounts
		s.values.kernel = subtract.New(p.Budget, s.set, s.misere, false)
		s.outcomes = &table{budget: p.Budget, kernel: subtract.New(p.Budget, s.set, s.misere, true)}
	case game.CodeRules:
		s.code = rules.Code()
		switch s.nim = isNim(s.code); {
		case s.nim:
			s.values.kernel = nimKernel{s.misere}
			s.values.period = s.values.kernel.Prove()
		case s.misere && octal.Splits(s.code):
			return nil, solver.ErrDeclined
		default:
			s.values.kernel = octal.New(p.Budget, s.code, s.misere, p.Threads)
		}
	default:
		return nil, solver.ErrDeclined
	}
	s.used = s.values
	return s, nil
}

// Method names the kernel, and the period if one was proved.
func (s *Solver) Method() string {
	if s.used.period.Status == series.Proved && !s.nim {
		return s.used.kernel.Method() + ", proved period"
	}
	return s.used.kernel.Method()
}

// Positions is the number of heaps whose values were computed.
func (s *Solver) Positions() int64 {
	switch {
	case s.nim:
		return 0
	case s.outcomes != nil:
		return int64(max(s.values.stored(), s.outcomes.stored()))
	}
	return int64(s.values.stored())
}

// heaps gives the parts of pos, if it is a position that the kernel covers.
func (s *Solver) heaps(pos game.Pos) ([]int64, error) {
	var heaps []int64
	for part := range pos.Parts() {
		if part.Kind() != game.Int || part.Int() < 0 {
			return nil, solver.ErrDeclined
		}
		heaps = append(heaps, part.Int())
	}
	if s.misere && !s.nim && len(heaps) != 1 {
		return nil, solver.ErrDeclined
	}
	return heaps, nil
}

// prepare gives a sequence that covers heaps. Unless exact, it may only tell wins from losses.
func (s *Solver) prepare(heaps []int64, exact bool) (series.Sequence, error) {
	largest := int64(0)
	if len(heaps) > 0 {
		largest = slices.Max(heaps)
	}
	s.used = s.values
	if !exact && len(heaps) == 1 && s.outcomes != nil && !s.values.covers(largest) {
		s.used = s.outcomes
	}
	err := s.used.reach(largest)
	return s.used.sequence(largest), err
}

// total gives the Grundy value of a sum.
func (s *Solver) total(g series.Sequence, heaps []int64) int64 {
	if s.nim {
		return tallyNim(heaps).value(s.misere)
	}
	var total int64
	for _, n := range heaps {
		total ^= int64(g.At(n))
	}
	return total
}

// Solve values a heap or a sum of heaps.
func (s *Solver) Solve(pos game.Pos, _ int, want solver.Want) (solver.Verdict, error) {
	heaps, err := s.heaps(pos)
	if err != nil || want == solver.WantDistance {
		return solver.Verdict{}, solver.ErrDeclined
	}
	exact := want == solver.WantMisere || want == solver.WantValue && !s.misere
	g, err := s.prepare(heaps, exact)
	if err != nil {
		return solver.Verdict{}, err
	}
	verdict, total := solver.Verdict{Outcome: solver.Win}, s.total(g, heaps)
	if total == 0 {
		verdict.Outcome = solver.Loss
	}
	if exact {
		verdict.HasGrundy, verdict.Grundy = true, total
	}
	return verdict, nil
}

// Table gives the Grundy values of heaps 0 to last, in which an end counts 1 if play is misère.
// With an error, it gives those that were found.
func (s *Solver) Table(last int64) (series.Sequence, error) {
	s.used = s.values
	err := s.used.reach(last)
	s.used.prove()
	return s.used.sequence(last), err
}

// Search computes values, or with outcomes 1 for a win and 0 for a loss, until their period is
// proved or heap last is done. If last is negative it stops where the kernel thinks fit.
// The sequence ends with the last heap computed. With an error, it holds those that were.
func (s *Solver) Search(last int64, outcomes bool) (series.Sequence, error) {
	t := s.values
	if outcomes && s.outcomes != nil {
		t = s.outcomes
	}
	s.used = t
	bound := func() int64 {
		if last < 0 {
			return t.kernel.Enough()
		}
		return last
	}
	var err error
	for err == nil && !t.covers(bound()) {
		err = t.step(bound())
	}
	t.prove()
	found := t.sequence(int64(t.stored()) - 1)
	if t.period.Status != series.Proved {
		found.Len = min(found.Len, bound()+1)
	} else if t.budget.Err() == nil {
		err = nil
	}
	if outcomes && t != s.outcomes {
		var outcomeErr error
		if found, outcomeErr = found.Outcomes(s.budget); err == nil {
			err = outcomeErr
		}
	}
	return found, err
}
