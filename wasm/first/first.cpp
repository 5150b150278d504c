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

// `members` are those that are JSON already.
std::string object(const std::vector<Detail>& facts, std::string members = "") {
  for (const Detail& fact : facts)
    members += raw(fact.name, fact.is_number ? decimal(fact.number) : json_string(fact.text));
  return "{" + members.substr(0, members.size() - 1) + "}";
}

std::string as_json(const Finding& finding) {
  constexpr std::array severities{"note", "warning", "gap", "violation", "error"};
  const char* severity = severities[static_cast<std::size_t>(finding.code.severity)];
  const std::string fix = finding.fix.empty() ? "" : raw("fix", object(finding.fix));
  return object({{"code", finding.code.name}, {"severity", severity}}, raw("facts", object(finding.details)) + fix);
}

// The entry of a report's `mismatches`, from the facts of `roll-differs`.
std::string mismatch_of(const Finding& wrong) {
  std::vector<Detail> facts{{"index", wrong.detail("roll")->number - 1}};
  for (const char* name : {"shown", "derived", "seat", "shape"}) {
    if (const Detail* fact = wrong.detail(name)) facts.push_back(*fact);
  }
  return object(facts);
}

// A public report, but for its sentences.
std::string report_of(const FirstAnswer& answer) {
  constexpr std::array verdicts{"verified", "mismatch", "invalid", "inconclusive"};
  const std::string wrong = answer.cause && answer.verdict == Verdict::mismatch ? mismatch_of(*answer.cause) : "";
  std::vector<Detail> facts{{"verdict", verdicts[static_cast<std::size_t>(answer.verdict)]},
                            {"commitment", answer.verdict == Verdict::invalid ? "absent" : "match"},
                            {"checked", answer.checked},
                            {"mismatched", wrong.empty() ? 0U : 1U}};
  if (!answer.key.empty()) facts.emplace_back("signedBy", answer.key);
  return object(facts, raw("accuses", answer.accuses ? "true" : "false") + raw("mismatches", "[" + wrong + "]"));
}

std::string as_json(const FirstAnswer& answer) {
  const auto setting = [](const Entry& entry) { return object({{"field", entry.key}, {"value", entry.text}}); };
  std::string members =
      raw("report", report_of(answer)) + raw("settings", "[" + joined(answer.settings, ",", setting) + "]");
  if (answer.cause) members += raw("cause", as_json(*answer.cause));
  return object({{"seats", answer.seats},
                 {"strength", answer.is_typed ? "typed" : "link"},
                 {"statement", answer.statement},
                 {"signature", answer.signature}},
                members);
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
