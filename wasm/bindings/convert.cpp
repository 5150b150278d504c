#include "convert.hpp"

#include "text/unicode.hpp"

namespace fairdice::binding {
namespace {

template <class Container>
Container copy_in(const val& array) {
  Container elements(array["length"].as<std::size_t>(), 0);
  val(emscripten::typed_memory_view(elements.size(), elements.data())).call<void>("set", array);
  return elements;
}

}  // namespace

std::string text_of(const val& value) {
  static const val encoder = val::global("TextEncoder").new_();
  if (value.isUndefined()) return {};
  return copy_in<std::string>(value.isString() ? encoder.call<val>("encode", value) : value);
}

std::string text_at(const val& object, const char* key) { return text_of(object[key]); }

std::vector<std::uint32_t> numbers_of(const val& array) { return copy_in<std::vector<std::uint32_t>>(array); }

Receipt receipt_of(const val& object) {
  Receipt receipt;
  for (const auto& [key, field] : receipt_fields) receipt.*field = text_at(object, key);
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

Cells::Cells(const val& packed)
    : text_(text_at(packed, "text")),
      lengths_(numbers_of(packed["lengths"])),
      ascii_(text_.size() == packed["text"]["length"].as<std::size_t>()) {}

std::string_view Cells::take() {
  if (empty()) return {};
  const std::string_view from = std::string_view(text_).substr(at_);
  std::size_t bytes = lengths_[next_++];
  if (!ascii_) {
    std::string_view rest = from;
    for (std::size_t units = 0; units < bytes && !rest.empty();) units += take_character(rest) > 0xffff ? 2 : 1;
    bytes = from.size() - rest.size();
  }
  const std::string_view cell = from.substr(0, bytes);
  at_ += cell.size();
  return cell;
}

}  // namespace fairdice::binding
