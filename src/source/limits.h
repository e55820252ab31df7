// Input past these is refused, so that a runaway file ends in a message and not in a stalled
// machine. docs/assembler.md lists them for users.
#pragma once

#include <cstddef>

namespace nine::limits {

inline constexpr size_t kSourceBytes = 256 << 20;  // All files, each counted as often as it is included.
inline constexpr size_t kIncludes = 10'000;
inline constexpr size_t kIncludeDepth = 100;
inline constexpr size_t kMacroDepth = 100;
inline constexpr size_t kExpandedTokens = 64'000'000;  // An expansion counts as its tokens plus four.
inline constexpr size_t kPendingTokens = 4'000'000;    // Of one macro's body, arguments or expansion.
inline constexpr size_t kStatementTokens = 100'000;
inline constexpr size_t kExpressionDepth = 1'000;
inline constexpr size_t kFunctionStatements = 4'000'000;
inline constexpr size_t kObjectBytes = 256 << 20;      // Code and initialised data.
inline constexpr size_t kSymbolBytes = 2'000'000'000;  // The most that Go's linker takes.
inline constexpr size_t kFrameBytes = 1'100'000'000;   // The most that Go's assembler takes.
inline constexpr size_t kTableIndex = 254;             // Of PCDATA and FUNCDATA.
inline constexpr size_t kLayoutPasses = 1'000;
inline constexpr size_t kResponseFiles = 100;
inline constexpr size_t kResponseFileBytes = 2 << 20;

}  // namespace nine::limits
