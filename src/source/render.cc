#include "source/render.h"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <utility>

#include "support/text.h"

namespace nine {
namespace {

constexpr size_t kContextBytes = 120;  // Shown on each side of the caret in a very long line.
constexpr size_t kTrailEnds = 4;       // Expansions shown at each end of a long trail.

constexpr std::string_view kBold = "1";
constexpr std::string_view kGreen = "1;32";

struct Label {
  std::string_view text;
  std::string_view style;
};
constexpr std::array<Label, 3> kLabels = {{{"error:", "1;31"}, {"warning:", "1;35"}, {"note:", "1;36"}}};

// Calls visit(bytes, columns) for each character. Control characters and invalid bytes become
// '?', so that a source file cannot send commands to the terminal.
template <class Visit>
void for_each_character(std::string_view text, Visit visit) {
  while (!text.empty()) {
    utf8proc_int32_t rune = 0;
    const auto length = utf8proc_iterate(bytes_of(text).data(), std::ssize(text), &rune);
    const size_t size = length > 0 ? static_cast<size_t>(length) : 1;
    if (length > 0 && (rune == '\t' || utf8proc_category(rune) != UTF8PROC_CATEGORY_CC)) {
      visit(text.substr(0, size), static_cast<size_t>(utf8proc_charwidth(rune)));
    } else {
      visit("?", 1);
    }
    text.remove_prefix(size);
  }
}

std::string printable(std::string_view text) {
  std::string result;
  for_each_character(text, [&](std::string_view character, size_t) { result += character; });
  return result;
}

// White space that ends under the character after `text`, whatever the terminal's tab stops.
std::string blank_out(std::string_view text) {
  std::string result;
  for_each_character(text, [&](std::string_view character, size_t columns) {
    result += character == "\t" ? "\t" : std::string(columns, ' ');
  });
  return result;
}

}  // namespace

void Renderer::add(Severity severity, const Problem& problem, Location statement) {
  message(severity, problem.where, problem.message);
  const std::vector<Sources::Expansion> home = sources_.trail(statement);
  std::vector<Sources::Expansion> own = sources_.trail(problem.where);
  if (home.empty() || std::ranges::count(own, home[0].call, &Sources::Expansion::call) != 0) {
    macro_trail(own);
  } else {
    // The token is an argument, so the statement's own trail is the longer one, and ends as this one does.
    std::erase_if(own, [&](const auto& each) {
      return std::ranges::count(home, each.call, &Sources::Expansion::call) != 0;
    });
    macro_trail(own);
    message(Severity::Note, statement, fmt::format("in this statement of macro {}", home[0].macro));
    macro_trail(home);
  }
  for (const Note& note : problem.notes) {
    message(Severity::Note, note.where, note.message);
    macro_trail(sources_.trail(note.where));
  }
  if (problem.fix.empty()) return;
  out_ += "  ";
  styled(kGreen, "help:");
  std::string_view indent = " ";
  for (const std::string_view line : split(problem.fix, '\n')) {
    out_.append(std::exchange(indent, "    ")).append(printable(line)).push_back('\n');
  }
}

void Renderer::message(Severity severity, Location where, std::string_view text) {
  const Label& label = kLabels[std::to_underlying(severity)];
  const Position position = where == Location::None ? Position{} : sources_.position(where);
  styled(kBold, position.file == nullptr ? "nine: "
                                         : fmt::format("{}:{}:{}: ", printable(position.file->path),
                                                       position.line, position.column));
  styled(label.style, label.text);
  out_.append(" ").append(printable(text)).push_back('\n');
  if (position.file != nullptr) excerpt(position);
}

void Renderer::excerpt(const Position& position) {
  const size_t caret = std::min<size_t>(position.column - 1, position.line_text.size());
  const size_t skipped = caret > kContextBytes ? caret - kContextBytes : 0;
  const std::string before =
      (skipped > 0 ? "..." : "") + std::string(position.line_text.substr(skipped, caret - skipped));
  const std::string_view after = position.line_text.substr(caret);
  out_ += printable(before) + printable(after.substr(0, kContextBytes));
  out_ += after.size() > kContextBytes ? "...\n" : "\n";
  out_ += blank_out(before);
  styled(kGreen, "^");
  out_ += '\n';
}

void Renderer::macro_trail(std::span<const Sources::Expansion> trail) {
  for (size_t i = 0; i < trail.size(); ++i) {
    if (i == kTrailEnds && trail.size() > (2 * kTrailEnds) + 1) {
      out_ += fmt::format("  ... and {} more expansions\n", trail.size() - (2 * kTrailEnds));
      i = trail.size() - kTrailEnds;
    }
    message(Severity::Note, trail[i].call, fmt::format("expanded from macro {} here", trail[i].macro));
  }
}

void Renderer::styled(std::string_view style, std::string_view text) {
  out_ += colour_ ? fmt::format("\x1b[{}m{}\x1b[0m", style, text) : std::string(text);
}

}  // namespace nine
