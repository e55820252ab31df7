package test

import (
	"flag"
	"path/filepath"
	"strings"
	"testing"

	"nine/test/harness"
)

var update = flag.Bool("update", false, "rewrite the expected messages in diagnostics/")

// Each file in diagnostics/ is refused with the text of the .txt file beside it.
func TestDiagnostics(t *testing.T) {
	t.Parallel()
	toolchain := installed(t)
	for _, path := range glob(t, "diagnostics/*.s") {
		t.Run(filepath.Base(path), func(t *testing.T) {
			got := harness.Call{
				Toolchain: toolchain, Dir: "diagnostics", Env: target("linux", "amd64"),
				Args: []string{"-e", "-p", "p", "-I", toolchain.Include(), filepath.Base(path)},
			}.ByNine()
			if got.Status != 1 || got.Object != nil {
				t.Errorf("status %d, and an object of %d bytes", got.Status, len(got.Object))
			}
			expected := strings.TrimSuffix(path, ".s") + ".txt"
			if *update {
				write(t, expected, got.Stderr)
			}
			if want := read(t, expected); got.Stderr != want {
				t.Error(harness.FirstDifference(want, got.Stderr))
			}
		})
	}
}

const maskedWrongly = "TEXT ·f(SB), $0\n\tANDQ $0xffffffff, AX\n\tRET\n"

func TestOthersCodeGetsGoBytesAndWarnings(t *testing.T) {
	t.Parallel()
	toolchain := installed(t)
	call := sourceCall(t, toolchain, vendored(t), read(t, "diagnostics/miscompiled.s"))
	check(t, call.Compare())
	if text := call.With("-e").ByNine().Stderr; !strings.Contains(text, "warning:") || strings.Contains(text, "error:") {
		t.Errorf("under vendor/:\n%s", text)
	}

	cache := t.TempDir()
	call = sourceCall(t, toolchain, filepath.Join(cache, "example.com", "p@v1.0.0"), maskedWrongly)
	wantFailure(t, call.ByNine(), 1, "sign-extends")
	call.Env = append(call.Env, "GOMODCACHE="+cache)
	check(t, call.Compare())

	own := vendored(t)
	write(t, filepath.Join(own, "go.mod"), "module p\n")
	wantFailure(t, sourceCall(t, toolchain, own, maskedWrongly).ByNine(), 1, "sign-extends")
}

func TestErrorsStopAtTenUnlessAsked(t *testing.T) {
	t.Parallel()
	call := sourceCall(t, installed(t), t.TempDir(), "TEXT ·f(SB), $0\n"+strings.Repeat("\tWRONG\n", 25))
	for want, each := range map[int]harness.Call{10: call, 25: call.With("-e")} {
		if got := len(linesNamed(nineErrorLine, each.ByNine().Stderr)); got != want {
			t.Errorf("%v\n%d errors, want %d", each, got, want)
		}
	}
}

func TestSourceCannotControlTheTerminal(t *testing.T) {
	t.Parallel()
	got := sourceCall(t, installed(t), t.TempDir(), "WRONG // \x1b[2J\n").ByNine()
	if got.Status != 1 || strings.Contains(got.Stderr, "\x1b") {
		t.Errorf("status %d: %q", got.Status, got.Stderr)
	}
}
