#include "many_games.hpp"

#include "../read/game.hpp"
#include "../read/keys.hpp"

namespace fairdice {
namespace {

// The same for every copy of one game, whether it is a link or JSON, and signed or not.
std::string identity_of(Receipt receipt, const CheckedGame& game) {
  receipt.game_id = receipt.operator_key = receipt.operator_signature = "";
  const bool has_own_rolls = !receipt.rolls.empty() || !receipt.totals.empty() || !receipt.seats.empty();
  return has_own_rolls && game.verdict == Verdict::verified ? write_link(receipt, "").value_or(game.text) : game.text;
}

Verdict joint_verdict(const std::vector<GameAmongMany>& games) {
  const auto count = [&games](Verdict verdict) { return std::ranges::count(games, verdict, &GameAmongMany::verdict); };
  if (count(Verdict::invalid) == std::ssize(games)) return Verdict::invalid;
  if (count(Verdict::verified) == std::ssize(games)) return Verdict::verified;
  return count(Verdict::mismatch) > 0 ? Verdict::mismatch : Verdict::inconclusive;
}

}  // namespace

ManyGames join_games(const std::vector<CheckedGame>& checked) {
  ManyGames many;
  std::map<std::pair<Verdict, std::string>, std::string> ids;
  std::map<std::string, std::size_t> first_to_use;
  for (std::size_t index = 0; index < checked.size(); ++index) {
    const CheckedGame& game = checked[index];
    const Receipt receipt = read_contents(game.text).value_or(Contents{}).receipt;
    many.accuses |= game.accuses;
    many.is_firm |= game.is_firm;
    // A copy may lack the game's id. Under another id, it is the same dice played again.
    const auto [seen, is_new] = ids.try_emplace({game.verdict, identity_of(receipt, game)});
    if (seen->second.empty()) seen->second = receipt.game_id;
    if (!is_new && !game.text.empty() && (receipt.game_id.empty() || receipt.game_id == seen->second)) continue;
    const std::size_t place = many.games.size();
    many.games.push_back({index, game.verdict, std::nullopt});

    // One seed has two commitments, of its text and of its bytes. A seed that did not pass may be a placeholder.
    const std::string seed = game.verdict == Verdict::verified ? lower_case(trim(receipt.server_seed)) : "";
    for (const auto& [kind, value] : {std::pair{"hash ", game.stated_hash}, std::pair{"seed ", seed}}) {
      const std::size_t first = value.empty() ? place : first_to_use.try_emplace(kind + value, place).first->second;
      if (first == place) continue;
      many.games[place].shares_seed_with = many.games[first].index;
      many.games[first].shares_seed_with = index;
    }
  }
  for (GameAmongMany& game : many.games) {
    if (game.shares_seed_with && game.verdict == Verdict::verified) game.verdict = Verdict::inconclusive;
  }
  many.verdict = joint_verdict(many.games);
  return many;
}

}  // namespace fairdice
