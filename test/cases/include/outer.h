#include "include/inner.h"
#define FROM_OUTER FROM_INNER(AX)
