TEXT ·flags(SB), NOSPLIT, $0
	RET

TEXT .stop(SB), $0
	CALL runtime.printnl(SB)
	RET

GLOBL ·Id, $8

TEXT ·registers(SB), $0
	MOVQ RAX, BX
	MOVQ %rax, BX
	MOVQ ax, BX
	movq AX, BX
	MOVL R8D, AX
	VPXOR YMM0, Y1, Y2
	RET

TEXT ·operands(SB), $0
	CMPQ SI CX
	CMPQ $1, AX
	LEAQ AX, BX
	MOVQ (AX), (BX)
	ADDQ $4294967296, AX
	JLS 0x0181
	RET

TEXT ·label(SB), $0
Z1:
	JNE Z1
	RET

TEXT ·unbalanced(SB), $0
	PUSHQ AX
	RET
