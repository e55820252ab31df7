#include "syntax/literals.h"

#include <gtest/gtest.h>

#include <random>

namespace nine {
namespace {

TEST(ReadSimpleInteger, AgreesWithTheFullReader) {
  constexpr std::string_view kCharacters = "01234567890123456789abcdefABCDEFgG_x";
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): failures must repeat.
  int taken = 0;
  for (int round = 0; round < 200'000; ++round) {
    std::string word = round % 2 == 0 ? "0x" : std::to_string(random() % 10);
    const size_t choices = 1 + (random() % kCharacters.size());
    for (size_t count = random() % 21; count > 0; --count) word += kCharacters[random() % choices];
    const std::string padded = word + std::string(8, '7');
    const uint64_t value = read_simple_integer({padded.data(), word.size()});
    if (value == kNotSimple) continue;
    ++taken;
    const Number full = read_number(word);
    ASSERT_EQ(std::tuple(full.kind, full.length, full.value),
              std::tuple(TokenKind::Integer, word.size(), value))
        << word;
  }
  EXPECT_GT(taken, 100'000);
}

TEST(Unquote, ReadsGosEscapes) {
  EXPECT_EQ(unquote(R"("\x41\101\u00e9\n")"), "AAé\n");
  EXPECT_EQ(unquote(R"("\q")"), std::nullopt);
  EXPECT_EQ(unquote(R"("\400")"), std::nullopt);
}

}  // namespace
}  // namespace nine
