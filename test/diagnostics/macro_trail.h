#define STEP(from, to) ADDQ from, to
