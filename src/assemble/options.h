#pragma once

#include <string>

#include "assemble/file_table.h"
#include "goobj/conventions.h"
#include "release/platform.h"
#include "syntax/preprocessor.h"
#include "target/target.h"

namespace nine {

// What the assembler prints beside its object, for people who study it.
struct DebugOptions {
  int listing = 0;          // -S
  bool statements = false;  // -debug
  bool notes = false;       // -v
  std::string pc_table;     // -d=pctab
};

struct AssemblerOptions {
  std::string package{goobj::kUnlinkablePackage};
  bool is_standard_library = false;
  bool links_to_shared_libraries = false;
  Preprocessor::Options preprocessor;
  PathRules paths;
  CodeOptions code;
  DebugOptions debug;

  // With the macros that tell the runtime's packages which experiments are on.
  Preprocessor::Options preprocessor_for(const Platform& platform) const {
    Preprocessor::Options result = preprocessor;
    if (!platform.release->allows_abi_selectors(package)) return result;
    for (const std::string& experiment : platform.experiments)
      result.defines.push_back("GOEXPERIMENT_" + experiment);
    return result;
  }
};

}  // namespace nine
