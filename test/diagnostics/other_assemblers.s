TEXT ·f(SB), $0
	LOCK XADDQ AX, (BX)
	REP MOVSB
	MOVQ $·x(SB), X0
	MOVSD $1, X0
	MOVQ AX, BX ; add them up
loop
	JMP .L1
	CALL helper
	VADDPS Z0, Z1, Z2{K1}
	mov qword ptr [rax], 1
	ret
