package test

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"nine/test/generate"
	"nine/test/harness"
)

// An operand of each kind that some form tells apart.
var amd64Operands = strings.Fields(`$0 $1 $3 $100 $200 $-1 $-200 $70000 $0x80000000 $0x100000000 AL CL R9B SIB AH AX CX BX SI R9
	F0 F1 F5 M3 K0 K3 X0 X9 X20 Y9 Y20 Z20 [X4-X7] [Z4-Z7] 128(R9) 8(AX)(X5*2) (AX)(X21*2) (AX)(Y5*2) (AX)(Y21*2) 8(AX)(Z5*2)`)

var amd64SystemOperands = strings.Fields(`SP SPB BPB ES CS SS DS FS GS CR0 CR1 CR3 CR8 DR0 DR1 DR2 DR7 GDTR IDTR LDTR MSW TASK 8(FS) $x+8(FP) $1.5`)

var amd64Suffixes = strings.Fields(`.Z .BCST .BCST.Z .SAE .SAE.Z .RN_SAE .RD_SAE .RU_SAE.Z .RZ_SAE`)

func goMnemonics(t *testing.T, toolchain *harness.Toolchain) []string {
	var names []string
	listed := read(t, filepath.Join(toolchain.Root, "src/cmd/internal/obj/x86/anames.go"))
	for _, match := range regexp.MustCompile(`"([A-Z]\w+)"`).FindAllStringSubmatch(listed, -1) {
		// Branches and ADJSP have tests of their own. Go has the last two names, and no form for them.
		if !regexp.MustCompile(`^(J|LOOP|XBEGIN|ADJSP|LAST|FLDENV)`).MatchString(match[1]) {
			names = append(names, match[1])
		}
	}
	return names
}

// candidateLines tries every mnemonic with every one or two operands, and varies each longer
// form of Go's test data in one place at a time.
func candidateLines(t *testing.T, toolchain *harness.Toolchain) []string {
	var lines []string
	for _, name := range goMnemonics(t, toolchain) {
		operands := amd64Operands
		if regexp.MustCompile(`^(MOV[BWLQ]|PUSH.|POP.|ADD.|NOP.|SET..|ADDSD|FMOVD)$`).MatchString(name) {
			operands = slices.Concat(operands, amd64SystemOperands)
		}
		lines = append(lines, name)
		for _, first := range operands {
			lines = append(lines, name+" "+first)
			// Go's test data has each form of AVX, which the variations below start from.
			for _, second := range operands {
				if name[0] != 'V' || long() {
					lines = append(lines, name+" "+first+", "+second)
				}
			}
		}
	}

	templates, err := generate.AMD64Templates(toolchain)
	check(t, err)
	shapes := map[string]bool{}
	unimportant := regexp.MustCompile(`-?\w*\(.*\)|\b(R\d+|[A-D]X|[SD]I|[SB]P)\b|\b([XYZKM])\d+|\$-?\w+`)
	for _, template := range append(templates, "SHLQ $1, AX, BX", "SHRW CX, AX, (BX)", "IMUL3W $1, AX, BX", "MOVL AX, BX") {
		name, rest, _ := strings.Cut(template, " ")
		name, _, _ = strings.Cut(name, ".")
		shape := name + unimportant.ReplaceAllStringFunc(rest, func(operand string) string {
			if strings.Contains(operand, "(") {
				return "m"
			}
			return strings.Trim(operand[:1], "ABCDRS")
		})
		if rest == "" || shapes[shape] {
			continue
		}
		shapes[shape] = true
		lines = append(lines, variations(name, strings.Split(rest, ", "))...)
	}
	return lines
}

func variations(name string, operands []string) []string {
	var lines []string
	add := func(mnemonic string, operands []string) {
		lines = append(lines, mnemonic+" "+strings.Join(operands, ", "))
	}
	last := len(operands) - 1
	lists := [][]string{operands, slices.Insert(slices.Clone(operands), last, "K2")}
	for i := range operands {
		lists = append(lists, slices.Delete(slices.Clone(operands), i, i+1))
		for _, other := range amd64Operands {
			add(name, slices.Replace(slices.Clone(operands), i, i+1, other))
		}
	}
	for _, list := range lists {
		add(name, list)
		for _, suffix := range amd64Suffixes {
			add(name+suffix, list)
		}
	}
	return lines
}

// What Go's assembler accepts and nine refuses even in other people's code, since the bytes are
// no instruction or an unrelated one.
var meaningless = regexp.MustCompile(`^(` + strings.Join([]string{
	`(BOUNDW|POPAW|PUSHAW|POPL|PUSHL)\b|(PUSH|POP)W [ECSD]S$`,                           // Not in 64-bit mode.
	`(CMPXCHG(8|16)B|INVLPG|XRSTORS?(64)?) \w+$|(INVPCID|MOVNT\w+|MOV[HL]PD) \w+, \w+$`, // A register for memory.
	`(P|CVTPL2P)\w+ (\$\w+, )?([A-D]X|SI|R9), [MX]\d$|P(INSR|EXTR)[BDQ] .*M3`,           // One bank's register for another's.
	`F(COMD|UCOM)PP F0, F[05]`,               // These take only F1.
	`(MOVQ|SH[LR].)\.|SH[LR]. .*K2|.*, SPB$`, // A suffix or an operand that is ignored.
}, "|") + `)`)

// nine must accept exactly what Go accepts, and make the same bytes of it.
func TestEveryForm(t *testing.T) {
	forEachRelease(t, func(t *testing.T, toolchain *harness.Toolchain) {
		lines := candidateLines(t, toolchain)
		if !long() && toolchain != installed(t) {
			lines = slices.DeleteFunc(lines, func(line string) bool { return !strings.HasPrefix(line, "MOV") })
		}
		for chunk := range slices.Chunk(lines, 50_000) {
			t.Run("", func(t *testing.T) {
				t.Parallel()
				compareVerdicts(t, harness.Call{Toolchain: toolchain, Dir: vendored(t), Env: target("linux", "amd64")}, chunk, meaningless)
			})
		}
	})
}

func compareVerdicts(t *testing.T, call harness.Call, lines []string, excused *regexp.Regexp) {
	byNine, refused, err := call.SortByNine(lines)
	check(t, err)
	accepted, err := call.OnLines(byNine)
	check(t, err)
	if err := accepted.CompareListed("-S"); err != nil {
		t.Error(err)
	}
	onlyByGo, _, err := call.SortByGo(refused)
	check(t, err)
	for _, line := range onlyByGo {
		if !excused.MatchString(line) {
			t.Error("only Go accepts", line)
		}
	}
}
