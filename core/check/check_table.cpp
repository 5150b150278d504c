#include "steps.hpp"

#include "../explain/choices.hpp"
#include "../explain/comparison.hpp"
#include "../explain/explain.hpp"
#include "../explain/field_slips.hpp"
#include "../formulas/search.hpp"
#include "../report/codes.hpp"
#include "../text/unicode.hpp"

namespace fairdice {
namespace {

// The protocol leaves a table nothing to set but the form of its commitment.
Expected<void> refuse_settings(const Receipt& receipt) {
  const auto settings = read_settings(receipt);
  if (!settings) return std::unexpected(settings.error());
  Receipt stated = spell_out(*settings);
  stated.rolls = unwrap(receipt.rolls);
  stated.totals = unwrap(receipt.totals);
  const Receipt fixed = spell_out({});
  for (const auto& [key, field] : all_fields) {
    if (field != &Receipt::server_seed && field != &Receipt::commit_over && stated.*field != fixed.*field)
      return refuse(code::not_for_table, {{"field", key}});
  }
  return {};
}

class TableChecker {
 public:
  TableChecker(const Given& given, Reading reading, const VerifyOptions& options)
      : given_(given), seats_(given.seats), reading_(std::move(reading)), options_(options) {}

  Report run(std::span<const Finding> slips) {
    for (const Finding& slip : slips) findings_.add(slip);
    report_conflicts(reading_, bare_, table_, true, findings_);
    if (reading_.pin && reading_.pinned.vouches) report_pin(*reading_.pin);
    report_commitment(reading_, findings_);
    if (table_.commit_over == Form::bytes && reading_.pinned.terms.commit_over != "bytes")
      findings_.add(code::setting, {{"field", "commitOver"}, {"value", "bytes"}});
    report_seals();

    for (const Seat& seat : seats_) report_.seats.push_back({seat.name, seat.seal, seat.seed, {}});
    std::vector<SeatSequence> listed = listed_sequences(table_, seats_);
    std::optional<Proof> proof;
    if (!reading_.reveal.seed.empty() && !findings_.has(code::no_seat_seed)) {
      proof = check_rolls(listed);
    } else {
      for (const auto& [claim, origins] : listed)
        report_.seats[claim.shown.seat - 1].rolls.push_back({{}, claim.shown.rolls, {}});
    }
    report_.conclude(reading_, findings_, proof);
    return std::move(report_);
  }

 private:
  void note_once(const Code& code) {
    if (!findings_.has(code)) findings_.add(code);
  }

  void add_at(std::size_t seat, const Finding& finding) {
    findings_.add(at_seat(finding, seat, seats_[seat - 1].name));
  }

  void report_pin(const Pin& pin) {
    const std::vector<Seat>& pinned = reading_.pinned.seats;
    const bool has_seals = !pinned.empty() && std::ranges::none_of(pinned, &std::string::empty, &Seat::seal);
    if (!has_seals) findings_.add(unless_confirmed(code::seals_unpinned, options_.confirmed));
    findings_.add(code::pinned, {{"seals", static_cast<std::uint64_t>(has_seals)}});
    if (pin.seat > 0) {
      const std::string shown = pin.seat <= seats_.size() ? seats_[pin.seat - 1].seal : "none";
      if (!shown.empty() && shown != seal_of(reading_.reveal.commitment, pin.seat, pin.offered_seed))
        findings_.add(unless_confirmed({code::own_seal_missing, {{"number", pin.seat}}}, options_.confirmed));
    }
    // The player's seat is the one that the pin names, or has the seed of.
    const auto has_seed = [](const Seat& seat) { return !seat.seed.empty(); };
    std::size_t own = pin.seat;
    for (std::size_t at = 0; at < seats_.size() && own == 0; ++at) {
      const bool is_only_seed =
          at < pinned.size() && has_seed(pinned[at]) && std::ranges::count_if(pinned, has_seed) == 1;
      if (is_only_seed || has_seed_of(pin, seats_[at].seed, "")) own = at + 1;
    }
    report_.own_seat = own <= seats_.size() ? own : 0;
  }

  void report_seals() {
    const Reveal& reveal = reading_.reveal;
    const std::string& commitment = reveal.commitment.empty() ? reveal.seed_hash : reveal.commitment;
    for (std::size_t number = 1; number <= seats_.size(); ++number) {
      const Seat& seat = seats_[number - 1];
      if (seat.seal.empty()) add_at(number, {code::no_seal});
      // Until the reveal, no signature covers the seeds, and nothing rests on them.
      if (reveal.seed.empty()) continue;
      if (seat.seed.empty()) {
        add_at(number, {code::no_seat_seed});
      } else if (!seat.seal.empty() && seal_of(commitment, number, seat.seed) != seat.seal) {
        add_at(number, Finding{code::seal_differs}.resting_on(Source::receipt));
      }
    }
  }

