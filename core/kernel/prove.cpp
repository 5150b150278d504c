#include "prove.hpp"

#include "../formulas/description.hpp"
#include "../formulas/self_test.hpp"
#include "../text/unicode.hpp"

namespace fairdice {

// [proof]
namespace {

// A seed that could be one of many that look alike, or that is not this player's, may have been chosen.
Choice choice_of_seed(const std::string& seed, bool used, bool shared) {
  if (!used) return seed.empty() ? Choice::own : Choice::many;
  return seed.empty() || has_hidden(seed) || has_look_alikes(seed) || shared ? Choice::many : Choice::own;
}

bool is_accounted_for(const Input& input, const Vouched& vouched) {
  const std::string& pinned = vouched.pinned.*input.field;
  if (!pinned.empty()) return input.value == pinned;
  return input.choice != Choice::many || vouched.confirmed;
}

// At a table, each seed is the one that was sealed, and together they give the client seed.
bool seals_hold(const Claim& claim) {
  const auto& [seats, seat] = claim.seating;
  for (std::size_t i = 0; i < seats.size(); ++i) {
    if (!is_seat_seed(seats[i].seed) || seal_of(claim.commitment, i + 1, seats[i].seed) != seats[i].seal) return false;
  }
  return seats.empty() || claim.derivation.client_seed == client_seed_at(claim.seating, claim.derivation.shape);
}

// Compares every shown roll with the next derived one, and notes the opening ties that it skips.
bool rolls_follow(const Claim& claim, bool confirmed, std::vector<std::size_t>& ties) {
  const Shown& shown = claim.shown;
  const std::size_t count = shown.rolls.size();
  const Roller roller(claim.derivation, count);
  for (std::size_t at = 0; at < count;) {
    const bool sure = confirmed || !std::ranges::binary_search(shown.unsure_starts, at);
    if (sure && std::ranges::binary_search(shown.game_starts, at)) {
      for (std::size_t tie = 0; tie < most_ties && is_double(roller.rolls(at + ties.size(), 1)[0]); ++tie)
        ties.push_back(at);
    }
    // A stretch at a time, short at first, so that a wrong claim fails quickly.
    const auto next_game = std::ranges::upper_bound(shown.game_starts, at);
    const std::size_t game_end = next_game == shown.game_starts.end() ? count : *next_game;
    const std::size_t end = std::min(game_end, at + std::clamp<std::size_t>(at, 16, 16384));
    const Rolls derived = roller.rolls(at + ties.size(), end - at);
    if (!derived.missing.empty()) return false;
    for (std::size_t i = 0; at < end; ++at, ++i) {
      const Bytes roll = shown.rolls[at];
      if (!(shown.unordered ? same_faces(roll, derived[i]) : same_roll(roll, derived[i]))) return false;
    }
  }
  return true;
}

}  // namespace

std::vector<Input> inputs_of(const Claim& claim) {
  // A field that is added to a derivation does not compile until it has its place here.
  const auto& [formula, server_seed, client_seed, client_seed2, first, shape, first_turn, commit_over, salt, brought] =
      claim.derivation;
  const bool two_seeds = formula->uses(Field::client_seed2);
  const Choice start =
      (first.number <= 1 || first.number == formula->first_index) && first_turn <= 2 ? Choice::few : Choice::many;
  return {
      {&Receipt::commitment, claim.commitment, Choice::own},
      {&Receipt::server_seed, server_seed, seed_is_bound(claim.derivation) ? Choice::bound : Choice::many},
      {&Receipt::client_seed, client_seed, choice_of_seed(client_seed, formula->uses(Field::client_seed), two_seeds)},
      {&Receipt::client_seed2, client_seed2, choice_of_seed(client_seed2, two_seeds, two_seeds)},
      {&Receipt::seats, seals_of(claim.seating.seats), Choice::own},
      {&Receipt::salt, salt, salt_is_bound(claim.derivation) ? Choice::bound : Choice::many},
      {&Receipt::scheme, formula->built_in() ? formula->name : "", Choice::few},
      {&Receipt::formula, formula->built_in() ? "" : describe(*formula),
       formula->built_in() ? Choice::few : Choice::many},
      {&Receipt::first_index, format_index(*formula, first), formula->counts_bets() ? Choice::own : start},
      {&Receipt::commit_over, std::string(name_of(commit_over)), Choice::few},
      {&Receipt::dice, decimal(shape.decimal ? two_dice.dice : shape.dice), Choice::few},
      {&Receipt::sides, decimal(shape.sides), Choice::few},
  };
}

std::optional<Proof> prove(const Claim& claim, const Vouched& vouched) {
  const Derivation& derivation = claim.derivation;
  const auto accounted_for = [&vouched](const Input& input) { return is_accounted_for(input, vouched); };
  std::vector<std::size_t> ties;
  const bool holds = self_test_passed()                              // Our hashes give the known answers.
                     && claim.unread == 0                            // Nothing that was shown was dropped.
                     && claim.shown.rolls.size() > 0                 // There is something to prove,
                     && claim.shown.rolls.shape == derivation.shape  // of the kind that the formula gives.
                     && commitment_of(derivation.server_seed, derivation) == claim.commitment && seals_hold(claim) &&
                     std::ranges::all_of(inputs_of(claim), accounted_for)  // Nothing was left to choose.
                     && rolls_follow(claim, vouched.confirmed, ties);
  if (!holds) return std::nullopt;
  return Proof(claim.shown.rolls.size(), std::move(ties));
}

Verdict verdict_of(const std::optional<Proof>& proof, std::size_t shown, const Findings& findings) {
  const bool passes = proof && proof->rolls() == shown && findings.gravest() < Severity::gap;
  return passes ? Verdict::verified : findings.verdict_without_proof();
}
// [/proof]

}  // namespace fairdice
