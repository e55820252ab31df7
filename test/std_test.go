package test

import (
	"slices"
	"strings"
	"testing"

	"nine/test/harness"
)

// compareBuild holds every assembler call of a build, and its listing, to Go's.
func compareBuild(t *testing.T, build harness.Build) {
	calls, err := build.Calls(t.TempDir())
	check(t, err)
	if len(calls) == 0 {
		t.Fatal("the build has no assembly")
	}
	for _, call := range calls {
		err := call.CompareListed("-S")
		// Go 1.26's own library has two calls through memory, which no retpoline can serve.
		if err != nil && strings.Contains(call.ByGo().Stderr, "non-retpoline-compatible") {
			wantFailure(t, call.ByNine(), 1, "must go through a register")
		} else if err != nil {
			t.Error(err)
		}
	}
	t.Logf("%d calls", len(calls))
}

func TestStandardLibrary(t *testing.T) {
	type variant struct{ env, flags []string }
	variants := []variant{
		{target("linux", "amd64"), []string{"-buildmode=pie"}},
		{target("linux", "amd64"), []string{"-asmflags=all=-dynlink"}},
		{target("linux", "amd64"), []string{"-trimpath", "-asmflags=all=-dynlink -linkshared -D=GOBUILDMODE_shared=1"}},
		{append(target("linux", "amd64"), "GOAMD64=v3", "GOEXPERIMENT=nodwarf5"), []string{"-asmflags=all=-spectre=ret"}},
	}
	for _, system := range amd64Systems {
		variants = append(variants, variant{env: target(system, "amd64")})
	}
	forEachRelease(t, func(t *testing.T, toolchain *harness.Toolchain) {
		for _, each := range variants {
			t.Run(strings.Join(slices.Concat(each.env, each.flags), ","), func(t *testing.T) {
				t.Parallel()
				compareBuild(t, harness.Build{Toolchain: toolchain, Dir: toolchain.Root, Env: each.env, Flags: each.flags, Packages: []string{"std"}})
			})
		}
	})
}

func TestModules(t *testing.T) {
	forEachRelease(t, func(t *testing.T, toolchain *harness.Toolchain) {
		if err := harness.DownloadModules(toolchain); err != nil {
			t.Skipf("the modules cannot be downloaded: %v", err)
		}
		for _, system := range []string{"linux", "darwin", "windows"} {
			t.Run(system, func(t *testing.T) {
				t.Parallel()
				compareBuild(t, harness.Build{Toolchain: toolchain, Dir: harness.Modules(), Env: target(system, "amd64"), Packages: harness.ModulePackages})
			})
		}
	})
}
