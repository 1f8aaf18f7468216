package syntax

import (
	"fmt"
	"slices"

	"zet/interp/game"
)

// An opening is a block or bracket that is open.
type opening struct {
	*token
	wants     string // the next token that belongs to it, such as then, end or }
	afterElse bool   // whether it is the if of an "else if"
}

// An outline is the nesting at some point in the source. The parser pairs each end with the
// nearest block; the indentation shows where the author meant otherwise.
type outline struct {
	open     []opening
	unclosed *opening // the first block whose end lines up with a block around it
	surplus  *token   // the first end that is indented further than its block
}

func outlineOf(tokens []token) *outline {
	o := new(outline)
	for i := range tokens {
		t := &tokens[i]
		switch t.text {
		case "(":
			o.push(t, ")")
		case "[":
			o.push(t, "]")
		case "{":
			o.push(t, "}")
		case "function":
			o.push(t, "end")
		case "repeat":
			o.push(t, "until")
		case "for", "while":
			o.push(t, "do")
		case "if":
			o.push(t, "then")
			o.top().afterElse = i > 0 && tokens[i-1].is("else") && !t.leads
		case "then", "do":
			if o.top().wants == t.text {
				o.top().wants = "end"
			} else {
				o.push(t, "end")
			}
		case "elseif":
			o.compareIndent(t)
			o.top().wants = "then"
		case "else":
			o.compareIndent(t)
		case "end":
			o.compareIndent(t)
			fallthrough
		case ")", "]", "}", "until":
			o.open = o.open[:max(0, len(o.open)-1)]
		}
	}
	return o
}

func (o *outline) push(t *token, wants string) {
	o.open = append(o.open, opening{token: t, wants: wants})
}

// top gives the innermost opening, which wants "" if nothing is open.
func (o *outline) top() *opening {
	if len(o.open) == 0 {
		return &opening{token: new(token)}
	}
	return &o.open[len(o.open)-1]
}

func (o *outline) compareIndent(closer *token) {
	block := *o.top()
	if !closer.leads || block.wants != "end" {
		return
	}
	linesUp := slices.ContainsFunc(o.open[:len(o.open)-1], func(outer opening) bool {
		return outer.wants == "end" && outer.indent == closer.indent
	})
	if o.unclosed == nil && linesUp && (closer.indent < block.indent || block.afterElse && closer.is("end")) {
		o.unclosed = &block
	}
	if o.surplus == nil && closer.is("end") && closer.indent > block.indent {
		o.surplus = closer
	}
}

// endsOwed gives how many more blocks there are than ends.
func endsOwed(tokens []token) (owed int) {
	for i := range tokens {
		if t := &tokens[i]; t.is("function", "if", "do") {
			owed++
		} else if t.is("end") {
			owed--
		}
	}
	return owed
}

func (o *outline) missingEnd(met *token) *game.Fault {
	block := o.top()
	if o.unclosed != nil && o.unclosed.line >= block.line {
		block = o.unclosed
	}
	if block.afterElse {
		return block.fault("'else if' opens a second block, which has no 'end'", "write elseif, as one word")
	}
	where := fmt.Sprintf("%s on line %d", met, met.line)
	if met.kind == stop {
		where = met.String()
	}
	return block.fault(fmt.Sprintf("this %s has no 'end' (noticed at %s)", block.token, where),
		"close it with end; every if, for, while and function needs one")
}

func (o *outline) surplusEnd(met *token) *game.Fault {
	if o.surplus != nil {
		met = o.surplus
	}
	return met.fault("this 'end' has no block to close", "remove it")
}
