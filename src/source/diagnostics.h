#pragma once

#include <functional>
#include <set>
#include <string>
#include <vector>

#include "source/sources.h"

namespace nine {

struct Note {
  Location where;
  std::string message;
};

// A fault in the input. Code that cannot go on with a statement throws one, and the loop over
// statements hands it to Diagnostics.
struct Problem {
  Location where = Location::None;
  std::string message;
  std::string fix{};
  std::vector<Note> notes{};
};

// A fault after which nothing more can be read, such as a missing #include or a passed limit.
struct FatalProblem {
  Problem problem;
};

// Thrown by Diagnostics when it has all the errors that it was asked for.
struct TooManyErrors {};

[[noreturn, gnu::cold]] void fail(Location where, std::string message, std::string fix = {});
[[noreturn, gnu::cold]] void fail_fatally(Location where, std::string message, std::string fix = {});

class Diagnostics {
 public:
  struct Options {
    bool unlimited = false;
    // Whether a file is someone else's: part of Go, a downloaded module or vendored code.
    std::function<bool(const std::string& path)> is_third_party = [](const std::string&) { return false; };
  };

  Diagnostics(const Sources& sources, Options options) : sources_(sources), options_(std::move(options)) {}

  // `statement` is where the enclosing statement starts. It adds that statement's macro trail
  // when the problem lies in an argument.
  void error(Problem problem, Location statement = Location::None);

  // For a FatalProblem, which is shown however many errors came before it.
  void last_error(Problem problem);

  void warning(Problem problem, Location statement = Location::None);

  // For what Go's assembler accepts and then gets wrong. In the user's own code this throws the
  // problem. Other authors tested the bytes that Go makes, so there it warns and returns, and the
  // caller goes on to make those bytes.
  void miscompilation(Problem problem, Location statement = Location::None);

  bool failed() const { return errors_ > 0; }

  // All that was reported, in the order of the source.
  std::string render(bool colour) const;

 private:
  struct Entry {
    bool is_error;
    Problem problem;
    Location statement;
  };

  const Sources& sources_;
  Options options_;
  std::vector<Entry> entries_;
  size_t errors_ = 0;
  size_t warnings_ = 0;
  bool has_too_many_errors_ = false;
  std::set<Location> warned_at_;
  const SourceFile* last_judged_file_ = nullptr;
  bool last_was_third_party_ = false;
};

}  // namespace nine
