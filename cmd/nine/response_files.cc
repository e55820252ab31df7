#include "response_files.h"

#include <fmt/format.h>

#include <optional>

#include "source/limits.h"
#include "support/files.h"
#include "support/flags.h"
#include "support/text.h"

namespace nine {
namespace {

using Arguments = std::vector<std::string>;

// An argument is a line, in which \n is a line end and \\ a backslash.
Arguments split_lines(std::string_view text) {
  Arguments arguments(1);
  const std::string plain = replace_all(trim(text), "\r", "");
  for (size_t i = 0; i < plain.size(); ++i) {
    if (plain[i] == '\n') {
      arguments.emplace_back();
    } else if (plain[i] != '\\') {
      arguments.back() += plain[i];
    } else if (const char escaped = plain[++i]; escaped == 'n' || escaped == '\\') {
      arguments.back() += escaped == 'n' ? '\n' : '\\';
    } else {
      throw UsageError(R"(in a response file, a backslash is written \\)");
    }
  }
  return arguments;
}

// Words as a shell quotes them.
Arguments split_quoted(std::string_view text) {
  Arguments arguments;
  std::optional<std::string> word;
  const auto add = [&](std::string_view part) { word = word.value_or("").append(part); };
  char quote = 0;
  while (!text.empty()) {
    const char c = text[0];
    size_t length = 1;
    if (quote != '\'' && (text.starts_with("\\\n") || text.starts_with("\\\r\n"))) {
      length = text.find('\n') + 1;
    } else if (c == '\\' && (quote == 0 || (quote == '"' && text.size() > 1 &&
                                            std::string_view("\\\"$`").contains(text[1])))) {
      length = std::min<size_t>(2, text.size());
      if (length == 2) add(text.substr(1, 1));
    } else if (c == quote || (quote == 0 && (c == '"' || c == '\''))) {
      quote = quote == 0 ? c : '\0';
      add("");
    } else if (quote != 0 || !trim(text.substr(0, 1)).empty()) {
      word ? word->push_back(c) : add(text.substr(0, 1));
    } else if (word) {
      arguments.push_back(*word);
      word.reset();
    }
    text.remove_prefix(length);
  }
  if (word) arguments.push_back(*word);
  return arguments;
}

void expand(std::span<const std::string> arguments, ResponseFileSyntax syntax, Arguments& out,
            size_t& files_read) {
  for (const std::string& argument : arguments) {
    if (!argument.starts_with('@')) {
      out.push_back(argument);
      continue;
    }
    if (++files_read > limits::kResponseFiles)
      throw UsageError(fmt::format("more than {} response files", limits::kResponseFiles));
    const auto contents = FileContents::read(argument.substr(1), limits::kResponseFileBytes);
    if (!contents) throw std::system_error(contents.error(), "cannot read " + argument.substr(1));
    std::string_view text = contents->text();
    if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
    expand(syntax == ResponseFileSyntax::Quoted ? split_quoted(text) : split_lines(text), syntax, out,
           files_read);
  }
}

}  // namespace

Arguments expand_response_files(std::span<const std::string> arguments, ResponseFileSyntax syntax) {
  Arguments out;
  size_t files_read = 0;
  expand(arguments, syntax, out, files_read);
  return out;
}

}  // namespace nine
