package test

import (
	"path/filepath"
	"strings"
	"testing"

	"nine/test/harness"
)

// The files in cases/ use the corners of the language that real code and the generator leave out.
func caseCall(t *testing.T, toolchain *harness.Toolchain, system string, args ...string) harness.Call {
	dir, err := filepath.Abs("cases")
	check(t, err)
	return harness.Call{Toolchain: toolchain, Dir: dir, Env: target(system, "amd64"), Args: args}.With("-p", "p", "-I", toolchain.Include())
}

func caseNames(t *testing.T) []string {
	names := glob(t, "cases/*.s")
	for i, path := range names {
		names[i] = filepath.Base(path)
	}
	return names
}

func TestCasesOnEverySystem(t *testing.T) {
	forEachRelease(t, func(t *testing.T, toolchain *harness.Toolchain) {
		for _, system := range amd64Systems {
			for _, name := range caseNames(t) {
				call := caseCall(t, toolchain, system, name)
				check(t, call.CompareListed("-S"))
				check(t, call.With("-shared").Compare())
			}
		}
	})
}

func TestCasesWithEachFlag(t *testing.T) {
	forEachRelease(t, func(t *testing.T, toolchain *harness.Toolchain) {
		here := caseCall(t, toolchain, "linux").Dir
		for _, flags := range [][]string{
			{"-gensymabis"}, {"-S=2"}, {"-S", "-S", "-S"}, {"-e"}, {"-dynlink"}, {"-dynlink", "-linkshared"},
			{"-spectre=all"}, {"-d=maymorestack=runtime.mayMoreStackPreempt"}, {"-D", "UNUSED", "--D=OTHER=1+2"},
			{"-trimpath", here}, {"-trimpath=/nowhere=>x;" + here + "=>example.com/p"},
			{"-p", "runtime"}, {"-p", "main"}, {"-p", "example.com/a.b/c.d"}, {"-p", "crypto/internal/fips140/sha3"},
		} {
			for _, name := range caseNames(t) {
				if err := caseCall(t, toolchain, "linux", append(flags, name)...).Compare(); err != nil {
					t.Error(err)
				}
			}
		}
	})
}

func TestSeveralFilesMakeOneObject(t *testing.T) {
	forEachRelease(t, func(t *testing.T, toolchain *harness.Toolchain) {
		call := caseCall(t, toolchain, "linux", "constants.s", "symbols.s", "preprocessor.s", "frames.s")
		check(t, call.CompareListed("-S"))
		check(t, call.With("-gensymabis").Compare())
	})
}

func TestHowAFileIsSavedChangesNothing(t *testing.T) {
	t.Parallel()
	crlf := func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") }
	mark := func(text string) string { return "\ufeff" + text }
	cut := func(text string) string { return strings.TrimRight(text, "\r\n") }
	all := func(text string) string { return mark(cut(crlf(text))) }

	dir := t.TempDir()
	call := caseCall(t, installed(t), "linux", caseNames(t)...)
	call.Dir = dir
	save := func(change func(string) string) {
		for _, path := range append(glob(t, "cases/*.s"), glob(t, "cases/include/*")...) {
			write(t, filepath.Join(dir, strings.TrimPrefix(path, "cases/")), change(read(t, path)))
		}
	}
	for _, each := range []harness.Call{call, call.With("-gensymabis")} {
		save(func(text string) string { return text })
		want := each.ByGo()
		for name, change := range map[string]func(string) string{"CRLF": crlf, "a byte-order mark": mark, "no last newline": cut, "all three": all} {
			save(change)
			if got := each.ByNine(); got.Status != 0 || got.Stderr != "" || string(got.Object) != string(want.Object) {
				t.Errorf("%v\nthe result differs with %s\n%s", each, name, got.Stderr)
			}
		}
	}
}
