// The built-in formulas. Each is an ordinary description.

#include "description.hpp"

namespace fairdice {

// Each description, and what we know beyond it. Ours comes first.
// clang-format off
constexpr auto built_ins = std::to_array<std::pair<std::string_view, SiteFacts>>({
    {R"json({"name": "fairdice",
        "digest": [{"hash": "sha256", "message": "{serverSeed}:{clientSeed}:{index}:{counter}"}],
        "read": {"digits": 2, "below": "fair"}, "result": {"mod": "sides", "add": 1}})json",
     {.site = "fairdice", .basis = Basis::own_vectors}},
    {R"json({"name": "stake",
        "digest": [{"hash": "sha256", "key": "{serverSeed}", "message": "{clientSeed}:{index}:0"}],
        "read": {"digits": 8}, "result": {"scale": 10001, "decimals": 2}})json",
     {.site = "Stake", .basis = Basis::site_calculator, .commitment_confirmed = false}},
    {R"json({"name": "duel", "commitment": [{"hash": "sha256", "message": "{serverSeed:bytes}"}],
        "digest": [{"hash": "sha256", "key": "{serverSeed:bytes}", "message": "{clientSeed}:{index}"}],
        "read": {"digits": 8, "below": "fair"}, "result": {"mod": 10001, "decimals": 2}})json",
     {.site = "Duel", .basis = Basis::live_bets}},
    {R"json({"name": "liqd",
        "digest": [{"hash": "sha256", "key": "{serverSeed:bytes}", "message": "{clientSeed}:{index}:0"}],
        "read": {"digits": 8, "below": "fair"}, "result": {"mod": 10000, "decimals": 2}})json",
     {.site = "LIQD", .basis = Basis::live_bets}},
    {R"json({"name": "primedice-classic",
        "digest": [{"hash": "sha512", "key": "{serverSeed}", "message": "{clientSeed}-{index}"}],
        "read": {"digits": 5, "below": 1000000, "otherwise": 9999}, "result": {"mod": 10000, "decimals": 2}})json",
     {.site = "Primedice (classic)", .basis = Basis::one_live_bet}},
    {R"json({"name": "duckdice",
        "digest": [{"hash": "sha512", "message": "{serverSeed}{clientSeed}{index}"}],
        "read": {"digits": 5, "below": 1000000, "otherwise": "tail"}, "result": {"mod": 10000, "decimals": 2}})json",
     {.site = "DuckDice", .basis = Basis::third_party, .commitment_confirmed = false}},
    {R"json({"name": "bitsler",
        "digest": [{"hash": "sha512", "key": "{serverSeed}", "message": "{clientSeed},{index}"}],
        "read": {"digits": 5, "below": 1000000}, "result": {"mod": 10000, "decimals": 2}})json",
     {.site = "Bitsler", .basis = Basis::third_party, .commitment_confirmed = false}},
    {R"json({"name": "durust-tavla",
        "digest": [{"hash": "sha256", "key": "{serverSeed}", "message": "{clientSeed}:{clientSeed2}:{index}:{counter}"}],
        "read": {"digits": 2, "below": "fair"}, "result": {"mod": "sides", "add": 1}})json",
     {.site = "Dürüst Tavla", .basis = Basis::site_vectors, .fixed_shape = true}},
    {R"json({"name": "narde", "commitment": [{"hash": "sha256", "message": "{serverSeed:bytes}"}],
        "digest": [{"hash": "sha256", "key": "{serverSeed:bytes}", "message": "turn:{index}"}],
        "read": {"digits": 16}, "result": {"mod": "sides", "add": 1}})json",
     {.site = "Narde", .basis = Basis::site_vectors, .alias = "narde-hmac-sha256-v1",
      .fixed_shape = true, .opens_apart = true}},
    {R"json({"name": "bch-games",
        "digest": [{"hash": "sha256", "key": "{serverSeed}", "message": "{clientSeed}:{index}:0"}],
        "read": {"digits": 8}, "result": {"scale": 10000, "decimals": 2}})json",
     {.site = "BCH.games", .basis = Basis::one_live_bet}},
    {R"json({"name": "bcgame-dice",
        "digest": [{"hash": "sha256", "key": "{serverSeed}", "message": "{clientSeed}:{index}"}],
        "read": {"digits": 14, "start": {"digits": 15, "mod": 47}, "dropBits": 3}, "result": {"scale": 10000, "decimals": 2}})json",
     {.site = "BC.Game Dice", .basis = Basis::live_bets}},
    {R"json({"name": "bcgame-classic",
        "digest": [{"hash": "sha256", "key": "{serverSeed}", "message": "{clientSeed}:{index}"}],
        "read": {"digits": 14, "start": {"digits": 15, "mod": 47}, "dropBits": 3}, "result": {"scale": 10001, "decimals": 2}})json",
     {.site = "BC.Game Classic Dice", .basis = Basis::one_live_bet}},
    {R"json({"name": "wolfbet",
        "digest": [{"hash": "sha256", "key": "{clientSeed}_{index}", "message": "{serverSeed}"}],
        "read": {"digits": 5, "below": 1000000}, "result": {"mod": 10000, "decimals": 2}})json",
     {.site = "Wolf.bet", .basis = Basis::third_party, .commitment_confirmed = false}},
    {R"json({"name": "bitvest",
        "digest": [{"hash": "sha512", "key": "{clientSeed}|{index}", "message": "{serverSeed}"}],
        "read": {"digits": 5, "below": 1000000, "otherwise": 0}, "result": {"mod": 1000000, "decimals": 4}})json",
     {.site = "Bitvest", .basis = Basis::third_party, .commitment_confirmed = false}},
    {R"json({"name": "crypto-games",
        "digest": [{"hash": "sha512", "message": "{serverSeed}{clientSeed}"}],
        "read": {"digits": 5, "below": 1000000}, "result": {"mod": 100000, "decimals": 3}})json",
     {.site = "Crypto.Games", .basis = Basis::third_party, .commitment_confirmed = false}},
    {R"json({"name": "just-dice", "firstIndex": 1,
        "digest": [{"hash": "sha512", "key": "{serverSeed}", "message": "{clientSeed}:{index}"}],
        "read": {"digits": 5, "below": 1000000, "otherwise": "tail"}, "result": {"mod": 1000000, "decimals": 4}})json",
     {.site = "Just-Dice", .basis = Basis::third_party}},
    {R"json({"name": "freebitcoin",
        "digest": [{"hash": "sha512", "key": "{index}:{clientSeed}:{index}", "message": "{index}:{serverSeed}:{index}"}],
        "read": {"digits": 8}, "result": {"round": 10000}})json",
     {.site = "FreeBitco.in", .basis = Basis::made_up_seeds}},
    {R"json({"name": "satoshidice-2012",
        "digest": [{"hash": "sha512", "key": "{serverSeed}", "message": "{clientSeed}"}],
        "read": {"digits": 4}, "result": {"mod": 65536}})json",
     {.site = "SatoshiDice (2012)", .basis = Basis::one_live_bet}},
    {R"json({"name": "dicecity",
        "digest": [{"hash": "sha256", "key": "{serverSeed}", "message": "{clientSeed}:{index}:{counter}"}],
        "read": {"digits": 8}, "result": {"scale": "sides", "add": 1}})json",
     {.site = "DiceCity Alley Run", .basis = Basis::site_vectors, .commitment_confirmed = false, .dice = 20, .dice_are_bets = true}},
});
// clang-format on

std::span<const Formula> formulas() {
  static const auto all = [] {
    std::vector<Formula> read;
    for (const auto& [description, facts] : built_ins)
      static_cast<SiteFacts&>(read.emplace_back(read_description(description).value_or(Formula{}))) = facts;
    return read;
  }();
  return all;
}

const Formula* find_formula(std::string_view name) {
  for (const Formula& formula : formulas()) {
    if (!name.empty() && (formula.name == name || formula.alias == name)) return &formula;
  }
  return nullptr;
}

}  // namespace fairdice
