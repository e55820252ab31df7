package harness

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// A Build is a run of go build.
type Build struct {
	Toolchain *Toolchain
	Dir       string
	Env       []string
	Flags     []string
	Packages  []string
}

// Modules is the folder whose go.mod pins the real modules.
func Modules() string { return filepath.Join(Root(), "test", "modules") }

// ModulePackages are the packages of those modules.
var ModulePackages = []string{
	"github.com/bytedance/sonic/...",
	"github.com/klauspost/compress/...",
	"github.com/klauspost/reedsolomon",
	"golang.org/x/crypto/...",
	"golang.org/x/sys/...",
}

// DownloadModules fetches the pinned modules if they are not in the cache.
func DownloadModules(toolchain *Toolchain) error {
	_, err := Output(toolchain.Go(Modules(), nil, "mod", "download"))
	return err
}

var shellWord = regexp.MustCompile(`"[^"]*"|\S+`)

// Calls gives every call that the build would make of the assembler, with `work` as its temporary
// folder. It reads them from the build's plan and compiles nothing, so a sweep over many systems is quick.
func (b Build) Calls(work string) ([]Call, error) {
	packages, err := b.load()
	if err != nil {
		return nil, err
	}
	args := slices.Concat([]string{"build", "-n", "-a"}, b.Flags, packages.withAssembly())
	plan, err := b.Toolchain.Go(b.Dir, b.Env, args...).CombinedOutput()
	if err != nil {
		return nil, fmt.Errorf("go %v: %w\n%s", args, err, Head(string(plan)))
	}

	var calls []Call
	for line := range strings.Lines(string(plan)) {
		_, words, isAssembler := strings.Cut(line, b.Toolchain.Assembler+" ")
		if !isAssembler {
			continue
		}
		args := shellWord.FindAllString(strings.ReplaceAll(words, "$WORK", work), -1)
		for i := range args {
			args[i] = strings.Trim(args[i], `"`)
		}
		call, err := b.prepare(args, packages)
		if err != nil {
			return nil, err
		}
		if packages.byPath[args[1]].DepOnly {
			continue
		}
		calls = append(calls, call)
	}
	return calls, nil
}

// prepare writes the go_asm.h that the call would find: an empty one before the package is compiled.
func (b Build) prepare(args []string, packages *packageSet) (Call, error) {
	pkg := packages.byPath[args[slices.Index(args, "-p")+1]]
	output, include := slices.Index(args, "-o"), slices.Index(args, "-I")+1
	header := ""
	if slices.Contains(args, "-gensymabis") {
		args[include] = filepath.Join(args[include], "empty")
	} else {
		header = packages.header(pkg)
	}
	err := os.MkdirAll(args[include], 0o777)
	if err == nil {
		err = os.WriteFile(filepath.Join(args[include], "go_asm.h"), []byte(header), 0o666)
	}
	return Call{b.Toolchain, pkg.Dir, b.Env, slices.Delete(args, output, output+2)}, err
}
