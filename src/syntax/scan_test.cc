#include "syntax/scan.h"

#include <gtest/gtest.h>

#include <cctype>
#include <random>
#include <string>

namespace nine::scan {
namespace {

bool is_word(char c) { return std::isalnum(static_cast<uint8_t>(c)) != 0 || c == '_'; }

// Runs of one byte, some longer than a window.
std::string random_runs() {
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): failures must repeat.
  std::string text = "(";
  while (text.size() < 100'000)
    text.append(random() % 20 == 0 ? random() % 200 : 1, static_cast<char>(random()));
  return text;
}

TEST(Starts, FindsWhatAByteAtATimeFinds) {
  const std::string text = random_runs() + std::string(2 * kWindow, '\0');
  Starts starts(text.data());
  for (const char* at = text.data(); at < &text[text.size() - kWindow];) {
    const char* start = at;
    while (is_word(*at)) ++at;
    if (at == start) ++at;
    if (std::string_view(" \t\r").contains(*start)) continue;
    ASSERT_EQ(starts.next() - start, 0);
    if (!is_word(*start)) continue;
    ASSERT_EQ(starts.word_length_at(start), static_cast<size_t>(at - start));
  }
}

}  // namespace
}  // namespace nine::scan
