#pragma once

// A JSON document as views of its text. No tree is built, so a list of ten million rolls takes no room of its own.

#include <expected>

#include "json_stream.hpp"

namespace fairdice {

// One value in a text that `read_json` has accepted.
struct Json {
  std::string_view written;

  [[nodiscard]] bool is_object() const { return written.starts_with('{'); }
  [[nodiscard]] bool is_list() const { return written.starts_with('['); }
  [[nodiscard]] bool is_string() const { return written.starts_with('"'); }
  [[nodiscard]] bool is_null() const { return written == "null"; }
  [[nodiscard]] bool is_number() const { return written.substr(0, 1).find_first_of("-0123456789") == 0; }
  [[nodiscard]] bool is_scalar() const { return !is_object() && !is_list(); }

  // A string's content. Null is empty, a number loses the zeros that end its decimals, and the rest is as written.
  [[nodiscard]] std::string text() const;
  // Visits an object's members, or a list's items under an empty key. The page can load a tool's code last only if
  // nothing calls it through a pointer, so this takes no std::function.
  void each(const auto& visit) const {  // NOLINT(misc-no-recursion): a visitor bounds its own depth.
    JsonStream stream(written);
    if (!stream.take('{') && !stream.take('[')) return;
    for (std::size_t count = 0; stream.next_item(written.back(), count);) {
      const std::string_view key = is_object() ? stream.key() : "";
      visit(key, next_in(stream));
    }
  }
  // Null if there is none.
  [[nodiscard]] Json member(std::string_view key) const;

 private:
  [[nodiscard]] Json next_in(JsonStream& stream) const;
};

struct JsonFault {
  enum class Kind : std::uint8_t { grammar, repeated_key, too_deep, too_many_values, too_many_objects };

  Kind kind;
  std::size_t line;
  // In characters, from 1.
  std::size_t position;
  // The key that was repeated, or else the last that was read.
  std::string key;
};

inline constexpr std::size_t most_json_values = 16'000'000;
inline constexpr std::size_t most_json_objects = 4'000'000;

// Programs differ on which of a key's two values counts, so an object may repeat a key only with the same value.
std::expected<Json, JsonFault> read_json(std::string_view text, std::size_t most_values = most_json_values);

}  // namespace fairdice
