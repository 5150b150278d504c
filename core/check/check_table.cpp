#include "check_table.hpp"

#include "../explain/comparison.hpp"
#include "../explain/list_slips.hpp"
#include "../explain/table_slips.hpp"
#include "../read/sequences.hpp"
#include "../report/codes.hpp"
#include "../text/unicode.hpp"
#include "pinned_table.hpp"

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
  TableChecker(const Given& given, Reading reading, std::vector<Seat> seats, const VerifyOptions& options)
      : given_(given), reading_(std::move(reading)), seats_(std::move(seats)), options_(options) {}

  Expected<Report> run(std::span<const Finding> slips) {
    for (const Finding& slip : slips) findings_.add(slip);
    const auto pinned = hold_to_pins(reading_, seats_, options_, findings_);
    if (!pinned) return std::unexpected(pinned.error());
    vouched_ = pinned->vouched;
    report_commitment();
    report_seals();

    Claim table = reading_.claim;
    table.seating.seats = sealed_seeds(seats_);
    for (const Seat& seat : seats_) report_.seats.push_back({seat.name, seat.seal, seat.seed, {}});
    const bool can_derive = !reading_.reveal.seed.empty() && !findings_.has(code::no_seat_seed);
    for (Sequence& sequence : can_derive ? sequences(table) : listed_sequences(table, seats_)) {
      const std::size_t seat = sequence.claim.seating.seat;
      SeatRolls rolls = can_derive ? check(sequence) : SeatRolls{};
      rolls.shown = std::move(sequence.claim.shown.rolls);
      report_.seats[seat - 1].rolls.push_back(std::move(rolls));
    }
    if (can_derive && report_.checked == 0) findings_.add(code::no_rolls);

    report_.verdict = verdict_of(proof_, report_.checked, findings_);
    report_.findings = findings_.list();
    report_.opening = reading_.reveal;
    report_.pin_number = pinned->pin_number;
    report_.own_seat = pinned->own_seat;
    return std::move(report_);
  }

 private:
  void note_once(const Code& code) {
    if (!findings_.has(code)) findings_.add(code);
  }

  void add_at(std::size_t seat, const Finding& finding) {
    findings_.add(at_seat(finding, seat, seats_[seat - 1].name));
  }

  void report_commitment() {
    const Reveal& reveal = reading_.reveal;
    if (reveal.commitment.empty()) findings_.add(code::no_commitment);
    if (reveal.seed.empty()) findings_.add(code::no_server_seed);
    if (reveal.status == Reveal::Status::mismatch)
      findings_.add(code::commitment_differs, {{"stated", reveal.commitment}, {"computed", reveal.seed_hash}});
    if (reveal.form == Form::bytes && vouched_.pinned.commit_over != "bytes")
      findings_.add(code::setting, {{"field", "commitOver"}, {"value", "bytes"}});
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
        add_at(number, {code::seal_differs});
      }
    }
  }

  // With a match file, a list that is proved and tells the same story gives way to the file's rolls.
  std::vector<Sequence> sequences(const Claim& table) {
    std::vector<Sequence> listed = listed_sequences(table, seats_);
    if (!given_.match) return listed;
    std::vector<Sequence> all = played_sequences(table, seats_, *given_.match, options_.game, findings_);
    const auto key = [](const Sequence& sequence) { return sequence.claim.derivation.client_seed; };
    for (Sequence& list : listed) {
      const auto played = std::ranges::find(all, key(list), key);
      const std::size_t count = list.claim.shown.rolls.size();
      const std::size_t in_file = played == all.end() ? 0 : played->origins.size();
      const bool has_other_games = findings_.has(code::game_only) && count > in_file;
      if (count > 0 && count != in_file && !has_other_games && !findings_.has(code::player_not_seated)) {
        add_at(list.claim.seating.seat,
               {code::lengths_differ,
                {{"listed", count}, {"played", in_file}, {"shape", shape_name(list.claim.derivation.shape)}}});
      }
      if (played == all.end() || (count > 0 && !prove_sequence(list.claim))) all.push_back(std::move(list));
    }
    return all;
  }

  std::optional<Proof> prove_sequence(Claim& claim) const {
    auto proof = prove(claim, vouched_);
    if (proof || claim.shown.unordered || !is_sorted(claim.shown.rolls)) return proof;
    claim.shown.unordered = true;
    return prove(claim, vouched_);
  }

  SeatRolls check(Sequence& sequence) {
    Claim& claim = sequence.claim;
    const std::size_t count = claim.shown.rolls.size();
    report_.checked += count;
    if (claim.derivation.shape.summed) note_once(code::totals_only);
    const auto proof = prove_sequence(claim);
    if (!proof) return {claim.derivation, {}, count == 0 ? std::vector<Mark>{} : explain(sequence)};
    if (claim.shown.unordered) note_once(code::order_unchecked);
    if (proof_) {
      proof_->join(*proof);
    } else {
      proof_ = proof;
    }
    return {claim.derivation, {}, std::vector(count, Mark::same)};
  }

  std::vector<Mark> explain(const Sequence& sequence) {
    const Claim& claim = sequence.claim;
    const std::size_t seat = claim.seating.seat;
    const std::string shape = shape_name(claim.derivation.shape);
    Reading stated;
    stated.spellings = {claim.derivation};
    Guesses guesses(stated, false, nullptr);
    Comparison comparison = compare(claim.shown, guesses);
    const Locator locate = [&sequence](std::size_t at) {
      return at < sequence.origins.size() ? std::optional(sequence.origins[at]) : std::nullopt;
    };
    Findings own;
    for (Mismatch& mismatch : describe_differences(comparison.shown, comparison.fit, locate, own)) {
      mismatch.seat = seat;
      mismatch.shape = shape;
      if (report_.mismatches.size() < Report::most_mismatches) report_.mismatches.push_back(std::move(mismatch));
    }
    if (comparison.slip) own.add(in_sorted_order(seat, claim.shown.rolls));
    for (Finding& finding : own.list()) add_at(seat, finding.with({{"shape", shape}}));
    report_.mismatched += comparison.fit.alignment.faults;
    return std::move(comparison.fit.alignment.marks);
  }

  [[nodiscard]] Finding in_sorted_order(std::size_t seat, const Rolls& rolls) const {
    std::vector<Seat> seats = seats_;
    seats[seat - 1].rolls_of(rolls.shape) = high_first(rolls);
    Finding finding{code::mixed_order};
    finding.fix = {{"seats", write_seats(seats)}};
    return finding;
  }

  const Given& given_;
  Reading reading_;
  std::vector<Seat> seats_;
  const VerifyOptions& options_;
  Findings findings_ = reading_.findings;
  Vouched vouched_;
  std::optional<Proof> proof_;
  Report report_;
};

Expected<Report> try_table(Receipt receipt, const VerifyOptions& options) {
  auto given = read_given(std::move(receipt), options);
  if (!given) return std::unexpected(given.error());
  auto seats = refuse_settings(given->receipt).and_then([&] { return read_seats(given->receipt.seats); });
  if (!seats) return std::unexpected(seats.error());
  const std::vector<Finding> slips = mend_table(given->receipt, *seats, options.diagnose);
  if (is_placeholder(given->receipt.server_seed)) given->receipt.server_seed.clear();
  return read_claim(*given, options).and_then([&](Reading&& reading) {
    return TableChecker(*given, std::move(reading), std::move(*seats), options).run(slips);
  });
}

}  // namespace

Report check_table(Receipt receipt, const VerifyOptions& options) {
  auto report = try_table(std::move(receipt), options);
  return report ? std::move(*report) : refused_report(report.error());
}

}  // namespace fairdice
