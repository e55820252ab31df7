// An object's first line depends on how the toolchain itself was built, so nine takes it from an
// object of Go's. The same visit has both assemble a sample and compares the results: a patch
// release or a fork that renumbers something is then refused, not given wrong objects.

#include "toolchain/installed_go.h"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdlib>

#include "assemble/assembler.h"
#include "source/limits.h"
#include "support/descriptor.h"
#include "support/files.h"
#include "support/process.h"
#include "support/text.h"
#include "toolchain/cache.h"
#include "toolchain/targets.h"

namespace nine {
namespace {

constexpr std::string_view kAgrees = "\nagrees";

#ifdef __aarch64__
constexpr std::string_view kHost = "linux_arm64";
#else
constexpr std::string_view kHost = "linux_amd64";
#endif

std::string describe_environment(std::initializer_list<const char*> names) {
  std::string text;
  for (const char* name : names) text += fmt::format("\n{}={}", name, environment(name));
  return text;
}

std::string run_or_throw(const std::vector<std::string>& command) {
  auto output = run_command(command);
  if (!output) throw std::runtime_error(fmt::format("{} failed: {}", command[0], output.error()));
  return std::move(*output);
}

// A source file and an object, in a folder that lasts as long as this does.
class Scratch {
 public:
  Scratch() {
    const std::string parent = environment("TMPDIR");
    folder_ = (parent.empty() ? "/tmp" : parent) + "/nine-XXXXXX";
    if (mkdtemp(folder_.data()) == nullptr) throw std::system_error(last_error(), "cannot make " + folder_);
  }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() {
    unlink(source().c_str());
    unlink(object().c_str());
    rmdir(folder_.c_str());
  }

  std::string source() const { return folder_ + "/sample.s"; }
  std::string object() const { return folder_ + "/sample.o"; }

  std::string assemble_with(const std::string& assembler, std::string_view text) const {
    write_file(source(), text);
    run_or_throw({assembler, "-p", "runtime", "-o", object(), source()});
    const auto contents = FileContents::read(object(), limits::kObjectBytes);
    if (!contents) throw std::system_error(contents.error(), object());
    return std::string(contents->text());
  }

 private:
  std::string folder_;
};

Installation identify(std::string_view header_line) {
  auto platform = Platform::from_header_line(header_line);
  if (!platform) throw Unsupported(platform.error());
  const Target* target = find_target(platform->architecture);
  if (target == nullptr) throw Unsupported("GOARCH=" + platform->architecture);
  return {std::move(*platform), *target};
}

// The target's sample, and a table of every symbol that has a number.
std::string sample_for(const Installation& go) {
  std::string text(go.target.sample);
  size_t offset = 0;
  for (const Builtin& builtin : go.platform.release->builtins) {
    text += fmt::format("DATA table<>+{}(SB)/8, $runtime·{}<{}>(SB)\n", offset, builtin.name,
                        builtin.abi == Abi::Abi0 ? "ABI0" : "ABIInternal");
    offset += 8;
  }
  return text + fmt::format("GLOBL table<>(SB), 8, ${}\n", offset);
}

std::string assemble_here(const Installation& go, const std::string& path) {
  Sources sources;
  Diagnostics diagnostics(sources, {});
  AssemblerOptions options;
  options.package = "runtime";
  options.paths.goroot = environment("GOROOT");
  Assembler assembler(go.platform, go.target, options, sources, diagnostics);
  assembler.add_file(path);
  std::string object;
  Output output([&](ByteView bytes) { object += text_of(bytes); });
  assembler.write_object(output);
  output.flush();
  return object;
}

// The header line, and then kAgrees if the two assemblers do.
std::string examine(const std::string& assembler) {
  const Scratch scratch;
  const std::string empty = scratch.assemble_with(assembler, "");
  std::string header_line = empty.substr(0, empty.find('\n'));
  try {
    const Installation go = identify(header_line);
    const std::string expected = scratch.assemble_with(assembler, sample_for(go));
    return assemble_here(go, scratch.source()) == expected ? header_line.append(kAgrees) : header_line;
  } catch (const Unsupported&) {
    return header_line;
  }
}

}  // namespace

std::string find_go_assembler() {
  if (const std::string root = environment("GOROOT"); !root.empty())
    return fmt::format("{}/pkg/tool/{}/asm", root, kHost);
  const std::string go = find_on_path("go");
  if (go.empty())
    throw std::runtime_error(
        "nine makes objects for an installed Go, and found none: put go on PATH, or set GOROOT");
  // The go command may hand over to another toolchain, which its settings or a go.mod can name.
  const std::string settings = environment("XDG_CONFIG_HOME").empty() ? environment("HOME") + "/.config"
                                                                      : environment("XDG_CONFIG_HOME");
  const std::string key = file_identity(go) + file_identity(settings + "/go/env") +
                          describe_environment({"GOTOOLCHAIN", "GOENV", "GOPATH", "GOMODCACHE"});
  return cached(key, [&] {
    return std::string(split(trim(run_or_throw({go, "-C", "/", "env", "GOTOOLDIR"})), '\n').back()) + "/asm";
  });
}

Installation inspect_go_assembler(const std::string& assembler) {
  const std::string key =
      own_build_id() + file_identity(assembler) +
      describe_environment({"GOOS", "GOARCH", "GOAMD64", "GOARM64", "GOEXPERIMENT", "GOFIPS140"});
  const std::string answer = cached(key, [&] { return examine(assembler); });
  Installation go = identify(answer.substr(0, answer.find('\n')));
  if (!answer.ends_with(kAgrees))
    throw Unsupported(
        fmt::format("this build of {}, whose objects are not what nine expects,", go.platform.release->name));
  return go;
}

}  // namespace nine
