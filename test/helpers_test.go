// Package test holds nine to Go's assembler, and to its own documentation, through the real command.
package test

import (
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"nine/test/harness"
)

// The systems that have amd64.
var amd64Systems = []string{
	"linux", "darwin", "windows", "android", "ios", "freebsd", "netbsd", "openbsd", "dragonfly", "solaris", "illumos", "plan9",
}

func target(system, arch string) []string { return []string{"GOOS=" + system, "GOARCH=" + arch} }

func installed(t *testing.T) *harness.Toolchain {
	t.Helper()
	toolchain, err := harness.Installed()
	check(t, err)
	return toolchain
}

// forEachRelease runs a subtest with each supported release that can be had.
func forEachRelease(t *testing.T, run func(t *testing.T, toolchain *harness.Toolchain)) {
	t.Parallel()
	for _, release := range harness.Releases {
		t.Run(release, func(t *testing.T) {
			t.Parallel()
			toolchain, err := harness.Find(release)
			if err != nil {
				t.Skipf("%s cannot be downloaded: %v", release, err)
			}
			run(t, toolchain)
		})
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	check(t, err)
	return string(text)
}

// write makes a file, and the folders above it.
func write(t *testing.T, path, text string) string {
	t.Helper()
	check(t, os.MkdirAll(filepath.Dir(path), 0o777))
	check(t, os.WriteFile(path, []byte(text), 0o666))
	return path
}

func glob(t *testing.T, pattern string) []string {
	t.Helper()
	paths, _ := filepath.Glob(pattern)
	if len(paths) == 0 {
		t.Fatalf("nothing matches %s", pattern)
	}
	return paths
}

// sourceCall assembles `source` as dir/a.s for linux/amd64.
func sourceCall(t *testing.T, toolchain *harness.Toolchain, dir, source string) harness.Call {
	t.Helper()
	write(t, filepath.Join(dir, "a.s"), source)
	return harness.Call{
		Toolchain: toolchain, Dir: dir, Env: target("linux", "amd64"), Args: []string{"-p", "p", "-I", toolchain.Include(), "a.s"},
	}
}

// vendored is a folder in which nine makes Go's bytes even of the lines that Go gets wrong.
func vendored(t *testing.T) string { return filepath.Join(t.TempDir(), "vendor", "example.com", "p") }

// linesNamed gives the line numbers that the pattern's group finds in a text.
func linesNamed(pattern *regexp.Regexp, text string) map[int]bool {
	lines := map[int]bool{}
	for _, match := range pattern.FindAllStringSubmatch(text, -1) {
		number, _ := strconv.Atoi(match[1])
		lines[number] = true
	}
	return lines
}

var nineErrorLine = regexp.MustCompile(`(?m)^\S+\.s:(\d+):\d+: error:`)

// long reports whether to run the sweeps that take minutes.
func long() bool { return os.Getenv("NINE_LONG_TESTS") != "" }

// wantFailure checks a run's exit status, and that its message names the cause.
func wantFailure(t *testing.T, got harness.Result, status int, cause string) {
	t.Helper()
	if got.Status != status || !strings.Contains(got.Stderr, cause) {
		t.Errorf("want status %d and %q, got status %d and:\n%s", status, cause, got.Status, harness.Head(got.Stderr))
	}
}

const smallFunction = "TEXT ·f(SB), $0\n\tRET\n"
