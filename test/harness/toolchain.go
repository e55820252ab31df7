// Package harness runs nine beside Go's own assembler, for the tests and the benchmark.
package harness

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
)

// pinned names a toolchain of each supported release, for where another one is installed.
var pinned = map[string]string{"go1.26": "go1.26.8", "go1.27": "go1.27.3"}

// Releases are the Go releases that nine supports.
var Releases = []string{"go1.26", "go1.27"}

// Root is the top of the repository.
func Root() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "..", "..")
}

// Nine is the executable under test.
func Nine() string {
	if path := os.Getenv("NINE"); path != "" {
		return path
	}
	return filepath.Join(Root(), "build", "bin", "nine")
}

// A Toolchain is one installation of Go.
type Toolchain struct {
	Root, Version, Assembler string
}

var toolchains sync.Map

// Installed is the toolchain of the go command on PATH.
func Installed() (*Toolchain, error) { return describe("local") }

// Find gives a toolchain of a release: the installed one, or else a download.
func Find(release string) (*Toolchain, error) {
	if installed, err := Installed(); err != nil || strings.HasPrefix(installed.Version, release) {
		return installed, err
	}
	return describe(pinned[release])
}

func describe(selector string) (*Toolchain, error) {
	ask := sync.OnceValues(func() (*Toolchain, error) {
		command := exec.Command("go", "-C", "/", "env", "GOROOT", "GOVERSION", "GOTOOLDIR")
		command.Env = append(os.Environ(), "GOTOOLCHAIN="+selector, "GOROOT=")
		out, err := Output(command)
		if err != nil {
			return nil, err
		}
		lines := strings.Split(out, "\n")
		return &Toolchain{lines[0], lines[1], filepath.Join(lines[2], "asm")}, nil
	})
	first, _ := toolchains.LoadOrStore(selector, ask)
	return first.(func() (*Toolchain, error))()
}

// Env is this process's environment, set up for the toolchain, with more variables.
func (t *Toolchain) Env(more ...string) []string {
	return append(append(os.Environ(), "GOROOT="+t.Root, "GOTOOLCHAIN=local", "CGO_ENABLED=0", "GOFLAGS=-buildvcs=false"), more...)
}

// Go prepares a run of the toolchain's go command.
func (t *Toolchain) Go(dir string, env []string, args ...string) *exec.Cmd {
	command := exec.Command(filepath.Join(t.Root, "bin", "go"), args...)
	command.Dir, command.Env = dir, t.Env(env...)
	return command
}

// Include is the folder of textflag.h.
func (t *Toolchain) Include() string { return filepath.Join(t.Root, "pkg", "include") }

// TestData is a path under the test data of the toolchain's assembler.
func (t *Toolchain) TestData(name string) string {
	return filepath.Join(t.Root, "src", "cmd", "asm", "internal", "asm", "testdata", name)
}

// Output runs a command and gives its standard output. An error includes its standard error.
func Output(command *exec.Cmd) (string, error) {
	var stderr bytes.Buffer
	command.Stderr = &stderr
	out, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("%v: %w\n%s%s", command, err, out, &stderr)
	}
	return string(out), nil
}
