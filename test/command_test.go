package test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"nine/test/harness"
)

func TestWrongUsage(t *testing.T) {
	t.Parallel()
	call := sourceCall(t, installed(t), t.TempDir(), smallFunction)
	wantFailure(t, call.With("-wrong").ByNine(), 2, "-wrong")
	wantFailure(t, call.With("-spectre=wrong").ByNine(), 2, "-spectre=wrong")
	wantFailure(t, harness.Run(call.NineCommand("a.s")), 2, "overwrite the source")
	wantFailure(t, harness.Run(call.NineCommand("no/a.o")), 1, "cannot write no/a.o")
	wantFailure(t, harness.Run(exec.Command(harness.Nine(), "wrong")), 2, "unknown command wrong")
	call.Args = nil
	wantFailure(t, call.ByNine(), 2, "no file")
	wantFailure(t, call.With("missing.s").ByNine(), 1, "missing.s")
	call.Env = target("linux", "riscv64")
	wantFailure(t, call.With("a.s").ByNine(), 1, "riscv64")
}

func TestEveryFlagOfGoIsKnown(t *testing.T) {
	forEachRelease(t, func(t *testing.T, toolchain *harness.Toolchain) {
		call := harness.Call{Toolchain: toolchain, Env: target("linux", "amd64"), Args: []string{"-h"}}
		help, count := call.ByNine().Stdout, 0
		for line := range strings.Lines(call.ByGo().Stderr) {
			if strings.HasPrefix(line, "  -") {
				count++
				if name := strings.Fields(line)[0]; !slices.Contains(strings.Fields(help), name) {
					t.Errorf("nine lacks %s", name)
				}
			}
		}
		if count == 0 {
			t.Error("Go's help lists no flags")
		}
	})
}

func TestDefaultOutputIsInTheWorkingFolder(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	command := exec.Command(harness.Nine(), "asm", "-p", "p", write(t, filepath.Join(dir, "source", "b.s"), smallFunction))
	command.Dir, command.Env = dir, append(installed(t).Env(target("linux", "amd64")...), "GOROOT=")
	_, err := harness.Output(command)
	check(t, err)
	if !strings.HasPrefix(read(t, filepath.Join(dir, "b.o")), "go object linux amd64") {
		t.Error("b.o is no object")
	}
}

func TestResponseFiles(t *testing.T) {
	forEachRelease(t, func(t *testing.T, toolchain *harness.Toolchain) {
		dir := t.TempDir()
		call := sourceCall(t, toolchain, dir, "TEXT ·f(SB), $0\n\tMOVQ $VALUE, AX\n\tRET\n")
		define := "VALUE=1 + 2"
		if !strings.HasPrefix(toolchain.Version, "go1.26") {
			define = `"` + define + `"`
		}
		write(t, filepath.Join(dir, "inner"), "-D\r\n"+define+"\r\n")
		write(t, filepath.Join(dir, "outer"), "-S\n@inner\n")
		check(t, call.With("@outer").Compare())
		write(t, filepath.Join(dir, "inner"), "@outer\n")
		wantFailure(t, call.With("@outer").ByNine(), 2, "response files")
	})
}

func TestFailureKeepsTheEarlierOutput(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	output := write(t, filepath.Join(dir, "a.o"), "earlier")
	wantFailure(t, harness.Run(sourceCall(t, installed(t), dir, smallFunction+"WRONG\n").NineCommand(output)), 1, "WRONG")
	if files := glob(t, filepath.Join(dir, "*")); read(t, output) != "earlier" || len(files) != 2 {
		t.Errorf("a.o holds %q, among %v", read(t, output), files)
	}
}

func TestOutputThatIsNoRegularFileIsWrittenTo(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	pipe, link := filepath.Join(dir, "pipe"), filepath.Join(dir, "link")
	check(t, syscall.Mkfifo(pipe, 0o666))
	check(t, os.Symlink(write(t, filepath.Join(dir, "target"), "earlier"), link))
	reader, err := os.OpenFile(pipe, os.O_RDWR, 0)
	check(t, err)
	defer reader.Close()

	var want string
	for _, source := range []string{"WRONG\n", smallFunction} {
		call := sourceCall(t, installed(t), dir, source)
		want = string(call.ByGo().Object)
		for path, kind := range map[string]os.FileMode{pipe: os.ModeNamedPipe, link: os.ModeSymlink} {
			harness.Run(call.NineCommand(path))
			if info, err := os.Lstat(path); err != nil || info.Mode().Type() != kind {
				t.Fatalf("%s was removed or replaced", path)
			}
		}
	}
	_, err = reader.WriteString("end") // So that the read returns even if nine wrote nothing.
	check(t, err)
	piped := make([]byte, 1<<16)
	count, err := reader.Read(piped)
	check(t, err)
	if string(piped[:count]) != want+"end" || read(t, link) != want {
		t.Error("the object did not arrive")
	}
}

func TestUnwritableCacheIsNoError(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	call := sourceCall(t, installed(t), dir, smallFunction)
	call.Env = append(call.Env, "XDG_CACHE_HOME="+filepath.Join(dir, "a.s"))
	check(t, call.Compare())
}
