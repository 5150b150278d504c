#pragma once

// JSON that is too large to hold, read a piece at a time. A JavaScript parser would need several times the file's size.

#include <deque>
#include <functional>
#include <string>

namespace fairdice {

// Appends the file's next piece, or gives false at its end.
using Pieces = std::function<bool(std::string&)>;

class JsonStream {
 public:
  // No value, and no object that is read without a `refill`, may be longer.
  static constexpr std::size_t window = std::size_t{1} << 16U;

  explicit JsonStream(Pieces pieces) : pieces_(std::move(pieces)) {}

  // Reads ahead. Text that was handed out before is no longer valid.
  void refill();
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

  [[nodiscard]] bool failed() const { return failed_line_ != 0; }
  [[nodiscard]] std::size_t failed_line() const { return failed_line_; }

 private:
  char peek();
  void fail();
  std::string_view string();
  std::string_view bare();
  void skip_value(std::size_t depth, bool may_refill = true);

  Pieces pieces_;
  std::string buffer_;
  std::size_t at_ = 0;
  // Whether the buffer holds a backslash at all.
  bool may_escape_ = false;
  std::size_t line_ = 1;
  std::size_t failed_line_ = 0;
  // Text that differs from how it is written.
  std::deque<std::string> rewritten_;
};

}  // namespace fairdice
