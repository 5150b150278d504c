#pragma once

// The one reader of JSON's grammar. It takes a whole text, or a file that is too large to hold, a piece at a time.

#include <cstdint>
#include <forward_list>
#include <functional>
#include <string>

namespace fairdice {

// Appends the file's next piece, or gives false at its end.
using Pieces = std::function<bool(std::string&)>;

class JsonStream {
 public:
  // Of a file in pieces: no value, and no object that is read without a `refill`, may be longer.
  static constexpr std::size_t window = std::size_t{1} << 16U;
  static constexpr std::size_t deepest = 200;

  explicit JsonStream(Pieces pieces) : pieces_(std::move(pieces)) {}
  explicit JsonStream(std::string_view whole) : text_(whole) {}

  // Reads ahead. Text that was handed out before is no longer valid.
  void refill();
  // The next mark, or 0 at the end.
  char peek();
  // Takes this mark, if it comes next.
  bool take(char mark);
  // In an object or list whose opening mark was taken: whether there is another item. `count` starts at 0.
  bool next_item(char closer, std::size_t& count);
  // With its colon.
  std::string_view key();
  // A string's content, or a number or word as it is written. Null is empty, and an object or list is "{…}".
  std::string_view scalar();
  void skip_value() { skip_value(0); }
  void finish();
  void fail();

  // In a whole text: how many bytes were read, up to any fault.
  [[nodiscard]] std::size_t offset() const { return failed() ? failed_at_ : at_; }
  [[nodiscard]] bool failed() const { return failed_line_ != 0; }
  [[nodiscard]] std::size_t failed_line() const { return failed_line_; }

 private:
  std::string_view string();
  std::string_view unescaped(std::string_view written);
  std::string_view bare();
  void skip_value(std::size_t depth, bool may_refill = true);

  Pieces pieces_;
  std::string buffer_;
  // The whole text, or else the buffer.
  std::string_view text_;
  std::size_t at_ = 0;
  // False if the buffer holds no backslash at all.
  bool may_escape_ = true;
  std::size_t line_ = 1;
  std::size_t failed_line_ = 0;
  std::size_t failed_at_ = 0;
  // Text that differs from how it is written.
  std::forward_list<std::string> rewritten_;
};

// Whether a number has more digits than JavaScript keeps, so that most writers will have rounded it.
bool is_inexact(std::string_view number);

}  // namespace fairdice
