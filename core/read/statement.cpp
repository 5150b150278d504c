#include "statement.hpp"

#include "../report/codes.hpp"
#include "../text/unicode.hpp"
#include "commitment.hpp"
#include "roll_list.hpp"

namespace fairdice {
namespace {

constexpr std::array setting_fields{&Receipt::scheme,      &Receipt::formula, &Receipt::first_index,
                                    &Receipt::commit_over, &Receipt::dice,    &Receipt::sides};

void add_line(std::string& text, const std::string& key, const std::string& value) {
  if (!value.empty()) text.append(key).append(":" + decimal(value.size()) + ":").append(value).append("\n");
}

std::string list_key(const Rolls& rolls) { return rolls.shape.summed ? "totals" : "rolls"; }

bool both_differ(const std::string& one, const std::string& other) {
  return !one.empty() && !other.empty() && one != other;
}

// A list may stop short of another, unless the game was over.
bool lists_contradict(Rolls one, bool one_is_final, Rolls other, bool other_is_final) {
  if ((one_is_final && one.size() < other.size()) || (other_is_final && other.size() < one.size())) return true;
  if (one.shape.summed || other.shape.summed) {
    keep_totals(one);
    keep_totals(other);
  }
  const bool unordered = is_sorted(one) || is_sorted(other);
  for (std::size_t at = 0; at < std::min(one.size(), other.size()); ++at) {
    if (!(unordered ? same_faces(one[at], other[at]) : same_roll(one[at], other[at]))) return true;
  }
  return false;
}

Finding conflict_over(std::string_view field) { return {code::statements_conflict, {{"field", field}}}; }

}  // namespace

Expected<Statement> Statement::read(const Receipt& receipt) {
  const auto settings = read_settings(receipt);
  if (!settings) return std::unexpected(settings.error());
  if (unwrap(receipt.commitment).empty()) return refuse(code::missing_field, {{"field", "commitment"}});
  const auto commitment = read_commitment(receipt.commitment);
  if (!commitment) return std::unexpected(commitment.error());
  Shape shape = settings->shape;
  shape.summed = false;
  auto rolls = read_rolls_or_totals(receipt.rolls, receipt.totals, shape);
  if (!rolls) return std::unexpected(rolls.error());
  auto seats = receipt.seats.empty() ? std::vector<Seat>{} : read_seats(receipt.seats);
  if (!seats) return std::unexpected(seats.error());

  Statement read;
  Receipt& terms = read.terms_ = spell_out(*settings);
  Receipt defaults = spell_out(default_settings(*settings->formula));
  defaults.scheme = default_formula().name;
  defaults.formula.clear();
  for (const auto field : setting_fields) {
    if (terms.*field == defaults.*field) (terms.*field).clear();
  }
  terms.commitment = *commitment;
  terms.salt = trim(receipt.salt);
  terms.operator_key = lower_case(without_0x(squeeze(unwrap(receipt.operator_key))));
  terms.game_id = receipt.game_id;
  read.counts_bets_ = settings->formula->counts_bets();
  read.rolls_ = std::move(*rolls);
  read.seats_ = std::move(*seats);
  // The seals stand for the seeds until the end, so a player may add their own seed to a signed pin.
  for (Seat& seat : read.seats_) {
    if (!read.is_final()) seat.seed.clear();
  }
  return read;
}

std::string Statement::text() const {
  std::string text = "fairdice-statement 1\n";
  add_line(text, "operatorKey", terms_.operator_key);
  add_line(text, "gameId", terms_.game_id);
  for (const auto& [key, field] : receipt_fields) add_line(text, key, terms_.*field);
  add_line(text, list_key(rolls_), spaced_rolls(rolls_));
  add_line(text, "seats", seats_.empty() ? "" : decimal(seats_.size()));
  for (std::size_t at = 0; at < seats_.size(); ++at) {
    const Seat& seat = seats_[at];
    const std::string prefix = "seat." + decimal(at + 1) + ".";
    add_line(text, prefix + "name", seat.name);
    add_line(text, prefix + "seal", seat.seal);
    add_line(text, prefix + "seed", seat.seed);
    for (const Rolls& list : seat.rolls)
      add_line(text, prefix + list_key(list) + "." + shape_name(list.shape), spaced_rolls(list));
  }
  return text;
}

std::size_t Statement::rolls() const {
  std::size_t count = rolls_.size();
  for (const Seat& seat : seats_) {
    for (const Rolls& list : seat.rolls) count += list.size();
  }
  return count;
}

std::string_view Statement::players() const {
  if (!std::ranges::all_of(seats_, &std::string::empty, &Seat::seal)) return "seals";
  return terms_.client_seed.empty() ? "" : "clientSeed";
}

Statement Statement::unfinished() const {
  Statement open = *this;
  open.terms_.server_seed.clear();
  return open;
}

bool Statement::is_of_same_game(const Statement& other) const {
  return key() == other.key() && game_id() == other.game_id() &&
         (!game_id().empty() || commitment() == other.commitment());
}

std::optional<Finding> Statement::contradiction(const Statement& other) const {
  for (const auto& [key, field] : receipt_fields) {
    const bool is_setting = std::ranges::find(setting_fields, field) != setting_fields.end();
    // Each bet on one pair of seeds has a nonce of its own.
    if (field == &Receipt::first_index && counts_bets_) continue;
    if (is_setting ? terms_.*field != other.terms_.*field : both_differ(terms_.*field, other.terms_.*field))
      return conflict_over(key);
  }
  const auto has_players = [](const Statement& s) { return !s.seats_.empty() || !s.terms_.client_seed.empty(); };
  // Seats are still being taken until they have their seals.
  const auto is_seating = [](const Statement& s) { return !s.seats_.empty() && s.seats_.back().seal.empty(); };
  const Statement& smaller = seats_.size() < other.seats_.size() ? *this : other;
  if (has_players(*this) && has_players(other) && seats_.size() != other.seats_.size() && !is_seating(smaller))
    return conflict_over("seats");
  for (std::size_t at = 0; at < smaller.seats_.size(); ++at) {
    for (const auto& [key, part] : {std::pair{"seal", &Seat::seal}, {"seed", &Seat::seed}, {"name", &Seat::name}}) {
      if (both_differ(seats_[at].*part, other.seats_[at].*part))
        return at_seat(conflict_over(key), at + 1, seats_[at].name);
    }
  }
  return contradiction_in_rolls(other);
}

std::optional<Finding> Statement::contradiction_in_rolls(const Statement& other) const {
  const bool comparable =
      terms_.first_index == other.terms_.first_index && rolls_.shape.dice == other.rolls_.shape.dice;
  if (rolls() == 0 || other.rolls() == 0 || !comparable) return std::nullopt;
  if (lists_contradict(rolls_, is_final(), other.rolls_, other.is_final())) return conflict_over("rolls");
  for (std::size_t at = 0; at < std::min(seats_.size(), other.seats_.size()); ++at) {
    Seat ours = seats_[at];
    Seat theirs = other.seats_[at];
    for (const Rolls& list : theirs.rolls) ours.rolls_of(list.shape);
    for (const Rolls& list : ours.rolls) {
      if (lists_contradict(list, is_final(), theirs.rolls_of(list.shape), other.is_final()))
        return at_seat(conflict_over("rolls").with({{"shape", shape_name(list.shape)}}), at + 1, ours.name);
    }
  }
  return std::nullopt;
}

Receipt Statement::with_rolls_of(const Statement& other, Receipt receipt) const {
  if (terms_.first_index != other.terms_.first_index) return receipt;
  (other.rolls_.shape.summed ? receipt.totals : receipt.rolls) = spaced_rolls(other.rolls_);
  std::vector<Seat> seats = seats_;
  for (std::size_t at = 0; at < std::min(seats.size(), other.seats_.size()); ++at)
    seats[at].rolls = other.seats_[at].rolls;
  if (!seats.empty()) receipt.seats = write_seats(seats);
  return receipt;
}

Expected<std::string> statement(const Receipt& receipt) {
  const auto read = Statement::read(receipt);
  if (!read) return std::unexpected(read.error());
  if (read->key().size() != 64 || !is_hex(read->key())) {
    return refuse(code::bad_key,
                  {{"field", "operatorKey"}, {"text", excerpt(receipt.operator_key)}, {"length", std::uint64_t{64}}});
  }
  return read->text();
}

}  // namespace fairdice
