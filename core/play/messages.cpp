#include "messages.hpp"

#include "../kernel/strict_reader.hpp"
#include "../read/commitment.hpp"
#include "../read/link.hpp"
#include "../read/roll_list.hpp"
#include "../read/seats.hpp"
#include "../report/codes.hpp"
#include "../report/limits.hpp"
#include "../text/unicode.hpp"

namespace fairdice {
namespace {

void leave_out_defaults(Receipt& terms) {
  for (const auto& [term, usual] : own_defaults) {
    if (terms.*term == usual) (terms.*term).clear();
  }
}

Expected<Receipt> plain_terms(Receipt terms) {
  for (const Term other : {&Receipt::client_seed2, &Receipt::salt, &Receipt::formula, &Receipt::totals}) {
    if (!(terms.*other).empty()) return refuse(code::not_for_dealer, {{"field", key_of(other)}});
  }
  if (!terms.seats.empty() && !(terms.client_seed + terms.rolls).empty()) return refuse(code::not_a_receipt);
  if (std::max({terms.server_seed.size(), terms.client_seed.size(), terms.game_id.size()}) > limit::seed_bytes ||
      terms.rolls.size() > limit::table_bytes)
    return refuse(code::not_a_receipt);
  for (const auto& [term, usual] : own_defaults) {
    std::string& value = terms.*term;
    value = value.empty() ? std::string(usual) : lower_case(trim(value));
    if (const auto number = read_number(value, highest_index)) value = decimal(*number);
  }
  terms.operator_key = plain_hex(terms.operator_key);
  terms.operator_signature = plain_hex(terms.operator_signature);
  return read_commitment(terms.commitment).transform([&terms](const std::string& commitment) {
    terms.commitment = commitment;
    return std::move(terms);
  });
}

}  // namespace

Expected<Account> read_message(const Receipt& receipt) {
  if (is_live(receipt)) return read_live(receipt);
  auto terms = plain_terms(receipt);
  if (!terms) return std::unexpected(terms.error());
  Receipt settings = *terms;
  settings.server_seed.clear();
  const auto dice = own_dice(settings);
  if (!dice) return refuse(code::not_a_receipt);
  auto rolls = read_rolls(terms->rolls, dice->shape);
  auto seats = terms->seats.empty() ? std::vector<Seat>{} : read_seats(terms->seats);
  if (!rolls || !seats) return std::unexpected(rolls ? seats.error() : rolls.error());
  Account account = account_of(std::move(*terms), std::move(*seats), std::move(*rolls));
  const auto is_summed = [](const Shown& list) { return list.rolls.shape.summed; };
  if (std::ranges::any_of(account.lists, is_summed)) return refuse(code::not_for_dealer, {{"field", "totals"}});
  return account;
}

Receipt write_message(const Account& account, Spelling spelling) {
  if (account.is_live()) return write_live(account, spelling);
  Receipt receipt = account.terms;
  leave_out_defaults(receipt);
  std::vector<Seat> seats = account.seats;
  for (const Shown& list : account.lists) {
    if (list.seat == 0) receipt.rolls = format_rolls(list.rolls);
    if (list.seat > 0) seats[list.seat - 1].rolls_of(list.rolls.shape) = list.rolls;
  }
  receipt.seats = seats.empty() ? "" : write_seats(seats);
  return receipt;
}

std::string statement_in(Account account) {
  leave_out_defaults(account.terms);
  for (Seat& seat : account.seats) {
    if (!account.is_final() && !account.is_live()) seat.seed.clear();
  }
  return statement_text(account);
}

std::string saved_account(const Account& account) {
  const Receipt receipt = write_message(account, Spelling::link);
  std::string saved;
  for (const auto& [key, field] : all_fields) {
    if (!(receipt.*field).empty()) saved.append("&").append(key).append("=").append(percent_encoded(receipt.*field));
  }
  for (std::size_t at = 0; at < account.turns.size() + (account.ask ? 1 : 0); ++at) {
    const std::string& note = at == account.turns.size() && account.ask ? account.ask->note : account.turns[at].note;
    if (!note.empty()) saved.append("&").append(decimal(at + 1)).append("=").append(percent_encoded(note));
  }
  return saved;
}

std::optional<Account> resumed_account(std::string_view saved) {
  std::vector<Entry> entries = link_entries(saved);
  Receipt receipt;
  for (Entry& entry : entries) {
    const auto field = std::ranges::find(all_fields, entry.key, &ReceiptField::key);
    if (field != all_fields.end()) receipt.*field->text = std::move(entry.text);
  }
  auto account = read_message(receipt);
  if (!account) return std::nullopt;
  for (Entry& entry : entries) {
    const auto turn = static_cast<std::size_t>(read_number(entry.key, last_link).value_or(0));
    if (turn > 0 && turn <= account->turns.size()) account->turns[turn - 1].note = std::move(entry.text);
    if (turn > account->turns.size() && account->ask) account->ask->note = std::move(entry.text);
  }
  return std::move(*account);
}

}  // namespace fairdice
