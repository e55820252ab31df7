// The source of tokens under the preprocessor: a stack of open files, and in front of them the
// tokens that have been lexed or expanded and not yet read.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "source/sources.h"
#include "support/buffer.h"
#include "syntax/lexer.h"
#include "syntax/line_filter.h"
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

  // Every file ends in a Newline, and the last is followed by EndOfFile.
  Token next() {
    if (!has_pending()) refill();
    return pending_.pop_back();
  }

  // For loops over many tokens: those that are waiting, of which there is at least one. They lie
  // backwards, so the last is next, and `drop` takes from that end.
  std::span<const Token> waiting() {
    if (!has_pending()) refill();
    return {pending_.data() + pending_floor_, pending_.end()};
  }
  void drop(size_t count) { pending_.truncate(pending_.size() - count); }

  // Room for tokens that come before all others, backwards.
  Token* push(size_t count) { return pending_.extend(count); }
  size_t pending_count() const { return pending_.size(); }

  // The next statement if it can go to the parser as it is; otherwise empty, and `next` gives it.
  std::span<const Token> take_plain_statement() {
    if (has_pending() || lexer_ == nullptr) return {};
    const Lexer::Batch batch = read_batch();
    if (batch.is_statement) return batch.tokens;
    push_batch(batch.tokens);
    return {};
  }

  // At the start of a line, goes on to the next that the filter wants. Line numbers are then wrong.
  void skip_lines(const LineFilter& filter) {
    if (!has_pending() && lexer_ != nullptr) lexer_->skip_lines(filter);
  }

  // Of the last token that came from a file.
  uint32_t line() const { return line_; }
  uint32_t origin() const { return origin_; }

  // Gives the lines from here on another name and number, for #line.
  void renumber(std::string name, uint32_t number);

 private:
  struct OpenFile {
    std::unique_ptr<Lexer> lexer;
    // What was being read when it was included.
    size_t outer_floor;
    uint32_t outer_line;
    uint32_t outer_next_line;
    uint32_t outer_origin;
    bool has_ended = false;
  };

  bool has_pending() const { return pending_.size() > pending_floor_; }

  Lexer::Batch read_batch() {
    const Lexer::Batch batch = lexer_->read_batch();
    line_ = next_line_;
    next_line_ += batch.line_ends;
    return batch;
  }

  void refill();
  void push_batch(std::span<const Token> tokens);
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

  uint32_t line_ = 0;
  uint32_t next_line_ = 0;
  uint32_t origin_ = 0;
  Location end_location_ = Location::None;
};

}  // namespace nine
