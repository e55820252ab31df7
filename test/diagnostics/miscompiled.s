	NOP
TEXT ·f(SB), $0
back:
	ANDQ $0xffffffff, AX
	MOVB $256, AX
	BYTE $0x100
	MOVB AH, R8
	CRC32B SI, AX
	VMOVDQU64.Z Z0, K1, (AX)
	JMP ·g+4(SB)
	JMP (AX*4)
	JCXZL back
	MOVLPS X0, X1
	RET

DATA ·data+0(SB)/1, $300
DATA ·data+4(SB)/4, $1e40
DATA ·data+8(SB)/8, $"a·b"
GLOBL ·data(SB), 8, $16

TEXT ·pop(SB), $8-8
	PUSHQ $7
	POPQ ret+0(FP)
	JMP ·f(SB)

TEXT ·afterJump(SB), NOSPLIT, $0
	ANDQ $0xffffffc0, CX
	RET
