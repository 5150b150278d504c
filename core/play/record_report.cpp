// One verdict for a whole game, from those on its sets of dice and from what the site's other games left open.

#include "../read/commitment.hpp"
#include "game_record.hpp"

namespace fairdice {
namespace {

constexpr std::uint64_t hour = 3'600'000;
constexpr std::uint64_t day = 24 * hour;

// So that its turns count from the start of the game.
void renumber(Report& report, std::size_t before) {
  for (Finding& finding : report.findings) {
    for (Detail& detail : finding.details) {
      if ((detail.name == "turn" || detail.name == "asked") && detail.number > 0) detail.number += before;
    }
  }
  for (TurnReport& turn : report.turns) turn.number += before;
  for (Mismatch& mismatch : report.mismatches) {
    if (mismatch.place.turn > 0) mismatch.index = decimal(mismatch.place.turn += before);
  }
}

// The graver verdict stands, and no finding goes away with the dice that it was about.
Report joint_report(Report earlier, Report later) {
  const auto gravity = [](const Report& report) {
    return std::tuple{report.accuses, report.verdict == Verdict::mismatch, report.verdict != Verdict::verified};
  };
  for (std::size_t seat = 0; seat < std::min(earlier.seats.size(), later.seats.size()); ++seat) {
    std::vector<Compared>& lists = earlier.seats[seat].rolls;
    for (const Compared& list : later.seats[seat].rolls) {
      auto like = std::ranges::find(lists, list.shown.shape, [](const Compared& one) { return one.shown.shape; });
      if (like == lists.end()) like = lists.insert(like, {Rolls{list.shown.shape, {}}});
      std::ranges::copy(list.shown.cells, std::back_inserter(like->shown.cells));
      std::ranges::copy(list.marks, std::back_inserter(like->marks));
    }
    later.seats[seat].rolls = lists;
  }
  later.turns.insert(later.turns.begin(), earlier.turns.begin(), earlier.turns.end());
  const bool is_earlier_graver = gravity(earlier) > gravity(later);
  Report& graver = is_earlier_graver ? earlier : later;
  const Report& other = is_earlier_graver ? later : earlier;
  // What one set's signature proves must not stand under another's key.
  if (other.verdict == Verdict::mismatch) return std::move(graver);
  for (const Finding& finding : other.findings) add_finding(graver, finding);

  graver.checked += other.checked;
  if (graver.signed_by != other.signed_by && graver.verdict != Verdict::mismatch) graver.signed_by.clear();
  graver.turns = later.turns;
  graver.seats = later.seats;
  return std::move(graver);
}

}  // namespace

std::string GameRecord::saved_roll(SeenRoll seen) {
  std::string faces = joined(seen.roll, "-", decimal);
  return write_fields({{"turn", &seen.turn}, {"seat", &seen.seat}, {"dice", &faces}});
}

Standing GameRecord::standing() const {
  // After the page has shown a result, a last roll that never came did not matter.
  const bool ended_early = ended_at_ > 0 && current().is_live() && sets_.back().awaits_outcome();
  const bool is_dropped =
      std::ranges::any_of(std::span(sets_).first(sets_.size() - (ended_early ? 1 : 0)), &Witness::awaits_outcome);
  // A roll that came only once the page had stopped waiting was not shown either.
  const bool came_late = is_over() && returned_ < call_.turn && call_.turn <= last_turn();
  return {began_at_, is_dropped && !is_excused_, ended_early || came_late, has_failed()};
}

// A site could drop the games whose dice it dislikes, so each game says what else the site has begun.
void GameRecord::count_others(std::span<const Standing> others_of_site) {
  auto& [dropped, recent, early, failed] = of_others_ = {};
  const std::uint64_t over_at = ended_at_ > 0 ? ended_at_ : finished_at_;
  for (const auto& [began_at, is_dropped, ended_early, has_failed] : others_of_site) {
    if (began_at > (over_at > 0 ? over_at : UINT64_MAX)) continue;
    dropped += is_dropped && over_at > 0 ? 1 : 0;
    recent += began_at + hour > began_at_ ? 1 : 0;
    early += ended_early && began_at + day > began_at_ ? 1 : 0;
    failed += has_failed && began_at + day > began_at_ ? 1 : 0;
  }
}

void GameRecord::add_own_findings(Report& report) const {
  if (turns_before_ > 0 && (is_start_fixed_ || turns() > 0))
    add_finding(report, {code::record_starts_late, {{"turn", turns_before_ + 1}}});
  if (refused_turn_ > 0) add_finding(report, {code::asked_out_of_turn, {{"turn", refused_turn_}}});
  constexpr std::array of_others{&code::game_dropped, &code::other_games, &code::early_endings,
                                 &code::earlier_mismatch};
  for (std::size_t at = 0; at < of_others_.size(); ++at) {
    if (of_others_[at] > 0 && (at > 0 || is_over())) add_finding(report, {*of_others[at], {{"count", of_others_[at]}}});
  }

  // The page may have taken other dice from the server for the rolls that it did not take from here.
  std::vector<std::string> untaken = passed_over_;
  const std::size_t last = last_turn();
  const std::size_t taken = returned_ > 0 ? returned_ : call_.turn - 1;
  if (call_.turn > 0 && taken < last) {
    for (const SeenRoll& seen : turns_after(std::max(taken, last - std::min(last, most_passed_over))))
      untaken.push_back(saved_roll(seen));
  }
  for (const std::string& text : untaken) {
    SeenRoll seen;
    std::string faces;
    read_fields(text, {{"turn", &seen.turn}, {"seat", &seen.seat}, {"dice", &faces}});
    const bool is_seated = seen.seat > 0 && seen.seat <= current().seats.size();
    const Finding untold{code::roll_not_taken, {{"turn", seen.turn}, {"dice", excerpt(faces)}}};
    add_finding(report, at_seat(untold, seen.seat, is_seated ? current().seats[seen.seat - 1].name : ""));
  }
}

Report GameRecord::report(Reader reader, bool confirmed, const SignatureCheck& signature_holds) const {
  Witness::Viewing viewing{.confirmed = confirmed,
                           .is_playing = reader == Reader::page && !is_over(),
                           .drawing = reader != Reader::page,
                           .is_outsider = reader == Reader::outsider || sets_.front().is_spectator_,
                           .signature_holds = signature_holds};
  std::optional<Report> whole;
  std::size_t before = turns_before_;
  for (const Witness& witness : sets_) {
    const bool is_last = &witness == &sets_.back();
    // Dice that were never rolled, and never could have been, say nothing about the game.
    const bool is_unused = witness.game().is_live() && witness.game().last_turn() == 0 && !witness.contradiction_ &&
                           !witness.unproved_ &&
                           (!witness.awaits_outcome() || (is_last && (viewing.is_playing || ended_at_ > 0)));
    if (is_unused && (whole || !is_last)) continue;
    viewing.is_over = is_last && ended_at_ > 0;
    Report report = witness.report(viewing);
    renumber(report, before);
    before += witness.game().last_turn();
    whole = whole ? joint_report(std::move(*whole), std::move(report)) : std::move(report);
  }
  Report report = whole.value_or(Report{});
  std::erase_if(report.findings,
                [&report](const Finding& f) { return f.code == code::no_turns && report.checked > 0; });
  if (current().is_live() && !is_over() && !report.has(code::game_so_far) && !has_failed())
    add_finding(report, code::game_so_far);
  if (standing().ended_early && sets_.back().awaits_outcome())
    add_finding(report, {code::last_roll_unshown, {{"asked", before + 1}}});
  add_own_findings(report);

  std::size_t in_doubt = 0;
  for (const Finding& finding : report.findings)
    in_doubt += finding.code == code::turns_degraded ? finding.detail("count")->number : 0;
  for (Finding& finding : report.findings) {
    if (finding.code == code::turns_degraded)
      finding.with({{"total", report.checked}, {"sure", report.checked - in_doubt}});
    finding.with({{"ownSeat", seat()}, {"sent", reader == Reader::outsider ? 1U : 0U}});
  }
  if (reader == Reader::outsider) add_finding(report, code::record_sent);
  return report;
}

// The record serves as the receipt's pin. Where they agree, the verdict is the record's, with whatever the receipt adds
// to it. Where they do not, anyone could have written the receipt, so it weighs only as much as it does by itself.
Report GameRecord::check(const Receipt& receipt, VerifyOptions options) {
  const Witness* witness = witness_of(read_commitment(receipt.commitment).value_or(""));
  if (witness == nullptr) return verify(receipt, options);
  const Receipt held = witness->receipt();
  options.pin = Pin{.terms = held, .has_client_seed = !held.client_seed.empty(), .pinned_at = 1};
  Report alone = verify(receipt, options);

  // The record knows better than the receipt who was absent, and whether an ask was answered.
  const auto is_settled_by_record = [](const Finding& finding) {
    return finding.code.severity < Severity::warning || finding.code == code::seats_left_out ||
           finding.code == code::ask_left_open || finding.code == code::receipt_behind ||
           finding.code == code::no_game_id;
  };
  const bool agrees = std::ranges::all_of(alone.findings, is_settled_by_record);
  const bool had_failed = has_failed();
  if (agrees) see({{receipt}, "", 0}, options.signature_holds, 1);
  // The receipt must not get the weight of a message that the device was sent.
  const bool is_records = had_failed || (agrees && !options.match && !has_failed());
  return is_records ? report(Reader::player, options.confirmed) : alone;
}

}  // namespace fairdice
