package harness

import (
	"bytes"

	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// A Call is one run of an assembler, without its -o.
type Call struct {
	Toolchain *Toolchain
	Dir       string
	Env       []string
	Args      []string
}

// A Result is what a Call did.
type Result struct {
	Status         int
	Stdout, Stderr string
	Object         []byte
}

func (c Call) String() string {
	return fmt.Sprintf("cd %s; GOROOT=%s %s asm %s", c.Dir, c.Toolchain.Root, strings.Join(c.Env, " "), strings.Join(c.Args, " "))
}

// With is the same call with more flags.
func (c Call) With(flags ...string) Call {
	c.Args = slices.Concat(flags, c.Args)
	return c
}

// GoCommand prepares the call for Go's assembler.
func (c Call) GoCommand(output string) *exec.Cmd {
	return c.command(c.Toolchain.Assembler, "-o", output)
}

// NineCommand prepares the call for nine.
func (c Call) NineCommand(output string) *exec.Cmd { return c.command(Nine(), "asm", "-o", output) }

func (c Call) command(program string, first ...string) *exec.Cmd {
	command := exec.Command(program, slices.Concat(first, c.Args)...)
	command.Dir, command.Env = c.Dir, c.Toolchain.Env(c.Env...)
	return command
}

// ByGo runs the call with Go's assembler.
func (c Call) ByGo() Result { return runToFile(c.GoCommand) }

// ByNine runs the call with nine.
func (c Call) ByNine() Result { return runToFile(c.NineCommand) }

func runToFile(prepare func(output string) *exec.Cmd) Result {
	dir, err := os.MkdirTemp("", "nine-test-")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	output := filepath.Join(dir, "out.o")
	result := Run(prepare(output))
	result.Object, _ = os.ReadFile(output) // A failed run leaves none.
	return result
}

const timeLimit = 30 * time.Second

// Run runs a short command that may fail. A signal or a hang gives the status -1.
func Run(command *exec.Cmd) Result {
	var stdout, stderr bytes.Buffer
	command.Stdout, command.Stderr = &stdout, &stderr
	if err := command.Start(); err != nil {
		panic(err)
	}
	defer time.AfterFunc(timeLimit, func() { _ = command.Process.Kill() }).Stop()
	_ = command.Wait() // The status says it all.
	return Result{Status: command.ProcessState.ExitCode(), Stdout: stdout.String(), Stderr: stderr.String()}
}

// CompareListed is Compare without a listing and with one, for which nine keeps more of the source.
func (c Call) CompareListed(flag string) error {
	if err := c.Compare(); err != nil || slices.Contains(c.Args, "-gensymabis") {
		return err
	}
	return c.With(flag).Compare()
}

// Compare checks that both assemblers succeed, with the same output file and the same listing.
func (c Call) Compare() error {
	want, got := c.ByGo(), c.ByNine()
	switch {
	case want.Status != 0:
		return fmt.Errorf("%v\nGo's assembler failed:\n%s", c, Head(want.Stderr+want.Stdout))
	case got.Status != 0:
		return fmt.Errorf("%v\nnine failed:\n%s", c, Head(got.Stderr))
	case want.Stdout != got.Stdout:
		return fmt.Errorf("%v\nthe listings differ:\n%s", c, FirstDifference(want.Stdout, got.Stdout))
	case bytes.Equal(want.Object, got.Object):
		return nil
	case slices.Contains(c.Args, "-gensymabis"):
		return fmt.Errorf("%v\nthe symbol lists differ:\n%s", c, FirstDifference(string(want.Object), string(got.Object)))
	}
	listed := c.With("-S=2")
	return fmt.Errorf("%v\nthe objects differ; in their listings:\n%s", c, FirstDifference(listed.ByGo().Stdout, listed.ByNine().Stdout))
}

// Head is the start of a long text.
func Head(text string) string {
	lines := strings.SplitAfter(text, "\n")
	return strings.Join(lines[:min(len(lines), 24)], "")
}

// FirstDifference shows the first line in which two texts differ, after the one before it.
func FirstDifference(want, got string) string {
	wanted, found := strings.Split(want+"\n(end)", "\n"), strings.Split(got+"\n(end)", "\n")
	for i := range min(len(wanted), len(found)) {
		if wanted[i] != found[i] {
			return fmt.Sprintf("      %s\nwant: %s\ngot:  %s", wanted[max(i-1, 0)], wanted[i], found[i])
		}
	}
	return "(no difference)"
}
