#include "support/text.h"

#include <algorithm>
#include <array>

namespace nine {
namespace {

constexpr std::string_view kSpace = " \t\r\n";
constexpr size_t kLongestCompared = 63;

// Edits of one character, where swapping two neighbours counts as one.
size_t edit_distance(std::string_view a, std::string_view b) {
  using Row = std::array<size_t, kLongestCompared + 1>;
  Row older{};
  Row previous{};
  Row current{};
  for (size_t j = 0; j <= b.size(); ++j) current[j] = j;
  for (size_t i = 1; i <= a.size(); ++i) {
    older = previous;
    previous = current;
    current[0] = i;
    for (size_t j = 1; j <= b.size(); ++j) {
      current[j] =
          std::min({previous[j] + 1, current[j - 1] + 1, previous[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        current[j] = std::min(current[j], older[j - 2] + 1);
      }
    }
  }
  return current[b.size()];
}

std::string without_repeats(std::string text) {
  text.erase(std::ranges::unique(text).begin(), text.end());
  return text;
}

std::string shift_letters(std::string_view text, char from, char to) {
  std::string result(text);
  for (char& c : result) {
    if (c >= from && c < from + 26) c = static_cast<char>(c - from + to);
  }
  return result;
}

}  // namespace

std::string_view trim(std::string_view text) {
  const size_t first = text.find_first_not_of(kSpace);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(kSpace) + 1 - first);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (size_t end = 0; (end = text.find(separator)) != std::string_view::npos; text.remove_prefix(end + 1)) {
    parts.push_back(text.substr(0, end));
  }
  parts.push_back(text);
  return parts;
}

std::vector<std::string_view> words(std::string_view text) {
  std::vector<std::string_view> found;
  while (!(text = trim(text)).empty()) {
    found.push_back(text.substr(0, text.find_first_of(kSpace)));
    text.remove_prefix(found.back().size());
  }
  return found;
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (size_t at = 0; (at = text.find(from)) != std::string_view::npos;
       text.remove_prefix(at + from.size())) {
    result.append(text.substr(0, at)).append(to);
  }
  return result.append(text);
}

std::string to_upper(std::string_view text) { return shift_letters(text, 'a', 'A'); }
std::string to_lower(std::string_view text) { return shift_letters(text, 'A', 'a'); }

// A name costs three for each edit, and one more each for another length and for other letters,
// so that a swap or a wrong size letter wins over an unrelated name.
NearestName::NearestName(std::string_view word)
    : word_(to_upper(word)), best_cost_((3 * std::clamp<size_t>((word.size() + 1) / 3, 1, 3)) + 3) {}

void NearestName::offer(std::string_view name) {
  const size_t longer = std::max(name.size(), word_.size());
  if (longer > kLongestCompared || 3 * (longer - std::min(name.size(), word_.size())) >= best_cost_) return;
  const std::string upper = to_upper(name);
  // Among equals, swapped or doubled letters are the likeliest slip, then a wrong one.
  size_t rank = upper.size() == word_.size() ? 1 : 2;
  if (std::ranges::is_permutation(upper, word_) || without_repeats(upper) == without_repeats(word_)) rank = 0;
  const size_t cost = (3 * edit_distance(word_, upper)) + rank;
  if (cost < best_cost_) {
    best_cost_ = cost;
    best_ = name;
  }
}

}  // namespace nine
