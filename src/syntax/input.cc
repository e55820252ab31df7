#include "syntax/input.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "source/diagnostics.h"
#include "source/limits.h"

namespace nine {
namespace {

bool is_missing(std::error_code error) {
  return error == std::errc::no_such_file_or_directory || error == std::errc::not_a_directory;
}

std::string advice_for_missing(const std::string& name) {
  if (name == "go_asm.h")
    return "go build writes go_asm.h for each package; by hand, use go tool compile -asmhdr";
  if (name == "textflag.h" || name == "funcdata.h")
    return "add -I \"$(go env GOROOT)/pkg/include\", as go build does";
  return "includes are sought in the working folder, beside the source file, and in each -I folder";
}

// Go's assembler would read these as garbage, or as one long comment.
void check_encoding(const SourceFile& file) {
  const std::string_view text = file.contents.text();
  if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff") || text.substr(0, 2).contains('\0')) {
    fail_fatally(file.start, "this file is UTF-16 or binary", "save the source as UTF-8");
  }
  const std::string_view first_line = text.substr(0, text.find('\n'));
  if (first_line.size() + 1 >= text.size() && first_line.find('\r') < first_line.find_last_not_of('\r')) {
    fail_fatally(file.start + first_line.find('\r'), "the lines of this file end in a carriage return alone",
                 "save it with LF or CRLF line ends");
  }
}

}  // namespace

void Input::open(const std::string& name, std::span<const std::string> paths, Location included_at) {
  if (files_.size() > limits::kIncludeDepth) {
    fail_fatally(included_at, fmt::format("includes are nested more than {} deep", limits::kIncludeDepth),
                 "a file that includes itself needs an #ifndef guard");
  }
  if (++files_opened_ > limits::kIncludes)
    fail_fatally(included_at, fmt::format("more than {} includes", limits::kIncludes));

  std::error_code error;
  for (const std::string& path : paths) {
    auto contents = FileContents::read(path, limits::kSourceBytes - bytes_read_);
    if (!contents) {
      if (!error || is_missing(error)) error = contents.error();
      if (error == std::errc::file_too_large) break;
      continue;
    }
    bytes_read_ += contents->text().size();
    const SourceFile& file = sources_.add_file(name, path, std::move(*contents));
    check_encoding(file);
    files_.push_back({std::make_unique<Lexer>(file, names_), pending_floor_, line_, next_line_, origin_});
    lexer_ = files_.back().lexer.get();
    pending_floor_ = pending_.size();
    line_ = next_line_ = 1;
    start_origin({name});
    return;
  }
  if (error == std::errc::file_too_large) {
    fail_fatally(included_at,
                 fmt::format("{} takes the source past {} MiB", name, limits::kSourceBytes >> 20));
  }
  fail_fatally(included_at, fmt::format("cannot read {}: {}", name, error.message()),
               included_at != Location::None && is_missing(error) ? advice_for_missing(name) : "");
}

void Input::refill() {
  while (!has_pending()) {
    if (lexer_ == nullptr) {
      pending_.push_back({0, end_location_, TokenKind::EndOfFile});
    } else {
      push_batch(read_batch().tokens);
    }
  }
}

// A file's end becomes a line end, and then closes the file when it is read for a second time.
void Input::push_batch(std::span<const Token> tokens) {
  const bool is_last = !tokens.empty() && tokens.back().kind == TokenKind::EndOfFile;
  if (is_last && std::exchange(files_.back().has_ended, true)) {
    end_location_ = tokens.back().location;
    close();
    return;
  }
  Token* first = push(tokens.size());
  std::ranges::reverse_copy(tokens, first);
  if (is_last) first->kind = TokenKind::Newline;
}

void Input::close() {
  const OpenFile& file = files_.back();
  pending_floor_ = file.outer_floor;
  line_ = file.outer_line;
  next_line_ = file.outer_next_line;
  origin_ = file.outer_origin;
  files_.pop_back();
  lexer_ = files_.empty() ? nullptr : files_.back().lexer.get();
}

// Go gives the number to the second line after the directive, where C gives it to the first.
void Input::renumber(std::string name, uint32_t number) {
  start_origin({std::move(name), origins_[origin_].name, next_line_ + 1, number});
}

void Input::start_origin(Origin origin) {
  origin_ = static_cast<uint32_t>(origins_.size());
  origins_.push_back(std::move(origin));
}

}  // namespace nine
