#include "json_stream.hpp"

#include "bytes.hpp"
#include "json.hpp"

namespace fairdice {
namespace {

constexpr std::size_t deepest_skipped = 64;
constexpr std::string_view largest_exact = "9007199254740991";

}  // namespace

void JsonStream::refill() {
  if (!rewritten_.empty()) rewritten_.clear();
  if (buffer_.size() - at_ >= window || !pieces_) return;
  buffer_.erase(0, at_);
  at_ = 0;
  while (pieces_ && buffer_.size() < 2 * window) {
    if (!pieces_(buffer_)) pieces_ = nullptr;
  }
  may_escape_ = find_byte(buffer_, '\\') < buffer_.size();
}

void JsonStream::fail() {
  if (!failed()) failed_line_ = line_;
  at_ = buffer_.size();
  pieces_ = nullptr;
}

// The next mark, or 0 at the end.
char JsonStream::peek() {
  for (; at_ < buffer_.size(); ++at_) {
    const char c = buffer_[at_];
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
  const std::string_view rest = std::string_view(buffer_).substr(at_);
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
  if (!has_escape) return rest.substr(0, end);
  FlatJson read = read_json('"' + std::string(rest.substr(0, end + 1)));
  if (read.error_at) fail();
  return rewritten_.emplace_back(std::move(read.values[""].text));
}

std::string_view JsonStream::bare() {
  const std::size_t start = at_;
  const auto belongs = [](char c) { return is_alphanumeric(c) || c == '.' || c == '-' || c == '+'; };
  while (at_ < buffer_.size() && belongs(buffer_[at_])) ++at_;
  std::string_view word = std::string_view(buffer_).substr(start, at_ - start);
  if (word.empty() || (is_letter(word.front()) && word != "true" && word != "false" && word != "null")) fail();
  if (word == "null") return "";
  if (word.ends_with(".0")) word.remove_suffix(2);
  // Most writers have rounded such a number, so it must not read as a whole one.
  const bool is_inexact = std::pair{word.size(), word} > std::pair{largest_exact.size(), largest_exact};
  return is_inexact ? rewritten_.emplace_back(std::string(word) + "…") : word;
}

std::string_view JsonStream::key() {
  if (!take('"')) fail();
  const std::string_view name = string();
  if (!take(':')) fail();
  return name;
}

// NOLINTBEGIN(misc-no-recursion): no deeper than deepest_skipped.
std::string_view JsonStream::scalar() {
  if (take('"')) return string();
  if (peek() != '{' && peek() != '[') return bare();
  skip_value(0, false);
  return "{…}";
}

void JsonStream::skip_value(std::size_t depth, bool may_refill) {
  if (depth > deepest_skipped) fail();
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
  for (refill(); peek() == '\0' && at_ == buffer_.size() && pieces_;) refill();
  if (at_ < buffer_.size()) fail();
}

}  // namespace fairdice
