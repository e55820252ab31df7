#include "toolchain/ownership.h"

#include <unistd.h>

#include <cstdlib>
#include <memory>

#include "support/files.h"
#include "support/paths.h"
#include "support/process.h"
#include "support/text.h"

namespace nine {
namespace {

// Without links; empty if there is no such file.
std::string real_path(const std::string& path) {
  const std::unique_ptr<char, decltype(&std::free)> real(realpath(path.c_str(), nullptr), &std::free);
  return real ? real.get() : "";
}

bool lies_under(const std::string& file, const std::string& folder) {
  const std::string real = real_path(folder);
  return !real.empty() && file.starts_with(real + '/');
}

// Vendoring drops each module's go.mod, so a folder that has one is a module of the user's.
bool is_vendored(const std::string& file) {
  for (std::string folder = folder_of(file); folder.size() > 1; folder = folder_of(folder)) {
    if (access((folder + "/go.mod").c_str(), F_OK) == 0) return false;
    if (base_name(folder) == "vendor") return true;
  }
  return false;
}

// go build exports it. By hand it may be in Go's own settings, which only the go command can read.
std::string module_cache(const std::string& goroot) {
  if (std::string folder = environment("GOMODCACHE"); !folder.empty()) return folder;
  const std::vector<std::string> command = {goroot + "/bin/go", "-C", "/", "env", "GOMODCACHE"};
  return std::string(trim(run_command(command).value_or("")));
}

}  // namespace

bool is_third_party(const std::string& path, const std::string& go_assembler) {
  const std::string file = real_path(path);
  const std::string goroot = clean_path(go_assembler + "/../../../..");  // GOROOT/pkg/tool/HOST/asm
  if (lies_under(file, goroot + "/src") || is_vendored(file)) return true;
  return file.contains('@') && lies_under(file, module_cache(goroot));
}

}  // namespace nine
