#define FROM_INNER(r) XORQ r, r
