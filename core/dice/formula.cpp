#include "formula.hpp"

#include <algorithm>

namespace fairdice {
namespace {

// clang-format off
constexpr auto table = std::to_array<Formula>({
    {.name = "fairdice", .hash = Hash::sha256, .message = "{S}:{C}:{n}:{k}", .reader = Reader::byte_rule},
    {.name = "stake", .hash = Hash::hmac_sha256, .message = "{C}:{n}:0", .reader = Reader::scaled_word,
     .range = 10001, .commitment_confirmed = false, .basis = Basis::site_calculator},
    {.name = "duel", .hash = Hash::hmac_sha256, .message = "{C}:{n}", .reader = Reader::words,
     .range = 10001, .key = Form::bytes, .commit_over = Form::bytes, .basis = Basis::live_bets},
    {.name = "liqd", .hash = Hash::hmac_sha256, .message = "{C}:{n}:0", .reader = Reader::words,
     .range = 10000, .key = Form::bytes, .basis = Basis::live_bets},
    {.name = "primedice-classic", .hash = Hash::hmac_sha512, .message = "{C}-{n}", .reader = Reader::five_or_top,
     .range = 10000, .basis = Basis::one_live_bet},
    {.name = "duckdice", .hash = Hash::sha512, .message = "{S}{C}{n}", .reader = Reader::five_or_tail,
     .range = 10000, .commitment_confirmed = false, .basis = Basis::third_party},
    {.name = "bitsler", .hash = Hash::hmac_sha512, .message = "{C},{n}", .reader = Reader::five_or_top,
     .range = 10000, .commitment_confirmed = false, .basis = Basis::third_party},
    {.name = "durust-tavla", .hash = Hash::hmac_sha256, .message = "{C}:{D}:{n}:{k}", .reader = Reader::byte_rule,
     .basis = Basis::site_vectors},
    {.name = "narde", .hash = Hash::hmac_sha256, .message = "{p}:{n}", .reader = Reader::long_words,
     .key = Form::bytes, .commit_over = Form::bytes, .basis = Basis::site_vectors, .alias = "narde-hmac-sha256-v1"},
});
// clang-format on

}  // namespace

std::span<const Formula> formulas() { return table; }

const Formula& default_formula() { return table.front(); }

const Formula* find_formula(std::string_view name) {
  for (const Formula& formula : table) {
    if (!name.empty() && (formula.name == name || formula.alias == name)) return &formula;
  }
  return nullptr;
}

std::string_view name_of(Form form) { return form == Form::text ? "text" : "bytes"; }

}  // namespace fairdice
