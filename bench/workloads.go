package main

import (
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"nine/test/generate"
	"nine/test/harness"
)

const largeFile = 120_000 // Lines.

func workloads(toolchain *harness.Toolchain, dir string) []workload {
	env := []string{"GOOS=linux", "GOARCH=amd64"}
	var list []workload
	large := func(name string, call harness.Call) {
		list = append(list, workload{name: name, calls: []harness.Call{call}},
			workload{name: name + ", -gensymabis", calls: []harness.Call{call.With("-gensymabis")}})
	}

	if err := harness.DownloadModules(toolchain); err != nil {
		log.Print("no real modules: ", err)
	} else {
		calls := must(harness.Build{Toolchain: toolchain, Dir: harness.Modules(), Env: env, Packages: harness.ModulePackages}.Calls(filepath.Join(dir, "modules")))
		large("reedsolomon's galois_gen_amd64.s", callFor(calls, "galois_gen_amd64.s"))
		list = append(list, workload{name: "reedsolomon's galois_gen_amd64.s, -S", calls: []harness.Call{callFor(calls, "galois_gen_amd64.s").With("-S")}})
		list = append(list, workload{name: fmt.Sprintf("five modules, %d calls", len(calls)), calls: calls})
	}

	// Under vendor/, the few generated lines that Go gets wrong are warnings.
	generated := harness.Call{Toolchain: toolchain, Dir: filepath.Join(dir, "vendor", "p"), Env: env}
	for i, source := range amd64Sources(generated) {
		file := fmt.Sprintf("large%d.s", i)
		must(0, os.WriteFile(filepath.Join(generated.Dir, file), []byte(source.text), 0o666))
		large(source.name, generated.With("-p", "p", "-I", toolchain.Include(), file))
	}

	calls := must(harness.Build{Toolchain: toolchain, Dir: toolchain.Root, Env: env, Packages: []string{"std"}}.Calls(filepath.Join(dir, "std")))
	return append(list, workload{name: fmt.Sprintf("standard library, %d calls", len(calls)), calls: calls},
		workload{name: "the same, as -toolexec", calls: calls, toolexec: true})
}

func callFor(calls []harness.Call, file string) harness.Call {
	return calls[slices.IndexFunc(calls, func(call harness.Call) bool {
		return filepath.Base(call.Args[len(call.Args)-1]) == file && !slices.Contains(call.Args, "-gensymabis")
	})]
}

type source struct{ name, text string }

// repeat joins `count` pieces.
func repeat(count int, piece func(i int) string) string {
	var text strings.Builder
	for i := range count {
		text.WriteString(piece(i))
	}
	return text.String()
}

const roundMacros = `#define a AX
#define b BX
#define state(i) ((i&15)*8)(SI)
#define MIX(x, y, i, k) \
	ADDQ state(i), x; \
	LEAQ k(x)(y*2), y; \
	ROLQ $(i%63+1), x; \
	XORQ y, x
#define ROUND(i, k) MIX(a, b, i, k); MIX(b, CX, (i+1), k); MIX(CX, a, (i+2), k)
`

func amd64Sources(call harness.Call) []source {
	random := rand.New(rand.NewPCG(2, 7))
	lines := must(generate.AMD64Instructions(random, call, largeFile*5/4))
	function := func(body string) string { return "TEXT ·f(SB), 4, $0\n" + body + "\tRET\n" }
	return []source{
		{"all instructions at random, one function", function("\t" + strings.Join(lines, "\n\t") + "\n")},
		{"generated program: frames, branches, macros", generate.Program(random, generate.AMD64, lines[:len(lines)/2])},
		{"nested macros", roundMacros + function(repeat(largeFile/12, func(i int) string {
			return fmt.Sprintf("\tROUND(%d, %#x)\n", i, random.Int32())
		}))},
		{"20,000 small functions", repeat(largeFile/6, func(i int) string {
			return fmt.Sprintf("TEXT ·function%d(SB), 0, $%d-16\n\tMOVQ x+0(FP), AX\n\tADDQ $%d, AX\n\tMOVQ AX, ret+8(FP)\n\tRET\n\n", i, 8*(i%3), i)
		})},
		{"40,000 labels and branches", function(repeat(largeFile/3, func(i int) string {
			return fmt.Sprintf("label%d:\n\tCMPQ AX, $%d\n\tJNE label%d\n", i, i, max(0, min(i+random.IntN(60)-30, largeFile/3-1)))
		}))},
		{"DATA", repeat(largeFile, func(i int) string {
			return fmt.Sprintf("DATA ·table+%#x(SB)/8, $%#016x\n", 8*i, random.Uint64())
		}) + fmt.Sprintf("GLOBL ·table(SB), 8, $%d\n", 8*largeFile)},
		{"60,000 static variables", repeat(largeFile/2, func(i int) string {
			return fmt.Sprintf("DATA c%d<>(SB)/8, $%d\nGLOBL c%[1]d<>(SB), 24, $8\n", i, random.Int64())
		})},
		{"calls of 20,000 functions", function(repeat(largeFile, func(int) string {
			return fmt.Sprintf("\tCALL ·g%d(SB)\n", random.IntN(20_000))
		}))},
		{"100,000 #defines", repeat(100_000, func(i int) string { return fmt.Sprintf("#define K%d %[1]d\n", i) }) +
			function(repeat(20_000, func(int) string { return fmt.Sprintf("\tADDQ $K%d, AX\n", random.IntN(100_000)) }))},
		{"raw bytes with comments", function(repeat(largeFile, func(int) string {
			return fmt.Sprintf("\tLONG $%#08x; BYTE $%#02x // %s\n", random.Uint32(), random.IntN(256), lines[random.IntN(len(lines))])
		}))},
	}
}
