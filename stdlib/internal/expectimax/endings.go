package expectimax

import (
	"math"
	"slices"

	"zet/interp/game"
	"zet/stdlib/internal/ending"
	"zet/stdlib/internal/number"
	"zet/stdlib/internal/scc"
)

// names gives the ending of each state where play has ended. It is nil if an ending depends on
// the points that were scored on the way.
func (c *chain) names(ends []end) func(v int32) string {
	unnamed, points := false, false
	for v, at := range c.end {
		if at >= 0 {
			unnamed = unnamed || ends[at].name == ""
		} else {
			points = points || slices.ContainsFunc(c.steps[c.First[v]:c.First[v+1]], func(s payment) bool { return s.pay != 0 })
		}
	}
	if unnamed && points {
		return nil
	}
	return func(v int32) string { return ending.Name(ends[c.end[v]].name, c.steps[c.First[v]].pay, 0) }
}

// endings gives the probability of each name, among the states that leave the chain. One solve
// finds them all: it sends the probability forward from the start.
func (q *equations[T]) endings(name func(v int32) string) ([]Ending, error) {
	f, visits := q.f, make([]T, q.Len())
	visits[0] = f.From(1)
	if err := q.SolveLeft(visits); err != nil {
		return nil, err
	}
	doubt, err := q.leakage(visits)
	if err != nil {
		return nil, err
	}
	sums, terms := map[string]T{}, 0
	for v := range int32(q.Len()) {
		way := ending.Endless
		if q.To[q.First[v]] < 0 {
			way = name(v)
		} else if !q.stall[v] {
			continue
		}
		sums[way], terms = f.Add(sums[way], visits[v]), terms+1
	}
	var endings []Ending
	for name, sum := range sums {
		endings = append(endings, Ending{name, newFigure(f, sum, doubt+number.Rounding(f, terms, 1))})
		if err := check(endings[len(endings)-1].Figure); err != nil {
			return nil, err
		}
	}
	return endings, nil
}

// leakage bounds the probability that rounding has lost or made up, and so the error in any ending.
func (q *equations[T]) leakage(visits []T) (total float64, err error) {
	inflow, terms := make([]T, q.Len()), make([]int32, q.Len())
	inflow[0] = q.f.From(1)
	for v := range int32(q.Len()) {
		for e := q.First[v]; e < q.First[v+1] && !q.stall[v]; e++ {
			if to := q.To[e]; to >= 0 {
				inflow[to] = q.f.MulAdd(q.Prob[e], visits[v], inflow[to])
				terms[to]++
			}
		}
	}
	for v, in := range inflow {
		miss, err := q.miss(in, visits[v], int(terms[v]), number.Abs(q.f, in))
		if err != nil {
			return 0, err
		}
		total += miss
	}
	return total, nil
}

// unsettled names the states beyond which a tally was not followed. No ending has this name.
const unsettled = ""

// mostTallies bounds the pairs of a state and a tally, which can be infinitely many.
const mostTallies = 1 << 22

// endingsByTotal follows the tally of points along with the state. If the pairs do not run out, it
// follows more of them until the rest are unlikely, and counts those as error.
func (c *chain) endingsByTotal(g *graph, from rung, effort Effort) ([]Ending, error) {
	t, err := newTallies(c, g)
	if err != nil {
		return nil, err
	}
	for limit := max(1<<14, 4*c.Len()); ; limit *= 4 {
		pairs, name, complete, err := t.follow(limit)
		if err != nil {
			return nil, err
		}
		start, last := floats, limit >= mostTallies || effort == Slight
		if complete {
			start = from
		} else if effort == Insist && !t.swings && !last {
			continue
		}
		endings, err := task[[]Ending]{endingsOf[number.Fraction](pairs, name), endingsOf[float64](pairs, name), endingsOf[number.Pair](pairs, name)}.
			climb(c.budget, start, effort)
		if err != nil || complete {
			return endings, err
		}
		at := slices.IndexFunc(endings, func(e Ending) bool { return e.Name == unsettled })
		if rest := endings[at].Float + endings[at].Error; rest < Tolerance/100 || last {
			endings = slices.Delete(endings, at, at+1)
			for i := range endings {
				endings[i].Figure = endings[i].rounded()
				endings[i].Error += rest
			}
			return endings, nil
		}
	}
}

