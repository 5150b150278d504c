#include "wire.hpp"

namespace fairdice::binding {

val Wire<std::string>::out(std::string_view text) {
  static const val decoder = [] {
    val options = val::object();
    options.set("ignoreBOM", true);
    return val::global("TextDecoder").new_(val("utf-8"), options);
  }();
  return decoder.call<val>("decode", val(emscripten::typed_memory_view(text.size(), bytes_of(text).data())));
}

std::string Wire<std::string>::in(const val& value) {
  static const val encoder = val::global("TextEncoder").new_();
  const val bytes = value.isString() ? encoder.call<val>("encode", value) : value;
  std::string text;
  text.resize_and_overwrite(bytes["length"].as<std::size_t>(), [&bytes](char* data, std::size_t size) {
    val(emscripten::typed_memory_view(size, data)).call<void>("set", bytes);
    return size;
  });
  return text;
}

std::string Wire<Receipt>::name() {
  return "{ " + joined(all_fields, "?: string; ", &ReceiptField::key) + "?: string }";
}

val Wire<Receipt>::out(const Receipt& receipt) {
  val object = val::object();
  for (const auto& [key, field] : all_fields) {
    if (!(receipt.*field).empty()) object.set(key, Wire<std::string>::out(receipt.*field));
  }
  return object;
}

Receipt Wire<Receipt>::in(const val& object) {
  Receipt receipt;
  for (const auto& [key, field] : all_fields) {
    if (const val value = object[key]; value.isString()) receipt.*field = Wire<std::string>::in(value);
  }
  return receipt;
}

val Wire<std::vector<Detail>>::out(const std::vector<Detail>& details) {
  val object = val::object();
  for (const Detail& detail : details) {
    object.set(Wire<std::string>::out(detail.name),
               detail.is_number ? Wire<std::uint64_t>::out(detail.number) : Wire<std::string>::out(detail.text));
  }
  return object;
}

void bind_findings() {
  Object<Finding>("RawFinding")
      .out<[](const Finding& f) { return f.code.name; }>("code")
      .out<[](const Finding& f) { return f.code.severity; }>("severity")
      .out<[](const Finding& f) { return f.code.confirmable; }>("confirmable")
      .out<&Finding::details>("facts")
      .out<[](const Finding& f) { return f.fix.empty() ? std::nullopt : std::optional(f.fix); }>("fix");
}

std::string normalize(std::string_view text, const char* form) {
  return Wire<std::string>::in(Wire<std::string>::out(text).call<val>("normalize", val(form)));
}

}  // namespace fairdice::binding
