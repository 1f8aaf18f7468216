package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"zet/rules"
)

var returnsAGame = regexp.MustCompile(`(?m)^return\b`)

func TestEveryGamePassesCheck(t *testing.T) {
	games := rules.Names()
	files, _ := filepath.Glob("../../examples/*.lua")
	for _, file := range files {
		if text, err := os.ReadFile(file); err != nil {
			t.Fatal(err)
		} else if returnsAGame.Match(text) {
			games = append(games, "examples/"+filepath.Base(file))
		}
	}
	for _, name := range games {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			out, err := shell(scratchFolder(t), "zet check --cover 6000 "+name)
			if err != nil || !strings.Contains(out, "No faults in") || strings.Contains(out, "Slow:") {
				t.Errorf("%v\n%s", err, out)
			}
		})
	}
}
