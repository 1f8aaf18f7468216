package syntax

import (
	"fmt"
	"strings"
	"unicode"
)

const (
	noGoto         = "Lua 5.1 has no goto"
	gotoFix        = "put the rest of the loop's body inside an if, or leave with break or return"
	commentFix     = "a comment begins with --"
	curlyQuotes    = "“”„‟‘’‚‛«»‹›″′´"
	straightQuotes = `use straight quotes, " or ', and turn off smart quotes in your editor`
)

// foreignOperator says how Lua writes another language's operator, or gives "".
func foreignOperator(op string, leadsLine bool) string {
	switch op {
	case "//":
		if leadsLine {
			return commentFix
		}
		return "write idiv(a, b) to divide and round down; " + commentFix
	case "/*":
		return "write a long comment as --[[ … ]]"
	case "!=", "<>", "!==":
		return "write ~= for 'not equal'"
	case "===":
		return "write =="
	case "!":
		return "write not"
	case "&&":
		return "write and"
	case "||":
		return "write or"
	case "&":
		return "write bit.band(a, b), or 'and' between conditions"
	case "|":
		return "write bit.bor(a, b), or 'or' between conditions"
	case "~":
		return "write bit.bxor(a, b) or nimsum(a, b); 'not equal' is ~="
	case "<<":
		return "write bit.lshift(a, n)"
	case ">>":
		return "write bit.rshift(a, n)"
	case "**":
		return "write a ^ b"
	case "+=", "-=", "*=", "/=", "%=", "^=", "..=":
		return "write x = x " + strings.TrimSuffix(op, "=") + " y"
	case "++":
		return "write x = x + 1"
	case ":=":
		return "write local x = y"
	case "=<":
		return "write <="
	case "=>", "->":
		return "write a function as function(x) return … end; 'at least' is >="
	case "?":
		return "write condition and a or b"
	case "::":
		return "it has no goto or labels: " + gotoFix
	case "`":
		return straightQuotes + "; ``` lines from Markdown are not part of the code"
	}
	return ""
}

// foreignWord says what Lua has in place of a word that begins a statement elsewhere, or gives "".
func foreignWord(word string) string {
	switch word {
	case "continue":
		return "put the rest of the loop's body inside an if"
	case "elif", "elsif":
		return "write elseif"
	case "def", "func", "fn", "lambda":
		return "write function name(x) … end"
	case "var", "let", "const", "int":
		return "write local"
	case "endif", "fi", "done", "endfor", "endwhile", "endfunction":
		return "write end"
	case "foreach":
		return "write for _, item in ipairs(list) do … end"
	case "switch", "case":
		return "write if … then … elseif … then … end"
	case "pass":
		return "leave it out: a block may be empty"
	case "import", "from":
		return "leave it out: the library and the helpers are always there"
	case "yield":
		return "a rule reports each move by calling move(to)"
	}
	if lower := strings.ToLower(word); isKeyword(lower) {
		return "write " + lower + ", in lower case"
	}
	return ""
}

// strayCharacter explains a character that can stand only in strings and comments.
func strayCharacter(r rune) (cause, fix string) {
	what, fix := "character", "remove it, or put it in a string or a comment"
	switch i := strings.IndexRune("×÷≤≥≠·∗⁄", r); {
	case strings.ContainsRune(curlyQuotes, r):
		what, fix = "curly quote", straightQuotes
	case r == '−':
		what, fix = "typographic minus sign", "type a plain hyphen, -"
	case unicode.Is(unicode.Pd, r):
		what, fix = "typographic dash", "type a plain hyphen for minus, or two to begin a comment"
	case r == '…':
		what, fix = "ellipsis", "type three full stops"
	case i >= 0:
		plain := map[rune]string{'×': "*", '·': "*", '∗': "*", '÷': "/", '⁄': "/", '≤': "<=", '≥': ">=", '≠': "~="}
		what, fix = "mathematical sign", "write "+plain[r]
	case '！' <= r && r <= '～':
		what, fix = "full-width character", "type "+string(r-'！'+'!')
	case unicode.IsLetter(r) || unicode.IsMark(r):
		what, fix = "letter", "a name has only the letters a to z and A to Z, digits and _"
	case !unicode.IsPrint(r):
		return fmt.Sprintf("the control character %U cannot be used in code", r), "remove it"
	}
	return fmt.Sprintf("the %s %c (%U) cannot be used in code", what, r, r), fix
}
