#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "goobj/object.h"
#include "syntax/origins.h"
#include "target/symbols.h"

namespace nine {

// How file names are changed before an object records them.
struct PathRules {
  std::string rewrites;  // -trimpath: FROM or FROM=>TO, between semicolons.
  std::string goroot;    // Written as $GOROOT where no rewrite applies.

  std::string apply(std::string_view name) const;
};

// The object's source files, in the order in which statements first come from them.
class FileTable {
 public:
  FileTable(const Origins& origins, const PathRules& rules, Symbols& symbols, goobj::Object& object)
      : origins_(origins), rules_(rules), symbols_(symbols), object_(object) {}

  void use(uint32_t origin) {
    if (origin != last_used_) [[unlikely]]
      add(origin);
  }

  // For an origin that has been used.
  uint32_t file_of(uint32_t origin) const { return files_[origin]; }
  const Origin& origin(uint32_t number) const { return origins_[number]; }

 private:
  static constexpr uint32_t kNone = UINT32_MAX;

  void add(uint32_t origin);

  const Origins& origins_;
  const PathRules& rules_;
  Symbols& symbols_;
  goobj::Object& object_;
  std::vector<uint32_t> files_;  // By origin.
  std::map<goobj::SymbolId, uint32_t> numbers_;
  uint32_t last_used_ = kNone;
};

}  // namespace nine
