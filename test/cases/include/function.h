TEXT ·included(SB), NOSPLIT, $0
	INCQ AX
	RET
