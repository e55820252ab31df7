package test

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"nine/test/harness"
)

// doubling defines M0 as `seed`, and each of M1 to M60 as twice the one before.
func doubling(seed, separator string) string {
	text := "#define M0 " + seed + "\n"
	for i := range 60 {
		text += fmt.Sprintf("#define M%d M%d%sM%d\n", i+1, i, separator, i)
	}
	return text
}

func TestRunawayInputIsRefused(t *testing.T) {
	t.Parallel()
	const text = "TEXT ·f(SB), $0\n"
	for name, source := range map[string]string{
		"a macro that names itself":   "#define A A\n" + text + "A\n",
		"macros that name each other": "#define A(x) B(x x)\n#define B(x) A(x x)\n" + text + "A(1)\n",
		"doubling instructions":       doubling("INCQ AX", ";") + text + "M60\n",
		"doubling functions' bytes":   doubling("BYTE $1; PCALIGN $2048", ";") + text + "M60\n",
		"doubling branches":           doubling("JNE 0(PC)", ";") + text + "M60\n",
		"doubling nothing":            doubling("", " ") + text + "M60\n",
		"doubling errors":             doubling("WRONG", ";") + text + "M60\n",
		"doubling an expression":      doubling("1", "+") + text + "MOVQ $M60, AX\n",
		"doubling arguments":          "#define D(x) x x\n" + text + strings.Repeat("D(", 60) + "1" + strings.Repeat(")", 60),
		"a file that includes itself": "#include \"a.s\"\n",
		"doubling includes":           "#include \"0.h\"\n",
		"an endless file":             "#include \"/dev/zero\"\n",
		"deep parentheses":            text + "MOVQ $" + strings.Repeat("(", 40_000) + "1" + strings.Repeat(")", 40_000) + ", AX\n",
		"many signs":                  text + "MOVQ $" + strings.Repeat("~", 90_000) + "1, AX\n",
		"data far into a symbol":      "DATA ·a+0x3ffffff0(SB)/8, $1\nGLOBL ·a(SB), 16, $0x40000000\n",
		"a huge symbol":               "GLOBL ·a(SB), 16, $(1<<40)\n",
		"a huge string":               "DATA ·a(SB)/1000000000, $\"a\"\n",
		"a huge frame":                "TEXT ·f(SB), $(1<<40)\n",
		"a huge table number":         text + "PCDATA $1000000000, $1\nFUNCDATA $1000000000, ·a(SB)\n",
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			for i := range 50 {
				write(t, filepath.Join(dir, fmt.Sprint(i, ".h")), strings.Repeat(fmt.Sprintf("#include \"%d.h\"\n", i+1), 2))
			}
			write(t, filepath.Join(dir, "50.h"), "")
			command := sourceCall(t, installed(t), dir, source).NineCommand("a.o")
			wantFailure(t, harness.Run(command), 1, ": error: ")
			usage := command.ProcessState.SysUsage().(*syscall.Rusage)
			t.Logf("%v, %d MB", command.ProcessState.UserTime()+command.ProcessState.SystemTime(), usage.Maxrss>>10)
			if usage.Maxrss > 1<<20 {
				t.Error("that is over a gigabyte")
			}
		})
	}
}

var sourcePieces = regexp.MustCompile(`[\pL\d_·∕]+|(?s:.)`)

// Whatever a damaged file is, nine ends in order, and any object that it makes is Go's.
func TestDamagedSource(t *testing.T) {
	t.Parallel()
	toolchain, dir := installed(t), vendored(t)
	rounds := 150
	if long() {
		rounds = 4000
	}
	random := rand.New(rand.NewPCG(9, 9))
	for _, path := range glob(t, "cases/*.s") {
		whole := sourcePieces.FindAllString(read(t, path), -1)
		for range rounds {
			pieces := append([]string(nil), whole...)
			at, other := random.IntN(len(pieces)), whole[random.IntN(len(whole))]
			pieces[at] = []string{"", other, other + pieces[at]}[random.IntN(3)]
			include, _ := filepath.Abs("cases")
			call := sourceCall(t, toolchain, dir, strings.Join(pieces, "")).With("-I", include)
			near := strings.Join(pieces[max(at-8, 0):min(at+8, len(pieces))], "")
			got := call.ByNine()
			if got.Status != 0 && (got.Status != 1 || !strings.Contains(got.Stderr, ": error: ") || strings.Contains(got.Stderr, "nine: error")) {
				t.Errorf("near %q: status %d\n%s", near, got.Status, harness.Head(got.Stderr))
			}
			if got.Status != 0 {
				continue
			}
			if want := call.ByGo(); want.Status == 0 && string(want.Object) != string(got.Object) {
				t.Errorf("near %q: %v", near, call.Compare())
			}
		}
	}
}
