#include "textflag.h"

TEXT ·constants(SB), NOSPLIT, $0
	MOVQ $(1+2*3|4<<2), AX
	MOVQ $(7&3^5-1), AX
	MOVQ $(~0xff), AX
	MOVQ $-(-(+9)), AX
	MOVQ $(100/7+100%7), AX
	MOVQ $(1<<63), AX
	MOVQ $(0x7fffffffffffffff>>60), AX
	MOVQ $0xffffffffffffffff, AX
	MOVQ $18446744073709551615, AX
	MOVQ $9999999999999999, AX
	MOVQ $0XaBcDeF012, AX
	MOVQ $0x80000000, AX
	MOVQ $0b1010_0101, AX
	MOVQ $0o17+017, AX
	MOVQ $'a', AX
	MOVQ $'\n', AX
	MOVQ $'é', AX
	MOVQ (2*4)(AX), BX
	MOVQ -(8)(AX)(BX*2), CX
	MOVSD $1.5, X0
	MOVSD $(-1.5), X1
	MOVSS $.25, X2
	MOVSD $0.0, X3
	MOVSD $(-0.0), X3
	ADDSD $1e-300, X4
	MULSS $0x1p-2, X5
	VMOVSD $2.5, X6
	RET

DATA numbers<>+0(SB)/1, $-1
DATA numbers<>+2(SB)/2, $0xbeef
DATA numbers<>+4(SB)/4, $3.25
DATA numbers<>+8(SB)/8, $-2.5e10
DATA numbers<>+16(SB)/12, $"a\tb\x00\377\u00e9\""
GLOBL numbers<>(SB), RODATA|NOPTR, $64
