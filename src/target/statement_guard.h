#pragma once

#include <cstdint>

#include "source/diagnostics.h"
#include "syntax/statement.h"

namespace nine {

// Runs the work of one statement after another, and turns a thrown Problem into an error. After
// one it skips the rest of that line, where a macro could repeat the same fault without end.
class StatementGuard {
 public:
  explicit StatementGuard(Diagnostics& diagnostics) : diagnostics_(diagnostics) {}

  // False if the work failed or was skipped.
  template <class Work>
  bool run(const Place& place, Work work) {
    if (has_failed_ && place.line == failed_.line && place.origin == failed_.origin) [[unlikely]]
      return false;
    try {
      work();
      return true;
    } catch (Problem& problem) {
      has_failed_ = true;
      failed_ = place;
      if (problem.where == Location::None) problem.where = place.location;
      diagnostics_.error(std::move(problem), place.location);
      return false;
    }
  }

  bool has_failed() const { return has_failed_; }

 private:
  Diagnostics& diagnostics_;
  Place failed_;
  bool has_failed_ = false;
};

}  // namespace nine
