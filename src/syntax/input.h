// The stack of token sources under the preprocessor: open files, and the tokens that macros
// have produced and nobody has read yet.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "source/sources.h"
#include "support/buffer.h"
#include "syntax/lexer.h"
#include "syntax/names.h"
#include "syntax/origins.h"

namespace nine {

class Input {
 public:
  Input(Sources& sources, Names& names, Origins& origins)
      : sources_(sources), names_(names), origins_(origins) {}

  // Reads on from a file. `name` is what the object records; the file is the first of `paths`
  // that exists.
  void open(const std::string& name, std::span<const std::string> paths, Location included_at);

  // Room for tokens that come before all others. They are filled in backwards: the last is read first.
  Token* push(size_t count) { return pending_.extend(count); }
  size_t pending() const { return pending_.size(); }

  // Every file ends in a Newline, and the last is followed by EndOfFile.
  Token next() {
    if (pending_.size() > pending_floor_) return pending_.pop_back();
    if (!unread_.empty() && unread_[0].kind > TokenKind::EndOfFile &&
        unread_[0].kind != TokenKind::SkippedLines) {
      return std::exchange(unread_, unread_.subspan(1))[0];
    }
    return next_from_file();
  }

  // The next statement if it can go to the parser as it is; otherwise empty, and `next` gives it.
  std::span<const Token> take_plain_statement() {
    if (pending_.size() > pending_floor_ || !unread_.empty() || lexer_ == nullptr) return {};
    const Lexer::Batch batch = lexer_->read_batch();
    if (!batch.is_statement) {
      unread_ = batch.tokens;
      return {};
    }
    if (batch.tokens.back().kind == TokenKind::Newline) ++line_;
    return batch.tokens;
  }

  uint32_t line() const { return line_; }
  uint32_t origin() const { return origin_; }

  // Gives the lines from here on another name and number, for #line.
  void renumber(std::string name, uint32_t number);

 private:
  struct OpenFile {
    std::unique_ptr<Lexer> lexer;
    // What was being read when it was included.
    std::span<const Token> outer_unread;
    size_t outer_floor;
    uint32_t outer_line;
    uint32_t outer_origin;
  };

  Token next_from_file();
  void close();
  void start_origin(Origin origin);

  Sources& sources_;
  Names& names_;
  Origins& origins_;
  std::vector<OpenFile> files_;
  size_t files_opened_ = 0;
  size_t bytes_read_ = 0;

  Buffer<Token> pending_;
  size_t pending_floor_ = 0;  // The tokens below it wait for an included file to end.
  Lexer* lexer_ = nullptr;
  std::span<const Token> unread_;
  uint32_t line_ = 0;
  uint32_t origin_ = 0;
  Location end_location_ = Location::None;
};

}  // namespace nine
