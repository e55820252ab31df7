DATA ·a+8(SB)/8, $1
DATA ·a+0(SB)/8, $1
DATA ·a+16(SB)/3, $1
DATA ·a+24(SB)/2, $"abc"
DATA ·a+32(SB), $1
DATA ·a+40(SB)/8, 1
GLOBL ·a(SB), 8, $48
GLOBL ·a(SB), 8, $48

TEXT ·f(SB), $0
twice:
twice:
	JMP 9(PC)
	PCALIGN $3
	RET

TEXT ·f(SB), $0
	RET

TEXT ·g(SB)
	RET

TEXT ·h<ABIInternal>(SB), $0
	RET
