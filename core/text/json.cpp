#include "json.hpp"

#include <utility>

#include "unicode.hpp"

namespace fairdice {
namespace {

constexpr std::size_t deepest_json = 6;

// NOLINTBEGIN(misc-no-recursion): no deeper than deepest_json.
class JsonReader {
 public:
  explicit JsonReader(std::string_view text) : whole_(text), rest_(text) {}

  FlatJson read() {
    if (!read_value("", 0) || !trim(rest_).empty())
      flat_.error_at = count_characters(whole_.substr(0, whole_.size() - rest_.size())) + 1;
    return std::move(flat_);
  }

 private:
  bool take(char mark) {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size()));
    if (!rest_.starts_with(mark)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  bool add(const std::string& path, JsonValue::Kind kind, std::string_view text = "") {
    return flat_.values.emplace(path, JsonValue{kind, std::string(text)}).second;
  }

  bool read_value(const std::string& path, std::size_t depth) {
    flat_.error_path = path;
    if (depth > deepest_json) return false;
    if (take('{')) return add(path, JsonValue::Kind::object) && read_members(path, '}', depth);
    if (take('[')) return add(path, JsonValue::Kind::list) && read_members(path, ']', depth);
    std::string text;
    if (take('"')) return read_string(text) && add(path, JsonValue::Kind::text, text);
    const std::string_view word = rest_.substr(0, rest_.find_first_of(",]} \t\r\n"));
    rest_.remove_prefix(word.size());
    // Some programs write 1 as 1.0.
    const std::size_t padding = word.size() > 2 && word.ends_with(".0") ? 2 : 0;
    return !word.empty() && add(path, JsonValue::Kind::bare, word.substr(0, word.size() - padding));
  }

  bool read_members(const std::string& path, char closer, std::size_t depth) {
    if (take(closer)) return true;
    for (std::size_t i = 0; i == 0 || take(','); ++i) {
      std::string inner = closer == ']' ? path + "[" + decimal(i) + "]" : path + (path.empty() ? "" : ".");
      if (closer == '}' && !(take('"') && read_string(inner) && take(':'))) return false;
      if (!read_value(inner, depth + 1)) return false;
    }
    return take(closer);
  }

  bool read_string(std::string& text) {
    constexpr std::string_view escapes = "\"\\/bfnrt";
    std::string units = "\xfe\xff";
    while (!rest_.empty()) {
      std::array<std::uint8_t, 2> unit{};
      if (rest_.starts_with("\\u") && decode_hex(rest_.substr(2, 4), unit)) {
        units += text_of(unit);
        rest_.remove_prefix(6);
        continue;
      }
      if (units.size() > 2) text += from_utf16(bytes_of(std::exchange(units, "\xfe\xff")));
      const char c = rest_.front();
      rest_.remove_prefix(1);
      if (c == '"') return true;
      const std::size_t escape = c == '\\' && !rest_.empty() ? escapes.find(rest_.front()) : std::string_view::npos;
      if (c == '\\' && escape == std::string_view::npos) return false;
      text += c == '\\' ? "\"\\/\b\f\n\r\t"[escape] : c;
      rest_.remove_prefix(c == '\\' ? 1 : 0);
    }
    return false;
  }

  std::string_view whole_;
  std::string_view rest_;
  FlatJson flat_;
};
// NOLINTEND(misc-no-recursion)

}  // namespace

FlatJson read_json(std::string_view text) { return JsonReader(text).read(); }

}  // namespace fairdice
