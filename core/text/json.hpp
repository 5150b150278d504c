#pragma once

// Enough JSON for a formula's description, which the core must read by itself: a pin and a link's check rest on it.

#include <cstdint>
#include <map>
#include <optional>
#include <string>

namespace fairdice {

struct JsonValue {
  enum class Kind : std::uint8_t { text, bare, object, list };

  Kind kind;
  // A string's content, or a number or word as it is written.
  std::string text;
};

// Every value by its path, such as "digest[0].hash". The whole is under "".
struct FlatJson {
  std::map<std::string, JsonValue> values;
  // Where the text stops being JSON, or a key comes twice, and the path there.
  std::optional<std::size_t> error_at;
  std::string error_path;
};

FlatJson read_json(std::string_view text);

}  // namespace fairdice
