// Package stdlib is what Lua can call: the helpers for rule files, and the questions for scripts.
package stdlib

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"zet/interp"
	"zet/interp/game"
	"zet/rules"
)

// libraries are the helpers that rule files and scripts share.
var libraries = []interp.Library{openHelpers}

// Parse compiles a rule file, with the helpers. Its print writes to print, or nowhere if that is nil.
func Parse(name string, src []byte, print io.Writer) (game.Source, error) {
	return interp.Parse(name, src, print, libraries...)
}

// Open reads and compiles a game: a path if it ends in .lua or holds a slash, and otherwise the
// name of a built-in, in any letter case.
func Open(nameOrPath string, print io.Writer) (game.Source, error) {
	if isPath(nameOrPath) {
		src, err := readSource(nameOrPath)
		if err != nil {
			return nil, err
		}
		return Parse(nameOrPath, src, print)
	}
	src, ok := rules.Source(nameOrPath)
	if !ok {
		return nil, unknownGame(nameOrPath)
	}
	return Parse(strings.ToLower(nameOrPath), src, print)
}

func isPath(name string) bool {
	return strings.EqualFold(filepath.Ext(name), ".lua") || strings.ContainsAny(name, "/"+string(filepath.Separator))
}

func unknownGame(name string) *game.Fault {
	f := &game.Fault{
		Cause: fmt.Sprintf("there is no built-in game %.60q", name),
		Fix:   "`zet list` names the built-ins; a rule file's path ends in .lua or holds a slash",
	}
	if isFile(name + ".lua") {
		f.Fix = fmt.Sprintf("for the rule file of that name, write %s.lua", name)
	} else if isFile(name) {
		f.Fix = fmt.Sprintf("for the file of that name, write ./%s", name)
	} else if near := nearestGame(name); near != "" {
		f.Cause += fmt.Sprintf("; did you mean %q?", near)
	}
	return f
}

func nearestGame(name string) string {
	if near := game.Nearest(name, rules.Names()); near != "" || len(name) < 3 {
		return near
	}
	for _, known := range rules.Names() {
		if strings.HasPrefix(known, strings.ToLower(name)) {
			return known
		}
	}
	return ""
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}

// readSource reads a file of Lua, which may be a pipe, and never more than the limit.
func readSource(path string) ([]byte, error) {
	fail := func(cause, fix string) ([]byte, error) {
		return nil, &game.Fault{Place: game.Place{File: path}, Cause: cause, Fix: fix}
	}
	tooLarge := fmt.Sprintf("the file is larger than the limit of %d MB", interp.MaxSource/1_000_000)
	switch info, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist):
		return fail("there is no such file", missingFile(path))
	case err == nil && info.IsDir():
		return fail("this is a folder, not a file", "name a .lua file")
	case err == nil && info.Size() > interp.MaxSource:
		return fail(tooLarge, "")
	}
	var src []byte
	file, err := os.Open(path)
	if err == nil {
		defer file.Close()
		src, err = io.ReadAll(io.LimitReader(file, interp.MaxSource+1))
	}
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	switch {
	case err != nil:
		return fail("the file cannot be read: "+err.Error(), "")
	case len(src) > interp.MaxSource:
		return fail(tooLarge, "")
	}
	return src, nil
}

// missingFile guesses what was meant by a path that does not exist.
func missingFile(path string) string {
	folder, name := filepath.Split(path)
	for _, hidden := range []string{".lua", ".txt"} { // editors add these unseen
		if isFile(path + hidden) {
			return "did you mean " + path + hidden + "?"
		}
	}
	var names []string
	entries, _ := os.ReadDir(filepath.Clean(folder)) // without a listing there is just no guess
	for _, entry := range entries {
		if stem, ok := strings.CutSuffix(entry.Name(), ".lua"); ok {
			names = append(names, stem)
		}
	}
	stem := strings.TrimSuffix(name, ".lua")
	if near := game.Nearest(stem, names); near != "" && near+".lua" != name {
		return "did you mean " + folder + near + ".lua?"
	}
	if _, ok := rules.Source(stem); ok {
		return "for the built-in game, write just " + stem
	}
	return ""
}
