#include "field_slips.hpp"

#include <functional>

#include "../formulas/search.hpp"
#include "../report/codes.hpp"
#include "../text/unicode.hpp"

namespace fairdice {
namespace {

constexpr std::size_t longest_searched = 160;
constexpr std::array seed_fields{&Receipt::commitment, &Receipt::server_seed, &Receipt::client_seed,
                                 &Receipt::client_seed2};
// For each of those fields, the one that its value was typed into.
constexpr auto placements = std::to_array<std::array<std::size_t, 4>>(
    {{0, 1, 2, 3}, {1, 0, 2, 3}, {0, 2, 1, 3}, {2, 1, 0, 3}, {1, 2, 0, 3}, {2, 0, 1, 3}, {0, 3, 2, 1}});

std::string as_hex(std::string_view text) {
  std::string hex = plain_hex(text);
  std::ranges::replace(hex, 'o', '0');
  std::ranges::replace(hex, 'l', '1');
  std::ranges::replace(hex, 'i', '1');
  return hex;
}

// Calls `fits` on `seed` with one character wrong, missing, added, or swapped with its neighbour.
std::optional<std::string> near(const std::string& seed, std::string_view alphabet, const auto& fits) {
  if (fits(seed)) return seed;
  const Search search;
  for (std::size_t at = 0; at <= seed.size() && search.may_go_on(); ++at) {
    const std::string before = seed.substr(0, at);
    std::string_view after = std::string_view(seed).substr(at);
    std::vector<std::string> edits;
    for (const char c : alphabet) edits.push_back(before + c + std::string(after));
    if (after.size() > 1) edits.push_back(before + after[1] + after[0] + std::string(after.substr(2)));
    if (!after.empty()) {
      take_character(after);
      edits.push_back(before + std::string(after));
      for (const char c : alphabet) edits.push_back(before + c + std::string(after));
    }
    if (const auto found = std::ranges::find_if(edits, fits); found != edits.end()) return *found;
  }
  return std::nullopt;
}

std::optional<std::string> without_typo(std::string_view seed, const std::string& commitment, const Derivation& rule) {
  if (seed.empty() || seed.size() > longest_searched) return std::nullopt;
  const auto fits = [&](const std::string& guess) { return commitment_of(guess, rule) == commitment; };
  const std::string hex = as_hex(seed);
  if (std::ranges::count_if(bytes_of(hex), std::not_fn(is_hex_digit)) <= 2) {
    if (auto found = near_hex(hex, fits)) return found;
    if (hex.size() >= 32 && hex == seed) return std::nullopt;
  }
  std::string printable;
  for (char c = ' '; c <= '~'; ++c) printable += c;
  return rule.commit_over == Form::text ? near(std::string(seed), printable, fits) : std::nullopt;
}

std::size_t first_difference(std::string_view one, std::string_view other) {
  return std::ranges::mismatch(one, other).in1 - one.begin() + 1;
}

class FieldMender {
 public:
  FieldMender(Receipt& receipt, const Derivation& stated) : receipt_(receipt), rules_{stated, stated} {
    rules_.back().commit_over = stated.commit_over == Form::text ? Form::bytes : Form::text;
  }

  std::vector<Finding> run(bool thorough) {
    const auto placed = [this](const auto& placement) { return mend_placed(placement); };
    if (!std::ranges::any_of(placements, placed) && !mend_commitment() && thorough) mend_seed();
    return std::move(slips_);
  }

 private:
  bool mend_placed(const std::array<std::size_t, 4>& from) {
    std::array<std::string, 4> values;
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = receipt_.*seed_fields[from[i]];
    for (const std::string& written : unlabelled(values[0])) {
      const auto commitment = read_commitment(written);
      for (const std::string& seed : commitment ? unlabelled(values[1]) : std::vector<std::string>{}) {
        const auto rule = std::ranges::find_if(
            rules_, [&](const Derivation& d) { return committed_spelling(*commitment, seed, d).has_value(); });
        if (rule == rules_.end()) continue;
        if (from != placements.front()) slips_.emplace_back(code::fields_exchanged);
        if (written != values[0]) slips_.push_back({code::label_copied, {{"field", "commitment"}}});
        if (seed != values[1]) slips_.push_back({code::label_copied, {{"field", "serverSeed"}}});
        values[0] = written;
        values[1] = seed;
        for (std::size_t i = 0; i < values.size(); ++i) receipt_.*seed_fields[i] = values[i];
        receipt_.commit_over = name_of(rule->commit_over);
        return true;
      }
    }
    return false;
  }

