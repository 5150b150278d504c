#include "convert.hpp"

#include "report/limits.hpp"

namespace fairdice::binding {

std::string text_of(const val& value) {
  static const val encoder = val::global("TextEncoder").new_();
  if (value.isUndefined()) return {};
  const val bytes = value.isString() ? encoder.call<val>("encode", value) : value;
  std::string text;
  text.resize_and_overwrite(bytes["length"].as<std::size_t>(), [&bytes](char* data, std::size_t size) {
    val(emscripten::typed_memory_view(size, data)).call<void>("set", bytes);
    return size;
  });
  return text;
}

std::string text_at(const val& object, const char* key) { return text_of(object[key]); }

std::vector<std::uint32_t> numbers_of(const val& array) {
  std::vector<std::uint32_t> numbers(array["length"].as<std::size_t>());
  val(emscripten::typed_memory_view(numbers.size(), numbers.data())).call<void>("set", array);
  return numbers;
}

Receipt receipt_of(const val& object) {
  Receipt receipt;
  for (const auto& [key, field] : receipt_fields) {
    const val value = object[key];
    // One character past the limit is enough for the core to refuse it.
    const bool cut = field != &Receipt::rolls && value.isString();
    receipt.*field = text_of(cut ? value.call<val>("slice", 0, limit::seed_bytes + 1) : value);
  }
  return receipt;
}

std::string normalize(std::string_view text, const char* form) {
  return text_of(to_js(text).call<val>("normalize", val(form)));
}

val to_js(std::string_view text) {
  static const val decoder = val::global("TextDecoder").new_(val("utf-8"), record("ignoreBOM", true));
  return decoder.call<val>("decode", val(emscripten::typed_memory_view(text.size(), bytes_of(text).data())));
}

val to_js(const Receipt& receipt) {
  val object = val::object();
  for (const auto& [key, field] : receipt_fields) {
    if (!(receipt.*field).empty()) put(object, key, to_js(receipt.*field));
  }
  return object;
}

val to_js(const std::vector<Detail>& details) {
  val object = val::object();
  for (const Detail& detail : details)
    object.set(to_js(detail.name), detail.is_number ? to_js(detail.number) : to_js(detail.text));
  return object;
}

val to_js(const Finding& finding) {
  val object = record("code", finding.code.name, "severity", name_of(finding.code.severity), "facts", finding.details);
  if (!finding.fix.empty()) put(object, "fix", to_js(finding.fix));
  return object;
}

val to_js(const std::vector<Finding>& findings) { return list_of(findings, std::identity{}); }

void put(val& object, const char* key, const val& value) { object.set(key, value); }

void push(val& array, const val& value) { array.call<void>("push", value); }

val failure(const Finding& finding) { return record("error", finding); }

std::string_view Cells::take(std::string_view before) {
  if (empty()) return {};
  const auto length = load_big_endian<std::uint32_t>(bytes_of(rest_).data());
  rest_.remove_prefix(sizeof(length));
  if (length == UINT32_MAX) return before;
  const std::string_view cell = rest_.substr(0, length);
  rest_.remove_prefix(length);
  return cell;
}

}  // namespace fairdice::binding
