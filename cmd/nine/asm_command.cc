#include "asm_command.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>

#include "asm_flags.h"
#include "assemble/assembler.h"
#include "assemble/symabis.h"
#include "console.h"
#include "support/files.h"
#include "support/flags.h"
#include "support/paths.h"
#include "support/process.h"
#include "support/text.h"
#include "toolchain/installed_go.h"
#include "toolchain/ownership.h"

namespace nine {
namespace {

// For what lives until the process ends, which frees it much faster than destructors would.
template <class T, class... Arguments>
T& make_lasting(Arguments&&... arguments) {
  static T* volatile kept = nullptr;  // Reachable, so that no checker calls it a leak.
  kept = new T(std::forward<Arguments>(arguments)...);
  return *kept;
}

// Go keys its build cache by this whole line, so each build of nine gets objects of its own.
std::string version_line(const std::string& go_assembler, const std::string& detail) {
  const std::vector<std::string> command = {go_assembler, "-V=" + detail};
  const auto line = run_command(command);
  if (!line) throw std::runtime_error(line.error());
  return detail == "full" ? fmt::format("{} nine-{}\n", trim(*line), own_build_id()) : *line;
}

void list_abis(const AsmRequest& request, const Installation& go, Sources& sources) {
  write_file(request.output,
             text_of(list_symbol_abis(request.inputs, go.platform, go.target, request.options, sources)));
}

void assemble(const AsmRequest& request, const Installation& go, Sources& sources, Diagnostics& diagnostics) {
  auto& assembler = make_lasting<Assembler>(go.platform, go.target, request.options, sources, diagnostics);
  for (const std::string& input : request.inputs) assembler.add_file(input);
  if (diagnostics.failed()) return;
  write_file(request.output, [&](Output& output) { assembler.write_object(output); });
  print([&](Output& output) { assembler.write_listings(output); });
}

int run(const AsmRequest& request, const std::string& go_assembler, const Installation& go) {
  if (!request.help.empty() || !request.version.empty()) {
    print(request.help.empty() ? version_line(go_assembler, request.version) : request.help);
    return 0;
  }
  auto& sources = make_lasting<Sources>();
  Diagnostics diagnostics(sources, {request.shows_all_errors, [&](const std::string& path) {
                                      return is_third_party(path, go_assembler);
                                    }});
  try {
    request.lists_symbol_abis ? list_abis(request, go, sources) : assemble(request, go, sources, diagnostics);
  } catch (FatalProblem& fatal) {
    diagnostics.last_error(std::move(fatal.problem));
  } catch (const TooManyErrors&) {  // NOLINT(bugprone-empty-catch): the diagnostics say so.
  }
  print_to_stderr(diagnostics.render(stderr_has_colour()));
  return diagnostics.failed() ? 1 : 0;
}

int become(std::span<const std::string> command) {
  throw std::system_error(become_command(command), "cannot run " + command[0]);
}

int leave_to_go(std::span<const std::string> command, std::string_view reason) {
  // The go command reads the answer to -V=full, and builds nothing with that call.
  if (std::ranges::count(command, "-V=full") == 0)
    print_to_stderr(fmt::format("nine: {}; using Go's assembler\n", reason));
  return become(command);
}

}  // namespace

int run_asm(std::span<const std::string> arguments) {
  // Help needs no Go.
  if (arguments.empty() || arguments[0] == "-h" || arguments[0] == "-help" || arguments[0] == "--help") {
    print(parse_asm_flags(arguments, supported_releases().back()).help);
    return 0;
  }
  const std::string go_assembler = find_go_assembler();
  const Installation go = inspect_go_assembler(go_assembler);
  return run(parse_asm_flags(arguments, *go.platform.release), go_assembler, go);
}

int run_as_toolexec(std::span<const std::string> command) {
  if (base_name(command[0]) != "asm") return become(command);
  try {
    const Installation go = inspect_go_assembler(command[0]);
    return run(parse_asm_flags(command.subspan(1), *go.platform.release), command[0], go);
  } catch (const Unsupported& unsupported) {
    return leave_to_go(command, unsupported.what());
  } catch (const UnknownFlag& unknown) {
    return leave_to_go(command, unknown.what());
  }
}

}  // namespace nine
