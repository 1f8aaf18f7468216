package repl

import (
	"bytes"
	"context"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"zet/stdlib/command"
)

var (
	onlyWord = regexp.MustCompile(`^(\s*)([A-Za-z_]*)$`)
	// The name of a game being typed, and a parameter being typed after it.
	gameName  = regexp.MustCompile(`\bgame\s*\(?\s*["']([^"']*)$`)
	gameParam = regexp.MustCompile(`\bgame\s*\(\s*["']([^"']*)["']\s*,\s*\{(?:(?:[^{}]|\{[^{}]*\})*,)?\s*(\w*)$`)
	fileName  = regexp.MustCompile(`\b(?:csv|plot)\s*\(\s*["']([^"']*)$`)
)

// complete completes the first line of an input.
func (p *prompt) complete(line string) (head string, options []string) {
	if m := onlyWord.FindStringSubmatch(line); m != nil && (m[1] == "" || m[2] != "") {
		for _, name := range p.commands {
			if strings.HasPrefix(name, m[2]) {
				options = append(options, name+" ")
			}
		}
		if m[2] != "" {
			_, globals := p.env.Session.Complete(line)
			options = append(options, slices.DeleteFunc(globals, func(name string) bool { return slices.Contains(p.commands, name) })...)
		}
		slices.Sort(options)
		return m[1], options
	}
	if strings.TrimSpace(line) != "" && p.isCommand(line) {
		return p.completeCommand(line)
	}
	return p.completeLua(line)
}

func (p *prompt) completeCommand(line string) (head string, options []string) {
	words, _ := scan(line)
	last := word{begin: len(line)}
	if n := len(words); n > 0 && words[n-1].end == len(line) {
		words, last = words[:n-1], words[n-1]
	}
	head = line[:last.begin]
	before := texts(words)
	if flag, value, ok := strings.Cut(last.text, "="); ok && strings.HasPrefix(flag, "--") {
		head, before, last.text = head+flag+"=", append(before, flag), value
	}
	options = p.suggestions(before, last.text)
	if slices.Equal(before, []string{"help"}) && strings.HasPrefix("lua", last.text) {
		options = append(options, "lua")
	}
	for i, option := range options {
		if options[i] = escape(option); len(options) == 1 && !strings.HasSuffix(option, "/") && !strings.HasSuffix(option, "=") {
			options[i] += " "
		}
	}
	return head, options
}

// suggestions asks the commands what can follow these words, as a shell does.
func (p *prompt) suggestions(words []string, prefix string) (options []string) {
	var out bytes.Buffer
	whole := expandHome(prefix)
	request := slices.Concat([]string{cobra.ShellCompNoDescRequestCmd}, words, []string{whole})
	if command.Execute(context.Background(), p.tree(command.Env{Out: &out, Err: io.Discard}), request) != nil {
		return nil
	}
	options = strings.Split(strings.TrimSpace(out.String()), "\n")
	code, _ := strconv.Atoi(strings.TrimPrefix(options[len(options)-1], ":"))
	switch options = options[:len(options)-1]; cobra.ShellCompDirective(code) {
	case cobra.ShellCompDirectiveFilterFileExt:
		options = paths(whole, options)
	case cobra.ShellCompDirectiveDefault:
		options = append(options, paths(whole, nil)...)
	}
	options = slices.DeleteFunc(options, func(option string) bool { return !strings.HasPrefix(option, whole) || oneLine(option) != option })
	for i, option := range options {
		options[i] = prefix + option[len(whole):]
	}
	return options
}

// paths gives the folders and files that begin with prefix. Files need one of the extensions, if there are any.
func paths(prefix string, extensions []string) (found []string) {
	folder, base := filepath.Split(prefix)
	entries, _ := os.ReadDir(filepath.Clean(folder))
	for _, entry := range entries {
		switch name := entry.Name(); {
		case !strings.HasPrefix(name, base) || name[0] == '.' && base == "" || oneLine(name) != name:
		case entry.IsDir():
			found = append(found, folder+name+"/")
		case extensions == nil || slices.Contains(extensions, strings.TrimPrefix(filepath.Ext(name), ".")):
			found = append(found, folder+name)
		}
	}
	return found
}

func (p *prompt) completeLua(line string) (head string, options []string) {
	if strings.TrimSpace(line) == "" {
		return line, []string{"  "} // Tab indents
	}
	var word string
	if m := gameName.FindStringSubmatch(line); m != nil {
		word, options = m[1], p.suggestions([]string{"solve"}, m[1])
	} else if m := fileName.FindStringSubmatch(line); m != nil {
		word, options = m[1], paths(m[1], []string{"csv", "svg", "png"})
	} else if m := gameParam.FindStringSubmatch(line); m != nil {
		word, options = m[2], p.suggestions([]string{"solve", m[1]}, m[2])
	} else {
		word, options = p.env.Session.Complete(line)
	}
	return strings.TrimSuffix(line, word), options
}
