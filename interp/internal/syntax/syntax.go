// Package syntax parses Lua 5.1 with gopher-lua's parser, and explains what it refuses.
//
// The source is first cut into tokens here. The parser gets those tokens with plain spaces between
// them, and they are what an error is explained from.
package syntax

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/yuin/gopher-lua/ast"
	"github.com/yuin/gopher-lua/parse"

	"zet/interp/game"
)

// MaxNesting bounds the blocks and brackets that are open at once.
const MaxNesting = 200

// An Unfinished is a Fault in source that more lines could mend.
type Unfinished struct{ *game.Fault }

func (u Unfinished) Unwrap() error { return u.Fault }

// Parse parses text whose lines end with "\n". An error is, or wraps, a *game.Fault whose Place
// has only a Line.
func Parse(text string) ([]ast.Stmt, error) {
	tokens := scan(text)
	if deep := tooDeep(tokens); deep != nil {
		return nil, deep.fault(fmt.Sprintf("blocks and brackets are nested more than %d deep", MaxNesting), "")
	}
	for i := 1; i < len(tokens); i++ { // the parser lets this pass in a table, where Lua does not
		if tokens[i].is(",") && tokens[i-1].is(",") {
			return nil, tokens[i].fault("there is no value between two commas", "remove one of them")
		}
	}
	last := len(tokens) - 1
	stmts, err := parse.Parse(strings.NewReader(layOut(tokens[:last])), "")
	at := last
	if failure, ok := errors.AsType[*parse.Error](err); ok {
		at = tokenAt(tokens, failure.Pos)
		if strings.HasPrefix(failure.Message, "ambiguous") {
			return nil, tokens[at].fault("it is not clear whether a line that begins with '(' continues this call", "end this statement with ';'")
		}
	}
	switch {
	case at == last && tokens[last].problem != nil:
		return nil, tokens[last].problem
	case err == nil:
		return stmts, nil
	case at == last:
		return nil, Unfinished{diagnose(tokens, at)}
	}
	return nil, diagnose(tokens, at)
}

// layOut writes tokens on their lines, and notes their columns.
func layOut(tokens []token) string {
	var out strings.Builder
	line, lineStart := 1, 0
	for i := range tokens {
		t := &tokens[i]
		for ; line < t.line; line++ {
			out.WriteByte('\n')
			lineStart = out.Len()
		}
		t.column = out.Len() - lineStart + 1
		if newline := strings.LastIndexByte(t.text, '\n'); newline >= 0 {
			line, lineStart = line+strings.Count(t.text, "\n"), out.Len()+newline+1
		}
		out.WriteString(t.text)
		out.WriteByte(' ')
	}
	return out.String()
}

// tokenAt finds the token that the parser had read when it stopped at pos.
func tokenAt(tokens []token, pos ast.Position) int {
	last := len(tokens) - 1
	if pos.Line == parse.EOF {
		return last
	}
	after := slices.IndexFunc(tokens[:last], func(t token) bool {
		return t.line > pos.Line || t.line == pos.Line && t.column > pos.Column
	})
	if after < 0 {
		after = last
	}
	return max(0, after-1)
}

// tooDeep gives the token at which nesting passes MaxNesting, if there is one. A run of unary
// operators nests too.
func tooDeep(tokens []token) *token {
	depth, unary := 0, 0
	for i := range tokens {
		switch unary++; tokens[i].text {
		case "-", "not", "#":
		case "(", "[", "{", "function", "if", "do", "repeat":
			depth, unary = depth+1, 0
		case ")", "]", "}", "end", "until":
			depth, unary = depth-1, 0
		default:
			unary = 0
		}
		if depth > MaxNesting || unary > MaxNesting {
			return &tokens[i]
		}
	}
	return nil
}
