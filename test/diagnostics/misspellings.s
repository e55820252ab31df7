#include "textflag.h"

TEXT ·f(SB), NOSPLT, $0
again:
	MOVQQ AX, BX
	VPADDDD Y0, Y1, Y2
	MOV AX, BX
	MOVDQU X0, X1
	ADDQ R16, AX
	PXOR X32, X0
	VADDPD.ZZ Z0, Z1, K1, Z2
	JNE agian
	RET
