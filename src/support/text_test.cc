#include "support/text.h"

#include <gtest/gtest.h>

namespace nine {
namespace {

std::string nearest(std::string_view word, std::initializer_list<std::string_view> names) {
  NearestName search(word);
  for (const std::string_view name : names) search.offer(name);
  return search.best();
}

TEST(NearestName, PrefersSwappedAndDoubledLetters) {
  EXPECT_EQ(nearest("MVOQ", {"MVOL", "MOVQ"}), "MOVQ");
  EXPECT_EQ(nearest("MOVQQ", {"MOVQL", "MOVQ"}), "MOVQ");
}

TEST(NearestName, OffersNothingFarAway) { EXPECT_EQ(nearest("loop", {"done", "again"}), ""); }

}  // namespace
}  // namespace nine
