#ifdef A
TEXT ·f(SB), $0
	RET
