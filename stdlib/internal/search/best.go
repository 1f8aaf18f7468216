package search

import (
	"errors"
	"math"

	"zet/interp/game"
	"zet/stdlib/internal/search/graph"
	"zet/stdlib/internal/search/retro"
	"zet/stdlib/internal/solver"
	"zet/stdlib/internal/space"
	"zet/stdlib/internal/table"
)

func (s *searcher) Best(pos game.Pos, player int) ([]space.Move, error) {
	if err := s.ask(pos, player); err != nil {
		return nil, err
	}
	q := &s.question
	err := s.reach(&q.root)
	known := s.known(q.root.key)
	if !known.Exact() || !s.Info.Scored && known.Lo < 0 {
		return nil, s.explain(err)
	}
	if err := s.list(); err != nil {
		return nil, err
	}
	method := s.method
	defer func() { s.method = method }()
	s.compare(known.Lo)
	for i := 0; i < len(q.replies) && err == nil; i++ {
		err = s.reach(&q.replies[i])
	}
	var best []space.Move
	for i, move := range q.moves {
		if s.keeps(i) {
			best = append(best, move)
		}
	}
	return best, s.explain(err)
}

// note is the note of a move, as the graph has it.
func (s *searcher) note(move space.Move) game.Note {
	move.Points = s.Gain(move.Points)
	return move.Note
}

// compare makes each reply ask whether its move is worth that value.
func (s *searcher) compare(value float64) {
	q := &s.question
	q.comparing = true
	for i, move := range q.moves {
		note := s.note(move)
		least := value - note.Points - graph.Slack(max(math.Abs(value), math.Abs(note.Points)))
		w := graph.Window{Alpha: math.Nextafter(least, math.Inf(-1)), Beta: least}
		q.replies[i].window = w.After(game.Note{Again: note.Again})
	}
}

// keeps reports whether move i is proved to be worth the value that it was compared with.
func (s *searcher) keeps(i int) bool {
	reply := &s.question.replies[i]
	if s.question.moves[i].Again {
		return s.known(reply.key).Lo >= reply.window.Beta
	}
	return s.known(reply.key).Hi <= reply.window.Alpha
}

func (s *searcher) Optimal(pos game.Pos, player int) (space.Move, error) {
	if err := s.ask(pos, player); err != nil {
		return space.Move{}, err
	}
	if err := s.list(); err != nil {
		return space.Move{}, err
	}
	q := &s.question
	if len(q.moves) == 0 {
		return space.Move{}, errors.New("play has ended, so there is no move to choose")
	}
	i, err := s.optimal()
	if err != nil {
		return space.Move{}, s.explain(err)
	}
	return q.moves[i], nil
}

func (s *searcher) optimal() (int, error) {
	q := &s.question
	root := &q.root
	root.grundy = s.impartial()
	if err := s.reach(root); err != nil && !(isLimit(err) && s.answered(root)) {
		return 0, err
	}
	method := s.method
	defer func() { s.method = method }()
	value := s.known(root.key).Lo
	if err := s.time(); err != nil {
		return 0, err
	}
	id := s.find(root.key)
	if s.retro.Known(id).Lo == value && (value >= 0 || s.retro.Known(id).Exact() || s.Info.Scored) {
		return s.fastest(), nil
	}
	s.compare(value)
	_, acyclic := s.grundyOf(root.key)
	proof, proved := table.None, false
	if !acyclic {
		proof, proved = s.minimax.Proof(id)
	}
	for i := range q.replies {
		if proved && s.find(q.replies[i].key) != proof {
			continue
		}
		if err := s.reach(&q.replies[i]); err != nil || s.keeps(i) {
			return i, err
		}
	}
	return 0, nil
}

// time finds the distance of the position asked about, if that is cheap.
func (s *searcher) time() error {
	timed := goal{key: s.question.root.key, timed: true}
	budget := int64(1<<19) >> min(s.costly, 6)
	for work := int64(leastWidening); !s.answered(&timed); work *= 4 {
		more, err := s.round(&timed, work)
		if errors.Is(err, solver.ErrDeclined) || isLimit(err) {
			return s.Budget.Err()
		}
		if err != nil {
			return err
		}
		if !s.answered(&timed) && (!more || work >= budget) {
			s.costly++
			return nil
		}
	}
	s.costly = 0
	return nil
}

// fastest gives the first move for which retrograde analysis has proved the best result.
func (s *searcher) fastest() (choice int) {
	var best retro.Result
	for i, move := range s.question.moves {
		if r := s.retro.Assured(s.find(s.question.replies[i].key), s.note(move)); i == 0 || r.Better(best) {
			choice, best = i, r
		}
	}
	return choice
}