  std::optional<Proof> check_rolls(std::vector<SeatSequence>& listed) {
    std::vector<SeatSequence> played;
    if (given_.match) played = played_sequences(table_, seats_, *given_.match, options_.game, findings_);
    std::size_t longest = 0;
    for (const SeatSequence& sequence : listed) longest = std::max(longest, sequence.claim.shown.rolls.size());
    dice_ = dice_of(table_, longest);

    Account match{{}, {}, {}, given_.match ? given_.match->unread_lines.size() : 0};
    for (SeatSequence& sequence : played) {
      add_to_report(sequence, follows(sequence.claim.shown));
      match.lists.push_back(sequence.claim.shown);
    }
    std::vector<Shown> lists;
    for (SeatSequence& sequence : listed) {
      Shown& list = sequence.claim.shown;
      const Shown* in_file = match.list_like(list);
      if (given_.match) compare_lengths(list, in_file == nullptr ? 0 : in_file->rolls.size());
      // A list that follows gives way to the match file's rolls.
      if (const bool holds = follows(list); in_file == nullptr || !holds) add_to_report(sequence, holds);
      lists.push_back(list);
    }
    if (report_.checked == 0) findings_.add(code::no_rolls);

    Accounts accounts = accounts_of(reading_, table_, options_.confirmed, std::move(lists));
    // Beside a match file, the receipt may list only some seats' rolls.
    accounts.of(Source::receipt).has_every_roll &= !given_.match;
    accounts.of(Source::match) = std::move(match);
    return findings_.gravest() < Severity::gap ? prove(accounts, dice_, options_.confirmed) : std::nullopt;
  }

  void compare_lengths(const Shown& list, std::size_t in_file) {
    const std::size_t count = list.rolls.size();
    const bool has_other_games = findings_.has(code::game_only) && count > in_file;
    if (count == 0 || count == in_file || has_other_games || findings_.has(code::player_not_seated)) return;
    add_at(list.seat,
           {code::lengths_differ, {{"listed", count}, {"played", in_file}, {"shape", shape_name(list.rolls.shape)}}});
  }

  // With the dice in their order, or else, if they are sorted, in any.
  bool follows(Shown& list) const {
    if (follow(list, bare_.of(Source::receipt), dice_, false)) return true;
    list.unordered |= is_sorted(list.rolls);
    return list.unordered && follow(list, bare_.of(Source::receipt), dice_, false);
  }

  void add_to_report(const SeatSequence& sequence, bool holds) {
    const auto& [derivation, shown] = sequence.claim;
    report_.checked += shown.rolls.size();
    if (derivation.shape.summed) note_once(code::totals_only);
    if (holds && shown.unordered) note_once(code::order_unchecked);
    report_.seats[shown.seat - 1].rolls.push_back(
        {derivation, shown.rolls, holds ? std::vector(shown.rolls.size(), Mark::same) : explain(sequence)});
  }

  std::vector<Mark> explain(const SeatSequence& sequence) {
    const Claim& claim = sequence.claim;
    const std::size_t seat = claim.shown.seat;
    const std::string shape = shape_name(claim.derivation.shape);
    Reading stated;
    stated.claim.derivation = claim.derivation;
    stated.spellings = {claim.derivation};
    stated.seats = reading_.seats;
    Guesses guesses(stated, false, nullptr);
    Comparison comparison = compare(claim.shown, guesses);
    // No slip in a list can excuse a broken commitment or seal.
    const bool seeds_hold = !findings_.has(code::commitment_differs) && !findings_.has(code::seal_differs);
    if (!comparison.fit.whole() && sequence.origins.empty() && seeds_hold)
      find_list_slip(comparison, {}, stated, options_.diagnose);
    const Locator locate = [&sequence](std::size_t at) {
      return at < sequence.origins.size() ? std::optional(sequence.origins[at]) : std::nullopt;
    };
    Findings own;
    for (Mismatch& mismatch : describe_differences(comparison.shown, comparison.fit, locate, own)) {
      mismatch.seat = seat;
      mismatch.shape = shape;
      if (report_.mismatches.size() < Report::most_mismatches) report_.mismatches.push_back(std::move(mismatch));
    }
    if (comparison.slip) own.add(with_seats_mended(*comparison.slip, claim.shown));
    for (Finding& finding : own.list())
      add_at(seat,
             finding.with({{"shape", shape}}).resting_on(sequence.origins.empty() ? Source::receipt : Source::match));
    report_.mismatched += comparison.fit.alignment.faults;
    return std::move(comparison.fit.alignment.marks);
  }

  // A slip's fix is one list, and a table's must be all its seats.
  [[nodiscard]] Finding with_seats_mended(Finding slip, const Shown& list) const {
    std::vector<Seat> seats = seats_;
    const Shape shape = list.rolls.shape;
    seats[list.seat - 1].rolls_of(shape) = read_rolls(slip.fix.front().text, shape).value_or(list.rolls);
    slip.fix = {{"seats", write_seats(seats)}};
    return slip;
  }

  const Given& given_;
  const std::vector<Seat>& seats_;
  Reading reading_;
  const VerifyOptions& options_;
  const Derivation& table_ = reading_.claim.derivation;
  // The accounts, with none of the receipt's rolls.
  Accounts bare_ = accounts_of(reading_, table_, options_.confirmed);
  Dice dice_;
  Findings findings_ = reading_.findings;
  Report report_;
};

}  // namespace

Report check_table(Given given, const VerifyOptions& options) {
  auto seats = refuse_settings(given.receipt).and_then([&] { return read_seats(given.receipt.seats); });
  if (!seats) return refused_report(seats.error());
  given.seats = std::move(*seats);
  Search::renew();
  const std::vector<Finding> slips = mend_table(given.receipt, given.seats, options.diagnose);
  if (is_placeholder(given.receipt.server_seed)) given.receipt.server_seed.clear();
  auto reading = read_claim(given, options);
  return reading ? TableChecker(given, std::move(*reading), options).run(slips) : refused_report(reading.error());
}

}  // namespace fairdice
