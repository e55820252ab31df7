package harness

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Function wraps lines in a function; line i of them is line i+2 of the file.
func Function(lines []string) string {
	return "TEXT f(SB), 4, $0\n" + strings.Join(lines, "\n") + "\n"
}

var (
	goErrorLine   = regexp.MustCompile(`lines\.s:(\d+)`)
	nineErrorLine = regexp.MustCompile(`(?m)^\S*lines\.s:(\d+):\d+: error:`)
)

// SortByGo splits instructions into those that Go's assembler accepts and those that it refuses.
// The call gives the folder, the environment and the flags.
func (c Call) SortByGo(lines []string) (accepted, refused []string, err error) {
	return c.sort(lines, Call.ByGo, goErrorLine)
}

// SortByNine does the same with nine.
func (c Call) SortByNine(lines []string) (accepted, refused []string, err error) {
	return c.sort(lines, Call.ByNine, nineErrorLine)
}

// OnLines is the call that assembles the lines as one function.
func (c Call) OnLines(lines []string) (Call, error) {
	c.Args = slices.Concat(c.Args, []string{"-e", "lines.s"})
	if err := os.MkdirAll(c.Dir, 0o777); err != nil {
		return c, err
	}
	return c, os.WriteFile(filepath.Join(c.Dir, "lines.s"), []byte(Function(lines)), 0o666)
}

// Errors of one stage hide those of the next, so it takes a few rounds.
func (c Call) sort(lines []string, run func(Call) Result, errorLine *regexp.Regexp) (accepted, refused []string, err error) {
	for accepted = lines; ; {
		call, err := c.OnLines(accepted)
		if err != nil {
			return nil, nil, err
		}
		result := run(call)
		if result.Status == 0 {
			return accepted, refused, nil
		}
		isRefused := make([]bool, len(accepted)+2)
		for _, match := range errorLine.FindAllStringSubmatch(result.Stdout+result.Stderr, -1) {
			number, _ := strconv.Atoi(match[1])
			isRefused[number] = true
		}
		var kept []string
		for i, line := range accepted {
			if isRefused[i+2] {
				refused = append(refused, line)
			} else {
				kept = append(kept, line)
			}
		}
		if len(kept) == len(accepted) {
			return c.sortByHalves(accepted, refused, run, errorLine)
		}
		accepted = kept
	}
}

// Some of Go's errors name no line.
func (c Call) sortByHalves(lines, refused []string, run func(Call) Result, errorLine *regexp.Regexp) ([]string, []string, error) {
	if len(lines) <= 1 {
		return nil, append(refused, lines...), nil
	}
	var accepted []string
	for half := range slices.Chunk(lines, (len(lines)+1)/2) {
		good, bad, err := c.sort(half, run, errorLine)
		if err != nil {
			return nil, nil, err
		}
		accepted, refused = append(accepted, good...), append(refused, bad...)
	}
	return accepted, refused, nil
}
