package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"zet/stdlib/ask"
)

var (
	fence     = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```$")
	savedName = regexp.MustCompile(`^(?:--|#) ([\w-]+\.(?:lua|csv))\b`)
)

// TestDocs runs the examples in the manual. In a console block each "$ " line is run by the shell,
// and must print the lines under it, where "..." stands for any lines. A block whose first line is
// a comment with a file name is saved under that name.
func TestDocs(t *testing.T) {
	pages, _ := filepath.Glob("../../docs/*.md")
	for _, page := range append(pages, "../../README.md") {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			text, err := os.ReadFile(page)
			if err != nil {
				t.Fatal(err)
			}
			dir := scratchFolder(t)
			for _, block := range fence.FindAllStringSubmatch(string(text), -1) {
				if name := savedName.FindStringSubmatch(block[2]); name != nil {
					if err := os.WriteFile(filepath.Join(dir, name[1]), []byte(block[2]), 0o644); err != nil {
						t.Fatal(err)
					}
				} else if block[1] == "console" {
					runTranscript(t, dir, block[2])
				}
			}
		})
	}
}

func scratchFolder(t *testing.T) string {
	t.Helper()
	if _, err := exec.LookPath("sh"); err != nil || testing.Short() {
		t.Skip("needs a shell, and some time")
	}
	dir := t.TempDir()
	if err := os.CopyFS(filepath.Join(dir, "examples"), os.DirFS("../../examples")); err != nil {
		t.Fatal(err)
	}
	return dir
}

func shell(dir, line string) (string, error) {
	cmd := exec.Command("sh", "-c", line)
	cmd.Dir = dir
	cmd.Env = append(os.Environ(), "XDG_STATE_HOME="+dir)
	out, err := cmd.CombinedOutput()
	return string(out), err
}

func runTranscript(t *testing.T, dir, transcript string) {
	for _, step := range strings.Split("\n"+strings.TrimSpace(transcript), "\n$ ")[1:] {
		line, want, _ := strings.Cut(step, "\n")
		got, _ := shell(dir, line)
		pattern := ""
		for wanted := range strings.Lines(strings.TrimRight(want, "\n") + "\n") {
			if wanted == "...\n" {
				pattern += `(.*\n)*`
			} else {
				pattern += regexp.QuoteMeta(wanted)
			}
		}
		if !regexp.MustCompile(`\A` + pattern + `\z`).MatchString(strings.TrimRight(got, "\n") + "\n") {
			t.Errorf("$ %s\n--- printed\n%s--- the page says\n%s", line, got, want)
		}
	}
}

func TestHelpExamples(t *testing.T) {
	for _, q := range ask.Questions() {
		t.Run(q.Name, func(t *testing.T) {
			t.Parallel()
			dir := scratchFolder(t)
			for _, example := range q.Examples {
				if out, err := shell(dir, "zet "+example); err != nil || out == "" {
					t.Errorf("zet %s: %v\n%s", example, err, out)
				}
			}
		})
	}
}