func endingsOf[T any](c *chain, name func(v int32) string) func(number.Field[T]) ([]Ending, error) {
	return func(f number.Field[T]) ([]Ending, error) {
		q, err := newEquations(c, f)
		if err != nil {
			return nil, err
		}
		return q.endings(name)
	}
}

// tallies knows, for each state of a chain, what can still be added to the total.
type tallies struct {
	*chain
	ends      []end
	low, high []float64
	swings    bool    // the cycles of some component both gain and lose
	grain     float64 // totals that are closer than this are equal; 0 if all are integers
}

func newTallies(c *chain, g *graph) (*tallies, error) {
	if err := c.budget.Reserve(int64(c.Len()) * (16 + scc.BytesPerNode)); err != nil {
		return nil, err
	}
	t := &tallies{chain: c, ends: g.ends, low: make([]float64, c.Len()), high: make([]float64, c.Len())}
	var finder scc.Finder
	return t, finder.From(c.Graph, 0, func(members []int32) error {
		low, high, gains, loses := math.Inf(1), math.Inf(-1), false, false
		for _, v := range members {
			for e := c.First[v]; e < c.First[v+1]; e++ {
				pay := c.steps[e].pay
				switch to := c.To[e]; {
				case to >= 0 && !finder.Reported(to):
					gains, loses = gains || pay > 0, loses || pay < 0
				case to >= 0:
					low, high = min(low, pay+t.low[to]), max(high, pay+t.high[to])
				case g.ends[c.end[v]].name == "":
					low, high = pay, pay
				}
				if !g.whole {
					t.grain = max(t.grain, ending.Grain*math.Abs(pay))
				}
			}
		}
		if low <= high { // otherwise every ending from here has a name
			if t.swings = t.swings || gains && loses; gains {
				high = math.Inf(1)
			}
			if loses {
				low = math.Inf(-1)
			}
		}
		for _, v := range members {
			t.low[v], t.high[v] = low, high
		}
		return c.budget.Err()
	})
}

// A pair is a state and the points so far, which are ±∞ once the sign of the total is certain.
type pair struct {
	state int32
	tally float64
}

func (t *tallies) pair(state int32, tally float64) pair {
	switch {
	case math.IsInf(tally, 0):
	case tally+t.low[state] > t.grain:
		tally = math.Inf(1)
	case tally+t.high[state] < -t.grain:
		tally = math.Inf(-1)
	}
	return pair{state, tally}
}

// follow builds the chain of pairs, breadth first. Those beyond the limit end play as unsettled.
func (t *tallies) follow(limit int) (c *chain, name func(v int32) string, complete bool, err error) {
	c, complete = &chain{Graph: scc.Graph{First: []int32{0}}, budget: t.budget}, true
	var pairs []pair
	index := map[pair]int32{}
	find := func(p pair) int32 {
		key := p
		if t.grain > 0 {
			key.tally = math.Round(p.tally / t.grain)
		}
		if _, ok := index[key]; !ok {
			index[key], pairs = int32(len(pairs)), append(pairs, p)
		}
		return index[key]
	}
	for v := int(find(t.pair(0, 0))); v < len(pairs); v++ {
		p := pairs[v]
		if err := c.grow(len(t.Out(p.state))); err != nil {
			return nil, nil, false, err
		}
		inexact := t.grain == 0 && !math.IsInf(p.tally, 0) && math.Abs(p.tally) > game.MaxInt
		if at := t.end[p.state]; at >= 0 || v >= limit || inexact {
			c.add(-1, 1, 0)
			c.endState(at)
			complete = complete && at >= 0
			continue
		}
		for e := t.First[p.state]; e < t.First[p.state+1]; e++ {
			c.add(find(t.pair(t.To[e], p.tally+t.steps[e].pay)), t.steps[e].weight, 0)
		}
		c.endState(-1)
	}
	return c, func(v int32) string {
		if c.end[v] < 0 {
			return unsettled
		}
		score := t.steps[t.First[pairs[v].state]].pay
		return ending.Name(t.ends[c.end[v]].name, pairs[v].tally+score, t.grain)
	}, complete, nil
}
