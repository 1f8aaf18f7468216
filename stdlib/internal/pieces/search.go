package pieces

import (
	"slices"

	"zet/interp/game"
)

// A search finds Grundy values by asking "is the value k?", which one option of value k refutes,
// rather than by valuing every option (Lemoine and Viennot 2012; Beling and Rogalski 2020).
//
// In normal play it values components. In misère play it values whole sets, and an end counts 1.
// Every level of its recursion takes a piece and keeps its sets on the heap, so Go's stack holds
// under a kilobyte for each piece.
type search struct {
	*board
	budget *game.Budget
	misere bool
	facts  *memo // by key
	twins  *twins
	err    error // why the search is unwinding; every fact stored is still true

	// Stacks, on which each level keeps its own.
	sets    []uint64
	options []option

	legalMoves              []int
	rest, part, todo, union set
	pictures                []uint64
	word                    *wordBoard
	plain                   bool
	legalWords              []wordMove
	takes                   []uint64
	expanded                int64
}

// An option is a position as the search sees it. Its value is xor, XOR those of its keys.
type option struct {
	at   int   // where the keys begin in sets; the largest is first
	keys int32 // how many, leaving out those whose values have gone into xor
	xor  int32
	cost int32 // a guess at how hard it is to settle
}

func newSearch(b *board, budget *game.Budget, misere bool) *search {
	s := &search{
		board: b, budget: budget, misere: misere, facts: newMemo(budget, b.words, 1), twins: newTwins(b, budget),
		rest: b.newSet(), part: b.newSet(), todo: b.newSet(), union: b.newSet(),
		pictures: make([]uint64, b.images.count*b.words),
	}
	if b.words == 1 {
		s.word, s.legalWords, s.takes = newWordBoard(b), make([]wordMove, len(b.moves)), make([]uint64, len(b.moves))
	}
	s.plain = b.bridged.first() < 0 && b.fragile.first() < 0
	return s
}

// ask gives the value of the sum of parts if k is anyValue. Otherwise it gives k if that is the
// value, and some other number if not. In misère play there must be just one part.
func (s *search) ask(parts []set, k int) (int, error) {
	s.sets, s.options, s.err = s.sets[:0], s.options[:0], s.budget.Err()
	var whole option
	for _, part := range parts {
		copy(s.rest, part)
		s.split(&whole)
	}
	s.lookUp(&whole)
	s.narrow(&whole, k)
	if whole.keys > 0 {
		return anyValue, s.err
	}
	return int(whole.xor), s.err
}

func (s *search) key(o *option, i int32) set { return s.sets[o.at+int(i)*s.words:][:s.words] }

// narrow works on o until either it has no keys left, or its value is known not to be k.
func (s *search) narrow(o *option, k int) {
	for o.keys > 0 && s.err == nil {
		want := anyValue
		if o.keys == 1 && k != anyValue {
			want = k ^ int(o.xor)
		}
		f := s.settle(s.key(o, o.keys-1), want)
		if !f.isExact() {
			return
		}
		o.keys--
		o.xor ^= int32(f.floor())
	}
}

// settle gives a fact about key that is exact if the value is k, or if k is anyValue.
func (s *search) settle(key set, k int) fact {
	old := fact(s.facts.get(key)[0])
	if old.settles(k) || k > key.count()+1 {
		return old
	}
	sets, options := len(s.sets), len(s.options)
	var f fact
	if twin := s.twin(key, old); twin == nil {
		f = s.explore(key, k, old) | model
	} else if f = fact(s.facts.get(twin)[0]); !f.settles(k) {
		known := f
		f = s.explore(twin, k, known)
		s.store(twin, known, f|model)
	} else {
		f &^= model
	}
	s.store(key, old, f)
	s.sets, s.options = s.sets[:sets], s.options[:options]
	return f
}

// twin gives a set other than key that plays like it and stands for it, if there is one.
func (s *search) twin(key set, known fact) set {
	if known&model != 0 {
		return nil
	}
	twin, err := s.twins.find(key)
	if s.fail(err) || twin == nil || slices.Equal(twin, key) {
		return nil
	}
	s.sets = append(s.sets, twin...)
	return s.sets[len(s.sets)-s.words:]
}

func (s *search) store(key set, old, f fact) {
	if f == 0 || s.err != nil || old == 0 && s.fail(s.budget.Spend(1)) {
		return
	}
	s.fail(s.facts.put(key, uint64(f)))
}

func (s *search) fail(err error) bool {
	if s.err == nil {
		s.err = err
	}
	return s.err != nil
}

// explore is settle for a set whose options have to be looked at.
func (s *search) explore(key set, k int, known fact) fact {
	// out holds the values that are ruled out. No value is more than the number of pieces, plus 1.
	at, words := len(s.sets), key.count()>>6+3
	s.sets = append(s.sets, make([]uint64, words)...)
	out := func() set { return s.sets[at : at+words] }
	rule := func(value int32) {
		if int(value) < 64*(words-1) {
			out().add(int(value))
		}
	}
	ruled := func(k int) bool { return k != anyValue && out().has(k) }
	known.addTo(out())

	first := len(s.options)
	s.expanded++
	if s.listOptions(key); s.err != nil {
		return known
	}
	options := s.options[first:first]
	for _, o := range s.options[first:] {
		if s.lookUp(&o); o.keys > 0 {
			options = append(options, o)
		} else if rule(o.xor); ruled(k) {
			return ruling(out())
		}
	}
	s.options = s.options[:first+len(options)]
	slices.SortFunc(options, func(a, b option) int { return int(a.cost - b.cost) })

	// The least value that is not ruled out is the value, unless some option has it.
	for !ruled(k) {
		least := out().gap(0)
		for i := 0; !ruled(least) && !ruled(k); i++ {
			if i == len(options) {
				return exactly(least)
			}
			o := &options[i]
			if o.keys == 0 {
				continue
			}
			if s.narrow(o, least); s.err != nil {
				return known
			}
			if o.keys == 0 {
				rule(o.xor)
			}
		}
	}
	return ruling(out())
}

// lookUp moves the values of o's keys that are known into its xor, and sets its cost.
func (s *search) lookUp(o *option) {
	keys, largest := o.keys, 0
	o.keys = 0
	for i := range keys {
		key := s.key(o, i)
		if f := fact(s.facts.get(key)[0]); f.isExact() {
			o.xor ^= int32(f.floor())
			continue
		}
		size := key.count()
		o.cost += int32(min(size, 1<<14) * min(size, 1<<14))
		copy(s.key(o, o.keys), key)
		if size > largest {
			largest = size
			front, back := s.key(o, 0), s.key(o, o.keys)
			for j := range front {
				front[j], back[j] = back[j], front[j]
			}
		}
		o.keys++
	}
}
