#include "textflag.h"
#include "include/outer.h"

#define EMPTY
#define PAIR(a, b) a b
#define CALLS(name) name(AX, BX)
#define MOVE(from, to) MOVQ from, to
#define NO_ARGUMENTS() INCQ AX
#define SPACED (8)
#define LINES \
	ADDQ $1, AX \
	ADDQ $2, AX; /* a comment */ \
	ADDQ $3, AX // another
#define LOOP(name) \
name: \
	DECQ CX; \
	JNE name

TEXT ·preprocessor(SB), NOSPLIT, $0
	EMPTY
	PAIR(EMPTY, RET)
	PAIR(NOP, EMPTY)
	CALLS(MOVE)
	MOVE((AX)(BX*8), CX)
	MOVE($SPACED, DX)
	NO_ARGUMENTS()
	LINES
	LOOP(first)
	LOOP(second)
	FROM_OUTER
	FROM_INNER(R8)

#ifdef EMPTY
#ifndef EMPTY
	not assembly at all
#else
	MOVL $1, AX
#endif
#else
#ifdef EMPTY
	nor this
#endif
#endif

#undef SPACED
#define SPACED 16
	MOVQ $SPACED, AX
	/* several
	   lines */ RET

#include "include/function.h"

TEXT ·renumbered(SB), NOSPLIT, $0
#line 400 "elsewhere.go"
	INCQ AX
	INCQ BX
	RET
