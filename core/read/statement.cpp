#include "statement.hpp"

#include <utility>

#include "../kernel/pool.hpp"
#include "../report/codes.hpp"
#include "../text/unicode.hpp"
#include "commitment.hpp"
#include "live.hpp"
#include "roll_list.hpp"

namespace fairdice {
namespace {

Expected<void> check_hex(const char* field, const std::string& hex, std::string_view written, std::uint64_t length) {
  if (hex.size() == length && is_hex(hex)) return {};
  return refuse(code::bad_key, {{"field", field}, {"text", excerpt(written)}, {"length", length}});
}

// Whether an honest operator could have signed both.
bool is_reconciled(const Conflict& conflict, const Account& one, const Account& other) {
  if (conflict.key == "name" && same_name(conflict.said, conflict.other_said)) return true;
  // Each of two players is told their own seed.
  const auto is_second = [](const Receipt& a, const Receipt& b) {
    return a.client_seed2.empty() && a.client_seed == b.client_seed2;
  };
  if (conflict.key == "clientSeed" && !one.terms.client_seed.empty() && !other.terms.client_seed.empty())
    return is_second(one.terms, other.terms) || is_second(other.terms, one.terms);
  // To leave a value out contradicts nothing, unless another stands in its place.
  const auto has_players = [](const Account& a) { return !a.terms.seats.empty() || !a.terms.client_seed.empty(); };
  const bool is_replaced = conflict.key == "formula" || ((conflict.key == "seats" || conflict.key == "clientSeed") &&
                                                         has_players(one) && has_players(other));
  return (conflict.said.empty() || conflict.other_said.empty()) && !is_replaced;
}

}  // namespace

Expected<Statement> Statement::read(const Receipt& receipt) {
  if (is_live(receipt))
    return read_live(receipt).transform([](Account&& game) { return Statement{std::move(game), {}}; });
  const auto settings = read_settings(receipt);
  if (!settings) return std::unexpected(settings.error());
  if (unwrap(receipt.commitment).empty()) return refuse(code::missing_field, {{"field", "commitment"}});
  const auto commitment = read_commitment(receipt.commitment);
  if (!commitment) return std::unexpected(commitment.error());
  auto rolls = read_rolls_or_totals(receipt.rolls, receipt.totals, in_faces(settings->shape));
  if (!rolls) return std::unexpected(rolls.error());
  auto seats = receipt.seats.empty() ? std::vector<Seat>{} : read_seats(receipt.seats);
  if (!seats) return std::unexpected(seats.error());

  Receipt terms = spell_out(*settings);
  terms.commitment = *commitment;
  terms.salt = trim(receipt.salt);
  terms.operator_key = plain_hex(receipt.operator_key);
  terms.game_id = receipt.game_id;
  Statement read{account_of(std::move(terms), std::move(*seats), std::move(*rolls)), {}, settings->counts_bets()};
  read.reveals = committed_spelling(*commitment, receipt.server_seed, *settings).has_value();
  const Receipt usual = default_terms(*settings->formula);
  for (const Term term : setting_terms) {
    if (read.account.terms.*term == usual.*term) read.defaults.*term = std::exchange(read.account.terms.*term, "");
  }
  // The seals stand for the seeds until the end, so a player may add their own seed to a signed pin.
  for (Seat& seat : read.account.seats) {
    if (!read.account.is_final()) seat.seed.clear();
  }
  return read;
}

std::string_view Statement::players() const {
  if (account.is_live()) return account.has_begun() ? "roots" : "";
  if (!std::ranges::all_of(account.seats, &std::string::empty, &Seat::seal)) return "seals";
  return account.terms.client_seed.empty() ? "" : "clientSeed";
}

bool Statement::is_of_same_game(const Statement& other) const {
  return key() == other.key() && game_id() == other.game_id() &&
         (!game_id().empty() || account.terms.commitment == other.account.terms.commitment);
}

bool Statement::is_of_other_bet(const Statement& other) const {
  return counts_bets && game_id().empty() && account.terms.first_index != other.account.terms.first_index;
}

Account Statement::binding() const {
  Account bound = account;
  if (bound.is_live() && !bound.has_begun()) bound.seats.clear();
  if (bound.is_live()) return bound;
  if (!reveals) bound.terms.server_seed.clear();
  bound.has_every_roll &= reveals;
  for (const Term term : setting_terms) {
    const bool is_nonce = term == &Receipt::first_index && counts_bets;
    if ((bound.is_final() || !bound.lists.empty()) && !is_nonce) bound.terms.*term += defaults.*term;
  }
  for (Shown& list : bound.lists) list.unordered = is_sorted(list.rolls);
  forget_unsealed(bound);
  return bound;
}

std::optional<Finding> Statement::contradiction(const Statement& other) const {
  std::array accounts{binding(), other.binding()};
  // Rolls from different starts cannot be lined up. Each list is still held to the seeds.
  const bool are_apart = accounts[0].terms.first_index != accounts[1].terms.first_index && !counts_bets &&
                         account.rolls() > 0 && other.account.rolls() > 0;
  for (Account& each : accounts) {
    if (is_of_other_bet(other)) each.terms.client_seed.clear();
    if (!are_apart && !is_of_other_bet(other)) continue;
    each.terms.first_index.clear();
    each.lists.clear();
  }
  for (const Conflict& conflict : pool(accounts)) {
    if (is_reconciled(conflict, accounts[0], accounts[1])) continue;
    Finding finding = at_turn({code::statements_conflict, {{"field", conflict.key}}}, conflict.turn);
    accounts[0].has_every_roll = accounts[1].has_every_roll = false;
    if (conflict.key == "rolls" && pool(accounts).empty()) finding.with({{"cutShort", 1}});
    if (conflict.seat == 0 || conflict.seat > account.seats.size()) return finding;
    if (conflict.key == "rolls") finding.with({{"shape", conflict.said}});
    return at_seat(finding, conflict.seat, account.seats[conflict.seat - 1].name);
  }
  return std::nullopt;
}

Expected<std::string> statement(const Receipt& receipt) {
  return Statement::read(receipt).and_then([&receipt](const Statement& read) {
    return check_hex("operatorKey", read.key(), receipt.operator_key, 64).transform([&read] { return read.text(); });
  });
}

void forget_unsealed(Account& account) {
  if (account.is_final() || account.seats.empty()) return;
  if (account.seats.back().seal.empty()) account.terms.seats.clear();
  for (Seat& seat : account.seats) {
    if (seat.seal.empty()) seat.name.clear();
  }
}

Expected<std::optional<Statement>> read_signed(const Receipt& receipt, const SignatureCheck& holds) {
  const std::string signature = plain_hex(receipt.operator_signature);
  if (signature.empty()) return std::nullopt;
  const auto text =
      check_hex("operatorSignature", signature, signature, 128).and_then([&] { return statement(receipt); });
  if (!text) return std::unexpected(text.error());
  if (!holds) return refuse(code::signature_unchecked);
  auto read = Statement::read(receipt);
  if (read && holds(read->key(), *text, signature)) return std::move(*read);
  return refuse(code::signature_fails);
}

std::string fingerprint_of(std::string_view key) {
  std::string digits = sha256_hex(decode_hex(key).value_or("")).substr(0, 32);
  for (std::size_t at = 28; at > 0; at -= 4) digits.insert(at, " ");
  return digits;
}

}  // namespace fairdice
