// Go's assembler takes its numbers, strings and comments from the Go language. Names may also
// hold · and ∕, which stand for the . and / of a package path.
#pragma once

#include <array>
#include <span>

#include "source/sources.h"
#include "syntax/line_filter.h"
#include "syntax/names.h"
#include "syntax/scan.h"
#include "syntax/token.h"

namespace nine {

class Lexer {
 public:
  struct Batch {
    std::span<const Token> tokens;  // Valid until the next batch is read.
    uint32_t line_ends;
    bool is_statement;  // It is whole, and holds nothing for the preprocessor.
  };

  Lexer(const SourceFile& file, Names& names);

  // The tokens up to and including the next line end, semicolon or label's colon. They are all on
  // one line, so a comment of several lines ends a batch too, which may then be empty.
  Batch read_batch();

  // For the start of a line.
  void skip_lines(const LineFilter& filter);

 private:
  static constexpr size_t kBatchSize = 64;

  // A token that the fast paths leave, and where it ends. A comment may give no token.
  struct Scanned {
    const char* end;
    TokenKind kind;
    uint64_t value = 0;
    bool is_plain = true;
    bool is_blank = false;  // Then `value` counts the line ends in it.
  };

  const char* read_regular(Token*& next, uint32_t& macros);
  Scanned scan_irregular(const char* start);
  Scanned scan_comment(const char* start) const;
  Scanned scan_quoted(const char* start) const;
  Scanned scan_dotted_name(const char* start);
  Scanned scan_unicode_name(const char* start);

  void release_text();

  const SourceFile& file_;
  Names& names_;
  const char* begin_;
  const char* end_;
  Location start_location_;
  scan::Starts starts_;
  const char* line_start_;
  const char* next_release_;
  uint32_t lines_to_lex_ = 0;
  Bytes name_text_;
  struct {
    std::string_view spelling;
    uint64_t name = 0;
  } last_dotted_;
  std::array<Token, kBatchSize> batch_;
};

}  // namespace nine
