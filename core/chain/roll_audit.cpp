#include "roll_audit.hpp"

namespace fairdice {
namespace {

class RollAuditor {
 public:
  RollAuditor(AuditedRoll& roll, const Ledger& ledger, const SeedChains& chains)
      : roll_(roll), ledger_(ledger), chains_(chains) {}

  std::vector<Finding> run() {
    if (roll_.resolve == nullptr) {
      const BlockSpan window{target_ + 1, target_ + hash_window};
      if (ledger_.covers(window))
        findings_.push_back(
            about(code::never_resolved, *roll_.commit, nullptr, {{"from", window.from}, {"to", window.to}}));
      return std::move(findings_);
    }
    const Event& resolve = *roll_.resolve;
    if (resolve.at.block <= target_ || resolve.at.block > target_ + hash_window)
      add(code::outside_hash_window, roll_.commit);
    // Where the result does not name its seed, one that is missing from the evidence would give other dice.
    const bool seed_is_unknown = resolve.lacks(Lack::operator_seed) && !resolve.degraded && resolve.seed.is_zero();
    if (!seed_is_unknown) recompute();
    if (resolve.degraded) {
      check_degraded();
    } else if (resolve.seed.is_zero() && !seed_is_unknown) {
      add(code::degraded_hidden, roll_.commit);
    } else {
      check_operator_seed();
    }
    check_wait();
    return std::move(findings_);
  }

 private:
  void add(const Code& code, const Event* other, std::initializer_list<Detail> details = {}) {
    findings_.push_back(about(code, *roll_.resolve, other, details));
    findings_.back().details.emplace_back("target", target_);
  }

  void recompute() {
    const Word* block_hash = ledger_.block_hash(target_);
    if (block_hash == nullptr) {
      add(code::missing_block_hash, roll_.commit);
      return;
    }
    roll_.recomputed = true;
    roll_.seed = roll_seed(roll_.inputs(*block_hash), ledger_.rules());
    roll_.derived = faces_of(roll_.seed, ledger_.rules());
  }

  void check_degraded() {
    const Event& resolve = *roll_.resolve;
    if (resolve.at.block <= timeout_) add(code::degraded_early, roll_.commit, {{"timeout", timeout_}});
    if (earliest_ != nullptr && earliest_->at < resolve.at && earliest_->at.block <= timeout_)
      add(code::degraded_despite_reveal, earliest_);
    roll_.reveal = earliest_;
    add(code::degraded_roll, earliest_, {{"shown", resolve.shown()}});
    if (earliest_ == nullptr || !roll_.recomputed) return;
    RollInputs with_seed = roll_.inputs(*ledger_.block_hash(target_));
    with_seed.operator_seed = earliest_->seed;
    roll_.would_be = faces_of(roll_seed(with_seed, ledger_.rules()), ledger_.rules());
    findings_.back().details.emplace_back("wouldBe", format_faces(roll_.would_be));
  }

  void check_operator_seed() {
    const Event& resolve = *roll_.resolve;
    const Event* used = chains_.first_reveal_of(resolve.seed, earliest_);
    if (used == nullptr || resolve.at < used->at) {
      // The seed's own reveal may be the one missing from a gap in the indexes, which is reported as such.
      const bool in_gap = used == nullptr && gap() != nullptr && chains_.skipped_by(resolve.seed) != nullptr;
      const BlockSpan wait{roll_.commit->at.block, resolve.at.block};
      if (!in_gap) findings_.push_back(ledger_.resting_on_absence(about(code::unrevealed_seed, resolve, used), wait));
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
    const Event& resolve = *roll_.resolve;
    if (const BlockSpan* span = gap()) add(code::reveal_gap, earliest_, {{"from", span->from}, {"to", span->to}});
    const bool revealed_in_time = earliest_ != nullptr && earliest_->at < resolve.at;
    if (revealed_in_time && earliest_->at.block > timeout_) add(code::late_reveal, earliest_, {{"timeout", timeout_}});
    const std::uint64_t waited_until = (revealed_in_time ? earliest_ : &resolve)->at.block;
    if (const Event* rotation = chains_.rotation_within(roll_.commit->at.block, waited_until))
      add(code::rotation_wait, rotation, {{"activeFrom", rotation->number}});
  }

  [[nodiscard]] const BlockSpan* gap() const { return earliest_ == nullptr ? nullptr : chains_.gap_before(*earliest_); }

  AuditedRoll& roll_;
  const Ledger& ledger_;
  const SeedChains& chains_;
  std::uint64_t target_ = ledger_.target_of(*roll_.commit);
  std::uint64_t timeout_ = target_ + ledger_.rules().degrade_after_blocks;
  const Event* earliest_ = ledger_.earliest_reveal_after(target_);
  std::vector<Finding> findings_;
};

}  // namespace

RollInputs AuditedRoll::inputs(const Word& block_hash) const {
  return {resolve->degraded ? Word{} : resolve->seed, block_hash, commit->seed, commit->player, commit->nonce};
}

AuditedRoll::Status AuditedRoll::status() const {
  if (gravest == Severity::violation) return Status::mismatched;
  if (resolve == nullptr) return Status::pending;
  if (gravest == Severity::gap) return Status::unprovable;
  return resolve->degraded ? Status::degraded : Status::reproduced;
}

[[gnu::noinline]] std::vector<Finding> audit_roll(AuditedRoll& roll, const Ledger& ledger, const SeedChains& chains) {
  if (roll.commit != nullptr) return RollAuditor(roll, ledger, chains).run();
  const std::uint64_t block = roll.resolve->at.block;
  const std::uint64_t longest_wait = hash_window + ledger.rules().target_offset;
  return {about(code::missing_commit, *roll.resolve, nullptr,
                {{"from", block - std::min(block, longest_wait)}, {"to", block}})};
}

}  // namespace fairdice
