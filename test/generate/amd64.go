// Package generate makes random assembly from a seed. Its instructions are those of the
// installed Go's own test data, with other operands.
package generate

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"nine/test/harness"
)

// What the body of a generated function must not hold: its frame and branches are made apart.
var notAnInstruction = regexp.MustCompile(`^(TEXT|DATA|GLOBL|RET\b|J|CALL|LOOP|XBEGIN|PUSH|POP[WQF]|ADJSP|#|\w+:)`)

// AMD64Templates gives the instructions in the toolchain's encoder test data.
func AMD64Templates(toolchain *harness.Toolchain) ([]string, error) {
	paths, _ := filepath.Glob(toolchain.TestData("amd64enc*.s"))
	vector, _ := filepath.Glob(toolchain.TestData("avx512enc/*.s"))
	return readTemplates(append(paths, vector...), notAnInstruction)
}

func readTemplates(paths []string, unwanted *regexp.Regexp) ([]string, error) {
	var lines []string
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		for line := range strings.Lines(string(text)) {
			line, _, _ = strings.Cut(line, "//")
			if line = strings.Join(strings.Fields(line), " "); line != "" && !unwanted.MatchString(line) {
				lines = append(lines, line)
			}
		}
	}
	return lines, nil
}

var (
	generalRegisters = strings.Fields("AX CX DX BX SP BP SI DI R8 R9 R10 R11 R12 R13 R14 R15")
	byteRegisters    = strings.Fields("AL CL DL BL BPB SIB DIB R8B R11B R15B AH CH DH BH AX CX SI DI R9")
	amd64Operand     = regexp.MustCompile(`\$-?\w+|-?\w*(\(\w+\))?\(\w+\*\d\)|-?\w*\(\w+\)|\[.*\]|\w+`)
	vectorRegister   = regexp.MustCompile(`^([XYZ])(\d+)$`)
	vectorIndex      = regexp.MustCompile(`\(([XYZ]\d+)\*`)
)

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

// nearPowerOfTwo favours the values at which an encoding changes size.
func nearPowerOfTwo(random *rand.Rand, bits int) int64 {
	return pick[int64](random, 1, -1) * (1<<random.IntN(bits+1) + pick[int64](random, 0, 0, -1, 1, -8, 8, -64, 64))
}

// VaryAMD64 gives an instruction other operands of the same kinds. The result need not be valid.
func VaryAMD64(random *rand.Rand, template string) string {
	mnemonic, operands, _ := strings.Cut(template, " ")
	return strings.TrimSpace(mnemonic + " " + amd64Operand.ReplaceAllStringFunc(operands, func(operand string) string {
		if random.IntN(4) == 0 {
			return operand
		}
		return varyOperand(random, operand)
	}))
}

func varyOperand(random *rand.Rand, operand string) string {
	switch vector := vectorRegister.FindStringSubmatch(operand); {
	case vector != nil:
		number, _ := strconv.Atoi(vector[2])
		return fmt.Sprint(vector[1], random.IntN(pick(random, 16, 16, 16+number/16*16, 32)))
	case operand[0] == '$':
		return fmt.Sprint("$", pick(random, int64(random.IntN(256)), nearPowerOfTwo(random, 8), nearPowerOfTwo(random, 33)))
	case strings.Contains(operand, "("):
		return varyAddress(random, operand)
	case len(operand) == 2 && strings.ContainsRune("KMF", rune(operand[0])) && operand[1] <= '7':
		return fmt.Sprint(operand[:1], random.IntN(8))
	case slices.Contains(generalRegisters, operand):
		// Go's assembler takes a byte of SP in its first pass, and refuses it in a second.
		return strings.Replace(pick(random, generalRegisters...), "SP", "AX", 1)
	case slices.Contains(byteRegisters, operand):
		return pick(random, byteRegisters...)
	}
	return operand
}

func varyAddress(random *rand.Rand, operand string) string {
	offset := pick(random, "", fmt.Sprint(nearPowerOfTwo(random, 14)), fmt.Sprint(nearPowerOfTwo(random, 30)))
	base := "(" + pick(random, generalRegisters...) + ")"
	scaled := func(index string) string { return fmt.Sprintf("(%s*%d)", index, 1<<random.IntN(4)) }
	if vector := vectorIndex.FindStringSubmatch(operand); vector != nil {
		return offset + pick(random, base, base, "") + scaled(varyOperand(random, vector[1]))
	}
	index := scaled(pick(random, generalRegisters...))
	slot := 8 * random.IntN(40)
	return pick(random,
		offset+base, offset+base, offset+base, offset+base+index, offset+base+index, offset+index,
		fmt.Sprintf("x+%d(FP)", slot), fmt.Sprintf("y-%d(SP)%s", slot, pick(random, "", index)),
		fmt.Sprintf("%s+%d(SB)", pick(random, "table<>", "·global", "runtime·x86HasFMA"), slot))
}

// AMD64Instructions gives about `count` varied instructions, all of which Go's assembler accepts.
func AMD64Instructions(random *rand.Rand, call harness.Call, count int) ([]string, error) {
	templates, err := AMD64Templates(call.Toolchain)
	if err != nil {
		return nil, err
	}
	lines := make([]string, count)
	for i := range lines {
		lines[i] = VaryAMD64(random, pick(random, templates...))
	}
	lines, _, err = call.SortByGo(lines)
	return lines, err
}

// AMD64 is what a generated program needs to know of the architecture.
var AMD64 = Dialect{
	Branches: strings.Fields("JMP JMP JMP JEQ JNE JLT JGE JHI JLS JCS JCC JMI JPL JOS JOC JPS JPC JLE JGT JA JB JZ JNZ XBEGIN"),
	Frames:   []int{0, 0, 0, 8, 16, 104, 112, 120, 128, 136, 1024, 4080, 4088, 4096, 70000},
	Filler:   "BYTE $0x90",
	Constant: "MOVQ $%s, AX",
	Idioms: []string{
		"ADDB $1, AX", "CMPB AX, $0", "TESTB $1, AX", "MOVQ $·global+8(SB), CX", "MOVL $y-8(SP), DX", "LEAQ table<>(SB), SI",
		"MOVSD $1.5, X1", "MOVSS $(-0.25), X2", "MOVSD $0.0, X9", "ADDSD $1e100, X3", "MOVQ (TLS), R14",
		"MOVQ TLS, CX; MOVQ 0(CX)(TLS*1), AX", "PUSHQ AX; MOVQ x+8(FP), AX; POPQ y-8(SP)", "PUSHFQ; POPFQ",
		"ADJSP $128; MOVQ x+0(FP), BX; ADJSP $-128", "LOCK; XADDL AX, (BX)", "REP; MOVSQ", "QUAD $0x0102030405060708",
		"CALL ·g(SB)", "CALL AX", "CALL (R9)", "CALL runtime·panicBounds(SB)", "JMP ·g(SB)", "JMP BX", "SUBQ $8, SP",
	},
}
