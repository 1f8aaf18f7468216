// Package ask holds the questions that zet answers. Each is defined once, and its command, its Lua
// method, its help and its completion are made from that definition.
package ask

import (
	"errors"
	"io"

	"zet/interp/game"
)

// A Question is something that can be asked about a game.
type Question struct {
	Name     string
	Summary  string   // one line, without a full stop
	Help     string   // wrapped at 80 columns
	Examples []string // command lines, without the leading "zet "
	Flags    []Flag   // besides CommonFlags
	Formats  []Format // besides Text

	OfFiles bool // its arguments are files, and it takes no game and no CommonFlags

	ask       func(*call) error
	variants  func() []Question
	unlimited bool // the limits are for its cases, and not for itself
}

// Variants lists the forms of q that take other flags. Their names are q's and one more word.
func (q Question) Variants() []Question {
	if q.variants == nil {
		return nil
	}
	return q.variants()
}

// Questions lists them all, in the order in which help shows them.
func Questions() []Question {
	return []Question{
		solveQuestion(),

		tableQuestion(),
		periodQuestion(),

		countQuestion(),
		positionsQuestion(),
		verifyQuestion(),
		guessQuestion(),
		sweepQuestion(),

		simulateQuestion(),
		estimateQuestion(),

		checkQuestion(),

		playQuestion(),
	}
}

// A Request is one asking of a Question.
type Request struct {
	Source  game.Source
	Args    []string          // bare arguments and name=value, as typed
	Flags   map[string]string // by name, as typed; a switch is "true" or "false"
	Outputs []Output          // each gets the whole answer
	Notes   io.Writer         // remarks that are not part of the answer; may be nil

	// ReadLine asks the user for a line. It gives io.EOF when there are no more, and may be nil.
	ReadLine func(prompt string) (string, error)

	// Compile makes a Formula of Lua text, for the flags whose Arg is EXPR. It may be nil.
	Compile func(name, text string) (game.Formula, error)
	// Functions stand in for the text of those flags, which are in Flags as well.
	Functions map[string]game.Formula
	// Decode gives the text of a file that a flag names, however it was saved. It may be nil.
	Decode func(data []byte) (string, error)

	preset *setup // a sweep's case, in place of Args
}

// An Output is where an answer goes, and in what form.
type Output struct {
	Format Format
	Writer io.Writer
	Lines  bool // in JSON, a sweep gives one line for each row and nothing else
}

// A Format is a form of answer. Except for Text, it is also the name of its flag.
type Format string

// The formats.
const (
	Text  Format = "text"
	JSON  Format = "json"
	CSV   Format = "csv"
	BFile Format = "bfile" // "index value" lines, as the OEIS takes them
)

// ErrRefuted comes with a complete answer that reports a counterexample or a fault.
var ErrRefuted = errors.New("a check failed")
