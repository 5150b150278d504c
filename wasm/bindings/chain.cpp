#include "chain/refetch_plan.hpp"
#include "wire.hpp"

namespace fairdice::binding {

template <>
inline constexpr auto names_of<AuditedRoll::Status> =
    std::array{"reproduced", "degraded", "mismatched", "pending", "unprovable"};

namespace {

constexpr std::size_t most_players_listed = 500;

struct Audited : AuditReport {
  std::optional<ChainSource> source;
  std::vector<std::string> players;
};

// Audits that the page goes through a few rolls at a time. Their rolls point into their evidence.
std::map<int, std::pair<Evidence, AuditReport>> kept_audits;

// One roll for drawing. A value that the evidence lacks is empty.
struct DrawnRoll : AuditedRoll {
  std::uint64_t target = 0;
  Word block_hash;
};

struct RollPage {
  std::size_t total = 0;
  std::vector<DrawnRoll> rolls;
};

std::vector<std::string> players_in(std::span<const AuditedRoll> rolls) {
  std::set<Word> seen;
  std::vector<std::string> players;
  for (const AuditedRoll& roll : rolls) {
    if (roll.commit != nullptr && seen.size() < most_players_listed && seen.insert(roll.commit->player).second)
      players.push_back(hex_of(address_of(roll.commit->player)));
  }
  return players;
}

// With a `handle`, the audit is kept, for `rolls_of_audit`.
Expected<Audited> audit_evidence(Pieces pieces, std::size_t bytes, const AuditOptions& options,
                                 std::optional<int> handle) {
  if (handle) kept_audits.erase(*handle);
  return read_evidence(std::move(pieces), bytes).transform([&](Evidence&& evidence) {
    Audited audited{audit(evidence, options), static_cast<const ChainSource&>(evidence), {}};
    if (handle) {
      audited.players = players_in(audited.rolls);
      kept_audits[*handle] = {std::move(evidence), static_cast<const AuditReport&>(audited)};
    }
    audited.rolls = {};
    return audited;
  });
}

// `filter` is "all", "notable", or a roll's id.
RollPage rolls_of_audit(int handle, const std::string& filter, std::size_t from, std::size_t to) {
  const auto& [evidence, report] = kept_audits[handle];
  const auto id = read_integer_word(filter);
  RollPage page;
  for (const AuditedRoll& roll : report.rolls) {
    const Event& first = roll.first_event();
    if (id ? first.roll_id != *id : filter == "notable" && roll.status() == AuditedRoll::Status::reproduced) continue;
    const std::size_t place = page.total++;
    if (place < from || place >= to) continue;
    const std::uint64_t target = first.at.block + report.rules.target_offset;
    page.rolls.push_back({roll, target, value_at(evidence.block_hashes, target).value_or(Word{})});
  }
  return page;
}

std::string block_of(const Event* event) { return event == nullptr ? "" : decimal(event->at.block); }
std::string faces_text(Faces faces) { return faces[0] == 0 && faces[1] == 0 ? "" : format_faces(faces); }

std::vector<Detail> inputs_text(const DrawnRoll& roll) {
  if (roll.commit == nullptr) return {};
  std::vector<Detail> inputs{{"clientSeed", hex_of(roll.commit->seed)},
                             {"player", hex_of(address_of(roll.commit->player))},
                             {"nonce", decimal_of(roll.commit->nonce)}};
  if (!roll.recomputed) return inputs;
  inputs.insert(inputs.end(),
                {{"operatorSeed", hex_of(roll.inputs({}).operator_seed)}, {"blockHash", hex_of(roll.block_hash)}});
  return inputs;
}

}  // namespace

void bind_chain() {
  Object<DrawnRoll>("DrawnRoll")
      .out<[](const DrawnRoll& r) { return decimal_of(r.first_event().roll_id); }>("id")
      .out<&DrawnRoll::status>()
      .out<[](const DrawnRoll& r) { return r.resolve == nullptr ? "" : r.resolve->shown(); }>("shown")
      .out<[](const DrawnRoll& r) { return faces_text(r.derived); }>("derived")
      .out<[](const DrawnRoll& r) { return faces_text(r.would_be); }>("wouldBe")
      .out<[](const DrawnRoll& r) { return block_of(r.commit); }>("commitBlock")
      .out<[](const DrawnRoll& r) { return r.commit == nullptr ? "" : decimal(r.target); }>("targetBlock")
      .out<[](const DrawnRoll& r) {
        return block_of(r.resolve != nullptr && r.resolve->degraded ? nullptr : r.reveal);
      }>("revealBlock")
      .out<[](const DrawnRoll& r) { return block_of(r.resolve); }>("resolveBlock")
      .out<inputs_text>("inputs");
  Object<RollPage>("RollPage").out<&RollPage::total, &RollPage::rolls>();
  define<rolls_of_audit>("auditedRolls");

  Object<AuditOptions>("AuditRequest")
      .in<&AuditOptions::profile, &AuditOptions::confirmed, &AuditOptions::player, &AuditOptions::strict,
          &AuditOptions::drafted, &AuditOptions::fetched>();
  Object<BlockSpan>("BlockSpan").in<&BlockSpan::from, &BlockSpan::to>();
  Object<Doubt>("Doubt").in<&Doubt::blocks, &Doubt::accuses>();
  Object<Rereading>("Rereading")
      .in<&Rereading::range, &Rereading::doubts, &Rereading::cross_checked, &Rereading::done, &Rereading::found_more>();
  Object<RereadingPlan>("RereadingPlan").out<&RereadingPlan::blocks, &RereadingPlan::unconfirmed>();
  Object<ChainSource>("Source")
      .out<&ChainSource::chain_id, &ChainSource::contract>()
      .out<[](const ChainSource& s) { return s.range.from; }>("fromBlock")
      .out<[](const ChainSource& s) { return s.range.to; }>("toBlock")
      .out<&ChainSource::to_block_hash>();
  Object<Audited>("Audited")
      .out<&Audited::verdict, &Audited::accuses, &Audited::findings, &Audited::counts, &Audited::wrong_dice,
           &Audited::faces, &Audited::doubts>()
      .out<[](const Audited& a) { return spelt_out(a.rules, Rules{}); }>("rules")
      .out<&Audited::source, &Audited::players>();
  Object<RollReport>("RollReport")
      .out<&RollReport::verdict, &RollReport::accuses, &RollReport::findings, &RollReport::encoded, &RollReport::seed>()
      .out<&RollReport::faces>("dice");
  Object<EventLayout>("EventLayout").out<&EventLayout::name, &EventLayout::fields>();
  define<audit_evidence>("audit");
  // A node that fails before it gives anything settles nothing, and is no fault in what the user gave.
  define<+[](const std::string& reason) {
    return Audited{audit_ended_by({code::node_failed, {{"reason", reason}}}), {}, {}};
  }>("auditWithoutEvidence");
  define<plan_rereading>("planRereading");
  define<check_roll>("checkRoll");
  define<+[](const StatedRules& rules) {
    return apply_rules({}, rules).transform([](const Rules& all) { return spelt_out(all); });
  }>("allRules");
  define<+[] { return event_layouts(); }>("eventLayouts");
}

}  // namespace fairdice::binding
