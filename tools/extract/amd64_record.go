package main

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// An x86Record is one of LLVM's instructions. It has one for each way to use a form:
// register or memory, masked or not, broadcast, rounded.
type x86Record struct {
	Name                                          string `json:"!name"`
	AsmString, Constraints                        string
	Form, OpEnc, OpMap, OpPrefix, OpSize, AdSize  def
	ImmT, ExplicitOpPrefix                        def
	Opcode                                        []int
	DisplacementScale                             []int `json:"CD8_Scale"`
	InOperandList, OutOperandList                 dag
	Predicates                                    []def
	IsPseudo, IsCodeGenOnly, IsAsmParserOnly      int
	ForceDisassemble                              int
	W                                             int `json:"hasREX_W"`
	L                                             int `json:"hasVEX_L"`
	L2                                            int `json:"hasEVEX_L2"`
	UsesVVVV                                      int `json:"hasVEX_4V"`
	Masked                                        int `json:"hasEVEX_K"`
	Zeroing                                       int `json:"hasEVEX_Z"`
	BroadcastOrSAE                                int `json:"hasEVEX_B"`
	Rounding                                      int `json:"hasEVEX_RC"`
	HasLockPrefix, HasREPPrefix, HasNoTrackPrefix int
}

// Left out: 32-bit mode, APX, and the extensions that AMD has withdrawn.
var unwantedPredicates = []string{
	"Not64BitMode", "In32BitMode", "In16BitMode", "HasEGPR", "HasNDD", "HasCF", "HasFMA4", "HasXOP", "HasTBM",
}

var unwantedForms = []string{"Pseudo", "RawFrmMemOffs", "RawFrmImm8", "RawFrmImm16"}

func (r *x86Record) wanted() bool {
	for _, predicate := range r.Predicates {
		if slices.Contains(unwantedPredicates, predicate.Name) {
			return false
		}
	}
	internal := r.IsPseudo == 1 || r.IsAsmParserOnly == 1 || r.IsCodeGenOnly == 1 && r.ForceDisassemble == 0
	prefixed := r.HasLockPrefix+r.HasREPPrefix+r.HasNoTrackPrefix > 0
	apx := r.OpMap.Name == "T_MAP4" || strings.Contains(r.Name, "_EVEX") || strings.HasSuffix(r.Name, "_NF") ||
		r.ExplicitOpPrefix.Name == "ExplicitREX2"
	withdrawn := r.OpEnc.Name == "EncXOP" || r.OpMap.Name == "ThreeDNow"
	shortBranch := r.ImmT.Name == "Imm16PCRel"
	return !internal && !prefixed && !apx && !withdrawn && !shortBranch && r.AsmString != "" &&
		r.AdSize.Name != "AdSize16" && !slices.Contains(unwantedForms, r.Form.Name)
}

// An x86Operand is a register, memory or both; an immediate counts as a register here.
type x86Operand struct {
	register, memory string
	field, access    byte
}

var x86Registers = map[string]string{
	"GR8": "r8", "GR16": "r16", "GR32": "r32", "GR64": "r64", "GR32orGR64": "r32", "GR16orGR32orGR64": "r16",
	"VR64": "mm", "VR128": "xmm", "VR128X": "xmm", "FR16X": "xmm", "FR32": "xmm", "FR32X": "xmm",
	"FR64": "xmm", "FR64X": "xmm", "VR256": "ymm", "VR256X": "ymm", "VR512": "zmm", "RSTi": "sti",
	"TILE": "tmm", "SEGMENT_REG": "sreg", "CONTROL_REG": "cr", "DEBUG_REG": "dr",
}

var x86Memory = map[string]string{
	"shmem": "m16", "ssmem": "m32", "sdmem": "m64", "opaquemem": "m", "anymem": "m", "sibmem": "sib",
}

var x86Immediates = map[string]string{
	"Imm8": "imm8", "Imm16": "imm16", "Imm32": "imm32", "Imm32S": "simm32", "Imm64": "imm64",
	"Imm8PCRel": "rel8", "Imm32PCRel": "rel32",
}

var (
	sizedMemory  = regexp.MustCompile(`^[if](\d+)mem`)
	vectorMemory = regexp.MustCompile(`^v([xyz])\d+x?mem$`)
	extendedByte = regexp.MustCompile(`^i\d\di8imm$`)
	operandName  = regexp.MustCompile(`^\s*\$(\w+)`)
	tie          = regexp.MustCompile(`\$(\w+)\s*=\s*\$(\w+)`)
)

