package test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"nine/test/harness"
)

func example() string { return filepath.Join(harness.Root(), "examples", "sum") }

func buildProgram(t *testing.T, toolchain *harness.Toolchain, dir string, env []string, args ...string) string {
	t.Helper()
	output := filepath.Join(t.TempDir(), "program")
	_, err := harness.Output(toolchain.Go(dir, env, append([]string{"build", "-ldflags=-buildid=", "-o", output}, args...)...))
	check(t, err)
	return read(t, output)
}

func TestProgramsAreBitForBitGos(t *testing.T) {
	forEachRelease(t, func(t *testing.T, toolchain *harness.Toolchain) {
		systems := []string{"linux"}
		if long() {
			systems = append(systems, "darwin", "windows")
		}
		for _, system := range systems {
			env := target(system, "amd64")
			if buildProgram(t, toolchain, example(), env, ".") != buildProgram(t, toolchain, example(), env, "-toolexec="+harness.Nine(), ".") {
				t.Errorf("the programs for %s differ", system)
			}
		}
	})
}

// Go's assembler refuses a last line with no newline, and takes the mask that nine refuses. Go's
// goes first each time, so a cache that mixed the two would show too.
func TestNineIsTheAssembler(t *testing.T) {
	t.Parallel()
	toolchain, dir := installed(t), t.TempDir()
	write(t, filepath.Join(dir, "go.mod"), "module p\n\ngo 1.26\n")
	write(t, filepath.Join(dir, "p.go"), "package p\n\nfunc f()\n")
	build := func(flags ...string) error {
		_, err := harness.Output(toolchain.Go(dir, target("linux", "amd64"), append([]string{"build"}, flags...)...))
		return err
	}

	write(t, filepath.Join(dir, "p.s"), strings.TrimSpace(smallFunction))
	if build() == nil {
		t.Error("Go's assembler took the file")
	}
	check(t, build("-toolexec="+harness.Nine()))

	write(t, filepath.Join(dir, "p.s"), maskedWrongly)
	check(t, build())
	if err := build("-toolexec=" + harness.Nine()); err == nil || !strings.Contains(err.Error(), "p.s:2:7: error: the CPU sign-extends") {
		t.Errorf("nine did not refuse the mask: %v", err)
	}
}

func TestStandardLibraryTestsPass(t *testing.T) {
	t.Parallel()
	out, err := harness.Output(installed(t).Go(example(), nil, "test", "-short", "-vet=off", "-toolexec="+harness.Nine(),
		"hash/crc32", "crypto/md5", "crypto/sha512", "sync/atomic", "math", "internal/bytealg"))
	check(t, err)
	t.Log(out)
}

func asTool(toolchain *harness.Toolchain, nine, dir string, env []string, args ...string) harness.Result {
	command := exec.Command(nine, args...)
	command.Dir, command.Env = dir, toolchain.Env(env...)
	return harness.Run(command)
}

func TestIdentityChangesWithTheBuild(t *testing.T) {
	t.Parallel()
	toolchain, env := installed(t), target("linux", "amd64")
	identity := asTool(toolchain, harness.Nine(), "", env, toolchain.Assembler, "-V=full").Stdout
	_, id, found := strings.Cut(identity, " nine-")
	if !found || !strings.HasPrefix(identity, "asm version "+toolchain.Version) {
		t.Fatalf("-V=full prints %q", identity)
	}
	notes, err := harness.Output(exec.Command("readelf", "--notes", harness.Nine()))
	check(t, err)
	if !strings.Contains(notes, "Build ID: "+id) {
		t.Errorf("%s is not the linker's hash of the executable:\n%s", id, notes)
	}
}

func TestWhatNineDoesNotKnowGoesToGo(t *testing.T) {
	t.Parallel()
	toolchain, dir := installed(t), t.TempDir()
	write(t, filepath.Join(dir, "a.s"), smallFunction)
	future := write(t, filepath.Join(dir, "future", "asm"), `#!/bin/sh
while [ "$1" != -o ]; do shift; done
echo "go object linux amd64 go1.99.0 X:none" > "$2"
`)
	check(t, os.Chmod(future, 0o777))

	for cause, each := range map[string]struct {
		assembler, arch, flag string
		status                int
	}{
		"riscv64": {toolchain.Assembler, "riscv64", "-e", 0},
		"go1.99":  {future, "amd64", "-e", 0},
		"-future": {toolchain.Assembler, "amd64", "-future", 2},
	} {
		output := filepath.Join(dir, cause+".o")
		got := asTool(toolchain, harness.Nine(), dir, target("linux", each.arch), each.assembler, each.flag, "-p", "p", "-o", output, "a.s")
		line, _, _ := strings.Cut(got.Stderr, "\n")
		if got.Status != each.status || !strings.Contains(line, cause) || !strings.HasSuffix(line, "using Go's assembler") {
			t.Errorf("%s: status %d\n%s", cause, got.Status, got.Stderr)
		}
		if each.status == 0 && !strings.HasPrefix(read(t, output), "go object linux "+each.arch) {
			t.Errorf("%s: no object", cause)
		}
	}
}
