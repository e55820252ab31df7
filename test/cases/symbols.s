#include "textflag.h"
#include "funcdata.h"

DATA ·pointers+0(SB)/8, $·zeroed+8(SB)
DATA ·pointers+8(SB)/8, $local<>(SB)
DATA ·pointers+16(SB)/8, $example·com∕a∕b·F(SB)
GLOBL ·pointers(SB), NOPTR, $24
GLOBL ·zeroed(SB), $4096
GLOBL ·plain(SB), NOPTR|DUPOK, $8
GLOBL ·perThread(SB), TLSBSS, $8
DATA dropped<>(SB)/8, $1

TEXT local<>(SB), NOSPLIT, $0
	RET

TEXT ·größe(SB), $0-8
	NO_LOCAL_POINTERS
	PCDATA $PCDATA_UnsafePoint, $-2
	MOVQ $·pointers+8(SB), AX
	MOVQ ·zeroed+16(SB), BX
	ADDL $1, ·plain(SB)
	PCDATA $PCDATA_UnsafePoint, $-1
	MOVQ $libc_getpid(SB), CX
	CALL local<>(SB)
	CALL runtime·memmove(SB)
	CALL libc_write(SB)
	CALL AX
	MOVQ AX, ret+0(FP)
	RET example·com∕a∕b·F(SB)

TEXT bare(SB), DUPOK|NOSPLIT, $0
	JMP ·größe(SB)

TEXT ·threadLocal(SB), NOSPLIT, $0
	MOVQ (TLS), AX
	MOVQ TLS, CX
	MOVQ 0(CX)(TLS*1), DX
	MOVQ g, AX
	RET

// -gensymabis passes over static symbols and the names of DATA, but not what shares their line.
TEXT ·listed(SB), NOSPLIT, $0
	NOP
	MOVQ hidden<>+0x10(SB), AX; MOVQ ·afterHidden(SB), AX
	NOP
	MOVQ ·beforeComment(SB)/**/, AX
	NOP
	MOVQ ·withOffset+8(SB), AX
	RET

DATA hidden<>+0(SB)/8, $·fromData(SB)
GLOBL hidden<>(SB), NOPTR, $32

// The DATA of two symbols may alternate.
DATA first<>+0(SB)/8, $·plain(SB)
DATA second<>+0(SB)/4, $1
DATA first<>+8(SB)/8, $·zeroed(SB)
DATA second<>+8(SB)/8, $"//"; DATA third<>(SB)/8, $·afterSlashes(SB)
DATA first<>+5000(SB)/1, $2
GLOBL first<>(SB), NOPTR, $5001
GLOBL second<>(SB), NOPTR, $16
GLOBL third<>(SB), NOPTR, $8
