#pragma once

// Honest games from the files of vectors, for the judge's tests. Those need the kernel alone, so `./run mutate` is
// quick.

#include <catch2/catch_test_macros.hpp>

#include "kernel/judge.hpp"

namespace fairdice::testing {

// "45 15", of dice with six sides.
inline Rolls rolls_of(std::string_view text, std::size_t dice = 2) {
  Rolls rolls{{dice}, {}};
  for (const char face : text) {
    if (face != ' ') rolls.cells.push_back(static_cast<std::uint8_t>(face - '1'));
  }
  return rolls;
}

inline Game listing(std::string_view rolls, std::size_t seat = 0) { return {.lists = {{rolls_of(rolls), seat}}}; }

// The seeds give 45 15 64 61 62 26 64 54 11 51 32 44 32 31 61 43 31 16 36 13.
inline Game one_seed(std::string_view rolls = "45 15 64 61 62 26 64 54 11 51") {
  Game game = listing(rolls);
  game.terms = {"98af43a46e04d37bbb516046563526781735eeb987a514b00fae0bc2419f3ef0",
                "796b5843959bd94de5e184d414a548bcb554d22d5a15a61c8e742271405bc359", "lucky-7"};
  return game;
}

inline Game table() {
  Game game = one_seed();
  game.terms.client_seed.reset();
  game.seats = {{"Red", "9ee9a593e4293453c525eaff37b85cd52edb3b81efc5756e7b2fc8cff8e94880",
                 "b8244d028981d693af7b456af8efa4cad63d282e19ff14942c246e50d9351d22"},
                {"Blue", "d8836994f84eafe08e55572297230498cc5026a6a93c90829f4ddb939550ebde",
                 "7b54b66836c1fbdd13d2441d9e1434dc62ca677fb68f5fe66a464baadecdbd00"}};
  game.lists = {{rolls_of("6 2", 1), 1}, {rolls_of("61 41 63 25"), 1}, {rolls_of("25 31 22 25"), 2}};
  return game;
}

// After this many of its first four turns. Red and Blue have devices, and the operator plays the third seat.
inline Game live(std::size_t turns = 3) {
  const auto latest = [turns](const char* twelfth) {
    return turns > 0 ? std::optional(value_before(twelfth, 12 - turns)) : std::nullopt;
  };
  Game game;
  game.terms = {"fa60446df63b3bd83ee94a9f8863345128e5024f3b8e5bf184dffe52a988d852",
                latest("9c86c14b24f110d675f0d7c921893f562e3f1b53b264ab0c7a1107113aa4f264")};
  game.terms.name_scheme(live_scheme());
  game.seats = {{"Red", "54d3177fa4df560b2ad83865ab59f223f13a0485cf596e84c3256fd61937a670",
                 latest("7b380230b22db81cb1b5cf9dd6a3b21847d1f6631f20e3447c459848b67f88af")},
                {"Blue", "578f12b55fdfdc11dc875c96a3dacffdf66ee7aaa1c85155ff98d950e3da938f",
                 latest("b92b9de8b816426f5fa24bb236dab36d8cf467f1299b463bf4539077041b7777")},
                {"Bot"}};
  const Rolls rolls = rolls_of("36 61 26 36");
  for (std::size_t at = 0; at < turns; ++at) game.add_turn({1 + (at % 3), two_dice}, rolls[at]);
  return game;
}

// As it stood before any secret or roll was shown.
inline Game unrevealed(Game game) {
  for (std::size_t party = 0; party <= game.seats.size(); ++party) game.secret_of(party).reset();
  game.lists.clear();
  return game;
}

// With the rolls that its secrets give, whatever those are, so that no roll stands in the way.
inline Game rolled_again(Game game) {
  for (Shown& list : game.lists) list.rolls = Dice(game).rolls(list, 0, list.rolls.size());
  return game;
}

inline Game with(Game game, const auto& change) {
  change(game);
  return game;
}

// Our own formula, with any of the traits that other formulas have.
struct OtherScheme : Scheme {
  [[nodiscard]] bool binds_seed(const Terms&) const override { return is_seed_bound; }
  [[nodiscard]] bool binds_salt(const Terms&) const override { return is_salt_bound; }
  [[nodiscard]] bool counts_bets(const Terms&) const override { return has_bets; }
  [[nodiscard]] Rolls rolls(const Terms& terms, Shape kind, std::uint64_t position, std::size_t count) const override {
    Rolls rolls = Scheme::rolls(terms, kind, position, count);
    if (always_ties) std::ranges::fill(rolls.cells, 0);
    rolls.missing = gives_nothing_at;
    return rolls;
  }

  bool is_seed_bound = true;
  bool is_salt_bound = true;
  bool has_bets = false;
  bool always_ties = false;
  std::vector<std::size_t> gives_nothing_at;
};

inline Game under(const auto& change, Game game = one_seed()) {
  const auto scheme = std::make_shared<OtherScheme>();
  change(*scheme);
  game.terms.scheme = scheme;
  return game;
}

// Each fault as its kind, key, #seat and @place.
inline std::string spelt(const std::vector<Fault>& faults) {
  constexpr std::array kinds{"conflict",         "unfit_secret", "wrong_roll", "self_test",
                             "not_for_table",    "missing",      "cut_short",  "open_choice",
                             "not_offered",      "renamed",      "other_bet",  "excerpt_of_game",
                             "doubles_left_out", "unsure_ties",  "absence",    "open_ask"};
  std::string text;
  for (const Fault& fault : faults) {
    text.append(text.empty() ? "" : ", ").append(kinds.at(static_cast<std::size_t>(fault.kind)));
    if (!fault.key.empty()) text.append(" ").append(fault.key);
    if (fault.seat > 0) text.append(" #" + decimal(fault.seat));
    if (fault.at > 0) text.append(" @" + decimal(fault.at));
  }
  return text;
}

inline std::string ruling(const std::vector<Account>& accounts, bool confirmed = false) {
  const Judgement judgement = judge(accounts, confirmed);
  REQUIRE(judgement.proof.has_value() == judgement.faults.empty());
  return judgement.proof ? "pass" : spelt(judgement.faults);
}

inline std::string ruling(const Game& game, bool confirmed = false) { return ruling({Account{game}}, confirmed); }

inline Account pinned(Game game) { return {std::move(game), Source::pin, Origin::device, true}; }
inline Account signed_for(Game game) { return {std::move(game), Source::statement, Origin::signature}; }
inline Account witnessed(Game game) { return {std::move(game), Source::witness, Origin::device}; }

}  // namespace fairdice::testing
