#include "macro_trail.h"
#define ROUND(r) \
	STEP(r, BX); \
	STEP(r, (CX))

TEXT ·f(SB), $0
	ROUND(AX)
	ROUND((AX))
	RET
