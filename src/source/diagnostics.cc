#include "source/diagnostics.h"

#include <fmt/format.h>

#include <algorithm>

#include "source/render.h"

namespace nine {
namespace {

constexpr size_t kShownByDefault = 10;

Location anchor(const Problem& problem, Location statement) {
  return statement != Location::None ? statement : problem.where;
}

}  // namespace

void fail(Location where, std::string message, std::string fix) {
  throw Problem{where, std::move(message), std::move(fix)};
}

void fail_fatally(Location where, std::string message, std::string fix) {
  throw FatalProblem{{where, std::move(message), std::move(fix)}};
}

void Diagnostics::error(Problem problem, Location statement) {
  has_too_many_errors_ = ++errors_ > kShownByDefault && !options_.unlimited;
  if (has_too_many_errors_) throw TooManyErrors();
  entries_.push_back({true, std::move(problem), statement});
}

void Diagnostics::last_error(Problem problem) {
  ++errors_;
  entries_.push_back({true, std::move(problem), Location::None});
}

void Diagnostics::warning(Problem problem, Location statement) {
  // A macro can repeat one fault a million times.
  const Location where = problem.where != Location::None ? problem.where : statement;
  if (!warned_at_.insert(sources_.spelling(where)).second) return;
  if (++warnings_ <= kShownByDefault || options_.unlimited)
    entries_.push_back({false, std::move(problem), statement});
}

void Diagnostics::miscompilation(Problem problem, Location statement) {
  const SourceFile& file = sources_.file_of(sources_.root(anchor(problem, statement)));
  if (&file != last_judged_file_) {
    last_judged_file_ = &file;
    last_was_third_party_ = options_.is_third_party(file.path);
  }
  if (!last_was_third_party_) throw std::move(problem);
  warning(std::move(problem), statement);
}

std::string Diagnostics::render(bool colour) const {
  std::vector<const Entry*> order;
  order.reserve(entries_.size());
  for (const Entry& entry : entries_) order.push_back(&entry);
  std::ranges::sort(order, {}, [this](const Entry* entry) {
    return std::pair(sources_.root(anchor(entry->problem, entry->statement)), entry);
  });

  Renderer renderer(sources_, colour);
  for (const Entry* entry : order) {
    renderer.add(entry->is_error ? Severity::Error : Severity::Warning, entry->problem, entry->statement);
  }
  std::string text = renderer.take();
  if (options_.unlimited) return text;
  if (warnings_ > kShownByDefault)
    text += fmt::format("nine: {} more warnings; -e shows them\n", warnings_ - kShownByDefault);
  if (has_too_many_errors_) text += "nine: too many errors; -e shows them all\n";
  return text;
}

}  // namespace nine
