// The module that the page starts with, so that an ordinary link need not wait for the rest of the file. It is the
// kernel, the search for typos, and the SHA-512 that a signature needs.

#include <emscripten/em_macros.h>

#include "answer.hpp"
#include "hash/sha512.hpp"

template class fairdice::Sha2<fairdice::Sha512Spec>;

namespace fairdice {
namespace {

// JSON. Each member ends in a comma, which `object` takes off the last.
std::string raw(std::string_view key, std::string_view json) { return json_string(key).append(":").append(json) + ","; }
std::string member(std::string_view key, std::string_view text) { return raw(key, json_string(text)); }
std::string member(std::string_view key, std::uint64_t number) { return raw(key, decimal(number)); }
std::string object(const std::string& members) { return "{" + members.substr(0, members.size() - 1) + "}"; }

std::string members_of(std::span<const Detail> facts) {
  std::string members;
  for (const Detail& fact : facts)
    members += fact.is_number ? member(fact.name, fact.number) : member(fact.name, fact.text);
  return members;
}

std::string as_json(const Finding& finding) {
  constexpr std::array severities{"note", "warning", "gap", "violation", "error"};
  std::string members = member("code", finding.code.name);
  members += member("severity", severities[static_cast<std::size_t>(finding.code.severity)]);
  members += raw("facts", object(members_of(finding.details)));
  if (!finding.fix.empty()) members += raw("fix", object(members_of(finding.fix)));
  return object(members);
}

// The entry of a report's `mismatches`, from the facts of `roll-differs`.
std::string mismatch_of(const Finding& wrong) {
  std::string members = member("index", wrong.detail("roll")->number - 1);
  for (const char* name : {"shown", "derived", "seat", "shape"}) {
    if (const Detail* fact = wrong.detail(name)) members += members_of({fact, 1});
  }
  return object(members);
}

// A public report, but for its sentences.
std::string report_of(const FirstAnswer& answer) {
  constexpr std::array verdicts{"verified", "mismatch", "invalid", "inconclusive"};
  const bool is_wrong = answer.cause && answer.verdict == Verdict::mismatch;
  std::string members = member("verdict", verdicts[static_cast<std::size_t>(answer.verdict)]);
  members += raw("accuses", answer.accuses ? "true" : "false");
  members += member("commitment", answer.verdict == Verdict::invalid ? "absent" : "match");
  members += member("checked", answer.checked);
  members += member("mismatched", is_wrong ? 1 : 0);
  members += raw("mismatches", is_wrong ? "[" + mismatch_of(*answer.cause) + "]" : "[]");
  if (!answer.key.empty()) members += member("signedBy", answer.key);
  return object(members);
}

std::string as_json(const FirstAnswer& answer) {
  std::string settings;
  for (const auto& [key, text] : answer.settings)
    settings.append(settings.empty() ? "" : ",") += object(member("field", key) + member("value", text));
  std::string members = raw("report", report_of(answer));
  if (answer.cause) members += raw("cause", as_json(*answer.cause));
  members += member("seats", answer.seats);
  members += raw("settings", "[" + settings + "]");
  members += member("strength", answer.is_typed ? "typed" : "link");
  members += member("statement", answer.statement);
  return object(members + member("signature", answer.signature));
}

// The text lasts until the next call.
const char* kept(std::string text) {
  static std::string last;
  last = std::move(text);
  return last.c_str();
}

}  // namespace

extern "C" EMSCRIPTEN_KEEPALIVE const char* answer(const char* fragment) {
  const auto found = first_answer(fragment);
  return kept(found ? as_json(*found) : "null");
}

extern "C" EMSCRIPTEN_KEEPALIVE const char* sha512_hex(const std::uint8_t* message, std::size_t size) {
  return kept(to_hex(sha512({message, size})));
}

}  // namespace fairdice
