// Every token has a 32-bit Location, which is enough to find its file, line and column and the
// macro expansions that it came through.
//
// The files share the lower half of that space, a byte each. The upper half is handed to
// expansions: each takes one number for every token of its macro's body.
#pragma once

#include <cstdint>
#include <deque>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "support/buffer.h"
#include "support/files.h"

namespace nine {

enum class Location : uint32_t { None = 0 };

constexpr Location operator+(Location location, size_t distance) {
  return Location{static_cast<uint32_t>(static_cast<uint32_t>(location) + distance)};
}

struct SourceFile {
  std::string name;  // As the user wrote it.
  std::string path;  // Where it was found.
  FileContents contents;
  Location start;
  mutable std::vector<uint32_t> line_starts{};  // Filled for the first diagnostic.
};

struct Position {
  const SourceFile* file;
  uint32_t line;
  uint32_t column;  // In bytes from 1, as Go's tools count.
  std::string_view line_text;
};

class Sources {
 public:
  using MacroIndex = uint32_t;

  struct Expansion {
    std::string_view macro;
    Location call;
  };

  const SourceFile& add_file(std::string name, std::string path, FileContents contents);

  // Starts a macro. Its body's tokens follow, each by where it is written.
  MacroIndex add_macro(std::string_view name);
  void add_macro_token(Location location) { macro_tokens_.push_back(location); }

  // Records one use of a macro and gives the location of its body's first token.
  Location add_expansion(MacroIndex macro, size_t body_size, Location call) {
    const Location first = next_expanded_;
    expansions_.push_back({first, macro, call});
    next_expanded_ = first + body_size;
    return first;
  }

  static bool is_expanded(Location location) { return location >= kFirstExpanded; }

  // The expansions that a token came through, innermost first.
  std::vector<Expansion> trail(Location location) const;

  // Where a token was written: inside a #define, if it came from one.
  Location spelling(Location location) const;

  // The outermost macro call that produced a token, or the token itself.
  Location root(Location location) const;

  const SourceFile& file_of(Location location) const;

  // The text from where a token was written to the end of that file.
  std::string_view text_at(Location location) const;

  Position position(Location location) const;

 private:
  static constexpr Location kFirstExpanded{uint32_t{1} << 31};

  struct MacroBody {
    std::string_view name;
    size_t first_token;
  };
  struct ExpansionRecord {
    Location first;
    MacroIndex macro;
    Location call;
  };

  const ExpansionRecord& record_of(Location location) const;

  std::deque<SourceFile> files_;
  Buffer<MacroBody> macros_;
  Buffer<Location> macro_tokens_;
  Buffer<ExpansionRecord> expansions_;
  Location next_in_file_{1};
  Location next_expanded_ = kFirstExpanded;
};

}  // namespace nine
