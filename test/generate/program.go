package generate

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// A Dialect holds the lines that differ between architectures.
type Dialect struct {
	Branches []string // Each is followed by a target.
	Frames   []int
	Filler   string // One short instruction.
	Constant string // A format that loads any constant.
	Idioms   []string
}

type program struct {
	Dialect
	random       *rand.Rand
	instructions []string
	out          strings.Builder
	macros       int
}

// Program arranges instructions into functions with varied flags, frames, branches, macros and data.
func Program(random *rand.Rand, dialect Dialect, instructions []string) string {
	p := program{Dialect: dialect, random: random, instructions: instructions}
	p.line(`#include "textflag.h"`)
	p.line(`#include "funcdata.h"`)
	p.line("#define TWICE(x) x; x")
	p.line("#define PAD8 TWICE(TWICE(TWICE(%s)))", dialect.Filler)
	for number := 0; len(p.instructions) > 0; number++ {
		p.function(number)
		if p.sometimes(3) {
			p.variable(number)
		}
	}
	return p.out.String()
}

func (p *program) line(format string, args ...any) { fmt.Fprintf(&p.out, format+"\n", args...) }

func (p *program) sometimes(oneIn int) bool { return p.random.IntN(oneIn) == 0 }

func (p *program) instruction() string {
	if len(p.instructions) == 0 {
		return p.Filler
	}
	next := p.instructions[0]
	p.instructions = p.instructions[1:]
	return next
}

func (p *program) function(number int) {
	flags := pick(p.random, "0", "0", "0", "NOSPLIT", "NOSPLIT|NOFRAME", "DUPOK|WRAPPER", "NEEDCTXT", "TOPFRAME|NOSPLIT", "REFLECTMETHOD")
	frame := pick(p.random, p.Frames...)
	if strings.Contains(flags, "NOFRAME") {
		frame = 0
	}
	name := fmt.Sprintf(pick(p.random, "·f%d", "·f%d", "f%d<>", "other∕pkg·f%d"), number)
	p.line("TEXT %s(SB), %s, $%d%s", name, flags, frame, pick(p.random, "", "-0", "-24"))
	if p.sometimes(4) {
		p.line("\tNO_LOCAL_POINTERS")
	}
	labels := 1 + p.random.IntN(12)
	for label := range labels {
		// Go's assembler can hang on a branch to a PCALIGN, so none is a target.
		p.line("label%d:\n\t%s", label, pick(p.random, p.instruction(), p.branch(labels), "NOP"))
		for range p.random.IntN(pick(p.random, 3, 12, 40)) {
			p.statement(labels)
		}
	}
	p.line("\t%s", pick(p.random, "RET", "RET", "RET", "RET ·g(SB)", "JMP label0", "RET\n\tNOP", "RET\n\tPCDATA $0, $3"))
}

func (p *program) branch(labels int) string {
	return fmt.Sprintf("%s label%d", pick(p.random, p.Branches...), p.random.IntN(labels))
}

func (p *program) statement(labels int) {
	switch p.random.IntN(40) {
	case 0, 1, 2, 3:
		p.line("\t%s", p.branch(labels))
	case 4, 5:
		p.line("\t%s", pick(p.random, p.Idioms...))
	case 6:
		p.line("\t%s 2(PC)\n\t%s\n\t%s", pick(p.random, p.Branches...), p.instruction(), p.instruction())
	case 7:
		p.line("\t%s", strings.Repeat("PAD8; ", p.random.IntN(16)))
	case 8:
		p.line("\t%s", pick(p.random, "RET", "NOP", "PCALIGN $16", "PCALIGN $64", "PCALIGNMAX $32, $12", "PCDATA $1, $0", "PCDATA $0, $-2", "PCDATA $3, $-1"))
	case 9:
		p.macro()
	case 10:
		p.line("\t"+p.Constant, "("+p.expression(3)+")")
	case 11:
		p.line("%s", pick(p.random, "", "// A comment.", "/* Three\n\nlines. */", strings.Repeat("\n", p.random.IntN(200))))
	default:
		p.line("\t%s", p.instruction())
	}
}

// macro defines one whose parameter is an instruction's last operand, and calls it.
func (p *program) macro() {
	p.macros++
	body, argument := p.instruction(), "0"
	if cut := strings.LastIndex(body, ", "); cut >= 0 && !strings.ContainsAny(body[cut:], ")]") {
		body, argument = body[:cut]+", last", body[cut+2:]
	}
	p.line("#define macro%d(last) \\\n\t%s; \\ // Continued.\n\t%s", p.macros, body, p.instruction())
	p.line("#%s macro%d\n\tmacro%[2]d(%s)\n#else\n\t%s\n#endif", pick(p.random, "ifdef", "ifdef", "ifndef"), p.macros, argument, p.instruction())
}

// expression keeps what it divides and shifts small, since Go refuses those with the top bit set.
func (p *program) expression(depth int) string {
	small := func() string {
		return fmt.Sprintf(pick(p.random, "%d", "%#x", "0%o", "%#b", "%O"), 1+p.random.IntN(60))
	}
	if depth == 0 {
		return pick(p.random, small(), "'a'", `'\n'`, "1_000", "0xffff_ffff", "0x8000000000000000", "'é'")
	}
	left, right := p.expression(depth-1), p.expression(depth-1)
	return pick(p.random,
		left+pick(p.random, "+", "-", "|", "^", "*", "&")+right,
		pick(p.random, "-", "~", "+")+"("+left+")",
		"(("+left+")&0xffffff"+pick(p.random, "/", "%", ">>", "<<")+small()+")")
}

func (p *program) variable(number int) {
	name := fmt.Sprintf(pick(p.random, "·v%d", "v%d<>"), number)
	entries := p.random.IntN(8)
	globl := fmt.Sprintf("GLOBL %s(SB), %s$%d", name, pick(p.random, "", "RODATA, ", "NOPTR, ", "RODATA|NOPTR|DUPOK, "), 16*entries+p.random.IntN(9))
	before := p.sometimes(3)
	if before {
		p.line("%s", globl)
	}
	for entry := range entries {
		p.line("DATA %s+%#x(SB)/%s", name, 16*entry, pick(p.random,
			"8, $("+p.expression(2)+")", "1, $-1", "2, $0xffff", "4, $1.5e3", "8, $0x1p-2", `12, $"a\tb\x00\u00e9"`, "8, $·global+4(SB)", "8, $table<>(SB)"))
	}
	if !before {
		p.line("%s", globl)
	}
}
