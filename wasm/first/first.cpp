// The module that the page starts with, so that an ordinary link need not wait for the rest of the file. It is the
// kernel, and the SHA-512 that a signature needs.

#include <emscripten/bind.h>

#include "answer.hpp"
#include "hash/sha512.hpp"

template class fairdice::Sha2<fairdice::Sha512Spec>;

namespace fairdice {
namespace {

std::string member(std::string_view key, const std::string& json) { return json_string(key) + ":" + json + ","; }
std::string object(std::string members) { return "{" + members.replace(members.size() - 1, 1, "}"); }

// The facts of a `roll-differs` finding.
std::string as_json(const WrongRoll& wrong) {
  return object(member("seat", decimal(wrong.seat)) + member("seatName", json_string(wrong.seat_name)) +
                member("shape", json_string(shape_name(wrong.shape))) + member("sides", decimal(wrong.shape.sides)) +
                member("roll", decimal(wrong.number)) + member("shown", json_string(wrong.shown)) +
                member("derived", json_string(wrong.derived)));
}

// As JSON, which takes less code than bound objects do.
std::string answer(const std::string& fragment) {
  const auto found = first_answer(fragment);
  if (!found) return "null";
  std::string settings;
  for (const auto& [key, text] : found->settings)
    settings +=
        (settings.empty() ? "" : ",") + object(member("field", json_string(key)) + member("value", json_string(text)));
  return object(
      member("checked", decimal(found->checked)) + member("seats", decimal(found->seats)) +
      member("settings", "[" + settings + "]") + member("wrong", found->wrong ? as_json(*found->wrong) : "null") +
      member("isTyped", found->is_typed ? "true" : "false") + member("key", json_string(found->key)) +
      member("statement", json_string(found->statement)) + member("signature", json_string(found->signature)));
}

std::string sha512_hex(const std::string& message) { return to_hex(sha512(bytes_of(message))); }

}  // namespace

EMSCRIPTEN_BINDINGS(first) {
  emscripten::function("answer", &answer);
  emscripten::function("sha512", &sha512_hex);
}

}  // namespace fairdice
