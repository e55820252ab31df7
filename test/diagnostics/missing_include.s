#include "textflags.h"
