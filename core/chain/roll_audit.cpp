#include "roll_audit.hpp"

namespace fairdice {
namespace {

class RollAuditor {
 public:
  RollAuditor(AuditedRoll& roll, const Ledger& ledger, const SeedChains& chains)
      : roll_(roll), ledger_(ledger), chains_(chains) {}

  std::vector<Finding> run() {
    if (resolve_.at.block <= target_ || resolve_.at.block > target_ + hash_window)
      add(code::outside_hash_window, roll_.commit);
    // Where the result does not name its seed, one that is missing from the evidence would give other dice.
    const bool seed_is_unknown = resolve_.lacks(Lack::operator_seed) && !resolve_.degraded && resolve_.seed.is_zero();
    if (!seed_is_unknown && !block_hash_) add(code::missing_block_hash, roll_.commit);
    if (!seed_is_unknown && block_hash_) {
      roll_.recomputed = true;
      roll_.seed = roll_seed(roll_.inputs(*block_hash_), ledger_.rules());
      roll_.derived = faces_of(roll_.seed, ledger_.rules());
    }
    if (resolve_.degraded) {
      check_degraded();
    } else if (resolve_.seed.is_zero() && !seed_is_unknown) {
      add(code::degraded_hidden, roll_.commit);
    } else {
      check_operator_seed();
    }
    check_wait();
    return std::move(findings_);
  }

 private:
  void add(const Code& code, const Event* other, std::initializer_list<Detail> details = {}) {
    findings_.push_back(about(code, resolve_, other, details).with({{"target", target_}}));
  }

  void check_degraded() {
    if (resolve_.at.block <= timeout_) add(code::degraded_early, roll_.commit, {{"timeout", timeout_}});
    if (earliest_ != nullptr && earliest_->at < resolve_.at && earliest_->at.block <= timeout_)
      add(code::degraded_despite_reveal, earliest_);
    roll_.reveal = earliest_;
    add(code::degraded_roll, earliest_, {{"shown", resolve_.shown()}});
    if (earliest_ == nullptr || !block_hash_) return;
    RollInputs with_seed = roll_.inputs(*block_hash_);
    with_seed.operator_seed = earliest_->seed;
    roll_.would_be = faces_of(roll_seed(with_seed, ledger_.rules()), ledger_.rules());
    findings_.back().details.emplace_back("wouldBe", format_faces(roll_.would_be));
  }

  void check_operator_seed() {
    const Event* used = chains_.first_reveal_of(resolve_.seed, earliest_);
    if (used == nullptr || resolve_.at < used->at) {
      // The seed's own reveal may be the one missing from a gap in the indexes, which is reported as such.
      const bool in_gap = used == nullptr && gap_ && chains_.skipped_by(resolve_.seed) != nullptr;
      const BlockSpan wait{roll_.commit->at.block, resolve_.at.block};
      if (!in_gap) findings_.push_back(ledger_.resting_on_absence(about(code::unrevealed_seed, resolve_, used), wait));
      return;
    }
    roll_.reveal = used;
    if (used->at.block <= target_) {
      add(code::reveal_too_early, used);
    } else if (used != earliest_) {
      add(code::not_earliest, earliest_, {{"usedBlock", used->at.block}});
    }
    if (!chains_.is_anchored(*used)) roll_.gravest = std::max(roll_.gravest, Severity::gap);
  }

  void check_wait() {
    if (gap_) add(code::reveal_gap, earliest_, {{"from", gap_->from}, {"to", gap_->to}});
    const bool revealed_in_time = earliest_ != nullptr && earliest_->at < resolve_.at;
    if (revealed_in_time && earliest_->at.block > timeout_) add(code::late_reveal, earliest_, {{"timeout", timeout_}});
    const std::uint64_t waited_until = (revealed_in_time ? earliest_ : &resolve_)->at.block;
    if (const Event* rotation = chains_.rotation_within(roll_.commit->at.block, waited_until))
      add(code::rotation_wait, rotation, {{"activeFrom", rotation->number}});
  }

  AuditedRoll& roll_;
  const Event& resolve_ = *roll_.resolve;
  const Ledger& ledger_;
  const SeedChains& chains_;
  std::uint64_t target_ = ledger_.target_of(*roll_.commit);
  std::uint64_t timeout_ = target_ + ledger_.rules().degrade_after_blocks;
  const Event* earliest_ = ledger_.earliest_reveal_after(target_);
  std::optional<BlockSpan> gap_ = chains_.gap_before(earliest_);
  std::optional<Word> block_hash_ = ledger_.block_hash(target_);
  std::vector<Finding> findings_;
};

}  // namespace

[[gnu::noinline]] std::vector<Finding> audit_roll(AuditedRoll& roll, const Ledger& ledger, const SeedChains& chains) {
  if (roll.commit == nullptr) {
    const std::uint64_t block = roll.resolve->at.block;
    const std::uint64_t first = block - std::min(block, hash_window + ledger.rules().target_offset);
    return {about(code::missing_commit, *roll.resolve, nullptr, {{"from", first}, {"to", block}})};
  }
  if (roll.resolve != nullptr) return RollAuditor(roll, ledger, chains).run();
  const BlockSpan window{ledger.target_of(*roll.commit) + 1, ledger.target_of(*roll.commit) + hash_window};
  if (!ledger.covers(window)) return {};
  return {about(code::never_resolved, *roll.commit, nullptr, {{"from", window.from}, {"to", window.to}})};
}

}  // namespace fairdice
