#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace nine {

inline constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";

std::string_view trim(std::string_view text);

// Every part between separators, empty ones too.
std::vector<std::string_view> split(std::string_view text, char separator);

// The runs of characters between white space.
std::vector<std::string_view> words(std::string_view text);

std::string replace_all(std::string_view text, std::string_view from, std::string_view to);

// Only ASCII letters change.
std::string to_upper(std::string_view text);
std::string to_lower(std::string_view text);

// Picks, among the names offered, the one that a misspelt word most likely meant.
class NearestName {
 public:
  explicit NearestName(std::string_view word);
  void offer(std::string_view name);

  // Empty if no name was close.
  const std::string& best() const { return best_; }

 private:
  std::string word_;
  std::string best_;
  size_t best_cost_;
};

}  // namespace nine