  bool mend_commitment() {
    const std::string typed = as_hex(unlabelled(receipt_.commitment).back());
    for (const Derivation& rule : rules_) {
      for (const std::string& seed : spellings(receipt_.server_seed)) {
        const std::string hash = commitment_of(seed, rule).value_or("");
        if (hash.empty() || !is_mistyped(typed, hash)) continue;
        const std::string as_typed = plain_hex(receipt_.commitment);
        const Finding slip{code::commitment_typo,
                           {{"field", "commitment"}, {"position", first_difference(as_typed, hash)}}};
        slips_.push_back(typed.size() == hash.size()
                             ? slip
                             : Finding{code::commitment_length, {{"field", "commitment"}, {"length", typed.size()}}});
        receipt_.commitment = hash;
        receipt_.commit_over = name_of(rule.commit_over);
        return true;
      }
    }
    return false;
  }

  void mend_seed() {
    const auto commitment = read_commitment(receipt_.commitment);
    const std::string typed(unwrap(unlabelled(receipt_.server_seed).back()));
    for (const Derivation& rule : rules_) {
      const auto seed = commitment ? without_typo(typed, *commitment, rule) : std::nullopt;
      if (!seed) continue;
      slips_.push_back({code::seed_typo, {{"field", "serverSeed"}, {"position", first_difference(typed, *seed)}}});
      receipt_.server_seed = *seed;
      receipt_.commit_over = name_of(rule.commit_over);
      return;
    }
  }

  Receipt& receipt_;
  // The commitment as stated, and over the other form of the seed.
  std::array<Derivation, 2> rules_;
  std::vector<Finding> slips_;
};

}  // namespace

bool is_mistyped(std::string_view typed, std::string_view hash) {
  if (typed.size() == hash.size()) {
    std::size_t wrong = 0;
    for (std::size_t at = 0; at < hash.size(); ++at) wrong += typed[at] == hash[at] ? 0 : 1;
    return wrong <= 2;
  }
  const std::size_t at = first_difference(typed, hash) - 1;
  if (typed.size() > hash.size()) std::swap(typed, hash);
  return typed.size() + 1 == hash.size() && typed.substr(at) == hash.substr(at + 1);
}

std::vector<Detail> fix_from(const Receipt& original, const Receipt& mended) {
  std::vector<Detail> fix;
  for (const auto& [key, field] : all_fields) {
    if (mended.*field != original.*field) fix.emplace_back(key, mended.*field);
  }
  return fix;
}

std::optional<std::string> near_hex(const std::string& seed, const std::function<bool(const std::string&)>& fits) {
  return near(seed, "0123456789abcdef", fits);
}

std::vector<std::string> unlabelled(std::string_view text) {
  std::vector<std::string> found{std::string(text)};
  const auto add = [&found](std::string_view guess) {
    if (unwrap(guess) != unwrap(found.front())) add_new(found, unwrap(guess));
  };
  const std::string_view inner = unwrap(text);
  const std::string_view stopped = inner.substr(0, inner.find_last_not_of(")]>.,;!") + 1);
  add(stopped);
  // A label ends in a colon or an equals sign; failing that, it is all but the last word.
  std::size_t label_end = inner.find_first_of(":=");
  if (label_end == std::string_view::npos) label_end = stopped.find_last_of(" \t\n");
  if (label_end < stopped.size()) {
    add(inner.substr(label_end + 1));
    add(stopped.substr(label_end + 1));
  }
  return found;
}

std::vector<Finding> mend_fields(Receipt& receipt, bool thorough) {
  const auto stated = read_settings(receipt);
  return stated ? FieldMender(receipt, *stated).run(thorough) : std::vector<Finding>{};
}

}  // namespace fairdice
