#include "support/process.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <link.h>
#include <spawn.h>
#include <sys/auxv.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <vector>

#include "support/descriptor.h"
#include "support/files.h"
#include "support/text.h"

namespace nine {
namespace {

constexpr size_t kOutputLimit = 16 << 20;

std::vector<char*> argument_vector(std::span<const std::string> command) {
  std::vector<char*> arguments;
  for (const std::string& word : command) arguments.push_back(const_cast<char*>(word.c_str()));
  arguments.push_back(nullptr);
  return arguments;
}

ByteView find_build_id(ByteView notes) {
  const auto padded = [](size_t size) { return (size + 3) & ~size_t{3}; };
  while (notes.size() >= sizeof(ElfW(Nhdr))) {
    const auto& note = *reinterpret_cast<const ElfW(Nhdr)*>(notes.data());
    const ByteView body = notes.subspan(sizeof note + padded(note.n_namesz));
    if (note.n_type == NT_GNU_BUILD_ID) return body.first(note.n_descsz);
    notes = body.subspan(padded(note.n_descsz));
  }
  return {};
}

}  // namespace

std::expected<std::string, std::string> run_command(std::span<const std::string> command) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) return std::unexpected(last_error().message());
  const Descriptor reading(ends[0]);
  Descriptor writing(ends[1]);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, writing.get(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, writing.get(), STDERR_FILENO);
  pid_t child = 0;
  const int failure =
      posix_spawnp(&child, command[0].c_str(), &actions, nullptr, argument_vector(command).data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (failure != 0) return std::unexpected(std::generic_category().message(failure));
  if (const std::error_code error = writing.close()) return std::unexpected(error.message());

  Bytes output;
  const std::error_code error = reading.read_to_end(output, kOutputLimit);
  int status = 0;
  if (error || waitpid(child, &status, 0) < 0 || status != 0) {
    return std::unexpected(std::string(trim(text_of(output))));
  }
  return std::string(text_of(output));
}

std::error_code become_command(std::span<const std::string> command) {
  execvp(command[0].c_str(), argument_vector(command).data());
  return last_error();
}

std::string find_on_path(const std::string& program) {
  const std::string path = environment("PATH");
  for (const std::string_view folder : split(path, ':')) {
    std::string candidate = fmt::format("{}/{}", folder, program);
    if (!folder.empty() && access(candidate.c_str(), X_OK) == 0) return candidate;
  }
  return {};
}

std::string own_build_id() {
  ByteView id;
  const auto visit_executable = [](dl_phdr_info* object, size_t, void* found) {
    auto& result = *static_cast<ByteView*>(found);
    for (const ElfW(Phdr) & segment : std::span(object->dlpi_phdr, object->dlpi_phnum)) {
      if (segment.p_type != PT_NOTE || !result.empty()) continue;
      const auto* start =
          reinterpret_cast<const uint8_t*>(object->dlpi_addr + segment.p_vaddr);  // NOLINT(*-int-to-ptr)
      result = find_build_id({start, segment.p_memsz});
    }
    return 1;
  };
  dl_iterate_phdr(visit_executable, &id);
  return fmt::format("{:02x}", fmt::join(id, ""));
}

}  // namespace nine
