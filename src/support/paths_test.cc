#include "support/paths.h"

#include <gtest/gtest.h>

namespace nine {
namespace {

TEST(CleanPath, DropsWhatChangesNothing) {
  EXPECT_EQ(clean_path("a//b/./c/"), "a/b/c");
  EXPECT_EQ(clean_path(""), ".");
}

TEST(CleanPath, KeepsTheStepsUpThatItCannotUndo) {
  EXPECT_EQ(clean_path("a/../../b"), "../b");
  EXPECT_EQ(clean_path("/../a/b/.."), "/a");
}

}  // namespace
}  // namespace nine
