#include "asm_flags.h"

#include <fmt/format.h>

#include "response_files.h"
#include "support/files.h"
#include "support/flags.h"
#include "support/paths.h"
#include "support/text.h"

namespace nine {
namespace {

constexpr std::string_view kUsage = R"(usage: nine asm [flags] file.s...

Assembles Go assembly to a Go object, as go tool asm does. GOOS and GOARCH choose the target.
An argument @file stands for the arguments in that file.

)";

constexpr std::string_view kExample = R"help(
example:
  nine asm -p main -I "$(go env GOROOT)/pkg/include" -S add_amd64.s
)help";

constexpr std::string_view kDebugHelp = R"(usage: -d setting[=value][,setting...]

  maymorestack=NAME      call this function before every stack check
  pctab=TABLE            print each function's pctospadj, pctofile, pctoline, pctoinline or pctopcdata
  compressinstructions   accepted, and without effect on this architecture
)";

void set_debug_options(std::string_view settings, AsmRequest& request) {
  for (const std::string_view setting : split(settings, ',')) {
    const std::string_view name = setting.substr(0, setting.find_first_of("=:"));
    const std::string_view value = setting.substr(std::min(name.size() + 1, setting.size()));
    if (name == "maymorestack") {
      request.options.code.stack_check_hook = value;
    } else if (name == "pctab") {
      request.options.debug.pc_table = value;
    } else if (name == "help") {
      request.help = kDebugHelp;
    } else if (!name.empty() && name != "compressinstructions") {
      throw UnknownFlag(fmt::format("unknown setting -d={}", name));
    }
  }
}

// The compiler also knows "index". Taking it lets one list serve both tools.
void set_spectre(std::string_view list, CodeOptions& options) {
  options.uses_retpolines = list == "all" || list == "ret";
  if (!options.uses_retpolines && !list.empty() && list != "index")
    throw UnknownFlag(fmt::format("unknown setting -spectre={}", list));
}

std::vector<Flag> flags_for(AsmRequest& request, const Release& release, bool& wants_help) {
  AssemblerOptions& options = request.options;
  std::vector<Flag> flags = {
      {"o", "FILE", "write this file; the default for dir/name.s is name.o", set_string(request.output)},
      {"p", "PATH", "the package's import path", set_string(options.package)},
      {"I", "FOLDER", "look here for includes; may be repeated",
       add_string(options.preprocessor.include_folders)},
      {"D", "NAME[=VALUE]", "define a macro; may be repeated", add_string(options.preprocessor.defines)},
      {"trimpath", "RULES", "rewrite recorded file names: FROM or FROM=>TO, between semicolons",
       set_string(options.paths.rewrites)},
      {"S", "", "print the instructions, bytes and relocations; repeat for more",
       count_uses(options.debug.listing)},
      {"e", "", "show all errors, not only the first ten", set_switch(request.shows_all_errors)},
      {"gensymabis", "", "list the symbols that are defined and used, and do not assemble",
       set_switch(request.lists_symbol_abis)},
      {"shared", "", "make code for a shared library or a position-independent program",
       set_switch(options.code.is_shared)},
      {"dynlink", "", "reach symbols that may be in other shared libraries",
       set_switch(options.code.links_dynamically)},
      {"linkshared", "", "make code to be linked against Go shared libraries",
       set_switch(options.links_to_shared_libraries)},
      {"spectre", "LIST", "with ret or all, send indirect branches through retpolines",
       [&](std::string_view list) { set_spectre(list, options.code); }},
      {"d", "SETTINGS", "debugging settings; -d help lists them",
       [&](std::string_view settings) { set_debug_options(settings, request); }},
      {"debug", "", "print each instruction as it is read", set_switch(options.debug.statements)},
      {"v", "", "name the functions that set SP themselves", set_switch(options.debug.notes)},
      {"V", "", "print Go's version; -V=full adds nine's identity", set_string(request.version)},
      {"h", "", "", set_switch(wants_help)},
      {"help", "", "", set_switch(wants_help)},
  };
  if (release.has_std_flag)
    flags.push_back(
        {"std", "", "the package is in the standard library", set_switch(options.is_standard_library)});
  return flags;
}

std::string default_output(const std::vector<std::string>& inputs) {
  if (inputs.size() > 1) throw UsageError("with several files, -o must name the output");
  std::string_view name = base_name(inputs[0]);
  if (name.ends_with(".s")) name.remove_suffix(2);
  return std::string(name) + ".o";
}

}  // namespace

AsmRequest parse_asm_flags(std::span<const std::string> arguments, const Release& release) {
  AsmRequest request;
  bool wants_help = false;
  const std::vector<Flag> flags = flags_for(request, release, wants_help);
  request.inputs = parse_flags(flags, expand_response_files(arguments, release.response_files));
  if (wants_help) request.help = fmt::format("{}{}{}", kUsage, describe_flags(flags), kExample);
  if (!request.help.empty() || !request.version.empty()) return request;

  if (request.inputs.empty()) throw UsageError("no file to assemble");
  if (request.options.package.empty()) throw UsageError("-p needs an import path");
  if (request.output.empty()) request.output = default_output(request.inputs);
  for (const std::string& input : request.inputs) {
    if (input.starts_with('-') && input != request.inputs[0])
      throw UsageError(fmt::format("flags come before files, so {} is too late", input));
    if (same_regular_file(request.output, input))
      throw UsageError(fmt::format("the output would overwrite the source {}", input));
  }
  request.options.code.is_shared |= request.options.code.links_dynamically;
  request.options.paths.goroot = environment("GOROOT");
  return request;
}

}  // namespace nine
