#include "json_stream.hpp"

#include "unicode.hpp"

namespace fairdice {

bool is_inexact(std::string_view number) {
  constexpr std::string_view largest = "9007199254740991";
  return std::pair{number.size(), number} > std::pair{largest.size(), largest};
}

void JsonStream::refill() {
  rewritten_.clear();
  if (!pieces_ || buffer_.size() - at_ >= window) return;
  buffer_.erase(0, at_);
  at_ = 0;
  while (pieces_ && buffer_.size() < 2 * window) {
    if (!pieces_(buffer_)) pieces_ = nullptr;
  }
  text_ = buffer_;
  may_escape_ = find_byte(buffer_, '\\') < buffer_.size();
}

void JsonStream::fail() {
  if (failed()) return;
  failed_line_ = line_;
  failed_at_ = at_;
  at_ = text_.size();
  pieces_ = nullptr;
}

char JsonStream::peek() {
  for (; at_ < text_.size(); ++at_) {
    const char c = text_[at_];
    if (c > ' ') return c;
    if (c != ' ' && c != '\n' && c != '\r' && c != '\t') return c;
    if (c == '\n') ++line_;
  }
  return '\0';
}

bool JsonStream::take(char mark) {
  if (peek() != mark) return false;
  ++at_;
  return true;
}

bool JsonStream::next_item(char closer, std::size_t& count) {
  if (take(closer)) return false;
  if (count++ > 0 && !take(',')) fail();
  return !failed();
}

std::string_view JsonStream::string() {
  const std::string_view rest = text_.substr(at_);
  std::size_t end = find_byte(rest, '"');
  const bool has_escape = may_escape_ && find_byte(rest.substr(0, end), '\\') < end;
  if (has_escape) {
    for (end = 0; end < rest.size() && rest[end] != '"';) end += rest[end] == '\\' ? 2 : 1;
  }
  if (end >= rest.size()) {
    fail();
    return "";
  }
  at_ += end + 1;
  return has_escape ? unescaped(rest.substr(0, end)) : rest.substr(0, end);
}

std::string_view JsonStream::unescaped(std::string_view written) {
  constexpr std::string_view escapes = "\"\\/bfnrt";
  constexpr std::string_view meanings = "\"\\/\b\f\n\r\t";
  std::string& text = rewritten_.emplace_front();
  while (!written.empty() && !failed()) {
    // Escapes are decoded together, since it may take two to make a character.
    std::string units = "\xfe\xff";
    for (std::array<std::uint8_t, 2> unit{}; written.starts_with("\\u") && decode_hex(written.substr(2, 4), unit);) {
      units += text_of(unit);
      written.remove_prefix(6);
    }
    if (units.size() > 2) {
      text += from_utf16(bytes_of(units));
    } else if (const std::size_t plain = find_byte(written, '\\'); plain > 0) {
      text += written.substr(0, plain);
      written.remove_prefix(plain);
    } else if (const std::size_t escape = escapes.find(written[1]); escape < escapes.size()) {
      text += meanings[escape];
      written.remove_prefix(2);
    } else {
      fail();
    }
  }
  return text;
}

std::string_view JsonStream::bare() {
  const std::size_t start = at_;
  const auto belongs = [](char c) { return is_alphanumeric(c) || c == '.' || c == '-' || c == '+'; };
  while (at_ < text_.size() && belongs(text_[at_])) ++at_;
  std::string_view word = text_.substr(start, at_ - start);
  const bool is_number = !word.empty() && (is_digit(word.front()) || word.front() == '-');
  if (!is_number && word != "true" && word != "false" && word != "null") fail();
  if (word == "null") return "";
  if (word.ends_with(".0")) word.remove_suffix(2);
  // A number that may have been rounded must not read as a whole one.
  return is_inexact(word) ? rewritten_.emplace_front(std::string(word) + "…") : word;
}

std::string_view JsonStream::key() {
  if (!take('"')) fail();
  const std::string_view name = string();
  if (!take(':')) fail();
  return name;
}

// NOLINTBEGIN(misc-no-recursion): no deeper than deepest.
std::string_view JsonStream::scalar() {
  if (take('"')) return string();
  if (peek() != '{' && peek() != '[') return bare();
  skip_value(0, false);
  return "{…}";
}

void JsonStream::skip_value(std::size_t depth, bool may_refill) {
  if (depth > deepest) fail();
  const bool is_object = take('{');
  if (!is_object && !take('[')) {
    scalar();
    return;
  }
  for (std::size_t count = 0; next_item(is_object ? '}' : ']', count);) {
    if (may_refill) refill();
    if (is_object) key();
    skip_value(depth + 1, may_refill);
  }
}
// NOLINTEND(misc-no-recursion)

void JsonStream::finish() {
  for (refill(); peek() == '\0' && at_ == text_.size() && pieces_;) refill();
  if (at_ < text_.size()) fail();
}

}  // namespace fairdice
