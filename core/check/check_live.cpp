#include "../explain/live_faults.hpp"
#include "../kernel/pool.hpp"
#include "../read/live.hpp"
#include "../report/codes.hpp"
#include "steps.hpp"

namespace fairdice {
namespace {

// A pin that holds the commitment alone says nothing of the protocol. One with a seed or a seat was for another.
Expected<Account> live_pin(const Pin& pin) {
  if (is_live(pin.terms)) return read_live(pin.terms);
  Account account;
  const bool has_seed = pin.has_client_seed || pin.seat > 0;
  if (has_seed || !(pin.terms.seats + pin.terms.rolls + pin.terms.totals).empty()) account.terms.scheme = "fairdice";
  return account;
}

void compare_with_pin(std::span<const Account> accounts, bool confirmed, Findings& findings) {
  const Account& game = accounts[0];
  const Account& pinned = accounts[1];
  const std::vector<Conflict> conflicts = pool(accounts);
  if (!conflicts.empty()) {
    const Conflict& first = conflicts.front();
    Finding finding = at_turn({code::pinned_game_differs, {{"field", first.key}}}, first.turn);
    if (first.seat > 0) finding = at_seat(finding, first.seat, game.seats[first.seat - 1].name);
    findings.add(finding.resting_on(Source::pin));
  } else if (pinned.turns.size() > game.turns.size()) {
    findings.add(code::receipt_behind, {{"listed", game.turns.size()}, {"pinned", pinned.turns.size()}});
  } else if (pinned.ask && pinned.turns.size() == game.turns.size() && !game.terms.end.empty() && !game.ask) {
    findings.add(unless_confirmed({code::ask_left_open, {{"asked", game.turns.size() + 1}}}, confirmed));
  }
  if (pinned.has_begun()) findings.add(code::pinned, {{"roots", 1}});
}

void describe_turns(const Account& game, const Replay& replayed, Report& report) {
  std::vector<Seat> seats = game.seats;
  for (std::size_t at = 0; at < game.turns.size(); ++at) {
    const LiveTurn& turn = game.turns[at];
    const TurnWorking working = at < replayed.turns.size() ? replayed.turns[at] : TurnWorking{};
    report.turns.push_back({turn, working});
    std::ranges::copy(turn.roll, std::back_inserter(seats[turn.seat - 1].rolls_of(turn.shape).cells));
    if (working.roll.empty() || working.roll == turn.roll || ++report.mismatched > Report::most_mismatches) continue;
    report.mismatches.push_back({{at + 1},
                                 format_roll(turn.roll, turn.shape),
                                 format_roll(working.roll, turn.shape),
                                 std::nullopt,
                                 turn.seat,
                                 shape_name(turn.shape)});
  }
  for (Seat& seat : seats) {
    report.seats.push_back({seat.name, seat.root, seat.seed, {}});
    for (Rolls& rolls : seat.rolls) report.seats.back().rolls.push_back({std::nullopt, std::move(rolls), {}});
  }
  report.checked = replayed.turns.size();
  report.is_live = true;
}

}  // namespace

Report check_live(const Given& given, const VerifyOptions& options) {
  const auto game = given.match ? refuse(code::not_for_live, {{"field", "match"}}) : read_live(given.receipt);
  if (!game) return refused_report(game.error());
  Reading reading;
  Findings& findings = reading.findings;
  std::vector<Account> accounts{*game};
  const auto [own, rival] = meet_pins(options, given.receipt, game->seats, game->terms.commitment, findings);
  if (!options.pin) reading.pin_number = rival ? rival : own;
  if (own && !is_too_late(options.all_pins()[*own])) {
    auto pinned = live_pin(options.all_pins()[*own]);
    if (!pinned) return refused_report(pinned.error().with({{"inPin", 1}}));
    accounts.push_back(std::move(*pinned));
    compare_with_pin(accounts, options.confirmed, findings);
  }

  Replay replayed;
  if (const auto missing = missing_link(*game)) {
    findings.add(*missing);
  } else {
    replayed = replay(game->terms.commitment, game->terms.server_seed, game->seats, game->turns);
    for (const Finding& fault : live_faults(*game, replayed)) findings.add(fault);
    if (!game->terms.server_seed.empty())
      reading.reveal.status = replayed.broken == 0 ? Reveal::Status::mismatch : Reveal::Status::match;
  }
  reading.reveal.commitment = game->terms.commitment;
  const auto absences = static_cast<std::size_t>(std::ranges::count_if(game->turns, &LiveTurn::without));
  if (absences > 0) findings.add(unless_confirmed({code::seats_left_out, {{"count", absences}}}, options.confirmed));
  report_standing(*game, options.confirmed, findings);

  Report report;
  describe_turns(*game, replayed, report);
  report.conclude(reading, findings, prove_live(accounts, options.confirmed));
  return report;
}

}  // namespace fairdice
