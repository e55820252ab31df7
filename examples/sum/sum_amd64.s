#include "textflag.h"

// func sum(numbers []uint64) uint64
TEXT ·sum(SB), NOSPLIT, $0-32
	MOVQ  numbers_base+0(FP), SI
	MOVQ  numbers_len+8(FP), CX
	XORL  AX, AX
	TESTQ CX, CX
	JEQ   done

next:
	ADDQ -8(SI)(CX*8), AX
	DECQ CX
	JNE  next

done:
	MOVQ AX, ret+24(FP)
	RET
