#pragma once

#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace nine::tablegen {

// Lets one line of a table stand for a family. After `set size = B:8 W:16`, the line
// `ADD<size> = add s<size>` is read as `ADDB = add s8` and `ADDW = add s16`.
class Families {
 public:
  // False if the line is no `set`.
  bool define(std::string_view line);

  std::vector<std::string> expand(std::string_view line) const;

 private:
  std::map<std::string, std::vector<std::pair<std::string, std::string>>> sets_;
};

}  // namespace nine::tablegen
