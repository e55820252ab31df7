#define ADD(a, b) ADDQ a, b
TEXT ·f(SB), $0
	ADD(AX)
	RET
