#include "toolchain/cache.h"

#include <fmt/format.h>
#include <sys/stat.h>

#include "support/files.h"
#include "support/output.h"

namespace nine {
namespace {

constexpr size_t kEntryLimit = 1 << 20;

std::string cache_root() {
  if (std::string root = environment("XDG_CACHE_HOME"); root.starts_with('/')) return root;
  const std::string home = environment("HOME");
  return home.starts_with('/') ? home + "/.cache" : "";
}

}  // namespace

std::string cached(const std::string& key, const std::function<std::string()>& ask) {
  const std::string root = cache_root();
  if (root.empty()) return ask();
  const std::string path = fmt::format("{}/nine/{:016x}", root, std::hash<std::string>()(key));
  const std::string head = key + '\0';
  if (const auto entry = FileContents::read(path, kEntryLimit);
      entry && entry->text().starts_with(head) && entry->text().ends_with('\0')) {
    const std::string_view rest = entry->text().substr(head.size());
    if (!rest.empty()) return std::string(rest.substr(0, rest.size() - 1));
  }

  std::string answer = ask();
  for (const std::string& folder : {root, root + "/nine"}) mkdir(folder.c_str(), 0777);
  try {
    write_file(path, head + answer + '\0');  // The last byte shows that a crash did not cut it short.
  } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): a cache that cannot be written only
                                        // costs time.
  }
  return answer;
}

std::string file_identity(const std::string& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0) return path;
  return fmt::format("{} {} {} {}.{}", path, status.st_ino, status.st_size, status.st_ctim.tv_sec,
                     status.st_ctim.tv_nsec);
}

}  // namespace nine
