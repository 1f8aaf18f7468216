package repl

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"zet/stdlib"
	"zet/stdlib/ask"
	"zet/stdlib/command"
)

func TestScan(t *testing.T) {
	for line, want := range map[string][]string{
		`zet solve  nim 3`:                         {"solve", "nim", "3"},
		`a --at {3, {"x y}"}} sum(1, 2)`:           {"a", "--at", `{3, {"x y}"}}`, "sum(1, 2)"},
		`'my game.lua' set="1 3" my\ file '' "\""`: {"my game.lua", "set=1 3", "my file", "", `"`},
		`C:\games\a.lua '"a b"' '>' a|b # comment`: {`C:\games\a.lua`, `"a b"`, ">", "a|b"},
	} {
		if words, err := scan(line); err != nil || !slices.Equal(texts(words), want) {
			t.Errorf("%s: %q, %v; want %q", line, texts(words), err, want)
		}
	}
	for line, want := range map[string]string{`a "b`: "closing \"", `a {1, 2`: "bracket", `source nim > a.lua`: "shell"} {
		if _, err := scan(line); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v, want %q", line, err, want)
		}
	}
}

func FuzzEscape(f *testing.F) {
	for _, seed := range []string{"a b", `it's "x"`, "a(1", "it's (1", `a\ b\`, "#", ">", "é\u00a0", "1\x002"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		_, _ = scan(text) // any line may be typed
		if text = strings.ToValidUTF8(text, ""); text == "" {
			return
		}
		if words, err := scan(escape(text)); err != nil || len(words) != 1 || words[0].text != text {
			t.Errorf("%q is written %s and read as %v, %v", text, escape(text), words, err)
		}
	})
}

func testPrompt(t *testing.T) *prompt {
	session, err := stdlib.NewSession()
	if err != nil {
		t.Fatal(err)
	}
	return newPrompt(nil, command.Env{Session: session, Engine: new(ask.Engine)}, "1")
}

func TestCommandOrLua(t *testing.T) {
	p := testPrompt(t)
	for _, line := range []string{
		"solve nim", " table nim --to 3", "table", "list", "run ../a.lua", "run /a.lua", "solve --help", "zet list", "slove nim 3", "nim", "nim 3 4", "hlep", "", "# note",
	} {
		if !p.isCommand(line) {
			t.Errorf("%q is taken for Lua", line)
		}
	}
	for _, line := range []string{
		"table.concat{}", "count = 1", "count + 1", "count, n = 1, 2", "list[1]", "list [1]", "solve(1)", "x", "#t", "print 'a'", "local x", "x += 1",
		"x != 1", "for i", "return 1", "-- note", "not x", "sum", "x // 2", "check == 1", "count .. 1", "x -= 1",
	} {
		if p.isCommand(line) {
			t.Errorf("%q is taken for a command", line)
		}
	}
}

func TestComplete(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"my game.lua", "notes.txt", filepath.Join("deep", "x.lua")} {
		if os.MkdirAll(filepath.Dir(name), 0o755) != nil || os.WriteFile(name, []byte(`return {start = param("heap", 1), moves = print}`), 0o644) != nil {
			t.Fatal("cannot write", name)
		}
	}
	p := testPrompt(t)
	for line, want := range map[string]string{
		"sol":                        "solve ",
		"tab":                        "table ",
		"nims":                       "nimsum",
		"  ":                         "    ",
		"zet per":                    "zet period ",
		"help sol":                   "help solve ",
		"help lu":                    "help lua ",
		"solve wyt":                  "solve wythoff ",
		"solve wythoff a=1 ":         "solve wythoff a=1 b=",
		"solve nim --mis":            "solve nim --misere ",
		"solve nim --only gr":        "solve nim --only grundy ",
		"solve nim --only=gr":        "solve nim --only=grundy ",
		"solve my":                   `solve my\ game.lua `,
		`solve my\ game.lua h`:       `solve my\ game.lua heap=`,
		"run dee":                    "run deep/",
		"run deep/":                  "run deep/x.lua ",
		"run no":                     "",
		"table nim --plot no":        "table nim --plot notes.txt ",
		`g = game("wyt`:              `g = game("wythoff`,
		`game("my`:                   `game("my game.lua`,
		`game("fibonacci", {n=3, fa`: `game("fibonacci", {n=3, factor=`,
		"x = math.fl":                "x = math.floor",
	} {
		head, options := p.complete(line)
		if got := strings.Join(options, "|"); want == "" && got != "" || want != "" && head+got != want {
			t.Errorf("%q gives %q + %q, want %q", line, head, options, want)
		}
	}
}

func TestPasteFilter(t *testing.T) {
	var f pasteFilter
	var got []byte
	for _, b := range []byte("a\t" + pasteBegin + "b\t" + pasteEnd + "\t") {
		got = append(got, f.pass([]byte{b})...)
	}
	if want := "a\t" + pasteBegin + "b  " + pasteEnd + "\t"; string(got) != want {
		t.Errorf("%q, want %q", got, want)
	}
}
