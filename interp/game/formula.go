package game

// A Formula is Lua that comes with a question: a claim, a filter, or the cases of a sweep.
// It is safe for concurrent use.
type Formula interface {
	// Text is the formula as typed, or "" if it was given as a Lua value.
	Text() string
	// Open gives a copy for one goroutine, whose calls fail once b has stopped.
	Open(b *Budget, scope Scope) (Evaluator, error)
	// Cases runs the formula for the cases that it lists, or that it passes to the function case.
	// An error from yield ends the run and is returned as it is.
	Cases(b *Budget, yield func(Case) error) error
}

// A Scope is what a Formula can see. Of two equal names, the earlier hides the later.
type Scope struct {
	Position bool // there are pos and parts
	Player   bool // there is player
	Names    []string
}

// An Evaluator is an opened Formula.
type Evaluator interface {
	// Eval gives the result for one value per name in the Scope. A nil *Value is Lua's nil.
	// Errors are a *Fault or a *Limit.
	Eval(pos Pos, player int, values []*Value) (*Value, error)
}

// A Case is one game and position of a sweep.
type Case struct {
	Params []Param // by Name and Value, sorted by name
	At     Pos     // nil for the start
}