// classify translates LLVM's operand class. It gives false for what is no operand in nine's table.
func (r *x86Record) classify(class string) (x86Operand, bool) {
	switch {
	case strings.HasSuffix(class, "WM"), class == "AVX512RC", class == "ccode", class == "variable_ops":
		return x86Operand{}, false
	case strings.HasPrefix(class, "VK"):
		return x86Operand{register: "k"}, true
	case x86Registers[class] != "":
		return x86Operand{register: x86Registers[class]}, true
	case x86Memory[class] != "":
		return x86Operand{memory: x86Memory[class]}, true
	case strings.HasPrefix(class, "lea"):
		return x86Operand{memory: "m"}, true
	case sizedMemory.MatchString(class):
		return x86Operand{memory: "m" + sizedMemory.FindStringSubmatch(class)[1]}, true
	case vectorMemory.MatchString(class):
		return x86Operand{memory: "vm" + vectorMemory.FindStringSubmatch(class)[1]}, true
	case extendedByte.MatchString(class):
		return x86Operand{register: "simm8", field: 'I'}, true
	case strings.Contains(class, "imm"), strings.Contains(class, "brtarget"):
		return x86Operand{register: x86Immediates[r.ImmT.Name], field: 'I'}, true
	}
	panic(fmt.Sprintf("%s: unknown operand class %s", r.Name, class))
}

// fieldOrder gives the fields that LLVM's register and memory operands fill, in its order.
func (r *x86Record) fieldOrder() string {
	form, vvvv := r.Form.Name, strings.Repeat("V", r.UsesVVVV)
	switch {
	case form == "AddRegFrm":
		return "O"
	case form == "MRMr0":
		return "R"
	case form == "MRMDestMem4VOp3CC":
		return "RMV"
	case strings.HasSuffix(form, "4VOp3"):
		return "RMV"
	case strings.HasPrefix(form, "MRMDest"):
		return "M" + vvvv + "R"
	case strings.HasPrefix(form, "MRMSrc"):
		return "R" + vvvv + "ML"
	}
	return vvvv + "M"
}

// namedOperands maps each of LLVM's operand names to its meaning. An output that is tied to
// an input is one operand with two names, and takes the input's place in the order.
func (r *x86Record) namedOperands() map[string]x86Operand {
	partner := map[string]string{}
	for _, pair := range tie.FindAllStringSubmatch(r.Constraints, -1) {
		partner[pair[1]], partner[pair[2]] = pair[2], pair[1]
	}
	named, fields := map[string]x86Operand{}, r.fieldOrder()
	outputs := r.OutOperandList.operands()
	for i, llvm := range append(outputs, r.InOperandList.operands()...) {
		operand, ok := r.classify(llvm.class)
		if !ok || i < len(outputs) && partner[llvm.name] != "" {
			continue
		}
		if operand.field == 0 {
			operand.field, fields = fields[0], fields[1:]
		}
		switch {
		case operand.memory != "" || operand.field == 'I':
			operand.access = '-'
		case i < len(outputs):
			operand.access = 'w'
		case partner[llvm.name] != "" && !r.mergesUnderMask(llvm.name):
			operand.access = 'x'
		case partner[llvm.name] != "":
			operand.access = 'w'
		default:
			operand.access = 'r'
		}
		named[llvm.name], named[partner[llvm.name]] = operand, operand
	}
	return named
}

// mergesUnderMask reports whether an input is there only to fill the lanes that a mask leaves.
func (r *x86Record) mergesUnderMask(name string) bool {
	return r.Masked == 1 && name == "src0"
}

// intelSyntax gives the mnemonic and operands as Intel's manual writes them.
func (r *x86Record) intelSyntax() (string, []x86Operand) {
	text := strings.TrimSpace(syntaxVariant(r.AsmString, 1))
	mnemonic, rest, _ := strings.Cut(strings.Replace(text, " ", "\t", 1), "\t")
	mnemonic = strings.TrimSpace(strings.ReplaceAll(mnemonic, "\x00", ""))
	if strings.HasPrefix(r.Form.Name, "RawFrmSrc") || strings.HasPrefix(r.Form.Name, "RawFrmDst") {
		return mnemonic, nil // String instructions have no operand to choose.
	}
	named := r.namedOperands()
	var operands []x86Operand
	for _, word := range strings.Split(rest, ",") {
		word = strings.TrimSpace(word)
		if name := operandName.FindStringSubmatch(word); name != nil {
			if operand, ok := named[name[1]]; ok {
				operands = append(operands, operand)
			}
		} else if word != "" && word[0] != '{' {
			operands = append(operands, x86Operand{register: strings.Trim(word, "<>"), field: '-', access: '-'})
		}
	}
	return mnemonic, operands
}
