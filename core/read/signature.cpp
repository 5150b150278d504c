#include "signature.hpp"

#include "../kernel/sha256.hpp"
#include "commitment.hpp"

namespace fairdice {
namespace {

Expected<void> check_hex(const char* field, const std::string& hex, std::uint64_t length) {
  if (hex.size() == length && is_hex(hex)) return {};
  return refuse(code::bad_key, {{"field", field}, {"text", excerpt(hex)}, {"length", length}});
}

}  // namespace

Expected<std::string> statement(const Receipt& receipt) {
  return read_game(receipt).and_then([](const Game& game) {
    return check_hex("operatorKey", game.operator_key, 64).transform([&game] { return statement_text(game); });
  });
}

Expected<void> check_signature(const Game& game, const SignatureCheck& holds) {
  return check_hex("operatorSignature", game.signature, 128)
      .and_then([&game] { return check_hex("operatorKey", game.operator_key, 64); })
      .and_then([&]() -> Expected<void> {
        if (!holds) return refuse(code::signature_unchecked);
        if (holds(game.operator_key, statement_text(game), game.signature)) return {};
        return refuse(code::signature_fails);
      });
}

Game as_signed(Game game) {
  // Before the end, some sites write "hidden" where the seed will be.
  const auto written = game.terms.server_seed;
  if (game.is_final() && !spell_server_seed(game))
    game.terms.server_seed = is_placeholder(written.value_or("")) ? std::nullopt : written;
  const Terms unusual = game.terms.without_defaults();
  game.terms = game.is_final() || !game.lists.empty() ? game.terms.with_defaults() : unusual;
  if (game.terms.counts_bets()) game.terms.first_index = unusual.first_index;
  settle_reveal(game);
  return game;
}

bool is_same_signed_game(const Game& one, const Game& other) {
  const auto is_bet = [](const Game& g) { return g.terms.counts_bets() && (g.terms.first_index || !g.lists.empty()); };
  const bool is_other_bet = is_bet(one) && is_bet(other) && one.terms.start() != other.terms.start();
  const bool has_same_id = !one.game_id.empty() && one.game_id == other.game_id;
  return one.operator_key == other.operator_key &&
         (has_same_id || (one.terms.commitment == other.terms.commitment && !is_other_bet));
}

std::string fingerprint_of(std::string_view key) {
  std::string digits = sha256_hex(decode_hex(key).value_or("")).substr(0, 32);
  for (std::size_t at = 28; at > 0; at -= 4) digits.insert(at, " ");
  return digits;
}

}  // namespace fairdice
