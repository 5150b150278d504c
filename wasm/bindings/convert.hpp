#pragma once

// Values in and out of JavaScript. Text crosses as UTF-8 bytes, so that nothing is normalised or lost on the way.

#include <emscripten/bind.h>
#include <emscripten/val.h>

#include "dice/roller.hpp"
#include "receipt/receipt.hpp"
#include "report/finding.hpp"

namespace fairdice::binding {

using emscripten::val;

// A string or a Uint8Array. Undefined is empty.
std::string text_of(const val& value);
std::string text_at(const val& object, const char* key);
std::vector<std::uint32_t> numbers_of(const val& array);
Receipt receipt_of(const val& object);
std::string normalize(std::string_view text, const char* form);

val to_js(std::string_view text);
val to_js(const Receipt& receipt);
val to_js(const Finding& finding);
val to_js(const std::vector<Finding>& findings);
val to_js(const std::vector<Detail>& details);
inline val to_js(const val& value) { return value; }

template <class Number>
  requires std::is_arithmetic_v<Number>
val to_js(Number number) {
  if constexpr (std::is_same_v<Number, bool>) return val(number);
  return val(static_cast<double>(number));
}

// A typed array that owns its elements.
template <class Element>
val copy_of(std::span<const Element> elements) {
  return val(emscripten::typed_memory_view(elements.size(), elements.data())).template call<val>("slice");
}

void put(val& object, const char* key, const val& value);

// record("a", 1, "b", "two") is {a: 1, b: "two"}.
inline val record() { return val::object(); }

template <class Value, class... Rest>
val record(const char* key, const Value& value, const Rest&... rest) {
  val object = record(rest...);
  put(object, key, to_js(value));
  return object;
}

void push(val& array, const val& value);

template <class Range, class Convert>
val list_of(const Range& items, Convert convert) {
  val array = val::array();
  for (const auto& item : items) push(array, to_js(convert(item)));
  return array;
}

val failure(const Finding& finding);

// {value} or {error}.
template <class T>
val outcome(const Expected<T>& result) {
  return result ? record("value", *result) : failure(result.error());
}

// Reads the texts that the API's Packer wrote.
class Cells {
 public:
  explicit Cells(const val& packed) : bytes_(text_of(packed)), rest_(bytes_) {}

  [[nodiscard]] bool empty() const { return rest_.empty(); }
  // `before` is what a ditto mark stands for.
  std::string_view take(std::string_view before = {});

 private:
  std::string bytes_;
  std::string_view rest_;
};

}  // namespace fairdice::binding
