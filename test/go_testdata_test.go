package test

import (
	"path/filepath"
	"strings"
	"testing"

	"nine/test/harness"
)

func testDataCall(toolchain *harness.Toolchain, arch, path string) harness.Call {
	return harness.Call{
		Toolchain: toolchain, Dir: filepath.Dir(path), Env: target("linux", arch),
		Args: []string{"-p", "p", "-I", toolchain.Include(), path},
	}
}

func TestGoEncoderData(t *testing.T) {
	forEachRelease(t, func(t *testing.T, toolchain *harness.Toolchain) {
		paths := glob(t, toolchain.TestData("avx512enc/*.s"))
		for _, path := range append(paths, glob(t, toolchain.TestData("amd64enc*.s"))...) {
			if err := testDataCall(toolchain, "amd64", path).CompareListed("-S"); err != nil {
				t.Error(err)
			}
		}
	})
}

// amd64.s is for Go's parser, and has a few lines that its own assembler refuses.
func TestGoParserData(t *testing.T) {
	forEachRelease(t, func(t *testing.T, toolchain *harness.Toolchain) {
		source := strings.ReplaceAll(read(t, toolchain.TestData("amd64.s")), "../../../../../runtime/", "")
		source = strings.ReplaceAll(source, "bar<>+4(SB)(R11*4)", "bar<>+4(SB)")
		check(t, sourceCall(t, toolchain, vendored(t), source).CompareListed("-S"))
	})
}

// Exactly the lines that Go's test data marks must be refused.
func TestGoErrorData(t *testing.T) {
	forEachRelease(t, func(t *testing.T, toolchain *harness.Toolchain) {
		for name, flag := range map[string]string{"amd64error.s": "-shared=false", "amd64dynlinkerror.s": "-dynlink"} {
			path := toolchain.TestData(name)
			result := testDataCall(toolchain, "amd64", path).With("-e", flag).ByNine()
			if result.Status != 1 {
				t.Errorf("%s: status %d", name, result.Status)
			}
			refused := linesNamed(nineErrorLine, result.Stderr)
			for i, line := range strings.Split(read(t, path), "\n") {
				code, comment, _ := strings.Cut(line, "//")
				if marked := strings.TrimSpace(code) != "" && strings.Contains(comment, "ERROR"); marked != refused[i+1] {
					t.Errorf("%s:%d: refused is %v: %s", name, i+1, refused[i+1], line)
				}
			}
		}
	})
}
